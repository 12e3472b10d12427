// Registers the commands, and attaches the extension's parts to each notebook that opens.

import { createBar } from "./bar.js";
import { codeCells, isChapter } from "./cells.js";
import { markChoices } from "./choices.js";
import { unfoldOnceTried } from "./course-version.js";
import { element } from "./dom.js";
import { startKernel } from "./kernel.js";
import { createLecture } from "./lecture.js";
import { Place } from "./place.js";
import { Runner } from "./runner.js";
import { keepAnswersFolded, keepLettersInFigures } from "./slips.js";
import { createState } from "./state.js";
import { markStills } from "./stills.js";
import { Waits } from "./waits.js";

const STYLES = ["bar.css", "choices.css", "course-version.css", "slides.css", "stills.css"];

export async function createPlugin(importShared) {
  const { INotebookTracker } = await importShared("@jupyterlab/notebook");
  const { CodeCell } = await importShared("@jupyterlab/cells");
  const { ICommandPalette } = await importShared("@jupyterlab/apputils");
  const { Widget } = await importShared("@lumino/widgets");

  function activate(app, tracker, palette) {
    const { commands } = app;
    const attached = new WeakMap();
    const present = createLecture(app, chapterOf);

    /** Attaches once. Resolves to the chapter's parts, or to nothing for any other document. */
    function chapterOf(widget) {
      if (!widget || !tracker.has(widget)) return null;
      if (!attached.has(widget)) attached.set(widget, attach(widget));
      return attached.get(widget);
    }

    async function attach(panel) {
      await panel.context.ready;
      const notebook = panel.content;
      const place = new Place(notebook);
      const kernel = () => startKernel(panel, () => commands.execute("notebook:change-kernel"));
      const runner = new Runner(panel, place, kernel);
      const makeLive = () => runner.makeLive(codeCells(notebook));
      const parts = { panel, place, runner, waits: new Waits(panel), kernel, makeLive };
      markStills(parts);
      if (!isChapter(panel)) return null;

      const chapter = { ...parts, state: createState(parts, commands) };
      const bar = createBar(panel, createState(parts, commands), {
        present: () => present(chapter),
      });
      panel.contentHeader.addWidget(new Widget({ node: bar }));
      markChoices(notebook);
      keepAnswersFolded(notebook);
      unfoldOnceTried(notebook, place);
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
      const target = ({ path }) =>
        path ? tracker.find((panel) => panel.context.path === path) : tracker.currentWidget;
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

    for (const file of STYLES)
      document.head.append(
        element("link", { rel: "stylesheet", href: new URL(file, import.meta.url) }),
      );
    addCommand("geomcourse:make-live", "Make live", (chapter) => chapter.makeLive());
    addCommand("geomcourse:present", "Present", present);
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
