// Knows which cells the present kernel has run, and runs the others: all of "Make live".

import { codeCells, hasTag } from "./cells.js";
import { pause } from "./dom.js";
import { onKernelLost, runCell, untilAnswering } from "./kernel.js";

export class Runner {
  /** Whether the kernel has been given every cell. A cell added later does not change this. */
  live = false;
  /** While making live: `{done, total, cell}`, with no cell until the kernel has started. */
  progress = null;
  /** The set-up cell, if it failed. */
  failedSetup = null;

  #panel;
  #place;
  #chooseKernel;
  #sent = new Set(); // The ids of the cells that the present kernel has been given.
  #listeners = [];
  #job = null;

  constructor(panel, place, chooseKernel) {
    [this.#panel, this.#place, this.#chooseKernel] = [panel, place, chooseKernel];
    onKernelLost(panel, () => {
      this.#sent = new Set();
      // A job that is still waiting for its kernel goes on with the new one.
      if (this.progress?.cell) this.#job = this.progress = null;
      this.failedSetup = null;
      this.live = false;
      this.#changed();
    });
  }

  onChange(listener) {
    this.#listeners.push(listener);
  }

  makeLive(cells) {
    this.#job ??= this.#place.keepDuring(this.#runInTurn(cells));
    return this.#job;
  }

  /** A cell needs the names that those above it define, so they are sent ahead of it. */
  beforeUserRun(cell) {
    const cells = codeCells(this.#panel.content);
    const above = this.live ? [] : cells.slice(0, Math.max(cells.indexOf(cell), 0));
    const missing = above.filter(({ model }) => !this.#sent.has(model.id));
    if (missing.length) this.#place.keepDuring(Promise.all(missing.map((c) => this.#run(c))));
    this.#sent.add(cell.model.id);
  }

  afterUserRun(cell, error) {
    // An error with no name is the kernel's answer for the cells that follow a failed one.
    this.#record(cell, !error ? "ok" : error.errorName ? "error" : "aborted");
  }

  // One at a time, so that figures which are already live get answers in between.
  async #runInTurn(cells) {
    const progress = { done: 0, total: cells.length, cell: null };
    this.progress = progress;
    const stillWanted = () => this.progress === progress && !this.#panel.isDisposed;
    this.live = false;
    this.failedSetup = null;
    for (const { model } of cells) this.#sent.delete(model.id);
    this.#changed();
    try {
      if (!(await this.#startKernel())) return;
      for (const cell of cells) {
        if (!stillWanted() || this.failedSetup) return;
        if (!cell.isDisposed && !this.#sent.has(cell.model.id)) {
          progress.cell = cell;
          this.#changed();
          await this.#run(cell);
        }
        progress.done++;
      }
    } finally {
      if (stillWanted()) {
        this.#job = this.progress = null;
        this.#changed();
      }
    }
  }

  async #startKernel() {
    const session = this.#panel.sessionContext;
    await session.ready;
    while (session.isRestarting || session.isTerminating) await pause(100);
    if (session.hasNoKernel && (await session.startKernel())) await this.#chooseKernel();
    if (session.session?.kernel) await untilAnswering(session.session.kernel);
    return !session.hasNoKernel;
  }

  async #run(cell) {
    const sent = this.#sent.add(cell.model.id);
    const outcome = await runCell(cell, this.#panel.sessionContext.session.kernel);
    if (sent === this.#sent) this.#record(cell, outcome);
  }

  #record(cell, outcome) {
    if (cell.isDisposed) return;
    if (hasTag(cell, "setup")) this.failedSetup = outcome === "error" ? cell : null;
    if (outcome === "aborted" || cell === this.failedSetup) {
      this.#sent.delete(cell.model.id);
      this.live = false;
    } else {
      this.live ||= codeCells(this.#panel.content).every(({ model }) => this.#sent.has(model.id));
    }
    this.#changed();
  }

  #changed() {
    for (const listener of this.#listeners) listener();
  }
}
