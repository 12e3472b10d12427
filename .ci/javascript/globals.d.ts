// What the pages that our scripts run in have put on `window`.

// JupyterLab
declare var _JUPYTERLAB: Record<string, unknown>;
declare var jupyterapp: any;

// The book
declare var Search: any;
declare var Scorer: any;
declare var MathJax: any;

// docs/website/opening.html
declare var geomcourseOpening: Promise<any> | undefined;
