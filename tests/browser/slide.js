// Describes the slide that jupyterlab-deck is showing, for test_slides.py.
(smallestText) => {
  const notebook = jupyterapp.shell.currentWidget.content;
  const cells = notebook.widgets.filter((cell) => cell.hasClass("jp-deck-mod-onscreen"));
  const shown = (selector) =>
    cells
      .flatMap((cell) => [...cell.node.querySelectorAll(selector)])
      .filter((element) => element.checkVisibility() && !element.closest("mjx-assistive-mml"));
  const excerpt = (element) => JSON.stringify(element.textContent.trim().slice(0, 40));
  const faults = [];

  const boxes = cells.map((cell) => cell.node.getBoundingClientRect());
  const height = Math.round(boxes.at(-1).bottom - boxes[0].top);
  const frame = notebook.node.getBoundingClientRect();
  const [top, bottom] = [Math.max(frame.top, 0), Math.min(frame.bottom, innerHeight)];
  if (height > innerHeight) faults.push(`${height - innerHeight}px too tall`);
  else if (boxes[0].top < top - 1 || boxes.at(-1).bottom > bottom + 1) faults.push("cut off");

  const blocks = ".jp-RenderedHTMLCommon, .jp-OutputArea-output, .cm-scroller, pre, mjx-container";
  const excess = Math.max(0, ...shown(blocks).map((e) => e.clientWidth && e.scrollWidth - e.clientWidth));
  if (excess > 2) faults.push(`${excess}px too wide`);

  const text = "p, li, td, pre, summary, .cm-line, label, button, .geomlib-readout";
  const small = shown(text).find(
    (e) => e.textContent.trim() && parseFloat(getComputedStyle(e).fontSize) < smallestText,
  );
  if (small) faults.push(`${getComputedStyle(small).fontSize} text: ${excerpt(small)}`);

  for (const error of shown("mjx-merror")) faults.push(`bad maths: ${excerpt(error)}`);
  for (const error of shown(".geomlib-error, [data-mime-type$='.stderr'], [data-mime-type$='.error']"))
    faults.push(`an error shows: ${excerpt(error)}`);

  for (const button of document.querySelectorAll(".jp-Deck-Remote button")) {
    const { x, y, width, height } = button.getBoundingClientRect();
    if (!button.contains(document.elementFromPoint(x + width / 2, y + height / 2)))
      faults.push(`something covers the button "${button.title}"`);
    if (x < boxes[0].right) faults.push(`the button "${button.title}" is over the slide`);
  }
  return { cells: cells.map((cell) => notebook.widgets.indexOf(cell)), height, faults };
}
