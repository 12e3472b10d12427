// The choices of a prediction or question: one <details> each, of which one starts with "Right."

import { markTagged } from "./cells.js";

const isRight = (choice) => choice.querySelector("summary + p > strong")?.textContent === "Right.";

/** A style cannot read text, so the right choice gets a class. */
export function markChoices(notebook) {
  markTagged(notebook, ["prediction", "question"], "geomcourse-choices");
  const markRight = ({ target }) => target.classList.toggle("geomcourse-right", isRight(target));
  notebook.node.addEventListener("toggle", markRight, true);
}

export const isWrongChoice = (fold) =>
  Boolean(fold.closest(".geomcourse-choices")) && !isRight(fold);
