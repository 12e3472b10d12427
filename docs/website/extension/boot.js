// Starts Pyodide with the course in it. The site's worker, its build and its tests all use this.

import { install, readBundle } from "./file-system.js";

const STANDARD_LIBRARY = "/lib/python"; // Where a bundle has it, if it has it.

/**
 * `bundle` resolves to the bytes of the files that Python starts with, and `fetchLater` gets any
 * other. `bytecode` may resolve to a zip that an earlier visit has kept.
 */
export async function boot(loadPyodide, options, { bundle, fetchLater = null, bytecode = null }) {
  const files = Promise.resolve(bundle).then(readBundle);
  const env = { ...options.env, PYTHONPATH: STANDARD_LIBRARY };
  async function fsInit(FS, about) {
    install(FS, await files, fetchLater);
    options.fsInit?.(FS, about);
  }
  const [pyodide, compiled] = await Promise.all([
    loadPyodide({ ...options, fsInit, env }),
    bytecode,
    files,
  ]);
  if (compiled) pyodide.unpackArchive(new Uint8Array(compiled), "zip", { extractDir: "/" });
  // in_pyodide/bytecode.py collects what is written.
  else pyodide.pyimport("sys").dont_write_bytecode = false;
  pyodide.pyimport("in_pyodide.startup").start();
  return pyodide;
}
