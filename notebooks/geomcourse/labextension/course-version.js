// The course's own version of a chapter's algorithm is saved folded, and opens once the learner has
// tried to write theirs.

import { codeCells, forEveryCell, hasTag, markTagged, outputsOf, sourceOf } from "./cells.js";
import { headlineName, verdictIn } from "./verdicts.js";

export const isCourseVersion = (cell) => hasTag(cell, "course-version");

export function unfoldOnceTried(notebook, place) {
  const unfolded = new WeakSet(); // Once only, so that a learner may fold it again.

  function showsAttempt(cell) {
    const verdicts = outputsOf(cell).map(verdictIn);
    const tried = verdicts.filter((verdict) => ["solved", "wrong"].includes(verdict?.status));
    const headlines = tried.length ? codeCells(notebook).filter((c) => hasTag(c, "headline")) : [];
    const names = headlines.map((headline) => headlineName(sourceOf(headline)));
    return tried.some(({ exercise }) => names.includes(exercise));
  }

  // Through the metadata, which a presentation leaves alone and returns to.
  function unfold(cell) {
    unfolded.add(cell);
    const { source_hidden, ...others } = cell.model.getMetadata("jupyter") ?? {};
    if (!source_hidden) return;
    place.keepDuring();
    cell.model.setMetadata("jupyter", others);
  }

  markTagged(notebook, ["course-version"], "geomcourse-course-version");
  forEveryCell(notebook, (cell) => {
    if (cell.model.type !== "code") return;
    function update() {
      if (!showsAttempt(cell)) return;
      notebook.widgets.filter((c) => isCourseVersion(c) && !unfolded.has(c)).forEach(unfold);
    }
    cell.model.outputs.changed.connect(update, cell);
    update();
  });
}
