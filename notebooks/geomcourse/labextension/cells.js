// What a notebook's metadata says about it and its cells.

import { fileName } from "./paths.js";

export const teachingNotes = (panel) => panel?.model?.getMetadata("teaching");

export const isChapter = (panel) => Boolean(teachingNotes(panel));

/** Which of the course's chapters this is, such as "01_ccw". A copy knows, whatever it is called. */
export const chapterName = ({ model, context }) =>
  model.getMetadata("geomcourse")?.chapter ?? fileName(context.path).replace(/\.ipynb$/, "");

export const hasTag = (cell, tag) => Boolean(cell.model.getMetadata("tags")?.includes(tag));

export const sourceOf = (cell) => cell.model.sharedModel.source;

export const outputsOf = ({ model: { outputs } }) =>
  Array.from({ length: outputs.length }, (_, index) => outputs.get(index));

export const codeCells = (notebook) =>
  notebook.widgets.filter((cell) => cell.model.type === "code" && sourceOf(cell).trim());

/** The nearest heading above a cell, or nothing. */
export function headingAbove(notebook, cell) {
  const above = notebook.widgets.slice(0, notebook.widgets.indexOf(cell));
  const text = above.filter(({ model }) => model.type === "markdown").map(sourceOf);
  const prose = text.join("\n").replace(/^```.*?^```/gms, "");
  return [...prose.matchAll(/^#+ (.+)/gm)].at(-1)?.[1].replace(/[`$*]/g, "");
}

/** Calls `visit` once for each cell that the notebook has, now or later. */
export function forEveryCell(notebook, visit) {
  const seen = new WeakSet();
  function visitNewCells() {
    for (const cell of notebook.widgets.filter((cell) => !seen.has(cell))) {
      seen.add(cell);
      visit(cell);
    }
  }
  notebook.model.cells.changed.connect(visitNewCells, notebook);
  visitNewCells();
}

/** JupyterLab puts no tags on the page, so this gives a class to the cells with any of `tags`. */
export function markTagged(notebook, tags, className) {
  forEveryCell(notebook, (cell) => {
    const isTagged = () => tags.some((tag) => hasTag(cell, tag));
    const mark = () => cell.toggleClass(className, isTagged());
    cell.model.metadataChanged.connect(mark, cell);
    mark();
  });
}
