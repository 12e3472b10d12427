// Cuts a chapter into slides, by the standard `slideshow.slide_type` of its cells.

import { sourceOf, teachingNotes } from "./cells.js";
import { isCourseVersion } from "./course-version.js";
import { element, list } from "./dom.js";

const slideType = (cell) => cell.model.getMetadata("slideshow")?.slide_type;

const isLeftOut = (cell) => ["skip", "notes"].includes(slideType(cell)) || !sourceOf(cell).trim();

const showsSomething = (cell) =>
  !cell.inputHidden || isCourseVersion(cell) || cell.model.outputs?.length > 0;

const card = (...children) => ({
  parts: [[]],
  card: element("div", { className: "geomcourse-card" }, ...children),
});

/**
 * The slides, as `{parts, card}`. Each part is a list of cells, and appears on a press of its own.
 * Two slides have a `card` element in place of cells: the objectives and the end.
 */
export function cutSlides(panel) {
  const cut = [[[]]];
  for (const cell of panel.content.widgets) {
    if (["slide", "subslide"].includes(slideType(cell))) cut.push([[]]);
    if (slideType(cell) === "fragment") cut.at(-1).push([]);
    if (!isLeftOut(cell)) cut.at(-1).at(-1).push(cell);
  }
  const slides = cut
    .map((parts) => ({ parts: parts.filter((cells) => cells.some(showsSomething)) }))
    .filter(({ parts }) => parts.length);
  const objectives = list(teachingNotes(panel).objectives);
  if (objectives)
    slides.splice(1, 0, card(element("h2", {}, "After this chapter, you can"), objectives));
  return [
    ...slides,
    card(element("h2", {}, "End of the chapter"), "Page Down or Esc leaves the slides."),
  ];
}
