// Offers a returning learner the chapter where they stopped. It scrolls to their cell by itself.

// website/extension/store.js writes this note.
const key = `geomcourse ${new URL("live/", location.href).pathname} bookmark`;

function offerToContinue() {
  const file = JSON.parse(localStorage.getItem(key))?.chapter;
  const chapter = [...document.querySelectorAll("a")].find(
    ({ dataset }) => file && dataset.file === file,
  );
  if (!chapter) return;
  const textContent = `Continue: ${chapter.textContent}`;
  Object.assign(document.getElementById("continue"), {
    textContent,
    href: chapter.href,
    hidden: false,
  });
  Object.assign(document.getElementById("start"), {
    textContent: "Go to the start",
    className: "",
  });
}

// Also after Back, when the browser shows the page as it was left.
addEventListener("pageshow", offerToContinue);
