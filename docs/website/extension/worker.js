// The worker in which Python runs. It starts Pyodide at once, and only then becomes JupyterLite's
// kernel worker, which would have waited for Jupyter and then installed its packages one by one.

import { boot } from "./boot.js";
import { cachedBytecode, keepBytecode } from "./bytecode-cache.js";
import { provide } from "./started.js";

// matplotlib depends on these for PDF files and time zones, so no figure has to wait for them.
const LATE_PACKAGES = ["fonttools", "pytz"];

const held = []; // Messages for the kernel that came before it could listen.
let isListening = false;

self.addEventListener("message", (event) => {
  const settings = event.data?.geomcourse;
  if (isListening && !settings) return;
  event.stopImmediatePropagation();
  if (settings) serve(settings, event.ports[0]);
  else held.push(new MessageEvent("message", { data: event.data, ports: [...event.ports] }));
});

/** Tells the page how the start goes, and then answers its calls of Python functions. */
async function serve(settings, page) {
  let pyodide;
  try {
    pyodide = await start(settings, (progress) => page.postMessage({ progress }));
  } catch (error) {
    return page.postMessage({ failure: String(error.message ?? error) });
  }
  const call = (module, name, ...args) => {
    const result = pyodide
      .pyimport(`in_pyodide.${module}`)
      [name](...args.map((value) => pyodide.toPy(value)));
    return result.toJs?.() ?? result;
  };
  function finishLoading() {
    if (settings.later) return; // The build has compiled it all, and nothing is left to load.
    keepBytecode(settings, () => call("bytecode", "archive"));
    pyodide.loadPackage(LATE_PACKAGES, { messageCallback() {} });
  }
  page.onmessage = ({ data, ports: [caller] }) => {
    try {
      if (data === "idle") finishLoading();
      else caller.postMessage({ result: call(...data) });
    } catch (error) {
      caller.postMessage({ failure: error.message.trim().split("\n").at(-1) });
    }
  };
  page.postMessage({ ready: true });
}

async function start(settings, report) {
  const watch = watchDownloads(report);
  const get = (name) => fetch(new URL(name, settings.pyodide));
  async function startPyodide() {
    const { loadPyodide } = await import(`${settings.pyodide}pyodide.mjs`);
    const options = {
      indexURL: settings.pyodide,
      packageBaseUrl: settings.pyodide,
      packages: settings.packages,
      lockFileContents: get("pyodide-lock.json").then(withoutLatePackages),
    };
    return boot(loadPyodide, options, {
      bundle: fetch(settings.bundle).then((response) => response.arrayBuffer()),
      fetchLater: (name) => fetchAtOnce(new URL(name, settings.later)),
      bytecode: cachedBytecode(settings),
    });
  }
  const kernel = import(settings.kernelWorker);
  const [pyodide] = await Promise.race([Promise.all([startPyodide(), kernel]), watch.failure]);
  watch.end();
  provide(pyodide);
  isListening = true;
  for (const message of held.splice(0)) self.dispatchEvent(message);
  return pyodide;
}

async function withoutLatePackages(response) {
  const lock = await response.json();
  for (const about of Object.values(lock.packages))
    about.depends = about.depends.filter((name) => !LATE_PACKAGES.includes(name));
  return lock;
}

/** Only a worker may wait like this. */
function fetchAtOnce(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`the server answered ${request.status}`);
  return new Uint8Array(request.response);
}

/** Pyodide only logs a download or a compilation that fails, and may then wait for ever. */
function watchDownloads(report) {
  const [plainFetch, instantiate] = [self.fetch, WebAssembly.instantiateStreaming];
  const files = { asked: 0, arrived: 0 };
  let fail;
  const failure = new Promise((_, reject) => (fail = reject));

  self.fetch = async (url, options) => {
    files.asked++;
    try {
      const response = await plainFetch(url, options);
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      await response.clone().blob();
      report(++files.arrived / files.asked);
      return response;
    } catch (error) {
      fail(new Error(`${String(url).split("/").at(-1)} did not arrive: ${error.message}`));
      throw error;
    }
  };
  // Streaming is refused if the host does not know WebAssembly's media type.
  WebAssembly.instantiateStreaming = async (arriving, imports) => {
    const response = await arriving;
    const compiling =
      response.headers.get("Content-Type") === "application/wasm"
        ? instantiate(response, imports)
        : WebAssembly.instantiate(await response.arrayBuffer(), imports);
    compiling.catch(fail);
    return compiling;
  };
  return { failure, end: () => (self.fetch = plainFetch) };
}
