// Gives the learner their library, my_geometry.py, as a download. So no file of theirs is replaced.

import { button, element } from "./dom.js";
import { call } from "./kernel.js";

const FILE = "my_geometry.py";
const WORKING = "Checking your answers and putting them together. This can take a minute.";

// Pictures are most of a notebook, and the export reads only its text.
const withoutOutputs = ({ cells, ...notebook }) => ({
  ...notebook,
  cells: cells.map(({ outputs, attachments, ...cell }) => cell),
});

async function build(course, startKernel) {
  const files = await course.files();
  // JupyterLab reports a failed save by itself. It may ask a question, so this does not wait.
  for (const file of files) course.saveIfOpen(file).catch(() => {});
  const unread = [];
  async function read(file) {
    try {
      return [withoutOutputs(await course.read(file))];
    } catch {
      unread.push(`${file} cannot be read, so none of its answers are in the file.`);
      return [];
    }
  }
  const notebooks = (await Promise.all(files.map(read))).flat();
  const kernel = await startKernel();
  if (!kernel) throw new Error("It needs Python, and this chapter has none running.");
  const { text, summary } = await call(kernel, "export", notebooks);
  return { text, summary: [...unread, ...summary] };
}

/** The `button`, the element for its `report`, and the function that it will `run`. */
export function createExport(course, startKernel) {
  const report = element("div", { className: "geomcourse-export", role: "status" });
  const start = button(`Export ${FILE}`, "", run);
  const say = (...words) => element("p", {}, ...words);

  async function run() {
    if (start.disabled) return;
    start.disabled = true;
    report.replaceChildren(say(element("progress"), " ", WORKING));
    report.scrollIntoView({ block: "nearest" });
    try {
      const { text, summary } = await build(course, startKernel);
      const href = URL.createObjectURL(new Blob([text], { type: "text/x-python" }));
      const link = element("a", { href, download: FILE }, FILE);
      const lines = element("pre", {}, summary.join("\n"));
      report.replaceChildren(say("Your browser is downloading ", link, "."), lines);
      link.click();
    } catch (error) {
      report.replaceChildren(say(`The export did not finish. ${error.message}`));
    } finally {
      start.disabled = false;
    }
  }

  return { button: start, report, run };
}
