// Runs before Jupyter has loaded: starts Python, and shows the chapter as plain HTML meanwhile.

import { element } from "../dom.js";
import { Python } from "./python.js";

const OPENING = "Opening the chapter, with any answers that you have saved…";

/** Resolves to the Python that has begun to start, and to the preview's `place` and `remove`. */
export async function open(live, settings) {
  const [styled, path] = [addStyle(), askedPath()];
  if (!path) return location.replace(new URL("tree/index.html", live));

  const name = encodeURIComponent(path.replace(/\.ipynb$/, ""));
  const response = await fetch(new URL(`previews/${name}.html`, live));
  const [html] = await Promise.all([response.ok && response.text(), styled]);
  // Only now, so that on a slow line the text does not queue behind Python.
  const python = new Python(live, settings);
  const preview = html ? showPreview(html) : { place: linkedPlace, remove() {} };
  return { live, path, settings, python, preview };
}

/** Jupyter would show only an error about a file. */
export function showMissing(live, path) {
  const list = element("a", { href: new URL("tree/index.html", live) }, "the list of files");
  cover(`There is no ${path} here. Choose a chapter from `, list, ".");
}

/** Jupyter's editor would show an uploaded zip as noise. */
export function explainZip() {
  if (!/\.zip$/i.test(askedPath() ?? "")) return;
  const href = new URL("../notebooks/index.html?path=00_welcome.ipynb", location.href);
  const chapter = element("a", { href }, "open any chapter");
  addStyle();
  cover("To bring back the work in a zip, ", chapter, ", press Restore, and choose the zip.");
}

function cover(...words) {
  const text = element("article", {}, element("p", {}, ...words));
  document.querySelector(".geomcourse-preview")?.remove();
  document.documentElement.append(element("div", { className: "geomcourse-preview" }, text));
}

function addStyle() {
  const style = element("link", { rel: "stylesheet", href: new URL("site.css", import.meta.url) });
  document.head.append(style);
  return new Promise((done) => (style.onload = style.onerror = done));
}

const askedPath = () => new URLSearchParams(location.search).get("path");

function linkedPlace() {
  return { cellId: new URLSearchParams(location.hash.slice(1)).get("cell-id"), offset: 0 };
}

function showPreview(html) {
  const text = element("article", { innerHTML: html, tabIndex: -1 });
  const status = element("p", { role: "status" }, element("progress"), OPENING);
  const preview = element("div", { className: "geomcourse-preview" }, status, text);
  document.documentElement.append(preview);
  const cells = [...text.children];
  cells.find(({ dataset }) => dataset.cellId === linkedPlace().cellId)?.scrollIntoView();
  text.focus();
  // Links lead to other chapters only once Jupyter is here.
  for (const link of text.querySelectorAll("a")) link.removeAttribute("href");
  const start = text.scrollTop;
  const hasScrolled = () => text.scrollTop !== start;

  /** The cell being read, and how far below the top it starts. */
  function place() {
    const offsetOf = (cell) => cell.getBoundingClientRect().top - text.getBoundingClientRect().top;
    const cell = cells.find((cell) => offsetOf(cell) + cell.offsetHeight > 1);
    const reached = { cellId: cell?.dataset.cellId, offset: cell && offsetOf(cell) };
    return hasScrolled() ? reached : linkedPlace();
  }
  return { place, remove: () => preview.remove() };
}
