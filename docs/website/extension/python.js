// The page's handle on worker.js.

export class Python {
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** Resolves when Python has started. Is rejected, with the cause, if it cannot. */
  ready;
  /** The share of its files that has arrived. */
  progress = 0;
  #port;

  /** `settings` are those that the build wrote, with addresses relative to `live`. */
  constructor(live, { packages, offline, ...files }) {
    for (const name in files) files[name] = new URL(files[name], live).href;
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    this.worker.postMessage({ geomcourse: { packages, ...files } }, [port2]);
    this.ready = new Promise((resolve, reject) => {
      this.worker.onerror = ({ message }) =>
        reject(new Error(message ?? "worker.js did not arrive"));
      port1.onmessage = ({ data }) => {
        if (data.failure) reject(new Error(data.failure));
        else if (data.ready) resolve(undefined);
        else this.progress = data.progress;
      };
    });
    this.ready.catch(() => this.worker.terminate());
  }

  /** Calls a function in a module of in_pyodide/, between cells. */
  async call(module, name, ...args) {
    await this.ready;
    const { port1, port2 } = new MessageChannel();
    this.#port.postMessage([module, name, ...args], [port2]);
    const { data } = await new Promise((resolve) => (port1.onmessage = resolve));
    if (data.failure) throw new Error(data.failure);
    return data.result;
  }

  /** Says that nobody is waiting for Python, so that it may prepare for the next visit. */
  announceIdle() {
    this.#port.postMessage("idle");
  }
}
