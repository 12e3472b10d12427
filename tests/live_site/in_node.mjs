// Calls a Python file's async `main` in Pyodide, where this machine's files are under /host.
// Usage: node in_node.mjs '{"pyodide", "packages", "bundle" (to start as the site does), "script", "argv"}'

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { boot } from "../../docs/website/extension/boot.js";

const { pyodide: folder, packages, bundle, script, argv } = JSON.parse(process.argv[2]);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);

function fetchLater(name) {
  const content = readFileSync(`${folder}/../later/${name}`);
  console.log(`fetched ${content.length} bytes: ${name}`);
  return content;
}

try {
  const pyodide = await (bundle
    ? boot(loadPyodide, {}, { bundle: readFileSync(bundle), fetchLater })
    : loadPyodide({ packages, packageBaseUrl: folder }));
  pyodide.mountNodeFS("/host", "/");
  const globals = pyodide.toPy({});
  pyodide.runPython(readFileSync(script, "utf8"), { globals, filename: script });
  process.exit(await globals.get("main")(...argv));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
