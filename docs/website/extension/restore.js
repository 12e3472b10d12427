// Brings back the work in files that the learner has chosen. It adds to what is here, and replaces none.

import { mergedCells } from "./merging.js";
import { hasSameText, normalised } from "./notebook.js";
import { fromBase64 } from "./store.js";
import { upgraded, upgradedAndKept } from "./upgrade.js";

const MOST_MEGABYTES = 100; // For the chosen files, and again for all that is in them.
const MOST_NAMED = 3;

/** Resolves to a report for the learner, `{words, isFault}`. `helpers` are `{python, store, copies}`. */
export async function restore(chosen, helpers) {
  if (chosen.reduce((sum, { size }) => sum + size, 0) > MOST_MEGABYTES * 1e6)
    return {
      words: `Nothing was restored, because Restore takes at most ${MOST_MEGABYTES} MB.`,
      isFault: true,
    };
  const files = await Promise.all(
    chosen.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())]),
  );
  const found = JSON.parse(
    await helpers.python.call("restoring", "sorted_out", files, MOST_MEGABYTES),
  );
  const [restored, added, problems] = [[], [], found.problems];
  for (const { path, content, chapter } of found.files) {
    try {
      if (chapter && (await restoreChapter(chapter, content, helpers))) restored.push(chapter);
    } catch (error) {
      problems.push(`${path} could not be merged into ${chapter}: ${error.message}.`);
      added.push(await addFile(path, content, helpers));
    }
    if (!chapter) added.push(await addFile(path, content, helpers));
  }
  return report(restored, added.filter(Boolean), problems);
}

const isNotice = ({ metadata }) => metadata.tags?.includes("upgrade-notice");

/** Resolves to whether the file had any work that was not here. */
async function restoreChapter(path, content, helpers) {
  const { python, store, copies } = helpers;
  const served = await store.served(path);
  if (!served) throw new Error("this site has no such chapter");
  const read = normalised(await new Response(fromBase64(content)).json());
  const brought = (await upgraded(read, served, python))?.notebook ?? read;
  return store.exclusively(path, async () => {
    const stored = (await store.file(path))?.notebook;
    const merged = stored && (await upgradedAndKept(path, stored, served, helpers));
    const here = merged?.notebook ?? stored ?? served;
    if (here.cells.some(isNotice)) brought.cells = brought.cells.filter((cell) => !isNotice(cell));
    const joined = { ...brought, cells: mergedCells(served, brought, here) };
    if (hasSameText(joined, here) && !merged) return false;
    const modified = await store.save(path, joined);
    if (hasSameText(joined, brought)) copies.markAsCopied([{ path, modified }]);
    return !hasSameText(joined, here);
  });
}

/** Resolves to the path that the file was given, or to null if it is here already. */
async function addFile(wanted, content, { store, copies }) {
  const bytes = fromBase64(content);
  for (let number = 1; ; number++) {
    const path = number === 1 ? wanted : wanted.replace(/(\.[^./]+)?$/, ` (${number})$1`);
    const taken = (await store.file(path))?.bytes;
    if (taken?.length === bytes.length && taken.every((byte, i) => byte === bytes[i])) return null;
    if (taken || (await store.served(path))) continue;
    copies.markAsCopied([{ path, modified: await store.save(path, content) }]);
    return path;
  }
}

function report(restored, added, problems) {
  const sentences = [];
  if (restored.length) sentences.push(`Restored your work in ${listed(restored)}.`);
  if (added.length) sentences.push(`Added ${listed(added)} to your files, under File, Open.`);
  if (sentences.length === 0)
    sentences.push(
      problems.length ? "Nothing was restored." : "All the work in that copy is here already.",
    );
  sentences.push(...problems.slice(0, MOST_NAMED));
  if (problems.length > MOST_NAMED)
    sentences.push(`${problems.length - MOST_NAMED} more could not be read.`);
  return { words: sentences.join(" "), isFault: problems.length > 0 };
}

function listed(paths) {
  const more = paths.length > MOST_NAMED ? [`${paths.length - MOST_NAMED} more`] : [];
  return new Intl.ListFormat("en-GB").format([...paths.slice(0, MOST_NAMED), ...more]);
}
