// Keeps the reader's place while outputs come and go.

import { pause } from "./dom.js";

// Pictures and widgets take their size a little after their cell has finished.
const SETTLING_MS = 1500;
const MARGIN = 12;
const CELLS_IN_VIEW = 15; // Enough to fill a window, so that the first can be scrolled to its top.
export const USER_MOVES = ["wheel", "touchmove", "pointerdown", "keydown"];

/** JupyterLab draws cells from the top in idle time, of which a slow machine has little. */
export function drawCells(notebook, count = Infinity) {
  const cells = notebook.widgets.slice(0, count);
  cells.forEach((cell, index) => {
    if (!cell.isPlaceholder()) return;
    cell.dataset.windowedListIndex = String(index);
    notebook.layout.insertWidget(index, cell);
  });
  return Promise.all(cells.map(({ ready }) => ready));
}

export class Place {
  #notebook;
  #holds = 0;
  #correcting = false;
  #anchor = null;
  #followed = null;
  #destination = null;

  constructor(notebook) {
    this.#notebook = notebook;
    const stopFollowing = () => (this.#followed = null);
    for (const type of USER_MOVES)
      window.addEventListener(type, stopFollowing, { capture: true, passive: true });
    notebook.disposed.connect(() => {
      for (const type of USER_MOVES) window.removeEventListener(type, stopFollowing, true);
    });
  }

  /** Until `work` has settled, cells may change size without moving what is being read. */
  keepDuring(work) {
    this.#holds++;
    if (!this.#correcting) this.#correctEachFrame();
    Promise.allSettled([work])
      .then(() => pause(SETTLING_MS))
      .then(() => this.#holds--);
    return work;
  }

  /** Selects a cell, and puts it at the top of the view, or `offset` pixels below it. */
  async goTo(cell, offset = 0) {
    const notebook = this.#notebook;
    this.#anchor = this.#followed = null;
    this.#destination = cell;
    notebook.activeCellIndex = notebook.widgets.indexOf(cell);
    cell.node.focus({ preventScroll: true });
    // In this mode, only the cells in view are on the page.
    if (notebook.notebookConfig.windowingMode === "full")
      await notebook.scrollToItem(notebook.activeCellIndex, "start", 0).catch(() => {});
    else await drawCells(notebook, notebook.activeCellIndex + CELLS_IN_VIEW);
    if (this.#destination !== cell || cell.isDisposed) return;
    cell.node.scrollIntoView();
    notebook.outerNode.scrollTop -= offset;
    this.#anchor = null;
    this.#correct(notebook.outerNode); // Anchors it now, since cells above may still be rendering.
    this.keepDuring();
  }

  /** Keeps the output of a cell that is starting to run in view, until the user moves on. */
  async showOutputOf(cell, run) {
    const followed = { cell };
    this.#followed = followed;
    await this.keepDuring(run.catch(() => {}));
    await pause(SETTLING_MS);
    if (this.#followed === followed) this.#followed = null;
  }

  // The browser's own scroll anchoring is no help: JupyterLab allows it only the selected cell.
  async #correctEachFrame() {
    const scroller = this.#notebook.outerNode;
    this.#correcting = true;
    scroller.style.overflowAnchor = "none";
    let height = scroller.scrollHeight;
    while (!this.#notebook.isDisposed) {
      this.#correct(scroller);
      if (scroller.scrollHeight !== height) this.keepDuring(); // A slow machine is still drawing.
      if (!this.#holds) break;
      height = scroller.scrollHeight;
      await new Promise(requestAnimationFrame);
    }
    this.#anchor = null;
    this.#correcting = false;
    scroller.style.overflowAnchor = "";
  }

  #correct(scroller) {
    const view = scroller.getBoundingClientRect();
    // Measured from the top of the notebook, so that the user's own scrolling does not count.
    const depth = (node) => node.getBoundingClientRect().top - view.top + scroller.scrollTop;
    function scrollBy(distance) {
      if (Math.abs(distance) >= 0.5) scroller.scrollTop += distance;
    }
    if (this.#anchor?.node.offsetHeight) scrollBy(depth(this.#anchor.node) - this.#anchor.depth);

    const output = this.#followed?.cell.outputArea?.node;
    if (output?.offsetHeight) {
      // As much as fits, and above all the verdict or else the first line.
      const { top } = (
        output.querySelector(".geomcourse-verdict") ?? output
      ).getBoundingClientRect();
      const { bottom } = output.getBoundingClientRect();
      scrollBy(Math.min(top - view.top - MARGIN, Math.max(bottom - view.bottom + MARGIN, 0)));
    }

    // A slide is placed by the presenter.
    const node = this.#notebook.hasClass("geomcourse-slides") ? null : this.cellBeingRead()?.node;
    this.#anchor = node && { node, depth: depth(node) };
  }

  cellBeingRead() {
    const { activeCell, widgets, outerNode } = this.#notebook;
    const view = outerNode.getBoundingClientRect();
    const box = (cell) => cell.node.getBoundingClientRect();
    const inView = (cell) =>
      cell?.node && box(cell).bottom > view.top && box(cell).top < view.bottom;
    const startsInView = (cell) => inView(cell) && box(cell).top >= view.top;
    const preferred = [this.#followed?.cell, activeCell].find(inView);
    return preferred ?? widgets.find(startsInView) ?? widgets.find(inView);
  }
}
