// Starts and ends presentations: one at a time, full screen, and on from chapter to chapter.

import { Presenter } from "./presenter.js";
import { hasPopUp } from "./slide-keys.js";

/** `chapterOf(widget)` resolves to a chapter's `{panel, place, state}`, or to nothing. */
export function createLecture({ commands, shell }, chapterOf) {
  let showing = null;

  function stop() {
    if (!showing) return;
    const { chapter, presenter } = showing;
    showing = null;
    const cell = presenter.close();
    if (cell && !cell.isDisposed) chapter.place.goTo(cell);
  }

  function leave() {
    stop();
    if (document.fullscreenElement) document.exitFullscreen();
  }

  function start(chapter) {
    stop();
    const { panel, place, state } = chapter;
    const runCell = () => commands.execute("notebook:run-cell");
    const presenter = new Presenter(panel, { state, start: place.cellBeingRead(), runCell, leave });
    showing = { chapter, presenter };
  }

  // Esc ends full screen without reaching the page, unless the browser lets us lock that key.
  document.addEventListener("fullscreenchange", () => {
    const { keyboard } = /** @type {any} */ (navigator);
    if (document.fullscreenElement && showing) keyboard?.lock(["Escape"]).catch(() => {});
    if (document.fullscreenElement) return;
    keyboard?.unlock();
    if (!hasPopUp()) stop();
  });
  // A link on a slide has opened another document, or this one has been closed.
  shell.currentChanged?.connect(async (_, { newValue }) => {
    if (!showing || newValue === showing.chapter.panel) return;
    stop();
    const chapter = await chapterOf(newValue);
    if (chapter) start(chapter);
    else leave();
  });

  return function present(chapter) {
    start(chapter);
    // It is refused unless the user has just clicked. The slides then fill the window instead.
    document.documentElement.requestFullscreen?.().catch(() => {});
  };
}
