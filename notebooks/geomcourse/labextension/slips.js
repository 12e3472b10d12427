// Keeps a slip of the hand from showing an answer or changing the notebook.

import { markTagged } from "./cells.js";

const SECRET = "geomcourse-has-answer";

/** These cells' Markdown source gives their answers away. Enter still opens it, for an author. */
export function keepAnswersFolded(notebook) {
  markTagged(notebook, ["prediction", "question", "hint", "solution"], SECRET);
  function ignoreDoubleClick(event) {
    if (event.target.closest(`.${SECRET}.jp-mod-rendered`)) event.stopPropagation();
  }
  notebook.node.addEventListener("dblclick", ignoreDoubleClick, true);
  // An arrow key that leaves an editor opens the editor of the next cell.
  notebook.activeCellChanged.connect((_, cell) => {
    if (notebook.mode !== "edit" || !cell?.hasClass(SECRET) || !cell.rendered) return;
    queueMicrotask(() => {
      notebook.mode = "command";
      cell.rendered = true;
    });
  });
}

/** While a figure has the focus, JupyterLab would take `a` for "insert a cell", and `x` for "cut". */
export function keepLettersInFigures() {
  function hideFromShortcuts({ key, target, ctrlKey, metaKey, altKey }) {
    const isLetter = key?.length === 1 && !(ctrlKey || metaKey || altKey);
    return isLetter && target.matches?.(".geomlib-figure :not(:read-write)");
  }
  addEventListener("keydown", (event) => hideFromShortcuts(event) && event.stopPropagation(), true);
}
