// Says so on each figure that cannot move, in any notebook, and offers to make it live.

import { codeCells, forEveryCell, isChapter, outputsOf } from "./cells.js";
import { button, element } from "./dom.js";
import { onKernelLost, stopUsingSubshells } from "./kernel.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";
const STOPPED = "geomcourse-stopped";

const isWidget = (output) => WIDGET in (output?.data ?? {});
const isBareWidget = (output) => String(Object.keys(output?.data ?? {})) === WIDGET;

/** Whether an output is the picture that is saved in place of a live figure. */
function isStill({ metadata }, next) {
  // Version 0.1 saved no mark, but its pictures have alt text and are followed by a bare widget.
  return (
    metadata.geomlib?.still || (metadata["image/png"]?.alt !== undefined && isBareWidget(next))
  );
}

export function markStills({ panel, runner, place, waits }) {
  const notebook = panel.content;
  const updates = new WeakMap();

  function makeLive(cell) {
    const cells = codeCells(notebook);
    runner.makeLive(isChapter(panel) ? cells : cells.slice(0, cells.indexOf(cell) + 1));
  }

  const isComing = (cell) => runner.progress?.isMakeLive || cell.model.executionState === "running";

  function explanation(cell) {
    if (isComing(cell)) return "Still picture. The live figure is on its way.";
    const state = cell.hasClass(STOPPED)
      ? "This figure has stopped, because Python was restarted or shut down."
      : "Still picture.";
    return isChapter(panel) ? state : `${state} Make live runs every cell down to this one.`;
  }

  function watch(cell) {
    const { model, outputArea } = cell;
    const words = element("span");
    const offer = button("Make live", "geomcourse-primary", () => makeLive(cell));
    const note = element("div", { className: "geomcourse-still-note" }, words, offer);

    function update() {
      if (model.outputs.length === 0) cell.removeClass(STOPPED);
      const outputs = outputsOf(cell);
      const stills = [...outputs.keys()].filter((i) => isStill(outputs[i], outputs[i + 1]));
      for (const i of stills.filter((i) => isWidget(outputs[i + 1])))
        outputArea.widgets[i + 1]?.addClass("geomcourse-after-still");
      if (stills.length === 0 && !cell.hasClass(STOPPED)) return note.remove();
      words.textContent = explanation(cell);
      offer.hidden = isComing(cell);
      // Last, because the output area places its own children by their number.
      if (!note.parentNode) outputArea.node.append(note);
    }
    updates.set(cell, update);
    model.outputs.changed.connect(update, cell);
    model.stateChanged.connect(update, cell);
    update();
  }

  function updateAll() {
    for (const cell of notebook.widgets) updates.get(cell)?.();
  }
  forEveryCell(notebook, (cell) => cell.model.type === "code" && watch(cell));
  runner.onChange(updateAll);
  waits.onChange(() => notebook.toggleClass("geomcourse-waiting", Boolean(waits.cause)));
  onKernelLost(panel, () => {
    const figures = notebook.widgets.filter(({ node }) => node.querySelector(".geomlib-figure"));
    if (figures.length === 0) return;
    stopUsingSubshells(panel);
    place.keepDuring();
    for (const cell of figures) cell.addClass(STOPPED);
    updateAll();
  });
}
