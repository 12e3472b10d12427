// What a press can open on a slide: a <details> in Markdown, or the course's version of the code.

import { isWrongChoice } from "./choices.js";
import { isCourseVersion } from "./course-version.js";

/** Each fold has `open`, which can be set, its `node`, and the `group` that holds its rivals. */
export const foldsIn = (cells) =>
  cells.flatMap((cell) =>
    isCourseVersion(cell)
      ? [codeFold(cell)]
      : [...cell.node.querySelectorAll(".jp-MarkdownOutput details")].map(textFold),
  );

const textFold = (node) => ({
  node,
  group: node.parentNode,
  isWrong: isWrongChoice(node),
  fillsCell: node.parentNode.children.length === 1,
  get open() {
    return node.open;
  },
  set open(open) {
    node.open = open;
  },
});

const codeFold = (cell) => ({
  node: cell.node,
  group: cell.node.querySelector(".jp-Cell-inputWrapper") ?? cell.node,
  isWrong: false,
  fillsCell: true,
  get open() {
    return !cell.inputHidden;
  },
  set open(open) {
    cell.inputHidden = !open;
  },
});

/** While this is off, folding code changes no file. Turning it on folds code as the file has it. */
export function saveCodeFolds(notebook, isOn) {
  for (const cell of notebook.widgets.filter(isCourseVersion)) cell.syncCollapse = isOn;
}
