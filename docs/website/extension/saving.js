// Keeps the open chapter and the stored one the same. Each edit and each new verdict is saved at
// once, and what another tab has saved is merged in first. Other new outputs are no reason to save.

import { mergedCells, showCells } from "./merging.js";
import { hasSameText, normalised, verdictOf } from "./notebook.js";

const DELAY_MS = 250;

export class Saver {
  /** Why the latest edit is not stored, or null. */
  failure = null;
  #context;
  #store;
  #onSaved;
  #base; // The notebook as this tab last read or wrote it.
  #modified; // The stored file's time, then.
  #timer = null;
  #queue = Promise.resolve();

  constructor(context, store, onSaved) {
    [this.#context, this.#store, this.#onSaved] = [context, store, onSaved];
    this.#markAsRead();
    // Jupyter's own Save would offer only to overwrite another tab's work, or to lose this one's.
    context.save = () => this.save();
    context.model.contentChanged.connect(() => {
      this.#timer ??= setTimeout(() => this.save(), DELAY_MS);
    });
    addEventListener("beforeunload", (event) => {
      if (!hasSameText(this.notebook, this.#base)) event.preventDefault();
      this.save();
    });
    document.addEventListener("visibilitychange", () => this.save());
    store.onChangeElsewhere(() => this.save());
  }

  /** The chapter as it stands. */
  get notebook() {
    return normalised(this.#context.model.toJSON());
  }

  /** Resolves when every edit so far is stored, or `failure` says why not. */
  save() {
    clearTimeout(this.#timer);
    this.#timer = null;
    return this.#inTurn(() => this.#exchange()).then(
      () => (this.failure = null),
      (error) => (this.failure = error.message || error.name),
    );
  }

  /** Stores another notebook in place of this one, and shows it. */
  replace(notebook) {
    return this.#inTurn(async () => {
      await this.#store.save(this.#context.path, notebook);
      await this.#context.revert();
      this.#markAsRead();
      this.#onSaved({ path: this.#context.path, modified: this.#modified });
    });
  }

  async #exchange() {
    const { path, model } = this.#context;
    const stored = await this.#store.file(path);
    // Nothing is awaited between reading the model and changing it, so no keystroke falls between.
    if (stored && stored.modified !== this.#modified) {
      const theirs = stored.notebook;
      showCells(model.sharedModel, mergedCells(this.#base, this.notebook, theirs));
      model.setMetadata("geomcourse", theirs.metadata.geomcourse);
      [this.#base, this.#modified] = [theirs, stored.modified];
    }
    const mine = this.notebook;
    if (hasSameText(mine, this.#base) && !hasNewVerdict(mine, this.#base)) return;
    this.#modified = await this.#store.save(path, mine);
    this.#base = mine;
    model.dirty = false;
    this.#onSaved({ path, modified: this.#modified });
  }

  #markAsRead() {
    [this.#base, this.#modified] = [this.notebook, this.#context.contentsModel.last_modified];
  }

  #inTurn(task) {
    const done = this.#queue.then(() => this.#store.exclusively(this.#context.path, task));
    this.#queue = done.catch(() => {});
    return done;
  }
}

// A cell has no verdict while it runs, and that is not new.
const hasNewVerdict = (mine, base) =>
  mine.cells.some((cell, i) => verdictOf(cell) && verdictOf(cell) !== verdictOf(base.cells[i]));
