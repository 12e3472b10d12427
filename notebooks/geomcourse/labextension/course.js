// The learner's copy of the course: the chapters in one folder, as they stand now.

import { recall, returnToBookmark } from "./bookmark.js";
import { inFolder, isChapterFile } from "./paths.js";

export class Course {
  #folder;
  #host;
  #openChapter;

  /** `openChapter(path)` resolves to the parts of a chapter that this page has open, or to null. */
  constructor(folder, host, openChapter) {
    [this.#folder, this.#host, this.#openChapter] = [folder, host, openChapter];
  }

  /** The names of the chapters' files, in order. */
  async files() {
    const entries = await this.#host.list(this.#folder);
    return entries
      .map(({ name }) => name)
      .filter(isChapterFile)
      .sort();
  }

  /** A chapter's JSON. One that is open may be ahead of its file. */
  async read(file) {
    const open = await this.#openChapter(this.#path(file));
    return open ? open.panel.model.toJSON() : this.#host.read(this.#path(file));
  }

  async saveIfOpen(file) {
    const context = (await this.#openChapter(this.#path(file)))?.panel.context;
    if (context?.model.dirty && context.contentsModel.writable) await context.save();
  }

  open(file) {
    return this.#host.open(this.#path(file));
  }

  bookmark() {
    return recall(this.#host, this.#folder);
  }

  /** Goes to the bookmark. A chapter that has to be opened does the scrolling by itself. */
  async resume() {
    const file = (await this.bookmark())?.chapter;
    if (!file) return;
    const open = await this.#openChapter(this.#path(file));
    if (!open?.panel.isVisible) await this.open(file);
    if (open) await returnToBookmark(open, this.#host);
  }

  #path(file) {
    return inFolder(this.#folder, file);
  }
}
