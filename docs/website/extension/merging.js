// Joins two copies of a chapter that began as one: those of two tabs, or a stored and a restored one.

import { newId, textOf, verdictOf } from "./notebook.js";

const OTHER_VERSION = "Another version of the cell above, from another tab or from before Restore.";

/**
 * The cells that have the changes of both `first` and `second` since `base`. Where both changed a
 * cell's source, the first's version stays in the cell and the second's is put below it.
 */
export function mergedCells(base, first, second) {
  const [inBase, inFirst, inSecond] = [base, first, second].map(
    ({ cells }) => new Map(cells.map((cell) => [cell.id, cell])),
  );
  const isAdded = (cell) => !inBase.has(cell.id);
  const isEdited = (cell) => cell.source !== inBase.get(cell.id)?.source;

  function versionsOf(cell) {
    const [original, rival] = [inBase.get(cell.id), inFirst.get(cell.id)];
    if (!rival) return isEdited(cell) ? [cell] : [];
    if (rival.source === cell.source) return [original && isSame(rival, original) ? cell : rival];
    if (!isEdited(rival)) return [cell];
    return isEdited(cell) ? [rival, otherVersion(cell)] : [rival];
  }
  const merged = second.cells.flatMap(versionsOf);

  // An upgrade gives added cells new ids, so the same one may be in both copies under two.
  const addedToSecond = new Set(second.cells.filter(isAdded).map(({ source }) => source));
  let place = 0;
  for (const cell of first.cells) {
    if (inSecond.has(cell.id)) place = merged.findIndex(({ id }) => id === cell.id) + 1;
    else if (isEdited(cell) && !(cell.source && addedToSecond.has(cell.source)))
      merged.splice(place++, 0, cell);
  }
  return merged;
}

const isSame = (one, other) => textOf(one) === textOf(other) && verdictOf(one) === verdictOf(other);

function otherVersion(cell) {
  const isCode = cell.cell_type === "code";
  const source = `${isCode ? `# ${OTHER_VERSION}` : `*${OTHER_VERSION}*\n`}\n${cell.source}`;
  const unrun = isCode ? { outputs: [], execution_count: null } : {};
  return { ...cell, id: newId(), source, metadata: {}, ...unrun };
}

/** Changes Jupyter's `shared` model as little as it can, so that the cursor and live figures stay. */
export function showCells(shared, cells) {
  const wanted = new Set(cells.map(({ id }) => id));
  for (const [index, { id }] of [...shared.cells.entries()].reverse())
    if (!wanted.has(id)) shared.deleteCell(index);
  for (const [index, cell] of cells.entries()) {
    const at = shared.cells.findIndex(({ id }) => id === cell.id);
    const shown = shared.cells[at]?.toJSON();
    if (at === index && textOf({ ...shown, source: cell.source }) === textOf(cell)) {
      if (shown.source !== cell.source) shared.cells[at].setSource(cell.source);
      if (verdictOf(shown) !== verdictOf(cell)) shared.cells[at].setOutputs(cell.outputs);
    } else {
      if (at >= 0) shared.deleteCell(at);
      shared.insertCell(index, cell);
    }
  }
}
