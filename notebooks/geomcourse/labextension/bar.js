// The bar above a chapter: its state, and the learner's and the lecturer's tools.

import { teachingNotes } from "./cells.js";
import { button, element, list } from "./dom.js";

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

export function createBar(panel, state, { present }) {
  const notes = createNotes(teachingNotes(panel));
  const objectives = Object.assign(button("Objectives"), { popoverTargetElement: notes });
  const tools = [objectives, button("Present", "", present), notes];
  const bar = element("div", { className: "geomcourse-bar" }, state, ...tools);
  notes.onbeforetoggle = () => {
    const { bottom, right } = bar.getBoundingClientRect();
    notes.style.inset = `${bottom + 4}px ${innerWidth - right + 8}px auto auto`;
  };
  return bar;
}
