// The map of the course: what the learner has solved in each chapter, and where to go next.

import { button, element } from "./dom.js";
import { createExport } from "./export.js";
import { chapterNumber } from "./paths.js";
import { chaptersOn, chooseRoute, chosenRoute, ROUTES } from "./routes.js";
import { exercisesIn } from "./verdicts.js";

const SIGNS = { solved: "✓", wrong: "✗", unchecked: "?", unattempted: "○" };
const WORDS = {
  solved: "solved",
  wrong: "not right yet",
  unchecked: "not checked yet",
  unattempted: "not tried",
};
const ALGORITHM = { ...WORDS, solved: "yours", unattempted: "to write" };
const READING = "…";
const COLUMNS = ["Chapter", "Its algorithm", "Exercises", "Builds on"];

/** What the map needs of a chapter. Until the file has been read, there is only its name. */
function summarise(file, notebook = null) {
  const heading = [notebook?.cells[0]?.source ?? []].flat().join("");
  const teaching = notebook?.metadata.teaching;
  const fromName = file.slice(3, -".ipynb".length).replaceAll("_", " ");
  return {
    file,
    number: chapterNumber(file),
    title: heading.match(/^# (?:\d+\. )?(.*)/m)?.[1] ?? fromName,
    buildsOn: (teaching?.prerequisites ?? []).map(chapterNumber),
    minutes: teaching?.minutes ?? 0,
    exercises: notebook ? exercisesIn(notebook) : [],
    note: notebook ? "" : READING,
  };
}

const countOf = (exercises, wanted) => exercises.filter(({ status }) => status === wanted).length;

function sign(status, title) {
  const properties = { className: `geomcourse-${status}`, title, role: "img", ariaLabel: title };
  return element("span", properties, SIGNS[status]);
}

function algorithmOf({ exercises }) {
  const headline = exercises.find(({ isHeadline }) => isHeadline);
  if (!headline) return [];
  const { name, status } = headline;
  const words = element("span", { className: `geomcourse-${status}` }, ALGORITHM[status]);
  return [element("code", {}, name), " ", words];
}

function exercisesOf({ exercises, note }) {
  if (exercises.length === 0) return [note];
  const [solved, unchecked] = [countOf(exercises, "solved"), countOf(exercises, "unchecked")];
  const signs = exercises.map(({ name, status }) => sign(status, `${name}: ${WORDS[status]}`));
  const count = unchecked ? `Make live to check ${unchecked}` : `${solved} of ${exercises.length}`;
  return [element("span", { className: "geomcourse-signs" }, ...signs), " ", count];
}

function describeRoute(route, chapters) {
  const exercises = chapters.flatMap((chapter) => chapter.exercises);
  const headlines = exercises.filter(({ isHeadline }) => isHeadline);
  const hours = Math.round(chapters.reduce((sum, { minutes }) => sum + minutes, 0) / 30) / 2;
  const unchecked = countOf(exercises, "unchecked");
  return [
    `${route.aim} About ${hours} ${hours === 1 ? "hour" : "hours"}.`,
    `You have written ${countOf(headlines, "solved")} of its ${headlines.length} algorithms,`,
    `and solved ${countOf(exercises, "solved")} of its ${exercises.length} exercises.`,
    unchecked ? `Answers not checked yet: ${unchecked}.` : "",
  ].join(" ");
}

export class CourseMap {
  #course;
  #here;
  #chapters = [];
  #routes = element("div", { className: "geomcourse-routes" });
  #overview = element("p", { role: "status" });
  #rows = element("tbody");
  #continue = button("Continue", "geomcourse-primary", () => this.#resume());
  #dialog = element("dialog", { className: "geomcourse-map", ariaLabel: "Your progress" });
  /** Its `run` exports the learner's library. */
  exporter;

  /** `here` is the file of the chapter that the map is opened from, and `kernel` gives its kernel. */
  constructor(course, here, kernel) {
    [this.#course, this.#here] = [course, here];
    this.exporter = createExport(course, kernel);
    const close = button("✕", "", () => this.#dialog.close());
    close.ariaLabel = "Close";
    const title = element("h2", {}, "Your progress");
    const head = element("tr", {}, ...COLUMNS.map((name) => element("th", {}, name)));
    this.#dialog.append(
      element("header", {}, title, this.#continue, this.exporter.button, close),
      element(
        "div",
        { tabIndex: -1, autofocus: true }, // So that the arrow keys scroll it.
        this.exporter.report,
        this.#routes,
        this.#overview,
        element("table", {}, element("thead", {}, head), this.#rows),
      ),
    );
    this.#dialog.onclose = () => this.#dialog.remove();
    this.#dialog.onclick = ({ target }) => {
      if (target === this.#dialog) this.#dialog.close(); // Only its backdrop is not covered.
    };
  }

  /** The map shows at once, and each row is filled in as its chapter is read. */
  async show() {
    this.#continue.hidden = true;
    this.#routes.replaceChildren(...ROUTES.map((route) => this.#choiceOf(route)));
    if (!this.#dialog.isConnected) document.body.append(this.#dialog);
    if (!this.#dialog.open) this.#dialog.showModal();
    try {
      const [files, bookmark] = await Promise.all([this.#course.files(), this.#course.bookmark()]);
      this.#continue.hidden = !files.includes(bookmark?.chapter);
      if (!this.#continue.hidden)
        this.#continue.textContent = `Continue in chapter ${chapterNumber(bookmark.chapter)}`;
      this.#chapters = files.map((file) => summarise(file));
      this.#draw();
      await Promise.all(this.#chapters.map((chapter) => this.#read(chapter)));
    } catch (error) {
      this.#overview.textContent = `The chapters could not be listed. ${error.message}`;
    }
  }

  async #read(chapter) {
    try {
      Object.assign(chapter, summarise(chapter.file, await this.#course.read(chapter.file)));
    } catch {
      chapter.note = "Its file cannot be read";
    }
    this.#draw();
  }

  #choiceOf(route) {
    const onchange = () => {
      chooseRoute(route);
      this.#draw();
    };
    const properties = { type: "radio", name: "route", checked: route === chosenRoute(), onchange };
    return element("label", {}, element("input", properties), route.name);
  }

  #draw() {
    const shown = chaptersOn(chosenRoute(), this.#chapters);
    const isReading = this.#chapters.some(({ note }) => note === READING);
    this.#overview.textContent = isReading
      ? "Reading your chapters…"
      : describeRoute(chosenRoute(), shown);
    this.#rows.replaceChildren(...shown.map((chapter) => this.#rowOf(chapter)));
  }

  #rowOf(chapter) {
    const { file, number, title, buildsOn } = chapter;
    const earlier = this.#chapters.filter((other) => buildsOn.includes(other.number));
    const cells = [
      algorithmOf(chapter),
      exercisesOf(chapter),
      earlier.map((other) => this.#linkTo(other, String(other.number))),
    ];
    return element(
      "tr",
      { ariaCurrent: file === this.#here ? "page" : null },
      element("th", { scope: "row" }, this.#linkTo(chapter, `${number}. ${title}`)),
      ...cells.map((children) => element("td", {}, ...children)),
    );
  }

  #linkTo({ file, title }, text) {
    const onclick = () => {
      this.#dialog.close();
      if (file !== this.#here) this.#course.open(file);
    };
    return element("button", { className: "geomcourse-link", title, onclick }, text);
  }

  #resume() {
    this.#dialog.close();
    this.#course.resume();
  }
}
