// All that the extension assumes about kernels and their messages.

import { pause } from "./dom.js";

const GONE = ["restarting", "autorestarting", "terminating", "dead"];
const ASK_AGAIN_MS = 1000;
const ANSWER = "application/vnd.geomcourse.answer+json";

/** Calls `lost` whenever the kernel's variables and widgets may have gone. */
export function onKernelLost(panel, lost) {
  const session = panel.sessionContext;
  session.kernelChanged.connect((_, { oldValue }) => oldValue && lost(), panel);
  session.statusChanged.connect((_, status) => GONE.includes(status) && lost(), panel);
  session.connectionStatusChanged.connect((_, state) => state === "disconnected" && lost(), panel);
  // A restart from another tab changes no status in this one, but the old kernel announces its end.
  session.iopubMessage.connect(
    (_, { header }) => header.msg_type === "shutdown_reply" && lost(),
    panel,
  );
}

/**
 * JupyterLab 4.5 and 4.6 send widget messages to a subshell. Unless this tab asked for the restart,
 * they go on addressing the old kernel's, and no new figure would ever answer.
 */
export function stopUsingSubshells(panel) {
  const kernel = panel.sessionContext.session?.kernel;
  if (kernel) kernel.commsOverSubshells = "disabled";
}

/** Calls `closed` when another tab closes widgets, as it does by running their cells again. */
export function onClosedElsewhere(panel, closed) {
  const session = panel.sessionContext;
  session.iopubMessage.connect((_, { header, parent_header }) => {
    const isOurs = parent_header.session === session.session?.kernel?.clientId;
    if (header.msg_type === "comm_close" && !isOurs) closed();
  }, panel);
}

/**
 * Resolves once messages get to the kernel and back. Just after a restart from another tab some are
 * lost, and a cell whose messages were lost would be waited for in vain.
 */
async function untilAnswering(kernel) {
  await kernel.info;
  let resolve;
  const answer = new Promise((answered) => (resolve = answered));
  do {
    kernel.requestKernelInfo().then(
      () => resolve(true),
      () => {},
    );
  } while (!(await Promise.race([answer, pause(ASK_AGAIN_MS)])) && !kernel.isDisposed);
}

/** Resolves to the notebook's kernel, started if need be, or to nothing if the user wants none. */
export async function startKernel({ sessionContext: session }, chooseKernel) {
  await session.ready;
  while (session.isRestarting || session.isTerminating) await pause(100);
  if (session.hasNoKernel && (await session.startKernel())) await chooseKernel();
  if (session.session?.kernel) await untilAnswering(session.session.kernel);
  return session.session?.kernel;
}

/**
 * Sends a call of a function in geomcourse/extension.py at once, and resolves to its answer.
 * Base64 keeps the learner's code in the arguments from being taken for code that is being run.
 */
export async function send(kernel, name, ...args) {
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const request = btoa(JSON.stringify([name, ...args]).replace(/[^ -~]/g, escaped));
  const code = `__import__("geomcourse.extension").extension.answer("${request}")`;
  const options = { silent: true, store_history: false, stop_on_error: false, allow_stdin: false };
  const future = kernel.requestExecute({ code, ...options });
  let answer;
  future.onIOPub = ({ content }) => {
    answer ??= content.data?.[ANSWER];
  };
  const { status, ename, evalue } = (await future.done).content;
  if (status === "error") throw new Error(`${ename}: ${evalue}`);
  if (status === "ok" && !answer) throw new Error("Its answer was lost. Try again.");
  return answer;
}

/** Like `send`, but it asks again if the kernel drops the call because a cell before it failed. */
export async function call(kernel, name, ...args) {
  const answer = await send(kernel, name, ...args);
  return answer ? answer.result : call(kernel, name, ...args);
}

/**
 * Sends a cell's code to the kernel at once, and resolves to "ok", "error" or "aborted".
 * Unlike JupyterLab's own run, it keeps the old output until the new one starts, an error does not
 * cancel the cells after it, and `input()` fails instead of waiting out of sight.
 */
export async function runCell(cell, code, kernel) {
  const { model, outputArea } = cell;
  const request = { code, stop_on_error: false, allow_stdin: false };
  const future = kernel.requestExecute(request, false, { cellId: model.id });
  const previous = outputArea.future;
  let started = false;
  future.registerMessageHook(({ header }) => {
    if (header.msg_type === "execute_input") started = true;
    // Another future means that the output is already ours, or that the user has run the cell since.
    else if (started && outputArea.future === previous && !cell.isDisposed) {
      outputArea.future = future;
      model.trusted = true; // Only now, since the old output may not deserve it.
    }
    return true;
  });
  model.executionState = "running";
  // A future is rejected when its kernel goes, or when the user's own run replaces it.
  const reply = await future.done.catch(() => null);
  if (cell.isDisposed || ![previous, future].includes(outputArea.future)) return "ok";
  model.executionState = "idle";
  if (!reply || !started) return "aborted";
  model.executionCount = reply.content.execution_count;
  return reply.content.status;
}
