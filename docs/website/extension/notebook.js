// A notebook as plain JSON, from any editor, made fit to show and to compare.

// For one cell, not counting pictures. in_pyodide/output_limit.py lets a cell show half as much.
const MOST_CHARACTERS = 400_000;
const TOO_LONG = "This cell's saved output was too long to show. Run the cell to see its start.\n";

export const newId = () => Math.random().toString(16).slice(2, 12);

/** Each cell has an id of its own, its source as one string, and no output that could hang a page. */
export function normalised(notebook) {
  const ids = new Set();
  const cells = notebook.cells.map((cell) => {
    const id = cell.id && !ids.has(cell.id) ? cell.id : newId();
    ids.add(id);
    // JupyterLite believes a file that calls itself trusted, and would run the scripts in it.
    const { trusted: _, ...metadata } = cell.metadata ?? {};
    const outputs = cell.cell_type === "code" ? { outputs: bounded(cell.outputs ?? []) } : {};
    return {
      ...cell,
      id,
      source: [cell.source].flat().join("").replaceAll("\r\n", "\n"),
      metadata,
      ...outputs,
    };
  });
  return { metadata: {}, ...notebook, nbformat: 4, nbformat_minor: 5, cells };
}

function bounded(outputs) {
  const text = JSON.stringify(outputs, (key, value) => (key.startsWith("image/") ? "" : value));
  if (text.length <= MOST_CHARACTERS) return outputs;
  return [{ output_type: "stream", name: "stderr", text: TOO_LONG }];
}

/** What a learner can change in a cell by editing it. */
export const textOf = ({ id, cell_type, source, metadata }) =>
  JSON.stringify([id, cell_type, source, metadata.tags, metadata.slideshow]);

export const hasSameText = (one, other) =>
  String(one.cells.map(textOf)) === String(other.cells.map(textOf));

/** The statuses of the verdicts below a cell, or "" if it has none. */
export const verdictOf = ({ outputs = [] }) =>
  String(outputs.flatMap(({ metadata }) => metadata?.geomcourse?.status ?? []));
