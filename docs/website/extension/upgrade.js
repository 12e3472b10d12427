// A stored chapter hides the site's, so its work is carried into the site's whenever that changes.

import { normalised } from "./notebook.js";
import { EARLIER } from "./store.js";

// Jupyter stores an object's keys in any order.
const inOrder = (value) =>
  JSON.stringify(value, (_, part) =>
    part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort()) : part,
  );

export const isOutdated = (notebook, served) =>
  inOrder(notebook.metadata.geomcourse) !== inOrder(served.metadata.geomcourse);

/**
 * Resolves to `{notebook, wasChanged}`, or to null if there is no newer edition to move to.
 * The upgraded chapter tells the learner that their `earlier` copy has that path.
 */
export async function upgraded(notebook, served, python, earlier = "") {
  const texts = [notebook, served].map((each) => JSON.stringify(each));
  const merged = JSON.parse(await python.call("saved_work", "upgraded", ...texts, earlier));
  return merged && { ...merged, notebook: normalised(merged.notebook) };
}

/** As `upgraded`, for the copy that is stored at `path`. If it has any work, it is first kept whole. */
export async function upgradedAndKept(path, notebook, served, { python, store }) {
  const time = new Date().toISOString().replace(/\D/g, "").slice(0, 17);
  const earlier = `${EARLIER}/${path.replace(/\.ipynb$/, "")}-${time}.ipynb`;
  const merged = await upgraded(notebook, served, python, earlier);
  if (merged?.wasChanged) await store.save(earlier, notebook);
  return merged;
}
