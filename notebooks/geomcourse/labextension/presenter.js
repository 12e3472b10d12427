// Steps through a chapter's slides. Every step changes the screen: it opens a fold, scrolls a tall
// slide, adds a part, or turns to another slide.

import { foldsIn, saveCodeFolds } from "./folds.js";
import { listenToKeys } from "./slide-keys.js";
import { cutSlides } from "./slides.js";
import { Stage } from "./stage.js";

export class Presenter {
  #notebook;
  #slides;
  #stage;
  #number = null;
  #partsShown = 0;
  #listening = new AbortController();
  #host;

  /** `host` has the element `state`, the cell `start`, and the functions `runCell` and `leave`. */
  constructor(panel, host) {
    [this.#notebook, this.#host] = [panel.content, host];
    this.#slides = cutSlides(panel);
    saveCodeFolds(this.#notebook, false);
    const actions = {
      forward: () => this.#forward(),
      back: () => this.#back(),
      first: () => this.#turnTo(0),
      last: () => this.#turnTo(this.#slides.length - 1),
      run: () => this.#run(),
      leave: host.leave,
    };
    const title = this.#notebook.widgets[0]?.model.sharedModel.source.match(/^# (.*)/)?.[1] ?? "";
    const onResize = () => this.#refit();
    this.#stage = new Stage(this.#notebook, { ...actions, title, state: host.state, onResize });
    listenToKeys(actions, this.#listening.signal);

    const position = (cell) => this.#notebook.widgets.indexOf(cell);
    const reached = ({ parts, card }) => !card && position(parts[0][0]) <= position(host.start);
    this.#turnTo(Math.max(this.#slides.findLastIndex(reached), 0));
  }

  /** Ends the presentation, and returns the first cell of the slide that was showing. */
  close() {
    this.#listening.abort();
    this.#stage.close();
    if (this.#notebook.isDisposed) return null;
    this.#stopEditing();
    saveCodeFolds(this.#notebook, true);
    return this.#slides.slice(0, this.#number + 1).findLast(({ card }) => !card)?.parts[0][0];
  }

  get #parts() {
    return this.#slides[this.#number].parts.map((cells) =>
      cells.filter((cell) => !cell.isDisposed),
    );
  }

  get #cellsShown() {
    return this.#parts.slice(0, this.#partsShown).flat();
  }

  /** The folds that a press opens: right choices, hints, solutions and the course's version. */
  #answersIn(cells) {
    return foldsIn(cells).filter((fold) => !fold.isWrong);
  }

  /** A slide that is nothing but a fold, such as a worked solution, would be empty if closed. */
  #isWholeSlide(fold) {
    return this.#parts.flat().length === 1 && fold.fillsCell;
  }

  #forward() {
    const stage = this.#stage;
    const answer = this.#answersIn(this.#cellsShown).find((fold) => !fold.open);
    // All the choices are seen before the right one is given away.
    if (answer && !(stage.endsBelowView(answer.group) && stage.turnPage(1))) {
      answer.open = true;
      stage.bringIntoView(answer.node);
    } else if (answer || stage.turnPage(1)) {
      return;
    } else if (this.#partsShown < this.#parts.length) {
      this.#showParts(this.#partsShown + 1);
      stage.bringIntoView(this.#parts[this.#partsShown - 1][0].node);
    } else if (this.#number + 1 < this.#slides.length) {
      this.#turnTo(this.#number + 1);
    } else {
      this.#host.leave();
    }
  }

  #back() {
    const stage = this.#stage;
    const lastPart = this.#parts[this.#partsShown - 1];
    const answer = this.#answersIn(lastPart).findLast(
      (fold) => fold.open && !this.#isWholeSlide(fold),
    );
    const latest = answer?.node ?? (this.#partsShown > 1 ? lastPart[0].node : null);
    if ((!latest || stage.startsAboveView(latest)) && stage.turnPage(-1)) return;
    if (answer) {
      answer.open = false;
      stage.bringIntoView(answer.node);
    } else if (latest) {
      this.#showParts(this.#partsShown - 1);
    } else if (this.#number > 0) {
      this.#turnTo(this.#number - 1, { finished: true });
    }
  }

  #turnTo(number, { finished = false } = {}) {
    if (this.#number !== null) {
      this.#stopEditing();
      for (const fold of foldsIn(this.#parts.flat())) fold.open = false;
    }
    this.#number = number;
    const cells = this.#parts.flat();
    this.#stopEditing();
    this.#showParts(finished ? this.#parts.length : 1);
    for (const fold of foldsIn(cells))
      fold.open = !fold.isWrong && (finished || this.#isWholeSlide(fold));
    this.#stage.showCard(this.#slides[number].card);
    this.#stage.showNumber(number + 1, this.#slides.length);
    this.#stage.fit(cells, this.#answersIn(cells));
    this.#stage.scrollToEdge(finished ? "bottom" : "top");
  }

  #showParts(count) {
    this.#partsShown = count;
    const cells = this.#cellsShown;
    this.#stage.showCells(cells);
    if (!cells.length) return;
    this.#notebook.mode = "command";
    this.#notebook.deselectAll();
    this.#notebook.activeCellIndex = this.#notebook.widgets.indexOf(cells[0]);
    cells[0].node.focus({ preventScroll: true });
  }

  // In edit mode, JupyterLab shows each Markdown cell that it selects as its source.
  #stopEditing() {
    this.#notebook.mode = "command";
    for (const cell of this.#parts.flat()) if (cell.model.type === "markdown") cell.rendered = true;
  }

  #refit() {
    if (this.#listening.signal.aborted) return;
    // A figure or an editor that is in use must not move or change size.
    if (document.activeElement?.closest(".geomlib-figure, .cm-editor")) return;
    const cells = this.#parts.flat();
    this.#stage.fit(cells, this.#answersIn(cells));
  }

  /** Runs the code cell that is selected, or else all those on the slide. */
  #run() {
    const notebook = this.#notebook;
    const code = this.#cellsShown.filter(({ model }) => model.type === "code");
    this.#stopEditing();
    for (const cell of code.includes(notebook.activeCell) ? [notebook.activeCell] : code) {
      notebook.activeCellIndex = notebook.widgets.indexOf(cell);
      this.#host.runCell();
    }
  }
}
