// Sphinx cuts a search excerpt from a page's raw text, TeX and folded answers included. This shows
// the first whole paragraph that has the most of the words, and typesets it.

Search.makeSearchSummary = (html, words, anchor) => {
  const page = new DOMParser().parseFromString(html, "text/html");
  const part = page.getElementById(anchor.slice(1)) ?? page.querySelector(".bd-article");
  const hidden = "details:not([open]), .live-notice, .to-live, .headerlink";
  for (const element of part.querySelectorAll(hidden)) element.remove();
  for (const link of part.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  for (const row of part.querySelectorAll("tr")) row.replaceWith(rowAsParagraph(row));

  const paragraphs = [...part.querySelectorAll("p")];
  const counts = paragraphs.map(
    ({ textContent }) =>
      [...words].filter((word) => textContent.toLowerCase().includes(word)).length,
  );
  const best = paragraphs[counts.indexOf(Math.max(...counts))];

  const excerpt = document.createElement("p");
  excerpt.className = "context";
  excerpt.append(...(best?.childNodes ?? []));
  // Sphinx puts the excerpt on the page as soon as this returns.
  setTimeout(() => typeset(excerpt));
  return excerpt;
};

function rowAsParagraph(row) {
  const paragraph = document.createElement("p");
  const cells = [...row.querySelectorAll("p")];
  paragraph.append(...cells.flatMap((cell) => [" · ", ...cell.childNodes]).slice(1));
  return paragraph;
}

/** If MathJax has not started yet, it will typeset the whole page when it does. */
function typeset(element) {
  window.MathJax?.startup?.promise.then(() => MathJax.typesetPromise([element]));
}
