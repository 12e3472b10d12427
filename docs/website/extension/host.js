// The site's ways to open and read chapters and to keep a bookmark. See ../host.js for their uses.

import { chapterAddress } from "./links.js";

/** `site` gets its `store` when the plugin starts. */
export const siteHost = (site) => ({
  async open(path) {
    await site.chapter?.save();
    location.assign(chapterAddress(site.live, path));
  },

  // The site's own edition of a chapter would come with all its pictures.
  async read(path) {
    const stored = await site.store.file(path);
    if (stored) return stored.notebook;
    return (await fetch(new URL(`previews/${encodeURIComponent(path)}`, site.live))).json();
  },

  // The book's front page reads this note too, in sphinx_course/static/continue.js.
  remember: (place) => site.store.setNote("bookmark", place),
  recall: () => site.store.note("bookmark", null),
});
