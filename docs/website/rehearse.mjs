// Starts Python as the site does, and runs a first lesson. Writes the paths of the files that it
// opened to opened.json, and what it compiled to compiled.zip, both beside the bundle.
// Usage: node rehearse.mjs PYODIDE_FOLDER BUNDLE

import { readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

import { boot } from "./extension/boot.js";
import { onOpening } from "./extension/file-system.js";

// Node would quote the line that threw, which is all of Pyodide.
process.on("uncaughtException", ({ message }) => {
  console.error(message);
  process.exit(1);
});

const [runtime, bundle] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
const opened = new Set();
const fsInit = (FS) => onOpening(FS, (path) => opened.add(path));
// Bytecode is much smaller without the columns that a traceback would underline in a library.
const env = { PYTHONNODEBUGRANGES: "1" };
const pyodide = await boot(loadPyodide, { fsInit, env }, { bundle: readFile(bundle) });

await pyodide.pyimport("in_pyodide.rehearsal").rehearse();
await writeFile(join(dirname(bundle), "opened.json"), JSON.stringify([...opened]));
const bytecode = pyodide.pyimport("in_pyodide.bytecode");
bytecode.compile_early_imports();
await writeFile(join(dirname(bundle), "compiled.zip"), bytecode.archive().toJs());
