// Remembers the chapter and cell where the learner stopped, and returns there.

import { pause } from "./dom.js";
import { fileName, folderOf, isChapterFile, isWelcome } from "./paths.js";
import { USER_MOVES } from "./place.js";

const REST_MS = 1000;
const ROOM_ABOVE = 120; // Pixels, for the lines that lead up to the cell.

/** Resolves to `{chapter, cell, index}`, or to null if there is none that can be read. */
export async function recall(host, folder) {
  try {
    const place = await host.recall(folder);
    return isChapterFile(place?.chapter) ? place : null;
  } catch {
    return null;
  }
}

/** Scrolls to the bookmark, if it is in this chapter. */
export async function returnToBookmark({ panel, place }, host) {
  const { path } = panel.context;
  const bookmark = await recall(host, folderOf(path));
  if (bookmark?.chapter !== fileName(path)) return;
  // A tab that JupyterLab has restored behind another cannot be scrolled yet.
  while (!panel.isVisible && !panel.isDisposed) await pause(200);
  if (panel.isDisposed) return;
  // The cell may have been deleted since, or have got a new id in an upgrade.
  const cells = panel.content.widgets;
  const cell = cells.find(({ model }) => model.id === bookmark.cell) ?? cells[bookmark.index];
  if (cell) await place.goTo(cell, ROOM_ABOVE);
}

/** Moves the bookmark to the cell being read, a moment after each thing that the learner does. */
export function followReader({ panel, place }, host) {
  let timer;

  async function remember() {
    const cell = !panel.isDisposed && panel.isVisible && place.cellBeingRead();
    if (!cell) return;
    const [chapter, folder] = [fileName(panel.context.path), folderOf(panel.context.path)];
    if (!isChapterFile(chapter)) return;
    const old = await recall(host, folder);
    if (old?.chapter === chapter && old.cell === cell.model?.id) return;
    // One passes through the welcome on the way back to a later chapter.
    if (old && old.chapter !== chapter && isWelcome(chapter)) return;
    const index = panel.content.widgets.indexOf(cell);
    await host.remember({ chapter, cell: cell.model.id, index }, folder);
  }

  function rememberSoon() {
    clearTimeout(timer);
    // In a folder that cannot be written to, the chapter works as well without a bookmark.
    timer = setTimeout(() => remember().catch(() => {}), REST_MS);
  }

  for (const type of USER_MOVES)
    panel.content.node.addEventListener(type, rememberSoon, { capture: true, passive: true });
}
