// The site's part of the course's extension. The build puts this folder inside that one, as site/.

import { createPlugin as createCoursePlugin } from "../plugin.js";
import { LiveChapter } from "./chapter.js";
import { Guard } from "./guard.js";
import { siteHost } from "./host.js";
import { registerKernel } from "./kernel.js";
import { plainLinks } from "./links.js";
import { normalised } from "./notebook.js";
import { explainZip, showMissing } from "./opening.js";
import { Store } from "./store.js";

/** Jupyter fills the model just after this, and draws it at once. */
function normaliseOnLoading(_panel, { model }) {
  const load = model.fromJSON.bind(model);
  model.fromJSON = (notebook) => load(normalised(notebook));
}

export async function createPlugin(importShared) {
  const { IKernelSpecs } = await importShared("@jupyterlite/services");
  const { PyodideKernel } = await importShared("@jupyterlite/pyodide-kernel");
  const { INotebookTracker } = await importShared("@jupyterlab/notebook");
  const { IRenderMimeRegistry } = await importShared("@jupyterlab/rendermime");
  const { IDefaultDrive } = await importShared("@jupyterlab/services");
  const { Widget } = await importShared("@lumino/widgets");
  // Only a notebook's page has this. The list of files needs no Python.
  const opening = await window.geomcourseOpening;
  if (!opening) explainZip();

  const site = { ...opening, app: null, store: null, guard: null, kernels: null, chapter: null };

  async function activate(app, specs, tracker, drive, rendermime) {
    rendermime.linkHandler.handleLink = plainLinks(opening.live);
    const { contents } = app.serviceManager;
    const store = new Store(drive, opening.live);
    const guard = new Guard(store, opening.path);
    app.docRegistry.addWidgetExtension("Notebook", { createNew: normaliseOnLoading });
    const kernels = registerKernel(specs, PyodideKernel, opening, guard, contents);
    Object.assign(site, { app, store, guard, kernels });
    tracker.widgetAdded.connect(async (_, panel) => {
      await panel.revealed;
      if (!panel.isAttached) return; // It is on its way to a tab of its own.
      const chapter = new LiveChapter(panel, site);
      site.chapter = chapter;
      panel.contentHeader.insertWidget(0, new Widget({ node: chapter.strip.node }));
      await chapter.open(opening.preview);
    });
    await store.open(); // Jupyter opens the chapter only after this.
    contents
      .get(opening.path, { content: false })
      .catch(() => showMissing(opening.live, opening.path));
  }

  const requires = [IKernelSpecs, INotebookTracker, IDefaultDrive, IRenderMimeRegistry];
  const plugin = { id: "geomcourse:site", autoStart: true, requires, activate };
  return opening ? [await createCoursePlugin(importShared, siteHost(site)), plugin] : [];
}
