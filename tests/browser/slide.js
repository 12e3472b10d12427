// Presses Page Down to the end of the slides, and describes the screen after each press.
(async function* (smallestText) {
  const notebook = jupyterapp.shell.currentWidget.content;
  const all = (selector) => [...notebook.node.querySelectorAll(`.geomcourse-on-slide ${selector}`)];
  const shown = (selector) =>
    all(selector).filter(
      (element) => element.checkVisibility() && !element.closest("mjx-assistive-mml"),
    );
  const excerpt = (element) => JSON.stringify(element.textContent.trim().slice(0, 40));

  function faults() {
    const found = [];
    const blocks =
      ".jp-RenderedHTMLCommon, .jp-OutputArea-output, .cm-scroller, pre, mjx-container[display]";
    const excess = Math.max(
      0,
      ...shown(`:is(${blocks})`).map((e) => e.clientWidth && e.scrollWidth - e.clientWidth),
    );
    if (excess > 2) found.push(`${excess}px too wide`);

    const size = (element) => parseFloat(getComputedStyle(element).fontSize);
    const text = shown(":is(p, li, td, pre, summary, .cm-line, label, button, .geomlib-readout)");
    const small = text.find(
      (element) => element.textContent.trim() && size(element) < smallestText,
    );
    if (small) found.push(`${size(small)}px text: ${excerpt(small)}`);

    const errors = ":is(.geomlib-error, [data-mime-type$='.stderr'], [data-mime-type$='.error'])";
    for (const error of shown("mjx-merror")) found.push(`bad maths: ${excerpt(error)}`);
    for (const error of shown(errors)) found.push(`an error shows: ${excerpt(error)}`);
    return found;
  }

  while (document.querySelector(".geomcourse-footer")) {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const { scrollTop, clientHeight, scrollHeight } = notebook.outerNode;
    yield {
      slide: document.querySelector(".geomcourse-counter").textContent,
      cells: notebook.widgets.flatMap((cell, index) =>
        cell.node.checkVisibility() ? [index] : [],
      ),
      open: all(":is(details[open], .cm-editor)").length,
      top: scrollTop,
      bottom: scrollTop + clientHeight,
      height: scrollHeight,
      faults: faults(),
    };
    const press = new KeyboardEvent("keydown", {
      key: "PageDown",
      bubbles: true,
      cancelable: true,
    });
    document.activeElement.dispatchEvent(press);
  }
});
