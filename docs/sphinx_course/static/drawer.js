// On a narrow screen, the two lists of contents open over the page. These are the ways out.

for (const drawer of document.querySelectorAll("dialog")) {
  if (!drawer.id.endsWith("-sidebar-modal")) continue;
  const close = document.createElement("button");
  close.className = "close-drawer";
  close.textContent = "Close ✕";
  // The theme moves a side bar's children into its drawer, and back on closing.
  document.getElementById(drawer.id.replace("-modal", ""))?.prepend(close);
  drawer.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a[href], .close-drawer")) drawer.close();
  });
}
