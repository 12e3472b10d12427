// The words that say whether a chapter is live, and what is running and where.

import { headingAbove } from "./cells.js";
import { button, element } from "./dom.js";

const STOP_CELL = ["Stop this cell", "notebook:interrupt-kernel"];
const WAITS = {
  connection: { words: "Connecting to Python again…" },
  extension: { words: "Python is working…" },
  // An interrupt does not reach the thread that figures are drawn on.
  figure: {
    words: "A figure is taking a long time. Does its code have a loop that never ends?",
    remedy: ["Restart Python", "notebook:restart-kernel"],
  },
  other: {
    words: "Python is still running a cell from before this page was loaded, or from another tab.",
    remedy: ["Stop that cell", "notebook:interrupt-kernel"],
  },
};

function describe({ panel: { content: notebook }, runner, waits }) {
  const [{ progress, failure, live }, wait] = [runner, waits.cause];
  const where = (cell) => {
    const heading = headingAbove(notebook, cell);
    return heading ? `, under “${heading}”` : "";
  };
  const slow = notebook.widgets.find(({ model }) => model?.id === wait?.cellId);
  if (slow && slow !== progress?.cell) {
    const words = `Running a cell${where(slow)}.`;
    return { state: "running", words, cell: slow, remedy: STOP_CELL };
  }
  if (wait && !slow && !(progress && wait.kind === "extension"))
    return { state: "running", ...WAITS[wait.kind] };
  if (progress?.cell) {
    const { isMakeLive, done, total, cell } = progress;
    const task = isMakeLive ? "Making live" : "First running the lesson above your cell";
    const words = `${task}: cell ${done + 1} of ${total}${where(cell)}.`;
    return { state: "running", words, cell, remedy: slow && STOP_CELL };
  }
  if (progress) return { state: "running", words: "Starting Python…" };
  if (failure?.error)
    return { state: "still", words: `Python could not run the chapter. ${failure.error.message}` };
  if (failure)
    return { state: "still", words: "The set-up cell failed, and the others need it.", ...failure };
  const key = matchMedia("(pointer: coarse)").matches ? "▶ above" : "Shift+Enter";
  if (live)
    return { state: "live", words: `Live. Drag the rings, and press ${key} to run a cell.` };
  return {
    state: "still",
    words: "Runs this chapter, so that its figures move. Your answers are kept.",
  };
}

/** An element that says how the chapter is doing, with a button for what can be done about it. */
export function createState(chapter, commands) {
  const offer = button("Make live", "geomcourse-primary", chapter.makeLive);
  const status = element("span", { role: "status" });
  const [stop, show] = [
    button("", "geomcourse-stop"),
    button("Show the cell", "geomcourse-show-cell"),
  ];
  const node = element("div", { className: "geomcourse-state" }, offer, status, stop, show);
  function update() {
    /** @type {{state: string, words: string, cell?: any, remedy?: string[]}} */
    const { state, words, cell, remedy } = describe(chapter);
    node.dataset.state = state;
    status.textContent = words;
    offer.hidden = state !== "still";
    show.hidden = !cell;
    show.onclick = () => chapter.place.goTo(cell);
    stop.hidden = !remedy;
    stop.textContent = remedy?.[0];
    stop.onclick = () => commands.execute(remedy[1]);
  }
  chapter.runner.onChange(update);
  chapter.waits.onChange(update);
  update();
  return node;
}
