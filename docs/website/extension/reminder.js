// Asks for a copy at the end of a chapter's main path, where the link to the next chapter is.

import { button, element } from "../dom.js";

const WORDS =
  "Before you go on, keep a copy of your work. This browser has not promised to keep it, and some delete it after a week without a visit. Restore brings the copy back.";

export class Reminder {
  #notebook;
  #node;

  constructor(notebook, downloadAll) {
    this.#notebook = notebook;
    const download = button("Download a copy", "geomcourse-primary", downloadAll);
    this.#node = element(
      "aside",
      { className: "geomcourse-reminder" },
      element("p", {}, WORDS),
      download,
    );
  }

  show(isWanted) {
    if (!isWanted) return this.#node.remove();
    const { widgets } = this.#notebook;
    const optional = widgets.findIndex(({ model }) =>
      model.getMetadata("tags")?.includes("deeper"),
    );
    const last = widgets.at(optional > 0 ? optional - 1 : -1);
    if (last && last.node.lastChild !== this.#node) last.node.append(this.#node);
  }
}
