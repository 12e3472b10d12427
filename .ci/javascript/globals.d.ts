// What the pages that our scripts run in have put on `window`.

// JupyterLab
declare var _JUPYTERLAB: Record<string, unknown>;
declare var jupyterapp: any;
