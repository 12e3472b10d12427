// Hands the learner a copy of their work, and knows what is not in one yet. None of it needs Python.

import { element } from "../dom.js";
import { EARLIER } from "./store.js";
import { zip } from "./zip.js";

const COPIED = "copied"; // A note of each file's time of modification when it was last copied.

export class Copies {
  /** Whether the browser has promised not to clear the site's storage by itself. */
  isPersistent = false;
  #store;
  #modified = new Map();
  #hasAskedToPersist = false;

  constructor(store) {
    this.#store = store;
    store.onChangeElsewhere(() => this.count());
    navigator.storage?.persisted().then((answer) => (this.isPersistent ||= answer));
    this.count();
  }

  get hasWork() {
    return this.#modified.size > 0;
  }

  /** The paths of the files that have changed since they were last downloaded. */
  get uncopied() {
    const copied = this.#store.note(COPIED, {});
    return [...this.#modified]
      .filter(([path, time]) => copied[path] !== time)
      .map(([path]) => path);
  }

  /** Looks again at every stored file. */
  async count() {
    const files = (await this.#store.files()).filter(({ path }) => !path.startsWith(`${EARLIER}/`));
    this.#modified = new Map(files.map(({ path, modified }) => [path, modified]));
  }

  noteSaved({ path, modified }) {
    this.#modified.set(path, modified);
    // Only once there is work to keep, because Firefox puts the question to the learner.
    if (!this.#hasAskedToPersist)
      navigator.storage?.persist().then((answer) => (this.isPersistent = answer));
    this.#hasAskedToPersist = true;
  }

  markAsCopied(files) {
    const times = Object.fromEntries(files.map(({ path, modified }) => [path, modified]));
    this.#store.setNote(COPIED, { ...this.#store.note(COPIED, {}), ...times });
  }

  /** `open` is the `{path, notebook}` on the screen, which may be ahead of the stored one. */
  downloadChapter({ path, notebook }) {
    offer(
      path.split("/").at(-1),
      new Blob([asText(notebook)], { type: "application/x-ipynb+json" }),
    );
    this.markAsCopied([{ path, modified: this.#modified.get(path) }]);
  }

  async downloadAll({ path, notebook }) {
    const files = await this.#store.files();
    const contents = new Map(files.map((file) => [file.path, file.bytes]));
    offer("geomlib-course.zip", await zip(contents.set(path, asText(notebook))));
    this.markAsCopied(files);
  }
}

const asText = (notebook) => JSON.stringify(notebook, null, 1);

function offer(name, blob) {
  element("a", { href: URL.createObjectURL(blob), download: name }).click();
}
