// JupyterLab loads an extension as a module federation container: an object with `init` and `get`.
// This one is written by hand and imports the other files as they are, so there is nothing to build.
// They must not move to a folder named "static", whose files browsers are told to keep for a year.
(() => {
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;
  let sharedPackages;

  // JupyterLab registers its own copy of a package before any extension can.
  async function importShared(name) {
    const [copy] = Object.values(sharedPackages[name]);
    return (await copy.get())();
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.geomcourse = {
    init(packages) {
      sharedPackages = packages;
    },
    async get(file) {
      const { createPlugin } = await import(new URL(file, here).href);
      const plugin = await createPlugin(importShared);
      return () => plugin;
    },
  };
})();
