// The chapters link to each other and to the manual by file name. Jupyter would open a new tab for
// a chapter, with a Python of its own, and would not find the manual, which is in the book.

export const chapterAddress = (live, path) =>
  new URL(`notebooks/index.html?${new URLSearchParams({ path })}`, live).href;

/** A replacement for the `handleLink` of Jupyter's link handler. */
export const plainLinks =
  (live) =>
  (link, path, fragment = "") => {
    const address = path.endsWith(".ipynb")
      ? chapterAddress(live, path)
      : `../${path.replace(/^(\.\.\/)+/, "").replace(/\.md$/, ".html")}`;
    const place = { href: new URL(address + fragment, live), target: "_self" };
    // Not now, because Jupyter is about to point the link at the file itself.
    for (const type of ["pointerenter", "focus", "click"])
      link.addEventListener(type, () => Object.assign(link, place));
  };
