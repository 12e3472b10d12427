// The line that the site adds above a chapter: where the work is kept, and how Python is doing.

import { button, element } from "../dom.js";

const KEPT = "Your work is saved in this browser only.";

/** `uncopied` are the paths of the files that have changed since they were last downloaded. */
export function describeCopies(uncopied, hasWork) {
  if (uncopied.length === 0)
    return hasWork
      ? "Your work is saved in this browser, and all of it is in your downloaded copy."
      : KEPT;
  const kind = uncopied.every((path) => /^\d\d_\w+\.ipynb$/.test(path)) ? "chapter" : "file";
  const subject = uncopied.length === 1 ? `1 ${kind} has` : `${uncopied.length} ${kind}s have`;
  return `${KEPT} ${subject} changes that you have not downloaded.`;
}

export class Strip {
  #words = element("span", { role: "status" }, KEPT);
  #progress = element("progress", { hidden: true, ariaLabel: "Loading Python" });
  #action = button("", "geomcourse-primary");
  node;

  constructor({ contents, downloadChapter, downloadAll, restore }) {
    const chooser = element("input", { type: "file", multiple: true, hidden: true });
    chooser.onchange = () => {
      if (chooser.files.length) restore([...chooser.files]);
      chooser.value = ""; // Else choosing the same file again would be no change.
    };
    const choices = element(
      "div",
      { className: "geomcourse-notes geomcourse-downloads", popover: "auto" },
      element(
        "p",
        {},
        "Another browser or device will not have your work, and clearing this site's data erases it. Download it to keep it, or to hand it in. Restore brings it back, here or on another device.",
      ),
      button("All my work (zip)", "geomcourse-primary", downloadAll),
      button("This chapter", "", downloadChapter),
    );
    this.node = element(
      "div",
      { className: "geomcourse-strip" },
      element("a", { href: contents }, "‹ Contents"),
      this.#progress,
      this.#words,
      this.#action,
      Object.assign(button("Download"), { popoverTargetElement: choices }),
      choices,
      button("Restore", "", () => chooser.click()),
      chooser,
    );
    choices.onclick = ({ target }) => target.matches("button") && choices.hidePopover();
    this.show({ words: KEPT });
  }

  /** `action` is a button's `[label, onclick]`. `progress` is a share, or NaN if it is not known. */
  show({ words, isFault = false, action = [], progress = null }) {
    if (this.#words.textContent !== words) this.#words.textContent = words;
    this.node.classList.toggle("geomcourse-fault", isFault);
    const [label = "", onclick = null] = action;
    if (this.#action.textContent !== label) this.#action.textContent = label;
    Object.assign(this.#action, { onclick, hidden: !label });
    this.#progress.hidden = progress === null;
    if (progress > 0 && progress < 1) this.#progress.value = progress;
    else this.#progress.removeAttribute("value");
  }
}
