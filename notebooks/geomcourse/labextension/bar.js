// The bar above a chapter: its state, and the learner's and the lecturer's tools.

import { teachingNotes } from "./cells.js";
import { button, element, list } from "./dom.js";
import { chapterNumber, fileName, isWelcome } from "./paths.js";

function createNotes({ minutes, objectives, misconceptions }) {
  const section = (title, items) => (list(items) ? [element("h3", {}, title), list(items)] : []);
  return element(
    "div",
    { className: "geomcourse-notes", popover: "auto" },
    ...section("After this chapter, you can", objectives),
    ...section("Wrong ideas to watch for", misconceptions),
    minutes ? element("p", {}, `The main path takes about ${minutes} minutes.`) : "",
  );
}

export function createBar(panel, state, { onward, showMap, present }) {
  const notes = createNotes(teachingNotes(panel));
  const objectives = Object.assign(button("Objectives"), { popoverTargetElement: notes });
  const tools = [
    onward,
    button("Progress", "", showMap),
    objectives,
    button("Present", "geomcourse-present", present),
    notes,
  ];
  const bar = element("div", { className: "geomcourse-bar" }, state, ...tools);
  notes.onbeforetoggle = () => {
    const { bottom, right } = bar.getBoundingClientRect();
    notes.style.inset = `${bottom + 4}px ${innerWidth - right + 8}px auto auto`;
  };
  return bar;
}

/** The welcome is where a learner comes back to, so it offers to go on from where they stopped. */
export function createContinue(panel, course, shell) {
  const onward = button("Continue", "geomcourse-primary", () => course.resume());
  onward.hidden = true;
  async function update() {
    if (!isWelcome(fileName(panel.context.path))) return;
    const bookmark = await course.bookmark();
    onward.hidden = !bookmark || isWelcome(bookmark.chapter);
    if (bookmark) onward.textContent = `Continue in chapter ${chapterNumber(bookmark.chapter)}`;
  }
  shell.currentChanged?.connect((_, { newValue }) => newValue === panel && update(), panel);
  update();
  return onward;
}
