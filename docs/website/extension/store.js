// The learner's files, which JupyterLite keeps in the browser, and the site's own chapters.

import { normalised } from "./notebook.js";

export const EARLIER = "before-upgrade";

export class Store {
  #drive;
  #live;
  #channel;
  #listeners = [];

  constructor(drive, live) {
    [this.#drive, this.#live] = [drive, live];
    this.#channel = new BroadcastChannel(this.#key("files"));
    this.#channel.onmessage = () => this.#changedElsewhere();
    // The list of files sends no message, and a page in the browser's history gets none.
    addEventListener("focus", () => this.#changedElsewhere());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#changedElsewhere());
  }

  /** The drive's tables share a database. Reading one while another is first made breaks both. */
  async open() {
    for (const table of ["storage", "checkpoints", "counters"])
      await (await this.#drive[table]).ready();
  }

  /** Calls `listener` whenever another tab may have changed a file or a note. */
  onChangeElsewhere(listener) {
    this.#listeners.push(listener);
  }

  /** The site's own edition of the chapter at `path`, or null if it has none. */
  async served(path) {
    const response = await fetch(new URL(`files/${encodeURIComponent(path)}`, this.#live));
    return response.ok ? normalised(await response.json()) : null;
  }

  /** A `StoredFile`, or null. The drive's own `get` would fail without a network. */
  async file(path) {
    const item = await (await this.#drive.storage).getItem(path);
    return item && new StoredFile(item);
  }

  async files() {
    const files = [];
    await (await this.#drive.storage).iterate((item) => {
      if (item.type !== "directory") files.push(new StoredFile(item));
    });
    return files;
  }

  /** `content` is a notebook, or any file in base64. Resolves to its time of modification. */
  async save(path, content) {
    const folders = path.split("/").slice(0, -1);
    for (let depth = 1; depth <= folders.length; depth++)
      await this.#drive.save(folders.slice(0, depth).join("/"), {
        type: "directory",
        format: "json",
      });
    const format = typeof content === "string" ? "base64" : "json";
    const { last_modified } = await this.#drive.save(path, { format, content });
    this.#channel.postMessage(path);
    return last_modified;
  }

  /** No other tab runs a task for the same file meanwhile. Plain HTTP has no locks. */
  exclusively(path, task) {
    return navigator.locks?.request(this.#key(path), task) ?? task();
  }

  /** A small value that the site keeps beside the files. */
  note(name, fallback) {
    return JSON.parse(localStorage.getItem(this.#key(name))) ?? fallback;
  }

  setNote(name, value) {
    localStorage.setItem(this.#key(name), JSON.stringify(value));
  }

  // Two sites on one host share its localStorage.
  #key(name) {
    return `geomcourse ${this.#live.pathname} ${name}`;
  }

  #changedElsewhere() {
    for (const listener of this.#listeners) listener();
  }
}

/** Jupyter stores a notebook as JSON, what was uploaded as base64, and what was typed as text. */
class StoredFile {
  #item;

  constructor(item) {
    this.#item = item;
    this.path = item.path;
    this.modified = item.last_modified;
  }

  get bytes() {
    const { format, content } = this.#item;
    if (format === "base64") return fromBase64(content);
    return new TextEncoder().encode(format === "json" ? JSON.stringify(content, null, 1) : content);
  }

  /** Throws if the file is no notebook. */
  get notebook() {
    const { format, content } = this.#item;
    return normalised(
      format === "json" ? content : JSON.parse(new TextDecoder().decode(this.bytes)),
    );
  }
}

export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
