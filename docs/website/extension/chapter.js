// A chapter's life on the site: it opens, is brought up to date, comes alive, and can be stopped.

import { Copies } from "./copies.js";
import { hasSameText } from "./notebook.js";
import { Python } from "./python.js";
import { Reminder } from "./reminder.js";
import { restore } from "./restore.js";
import { Saver } from "./saving.js";
import { describeCopies, Strip } from "./strip.js";
import { isOutdated, upgradedAndKept } from "./upgrade.js";

const REFRESH_MS = 200;
const LONG_LOAD_MS = 30000;

export class LiveChapter {
  strip;
  #panel;
  #site;
  #saver;
  #copies;
  #reminder;
  #served;
  #note = null;
  #failure = null;
  #loading = null; // `{since}`, until the latest Python has started or failed.
  #python = null;

  /** `site` has the `app`, the `store`, the `kernels`, their `guard`, and what opening.js gave. */
  constructor(panel, site) {
    [this.#panel, this.#site] = [panel, site];
    const { app, store, live, guard } = site;
    this.#copies = new Copies(store);
    this.#saver = new Saver(panel.context, store, (file) => this.#copies.noteSaved(file));
    this.#served = store.served(panel.context.path).catch(() => null);
    const downloadAll = async () => this.#copies.downloadAll(await this.#savedChapter());
    this.strip = new Strip({
      contents: new URL("../index.html#chapters", live),
      downloadChapter: async () => this.#copies.downloadChapter(await this.#savedChapter()),
      downloadAll,
      restore: (files) => this.#restore(files),
    });
    this.#reminder = new Reminder(panel.content, downloadAll);
    app.commands.commandExecuted.connect((_, { id }) => {
      if (/:interrupt(-kernel)?$/.test(id) && guard.isRunning) this.#stop();
    });
    setInterval(() => this.#refresh(), REFRESH_MS);
  }

  async open(preview) {
    const replaced = this.#replace(preview);
    const served = await this.#served;
    this.#site.guard.trusted = new Set(served?.cells.map(({ source }) => source));
    if (served && isOutdated(this.#saver.notebook, served))
      await replaced.then(() => this.#upgrade(served));
    if (!this.#failure) await this.#makeLive();
    this.#site.kernels.python.announceIdle();
  }

  save() {
    return this.#saver.save();
  }

  async #replace(preview) {
    // Jupyter draws the cells from the top, and the reader may move on while it does.
    if (preview.place().cellId)
      await Promise.all(this.#panel.content.widgets.map(({ ready }) => ready));
    await this.#goTo(preview.place());
    preview.remove();
  }

  #makeLive() {
    return this.#site.app.commands.execute("geomcourse:make-live");
  }

  async #savedChapter() {
    await this.#saver.save();
    return { path: this.#panel.context.path, notebook: this.#saver.notebook };
  }

  async #upgrade(served) {
    const helpers = { python: this.#site.kernels.python, store: this.#site.store };
    const { node } = this.#panel.content;
    try {
      await helpers.python.ready;
      node.inert = true; // What was typed from here on would be lost.
      const { path, notebook } = await this.#savedChapter();
      const merged = await upgradedAndKept(path, notebook, served, helpers);
      if (merged) await this.#keepingPlace(() => this.#saver.replace(merged.notebook));
    } catch (error) {
      this.#refresh();
      const words = `Your copy was left as it is, without the chapter's new edition. ${error.message}`;
      this.#say({ words, isFault: true });
    } finally {
      node.inert = false;
    }
  }

  async #restore(files) {
    const { live, settings, store } = this.#site;
    // A Python of its own, because the chapter's may be stuck.
    const python = new Python(live, settings);
    this.#note = { words: "Restoring your work.", progress: Number.NaN };
    try {
      const before = (await this.#savedChapter()).notebook;
      this.#say(await restore(files, { python, store, copies: this.#copies }));
      if (!hasSameText(before, (await this.#savedChapter()).notebook)) this.#makeLive();
    } catch (error) {
      this.#say({ words: `Restore did not finish: ${error.message}`, isFault: true });
    } finally {
      python.worker.terminate();
      this.#copies.count();
    }
  }

  #stop() {
    return this.#site.guard.stop(async () => {
      await this.#panel.sessionContext.restartKernel();
      await this.#makeLive();
    });
  }

  /** `change` replaces every cell. */
  async #keepingPlace(change) {
    const { content } = this.#panel;
    const top = () => content.outerNode.getBoundingClientRect().top;
    let place = { cellId: null, offset: 0 };
    function remember() {
      const cell = content.widgets.find(({ node }) => node.getBoundingClientRect().bottom > top());
      if (cell?.model)
        place = { cellId: cell.model.id, offset: cell.node.getBoundingClientRect().top - top() };
    }
    remember();
    content.outerNode.addEventListener("scrollend", remember);
    try {
      return await change();
    } finally {
      content.outerNode.removeEventListener("scrollend", remember);
      this.#goTo(place);
    }
  }

  async #goTo({ cellId, offset }) {
    if (cellId) await this.#site.app.commands.execute("geomcourse:go-to", { cellId, offset });
  }

  #say(note) {
    this.#note = { ...note, action: ["OK", () => (this.#note = null)] };
  }

  async #follow(python) {
    [this.#python, this.#failure] = [python, null];
    const loading = { since: performance.now() };
    this.#loading = loading;
    try {
      await python.ready;
    } catch (error) {
      this.#failure = error.message.trim().split("\n").at(-1);
      // The course's own bar then stops saying that Python is on its way.
      await this.#panel.sessionContext.ready;
      await this.#panel.sessionContext.shutdown();
    }
    if (this.#loading === loading) this.#loading = null;
  }

  #refresh() {
    const { python } = this.#site.kernels;
    if (python !== this.#python) this.#follow(python);
    const { uncopied, hasWork, isPersistent } = this.#copies;
    this.strip.show(this.#state() ?? { words: describeCopies(uncopied, hasWork) });
    this.#reminder.show(uncopied.length > 0 && !isPersistent);
  }

  #state() {
    if (this.#saver.failure) {
      const words = `Your latest changes could not be saved in this browser, so press Download now. (${this.#saver.failure})`;
      return { words, isFault: true };
    }
    if (this.#failure) {
      const words = `Python could not be loaded, so the figures stay still. You can still read, and write answers. (${this.#failure})`;
      const retry = () => this.#saver.save().then(() => location.reload());
      return { words, isFault: true, action: ["Try again", retry] };
    }
    if (this.#loading) {
      const isLate = performance.now() - this.#loading.since > LONG_LOAD_MS;
      const words = isLate
        ? "Python is slow to arrive: the network may be slow, or may be blocking it. You can read on."
        : "Loading Python. You can read on meanwhile.";
      return { words, progress: this.#python.progress };
    }
    return this.#note;
  }
}
