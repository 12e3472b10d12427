// Reads how far a learner has got from the verdicts among a notebook's outputs. It runs no code.

// Of an exercise's verdicts, the one that counts is the first in this list.
const BEST_FIRST = ["solved", "unchecked", "wrong", "unattempted"];

const text = (lines) => [lines ?? []].flat().join("");

/** `{exercise, status}` if the output is a verdict. Version 0.2 named the exercise only in words. */
export function verdictIn({ metadata, data }) {
  const { status, exercise } = metadata?.geomcourse ?? {};
  const name = status && (exercise ?? text(data?.["text/plain"]).match(/^[✓✗○] (\w+):/m)?.[1]);
  return name ? { exercise: name, status } : null;
}

const checkedIn = ({ source }) =>
  [...text(source).matchAll(/^[^#\n]*?\b\w*check\((\w+)\)/gm)].map(([, name]) => name);

/** A cell's verdicts. A `check` with none has either failed or not been run since an upgrade. */
function verdictsOf(cell) {
  const outputs = cell.outputs ?? [];
  const given = outputs.map(verdictIn).filter(Boolean);
  const status = outputs.some(({ output_type }) => output_type === "error") ? "wrong" : "unchecked";
  const silent = checkedIn(cell).filter((name) => !given.some(({ exercise }) => exercise === name));
  return [...given, ...silent.map((exercise) => ({ exercise, status }))];
}

/** For each exercise in a notebook's JSON: `{name, isHeadline, status}`. */
export function exercisesIn({ cells, metadata }) {
  const code = cells.filter(({ cell_type }) => cell_type === "code");
  const tagged = (tag) => code.filter((cell) => cell.metadata?.tags?.includes(tag));
  // A copy lists its starters, so an exercise is still known when its cell has been emptied.
  const starters = Object.entries(metadata.geomcourse?.exercises ?? {});
  const nameOf = (cell) => starters.find(([, id]) => id === cell.id)?.[0] ?? checkedIn(cell)[0];
  const names = new Set([...tagged("exercise").map(nameOf), ...starters.map(([name]) => name)]);
  const verdicts = code.flatMap(verdictsOf);
  const has = (name, status) => verdicts.some((v) => v.exercise === name && v.status === status);
  return [...names].filter(Boolean).map((name) => ({
    name,
    isHeadline: tagged("headline").some((cell) => nameOf(cell) === name),
    status: BEST_FIRST.find((status) => has(name, status)) ?? "unattempted",
  }));
}

/** The name that a chapter's headline exercise checks, from the text of its cell. */
export const headlineName = (source) => checkedIn({ source })[0];
