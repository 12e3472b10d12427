// A static host cannot interrupt Python, so it is stopped by starting it again. Only the learner
// does that: no clock can tell a loop from a slow machine. A cell that was stopped, or that hung
// the page, is left out when the chapter is made live, or it would do the same on every visit.

const DRAWN_MS = 1000; // A page that runs timers this long after a cell has survived its output.
const LEFT_OUT =
  "This cell did not finish last time, so it was left out. Run it to try again. If it never ends, look for a loop.";

// "Make live" asks like this. A cell that the learner runs may ask for input.
const isUnattended = (request) => !request.allow_stdin;

export class Guard {
  /** The sources of the course's own cells. One that is stopped is left out only once. */
  trusted = new Set();
  #store;
  #note;
  #unfinished; // The ids of cells that are left out until the learner runs them.
  #undrawn = new Set(); // The ids of cells whose output may yet hang the page.
  #stoppedCode = null;
  #running = null;

  constructor(store, path) {
    [this.#store, this.#note] = [store, `unfinished ${path}`];
    this.#unfinished = new Set(store.note(this.#note, []));
    addEventListener("pagehide", () => this.forgetRunning());
  }

  get isRunning() {
    return Boolean(this.#running);
  }

  /** Runs a request to execute code by `run`, unless it is to be left out. */
  async execute(request, cellId, kernel, run) {
    if (!isUnattended(request)) this.#unfinished.delete(cellId);
    else if (this.#unfinished.has(cellId) || request.code === this.#stoppedCode) {
      const error = { ename: "Stopped", evalue: LEFT_OUT, traceback: [LEFT_OUT] };
      kernel.publishExecuteError(error);
      return { status: "error", execution_count: kernel.executionCount, ...error };
    }
    const suspect = this.trusted.has(request.code) ? null : cellId;
    if (suspect) this.#undrawn.add(suspect);
    this.#remember();
    const reply = await this.watch(run(), { code: request.code, suspect });
    if (suspect) setTimeout(() => this.#markAsDrawn(suspect), DRAWN_MS);
    return reply;
  }

  /** If Python crashes, it counts as running, so that it can be stopped. */
  async watch(reply, about = {}) {
    this.#running = about;
    const result = await reply;
    this.#running = null;
    return result;
  }

  /** `restart` starts Python again, and makes the chapter live. */
  async stop(restart) {
    const { code, suspect } = this.#running;
    if (suspect) this.#unfinished.add(suspect);
    this.#stoppedCode = code;
    this.forgetRunning();
    await restart();
    if (this.#stoppedCode === code) this.#stoppedCode = null;
  }

  forgetRunning() {
    this.#running = null;
    this.#undrawn.clear();
    this.#remember();
  }

  #markAsDrawn(cellId) {
    if (this.#running?.suspect !== cellId) this.#undrawn.delete(cellId);
    this.#remember();
  }

  #remember() {
    this.#store.setNote(this.#note, [...this.#unfinished, ...this.#undrawn]);
  }
}
