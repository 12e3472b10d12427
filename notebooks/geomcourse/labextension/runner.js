// Knows which cells the present kernel has run, and runs the others: for Make live, and ahead of a
// cell that the user runs. Of those it runs only what geomcourse/unasked.py allows.

import { chapterName, codeCells, hasTag, isChapter, sourceOf } from "./cells.js";
import { call, onClosedElsewhere, onKernelLost, runCell, send } from "./kernel.js";

const leftOut = (lines) =>
  `Your own code at line ${lines.join(", ")} was not run again. Run this cell to run all of it.\n`;

export class Runner {
  /** Whether the kernel has been given every cell. A cell added later does not change this. */
  live = false;
  /** Why the last job stopped early: `{cell}` if the set-up failed, or else `{error}`. */
  failure = null;

  #panel;
  #place;
  #startKernel;
  #turns = new Map(); // For each cell that the present kernel gets: resolves once the next may go.
  #jobs = [];
  #listeners = [];

  constructor(panel, place, startKernel) {
    [this.#panel, this.#place, this.#startKernel] = [panel, place, startKernel];
    onKernelLost(panel, () => {
      this.#turns = new Map();
      // A job that is still waiting for its kernel goes on with the new one.
      this.#jobs = this.#jobs.filter(({ cell }) => !cell);
      this.failure = null;
      this.#forget([]);
    });
    onClosedElsewhere(panel, () => this.live && this.#forget(codeCells(panel.content)));
  }

  /** The job in hand: `{isMakeLive, done, total, cell}`, with no cell until the kernel answers. */
  get progress() {
    return this.#jobs[0] ?? null;
  }

  onChange(listener) {
    this.#listeners.push(listener);
  }

  async makeLive(cells) {
    const running = this.#jobs.find(({ isMakeLive }) => isMakeLive);
    if (running) return void (await running.ended);
    if (!this.progress) this.#forget(cells);
    await this.#startJob(cells, { isMakeLive: true });
  }

  /** Runs the lesson above a cell, if need be, and then the cell itself by `execute`. */
  async runForUser(cell, execute) {
    const cells = codeCells(this.#panel.content);
    if (!cells.includes(cell)) return execute();
    const above = this.live ? [] : cells.slice(0, cells.indexOf(cell));
    const { promise: sent, resolve: letNextGo } = deferred();
    const noteTurn = () => this.#turns.set(cell.model.id, sent);
    const isFirst = this.#turns.size === 0; // A job then waits for the kernel, and says so.
    cell.model.clearExecution(); // The old verdict is not this run's.
    cell.model.executionState = "running";
    noteTurn();
    let outcome = "aborted";
    try {
      const isWanted = await (isFirst ? this.#startJob(above) : this.#catchUp(above));
      const kernel = this.#panel.sessionContext.session?.kernel;
      if (cell.isDisposed) return;
      if (!isWanted || !kernel) {
        cell.model.executionState = "idle";
        throw new Error("Canceled, as its kernel has gone"); // JupyterLab knows the first word.
      }
      noteTurn();
      this.#prepare(kernel, cell, sourceOf(cell));
      const executed = execute();
      letNextGo();
      const reply = await executed;
      outcome = reply?.content.status;
      return reply;
    } finally {
      letNextGo();
      if (!cell.isDisposed && this.#turns.get(cell.model.id) === sent) this.#record(cell, outcome);
    }
  }

  /** Resolves once the kernel has been given these cells, and to false if it has gone instead. */
  async #catchUp(cells) {
    const turns = this.#turns;
    if (cells.some(({ model }) => !turns.has(model.id))) return this.#startJob(cells);
    await Promise.allSettled(cells.map(({ model }) => turns.get(model.id)));
    return turns === this.#turns;
  }

  #startJob(cells, options = {}) {
    const job = { ...options, done: 0, total: cells.length, cell: null, ended: null };
    this.#jobs.push(job);
    this.failure = null;
    this.#changed();
    job.ended = this.#runInTurn(cells, job).then((error) => {
      if (!this.#jobs.includes(job) || this.#panel.isDisposed) return false;
      this.#jobs = this.#jobs.filter((other) => other !== job);
      if (error) this.failure = { error };
      this.#changed();
      return true;
    });
    return this.#place.keepDuring(job.ended);
  }

  // One at a time, so that figures which are already live get answers in between.
  async #runInTurn(cells, job) {
    try {
      const kernel = await this.#startKernel();
      for (const cell of kernel ? cells : []) {
        if (!this.#jobs.includes(job) || this.#panel.isDisposed || this.failure) return;
        if (!cell.isDisposed) {
          job.cell = cell;
          this.#changed();
          const { id } = cell.model;
          if (!this.#turns.has(id)) this.#turns.set(id, this.#runUnasked(kernel, cell));
          await this.#turns.get(id);
        }
        job.done++;
      }
    } catch (error) {
      if (this.#jobs.includes(job) && job.cell?.model) this.#turns.delete(job.cell.model.id);
      return error;
    }
  }

  async #runUnasked(kernel, cell) {
    const [turns, panel, { model }] = [this.#turns, this.#panel, cell];
    const { code, left_out } = isChapter(panel)
      ? await call(kernel, "part_to_run", chapterName(panel), model.id, sourceOf(cell))
      : { code: sourceOf(cell), left_out: [] };
    const isCurrent = () => turns === this.#turns && !cell.isDisposed;
    let outcome = code ? "aborted" : "skipped";
    // The kernel drops what is queued behind a failed cell of the user's.
    while (outcome === "aborted" && isCurrent()) {
      this.#prepare(kernel, cell, code);
      outcome = await runCell(cell, code, kernel);
    }
    if (!isCurrent()) return;
    if (outcome === "ok" && left_out.length)
      model.outputs.add({ output_type: "stream", name: "stdout", text: leftOut(left_out) });
    this.#record(cell, outcome);
  }

  /** Tells the checker the notebook's text, with the `code` that is about to run for the cell. */
  #prepare(kernel, cell, code) {
    if (!isChapter(this.#panel)) return;
    const cells = codeCells(this.#panel.content);
    if (!cells.includes(cell)) return; // It has been emptied meanwhile.
    const [sources, index] = [cells.map(sourceOf), cells.indexOf(cell)];
    if (code !== sources[index]) sources.splice(index, 0, code);
    // If this fails, the cell's own error says what is missing.
    send(kernel, "prepare", sources, index).catch(() => {});
  }

  #record(cell, outcome) {
    if (hasTag(cell, "setup")) this.failure = outcome === "error" ? { cell } : null;
    if (outcome === "aborted" || cell === this.failure?.cell) return this.#forget([cell]);
    this.live ||= codeCells(this.#panel.content).every(({ model }) => this.#turns.has(model.id));
    this.#changed();
  }

  #forget(cells) {
    for (const { model } of cells) this.#turns.delete(model.id);
    this.live = false;
    this.#changed();
  }

  #changed() {
    for (const listener of this.#listeners) listener();
  }
}

function deferred() {
  let resolve;
  const promise = new Promise((resolved) => (resolve = resolved));
  return { promise, resolve };
}
