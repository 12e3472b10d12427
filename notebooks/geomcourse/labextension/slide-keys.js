// The keyboard, a clicker and double clicks during a presentation. These listeners come before all
// others, so they work whatever has the focus, and they are no part of anybody's shortcuts.

const EDITORS = ".cm-editor, textarea, input:not([type=checkbox], [type=radio])";
const DRAGGED = ".geomlib-handle, .noUi-handle";
const MOVES = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"];
const ALWAYS = { PageDown: "forward", PageUp: "back", Escape: "leave", F5: "nothing" };
const OUTSIDE_EDITORS = {
  " ": "forward",
  ArrowRight: "forward",
  ArrowDown: "forward",
  ArrowLeft: "back",
  ArrowUp: "back",
  Home: "first",
  End: "last",
  b: "blank",
  B: "blank",
  ".": "blank",
};

/** Whether an editor's list of completions, or its help, is showing. Esc then only closes that. */
export const hasPopUp = () =>
  [...document.querySelectorAll(".jp-Completer, .jp-Tooltip")].some((node) => node.clientHeight);

/** The name of an action; "pass" to leave the key alone; "native" to hide it from JupyterLab. */
function meaningOf({ key, target, shiftKey, ctrlKey, metaKey, altKey }) {
  const chord = ctrlKey || metaKey || altKey;
  if (document.querySelector(".jp-Dialog")) return "pass";
  if (key === "Enter" && (shiftKey || chord)) return "run";
  if (chord || (key === "Escape" && hasPopUp())) return "pass";
  if (key in ALWAYS) return ALWAYS[key];
  if (target.closest(EDITORS)) return "pass";
  if (MOVES.includes(key) && target.closest(DRAGGED)) return "pass";
  if (MOVES.includes(key) && target.closest("select, input")) return "native";
  if (key === " " && target.closest("select, input")) return "native";
  if (key === " " && shiftKey) return "back";
  return OUTSIDE_EDITORS[key] ?? "native";
}

export function listenToKeys(actions, signal) {
  const { classList } = document.body;
  const all = { ...actions, blank: () => classList.add("geomcourse-blank"), nothing() {} };

  function onKey(event) {
    const meaning = meaningOf(event);
    if (meaning === "pass") return;
    event.stopPropagation();
    if (meaning === "native") return;
    event.preventDefault();
    if (classList.contains("geomcourse-blank")) classList.remove("geomcourse-blank");
    else all[meaning]();
  }

  // JupyterLab would turn the text under a double click into its Markdown source.
  const onDoubleClick = (event) =>
    event.target.closest(".jp-MarkdownOutput") && event.stopPropagation();
  const onPointer = () => classList.remove("geomcourse-blank");
  window.addEventListener("keydown", onKey, { capture: true, signal });
  window.addEventListener("dblclick", onDoubleClick, { capture: true, signal });
  window.addEventListener("pointerdown", onPointer, { capture: true, signal });
}
