// Paper cannot unfold anything, so printing opens what the handout holds and closes the rest.

const SHEET_HEIGHT_PX = 900; // What is left of Letter, the shorter paper, below a heading.
const [LARGEST_PT, SMALLEST_PT] = [9, 5];

addEventListener("beforeprint", () => {
  const withAnswers = Boolean(document.querySelector("#print-solutions:checked"));
  const folds = [...document.querySelector(".bd-article").querySelectorAll("details")];
  const wereOpen = new Set(folds.filter((fold) => fold.open));
  const { dataset } = document.documentElement;
  const { theme } = dataset;

  for (const fold of folds) fold.open = withAnswers || !fold.matches(".choice");
  dataset.theme = "light";
  dataset.printing = "";
  addLiveAddress();
  fitOneSheet();

  function restore() {
    for (const fold of folds) fold.open = wereOpen.has(fold);
    dataset.theme = theme;
    delete dataset.printing;
  }
  addEventListener("afterprint", restore, { once: true });
});

/** Only the page knows where the site is. From a folder on disk, the live chapter does not work. */
function addLiveAddress() {
  const notice = document.querySelector(".live-notice");
  if (!notice || location.protocol === "file:") return;
  notice.querySelector("p").dataset.address = notice.querySelector("a").href;
}

function fitOneSheet() {
  const parts = [...document.querySelectorAll(".tag_one-sheet")];
  const height = () => parts.reduce((sum, part) => sum + part.getBoundingClientRect().height, 0);
  for (let size = LARGEST_PT; size >= SMALLEST_PT; size -= 0.25) {
    document.documentElement.style.setProperty("--sheet-font-size", `${size}pt`);
    if (height() <= SHEET_HEIGHT_PX) break;
  }
}
