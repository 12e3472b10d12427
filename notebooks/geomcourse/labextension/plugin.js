// Registers the commands, and attaches the extension's parts to each notebook that opens.

import { createBar, createContinue } from "./bar.js";
import { followReader, returnToBookmark } from "./bookmark.js";
import { codeCells, isChapter } from "./cells.js";
import { markChoices } from "./choices.js";
import { Course } from "./course.js";
import { unfoldOnceTried } from "./course-version.js";
import { element } from "./dom.js";
import { defaultHost } from "./host.js";
import { startKernel } from "./kernel.js";
import { createLecture } from "./lecture.js";
import { CourseMap } from "./map.js";
import { fileName, folderOf } from "./paths.js";
import { Place } from "./place.js";
import { Runner } from "./runner.js";
import { keepAnswersFolded, keepLettersInFigures } from "./slips.js";
import { createState } from "./state.js";
import { markStills } from "./stills.js";
import { Waits } from "./waits.js";

const STYLES = ["bar", "choices", "course-version", "map", "slides", "stills"];

/** `ownHost` may replace any of the functions in host.js. */
export async function createPlugin(importShared, ownHost = {}) {
  const { INotebookTracker } = await importShared("@jupyterlab/notebook");
  const { CodeCell } = await importShared("@jupyterlab/cells");
  const { ICommandPalette } = await importShared("@jupyterlab/apputils");
  const { Widget } = await importShared("@lumino/widgets");

  function activate(app, tracker, palette) {
    const { commands } = app;
    const host = { ...defaultHost(app), ...ownHost };
    const attached = new WeakMap();
    const present = createLecture(app, chapterOf);
    const panelAt = (path) => tracker.find((panel) => panel.context.path === path);

    /** Attaches once. Resolves to the chapter's parts, or to nothing for any other document. */
    function chapterOf(widget) {
      if (!widget || !tracker.has(widget)) return null;
      if (!attached.has(widget)) attached.set(widget, attach(widget));
      return attached.get(widget);
    }

    async function attach(panel) {
      await panel.context.ready;
      const place = new Place(panel.content);
      const kernel = () => startKernel(panel, () => commands.execute("notebook:change-kernel"));
      const runner = new Runner(panel, place, kernel);
      const makeLive = () => runner.makeLive(codeCells(panel.content));
      const parts = { panel, place, runner, waits: new Waits(panel), kernel, makeLive };
      markStills(parts);
      return isChapter(panel) ? attachToChapter(parts) : null;
    }

    function attachToChapter(parts) {
      const { panel, place, kernel } = parts;
      const [notebook, { path }] = [panel.content, panel.context];
      const course = new Course(folderOf(path), host, (other) => chapterOf(panelAt(other)));
      const map = new CourseMap(course, fileName(path), kernel);
      const chapter = { ...parts, course, map, state: createState(parts, commands) };
      const bar = createBar(panel, createState(parts, commands), {
        onward: createContinue(panel, course, app.shell),
        showMap: () => map.show(),
        present: () => present(chapter),
      });
      panel.contentHeader.addWidget(new Widget({ node: bar }));
      markChoices(notebook);
      keepAnswersFolded(notebook);
      unfoldOnceTried(notebook, place);
      followReader(chapter, host);
      if (!location.hash) returnToBookmark(chapter, host); // A link to a cell goes to that cell.
      return chapter;
    }

    // Every way of running a cell ends here. JupyterLab's signals could not make the cell wait.
    const execute = CodeCell.execute;
    CodeCell.execute = async (cell, ...options) => {
      const chapter = await chapterOf(
        tracker.find(({ content }) => content.widgets.includes(cell)),
      );
      if (!chapter) return execute(cell, ...options);
      const run = chapter.runner.runForUser(cell, () => execute(cell, ...options));
      chapter.place.showOutputOf(cell, run);
      return run;
    };

    function addCommand(command, label, action) {
      const target = ({ path }) => (path ? panelAt(path) : tracker.currentWidget);
      async function execute(args) {
        const chapter = await chapterOf(target(args));
        if (chapter) await action(chapter);
      }
      commands.addCommand(command, {
        label,
        execute,
        isVisible: (args) => isChapter(target(args)),
      });
      palette?.addItem({ command, category: "Geometry course" });
    }

    for (const name of STYLES) {
      const href = new URL(`${name}.css`, import.meta.url);
      document.head.append(element("link", { rel: "stylesheet", href }));
    }
    addCommand("geomcourse:make-live", "Make live", (chapter) => chapter.makeLive());
    addCommand("geomcourse:present", "Present", present);
    addCommand("geomcourse:progress", "Show my progress", ({ map }) => map.show());
    addCommand("geomcourse:continue", "Continue where I stopped", ({ course }) => course.resume());
    addCommand("geomcourse:export", "Export my_geometry.py", ({ map }) =>
      Promise.all([map.show(), map.exporter.run()]),
    );
    commands.addCommand("geomcourse:go-to", {
      async execute({ cellId, offset }) {
        const chapter = await chapterOf(tracker.currentWidget);
        const cell = chapter?.panel.content.widgets.find(({ model }) => model.id === cellId);
        if (cell) await chapter.place.goTo(cell, offset);
      },
    });
    keepLettersInFigures();
    tracker.forEach(chapterOf);
    tracker.widgetAdded.connect((_, panel) => chapterOf(panel));
  }

  return {
    id: "geomcourse:plugin",
    autoStart: true,
    requires: [INotebookTracker],
    optional: [ICommandPalette],
    activate,
  };
}
