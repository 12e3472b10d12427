// Shows one slide over the whole window. The cells stay in their notebook, so they stay live, and
// JupyterLab's layout is only covered, so it has nothing to save or to restore.

import { button, element } from "./dom.js";
import { drawCells } from "./place.js";

// The first scale at which a slide fits is used. Text stays at 1 or below, so that only pictures
// grow into spare room. Text smaller than the last scale would be lost on the back row.
const SCALES = [1.35, 1.2, 1.1, 1, 0.92, 0.85];
const PAGE = 0.8; // Of the height, so that a line cut by the edge is seen whole on the next page.
const SLACK = 4; // Pixels that are not worth a press.

export class Stage {
  #notebook;
  #scroller;
  #cells = [];
  #cardHolder = element("div", { className: "geomcourse-card-holder" });
  #counter = element("span", { className: "geomcourse-counter" });
  #footer;
  #observer;
  #fittedSizes;
  #windowingMode;

  /** `state` is an element that offers Make live. `onResize` should call `fit`. */
  constructor(notebook, { title, state, back, forward, leave, onResize }) {
    [this.#notebook, this.#scroller] = [notebook, notebook.outerNode];
    const control = (text, title, action) => Object.assign(button(text, "", action), { title });
    this.#footer = element(
      "div",
      { className: "geomcourse-footer" },
      element("span", { className: "geomcourse-title" }, title),
      state,
      element("span", { className: "geomcourse-more" }, "more ↓"),
      this.#counter,
      control("‹", "Back (Page Up)", back),
      control("›", "Forward (Page Down)", forward),
      control("✕", "Leave the slides (Esc)", leave),
    );
    document.body.append(this.#cardHolder, this.#footer);
    document.body.classList.add("geomcourse-presenting");
    notebook.addClass("geomcourse-slides");
    this.#zoomToWindow();
    // In this mode, JupyterLab takes the cells that it believes to be out of view off the page.
    this.#windowingMode = notebook.notebookConfig.windowingMode;
    if (this.#windowingMode === "full") this.#setWindowingMode("none");
    else drawCells(notebook);

    this.#observer = new ResizeObserver(() => {
      requestAnimationFrame(() => {
        this.#zoomToWindow();
        if (this.#sizes() !== this.#fittedSizes) onResize();
        this.#markMore();
      });
    });
    this.#observer.observe(notebook.viewportNode);
    this.#observer.observe(this.#scroller);
    this.#scroller.addEventListener("scroll", this.#markMore);
  }

  close() {
    this.#observer.disconnect();
    this.#scroller.removeEventListener("scroll", this.#markMore);
    this.#cardHolder.remove();
    this.#footer.remove();
    document.body.classList.remove("geomcourse-presenting", "geomcourse-blank");
    if (this.#notebook.isDisposed) return;
    this.showCells([]);
    this.#notebook.removeClass("geomcourse-slides");
    if (this.#windowingMode === "full") this.#setWindowingMode("full");
  }

  showCells(cells) {
    for (const cell of this.#cells) cell.removeClass("geomcourse-on-slide");
    for (const cell of cells) cell.addClass("geomcourse-on-slide");
    this.#cells = cells;
  }

  showCard(card) {
    this.#cardHolder.replaceChildren(card ?? "");
  }

  showNumber(number, total) {
    this.#counter.textContent = `${number} / ${total}`;
    this.#footer.style.setProperty("--progress", number / total);
  }

  /** Sizes and places the slide for its height with `cells` shown and `folds` open. */
  fit(cells, folds) {
    const [shown, scrolled] = [this.#cells, this.#scroller.scrollTop];
    const closed = folds.filter((fold) => !fold.open);
    const style = this.#notebook.node.style;
    const spareAt = (scale) => {
      style.setProperty("--slide-scale", scale);
      return this.#scroller.clientHeight - this.#notebook.viewportNode.offsetHeight;
    };
    this.showCells(cells);
    for (const fold of closed) fold.open = true;
    // An enlarged figure leaves room for its caption to take another line.
    const fits = (scale) => spareAt(scale) >= (scale > 1 ? this.#scroller.clientHeight / 14 : 0);
    const spare = spareAt(SCALES.find(fits) ?? 1);
    style.setProperty("--slide-top", `${Math.floor(Math.max(spare, 0) * 0.4)}px`);
    for (const fold of closed) fold.open = false;
    this.showCells(shown);
    this.#scroller.scrollTop = scrolled;
    this.#fittedSizes = this.#sizes();
    this.#markMore();
  }

  /** Scrolls a page down (1) or up (-1). Returns false if there was nowhere to go. */
  turnPage(direction) {
    const room = direction > 0 ? this.#roomBelow() : this.#scroller.scrollTop;
    if (room <= SLACK) return false;
    const page = this.#scroller.clientHeight * PAGE;
    this.#scroller.scrollTop += direction * (room < 1.1 * page ? room : page);
    return true;
  }

  scrollToEdge(edge) {
    this.#scroller.scrollTop = edge === "top" ? 0 : this.#scroller.scrollHeight;
  }

  /** Scrolls as little as shows the node, or as much of its beginning as fits. */
  bringIntoView(node) {
    const [view, box] = [this.#scroller, node].map((n) => n.getBoundingClientRect());
    const toSlideEnd = this.#roomBelow();
    const needed = Math.max(box.bottom - view.bottom, 0);
    // A last sliver of margin should not cost a press of its own.
    const wanted = needed && toSlideEnd - needed < view.height / 10 ? toSlideEnd : needed;
    this.#scroller.scrollTop += Math.min(box.top - view.top, wanted);
  }

  endsBelowView(node) {
    return (
      node.getBoundingClientRect().bottom > this.#scroller.getBoundingClientRect().bottom + SLACK
    );
  }

  startsAboveView(node) {
    return node.getBoundingClientRect().top < this.#scroller.getBoundingClientRect().top - SLACK;
  }

  // Slides are laid out for 1280 x 720, so that a larger screen shows the same slide, larger.
  #zoomToWindow() {
    const zoom = Math.min(innerWidth / 1280, innerHeight / 720);
    document.body.style.setProperty("--geomcourse-zoom", String(zoom));
  }

  #sizes() {
    return `${innerWidth} ${innerHeight} ${this.#notebook.viewportNode.offsetHeight}`;
  }

  #roomBelow() {
    return this.#scroller.scrollHeight - this.#scroller.clientHeight - this.#scroller.scrollTop;
  }

  #markMore = () => this.#footer.classList.toggle("geomcourse-has-more", this.#roomBelow() > SLACK);

  #setWindowingMode(windowingMode) {
    this.#notebook.notebookConfig = { ...this.#notebook.notebookConfig, windowingMode };
    this.#notebook.update();
  }
}
