// JupyterLite's kernel, on our worker and under the name that the chapters ask for.

import { Python } from "./python.js";

const SPEC = {
  name: "python3",
  display_name: "Python 3",
  language: "python",
  argv: [],
  resources: {},
};
// worker.js has loaded these, or does without. JupyterLite installs any that is not listed.
const PROVIDED = ["comm", "ipykernel", "ipython", "jedi", "micropip", "piplite", "pyodide-kernel"];

/** Returns an object whose `python` is the latest kernel's. `guard` sees all that it is asked to run. */
export function registerKernel(
  specs,
  PyodideKernel,
  { live, settings, python },
  guard,
  contentsManager,
) {
  // On a host that isolates its pages, JupyterLite would expect another kind of worker.
  Object.defineProperty(window, "crossOriginIsolated", { value: false });
  const latest = { python };
  let isTaken = false;

  class CourseKernel extends PyodideKernel {
    initWorker() {
      if (isTaken) latest.python = new Python(live, settings);
      isTaken = true;
      guard.forgetRunning();
      return latest.python.worker;
    }

    executeRequest(request) {
      const run = () => super.executeRequest(request);
      return guard.execute(request, this.parent.metadata.cellId, this, run);
    }

    commMsg(message) {
      return guard.watch(super.commMsg(message));
    }
  }

  function create({ sendMessage, ...options }) {
    function send(message) {
      // After any other failure JupyterLite drops the queue unanswered, drags and all.
      if (message.header.msg_type === "execute_reply") message.metadata = { cause: "interrupt" };
      sendMessage(message);
    }
    // @ts-expect-error: the base class has no types here.
    return new CourseKernel({
      ...options,
      contentsManager,
      sendMessage: send,
      pyodideUrl: new URL("started.js", import.meta.url).href,
      loadPyodideOptions: { packages: PROVIDED },
      disablePyPIFallback: settings.offline,
    });
  }

  specs.register({ spec: SPEC, create });
  return latest;
}
