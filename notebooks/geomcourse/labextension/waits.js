// Notices when the kernel keeps us waiting, and what it is doing meanwhile. The kernel's own status
// cannot tell: widgets are answered on another thread, and each answer resets it to "idle".

import { onKernelLost } from "./kernel.js";

const LONG_WAIT_MS = 600;
const WATCHED = ["execute_request", "comm_msg"];

export class Waits {
  #session;
  #open = new Map(); // The unfinished requests by their ids, oldest first.
  #listeners = [];
  #wasConnected;

  constructor(panel) {
    const session = panel.sessionContext;
    this.#session = session;
    this.#wasConnected = session.session?.kernel?.connectionStatus === "connected";
    const watchSending = () => session.session?.kernel?.anyMessage.connect(this.#onMessage, this);
    watchSending();
    session.kernelChanged.connect(watchSending, panel);
    onKernelLost(panel, () => this.#close([...this.#open.keys()]));
    session.connectionStatusChanged.connect((_, state) => this.#onConnection(state), panel);
  }

  onChange(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Null unless something has been waited for a while. Then `{kind, cellId}`, where the kind is
   * "cell", "figure", "extension", "connection", or "other" for a cell that this page did not send.
   */
  get cause() {
    const requests = [...this.#open.values()];
    if (!requests.some(({ isLong }) => isLong)) return null;
    if (this.#open.has("connection")) return { kind: "connection" };
    const started = requests.filter(({ hasStarted }) => hasStarted);
    const { type, isOurs, cellId } = started.find(({ isLong }) => isLong) ?? started[0] ?? {};
    if (type === "comm_msg") return { kind: "figure" };
    if (!isOurs) return { kind: "other" };
    return { kind: cellId ? "cell" : "extension", cellId };
  }

  #onConnection(state) {
    // The end of a request may be announced while we are out of reach.
    this.#close([...this.#open].filter(([, { hasStarted }]) => hasStarted).map(([id]) => id));
    if (state === "connecting" && this.#wasConnected)
      this.#add("connection", { type: "connection", hasStarted: true });
    this.#wasConnected = state === "connected";
  }

  #onMessage(_, { direction, msg }) {
    const { header, parent_header: parent, metadata, content } = msg;
    if (direction === "send" && WATCHED.includes(header.msg_type)) {
      this.#add(header.msg_id, { type: header.msg_type, isOurs: true, cellId: metadata.cellId });
    } else if (header.msg_type === "status" && WATCHED.includes(parent.msg_type)) {
      if (content.execution_state === "busy") this.#start(parent);
      else this.#finish(parent);
    }
  }

  #add(id, request) {
    this.#open.set(id, request);
    request.timer = setTimeout(() => {
      request.isLong = true;
      this.#changed();
    }, LONG_WAIT_MS);
  }

  #start({ msg_id, msg_type }) {
    if (!this.#open.has(msg_id)) this.#add(msg_id, { type: msg_type });
    const request = this.#open.get(msg_id);
    request.hasStarted = true;
    if (request.isLong) this.#changed();
  }

  // Our requests of one type are served in order, so any earlier one that is still open was lost.
  #finish({ msg_id, msg_type }) {
    const ids = [...this.#open.keys()];
    const isLike = (id) => this.#open.get(id)?.isOurs && this.#open.get(id).type === msg_type;
    const lost = isLike(msg_id) ? ids.slice(0, ids.indexOf(msg_id)).filter(isLike) : [];
    this.#close([...lost, msg_id]);
  }

  #close(ids) {
    const wasLong = ids.some((id) => this.#open.get(id)?.isLong);
    for (const id of ids) {
      clearTimeout(this.#open.get(id)?.timer);
      this.#open.delete(id);
    }
    if (wasLong) this.#changed();
  }

  #changed() {
    if (!this.#session.isDisposed) for (const listener of this.#listeners) listener();
  }
}
