// The browser's half of a live figure. Python draws every frame; this shows it and moves handles.

// One request at a time would leave the kernel idle during each round trip; more would queue up.
const MAX_IN_FLIGHT = 2;
// After this long, a request is taken as lost, say to an interrupt, and the next one may go.
const PATIENCE_MS = 5000;
// A shorter wait for a frame is not worth a word.
const NOTICEABLE_MS = 600;
const WAITING = "Waiting for Python…";
const STILL_WAITING = `${WAITING} If it was restarted or shut down, run the cells again.`;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function add(parent, name, attributes = {}) {
  const element = parent.appendChild(document.createElement("div"));
  element.className = `geomlib-${name}`;
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return element;
}

// A shadow root keeps the SVG's ids and styles apart from the page and from other figures.
function addLayer(parent, name) {
  const root = add(parent, name).attachShadow({ mode: "open" });
  return (svg) => {
    root.innerHTML = svg;
    // A <style> element would make the browser rebuild the layer's style sheets at every frame.
    root.firstElementChild?.setAttribute("style", "display: block; width: 100%; height: 100%");
  };
}

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Words that shrank with each shorter sentence would move the page under the pointer.
function neverShrink(element) {
  let width;
  const observer = new ResizeObserver(([{ contentRect }]) => {
    const resized = width !== contentRect.width;
    width = contentRect.width;
    requestAnimationFrame(() => {
      if (resized) element.style.minHeight = "";
      element.style.minHeight = getComputedStyle(element).height;
    });
  });
  observer.observe(element);
  return observer;
}

// Every front end builds its page differently. On all of them, the figure's saved picture is the
// last image before it, and has the size that Python drew it at.
function hideStill(paper, model) {
  let still;
  const observer = new ResizeObserver(async () => {
    if (!paper.clientWidth) return; // It is not on the page yet.
    observer.disconnect();
    if (paper.closest(".jp-OutputArea-child")) return; // board.css sees to it.
    const isBefore = (image) =>
      image.compareDocumentPosition(paper) === Node.DOCUMENT_POSITION_FOLLOWING;
    const image = [...document.images].findLast(isBefore);
    await image?.decode().catch(() => {});
    if (String([image?.naturalWidth, image?.naturalHeight]) !== String(model.get("still_size")))
      return;
    still = image;
    still.style.display = "none";
  });
  observer.observe(paper);
  return () => {
    observer.disconnect();
    still?.style.removeProperty("display");
  };
}

const rescale = (point, [from0, from1], [to0, to1]) =>
  point.map((v, i) => to0[i] + ((v - from0[i]) / (from1[i] - from0[i])) * (to1[i] - to0[i]));

function render({ model, el }) {
  el.classList.add("geomlib-board", "mathjax_ignore");
  const paper = add(el, "paper");
  const picture = add(paper, "picture", { role: "img" });
  const showBackdrop = addLayer(picture, "backdrop");
  const showScene = addLayer(picture, "scene");
  const bodies = add(paper, "bodies");
  const rings = add(paper, "rings");
  const error = add(paper, "error", { role: "alert" });
  const status = add(paper, "status", { role: "status" });
  const caption = add(el, "caption", { "aria-live": "polite" });
  const readout = add(el, "readout");

  const viewId = Math.random();
  const waiting = new Map(); // The latest unsent place of each handle; older ones are dropped.
  let [sent, answered, sentAt] = [0, 0, 0];
  let handles = [];
  let frame;
  let reminders = [];

  function stopWaiting() {
    reminders.forEach(clearTimeout);
    reminders = [];
    status.classList.remove("geomlib-overdue");
    write(status, WAITING);
  }

  function startWaiting() {
    if (reminders.length) return;
    reminders = [
      setTimeout(() => status.classList.add("geomlib-overdue"), NOTICEABLE_MS),
      setTimeout(() => write(status, STILL_WAITING), PATIENCE_MS),
    ];
  }

  function percent(point) {
    const [x, y] = rescale(point, frame.view, frame.panel);
    return [`${100 * x}%`, `${100 * (1 - y)}%`];
  }

  function pointer(event) {
    const box = paper.getBoundingClientRect();
    const x = (event.clientX - box.left) / box.width;
    return rescale([x, (box.bottom - event.clientY) / box.height], frame.panel, frame.view);
  }

  function put(handle, at) {
    handle.at = at;
    [handle.ring.style.left, handle.ring.style.top] = percent(at);
    handle.ring.setAttribute("aria-label", `${handle.title} at (${at.join(", ")})`);
  }

  function flush() {
    if (waiting.size || sent > answered) startWaiting();
    for (const [handle, to] of waiting) {
      if (sent - answered >= MAX_IN_FLIGHT && performance.now() - sentAt < PATIENCE_MS) return;
      sentAt = performance.now();
      waiting.delete(handle);
      model.send({ id: handle.id, to, token: [viewId, ++sent] });
    }
  }

  function move(handle, target) {
    const [{ step }, { low, high }] = [frame.grid, handle];
    const snap = (v, i) => Math.min(Math.max(Math.round(v / step) * step, low[i]), high[i]);
    const to = target.map(snap);
    if (to.every((v, i) => v === handle.at[i])) return;
    put(handle, to);
    waiting.set(handle, to);
    flush();
  }

  function letDrag(element, handle) {
    element.onpointerdown = (down) => {
      if (down.button !== 0) return;
      down.preventDefault();
      handle.ring.focus({ preventScroll: true });
      element.setPointerCapture(down.pointerId);
      const grip = pointer(down).map((v, i) => v - handle.at[i]);
      element.onpointermove = (event) =>
        move(
          handle,
          pointer(event).map((v, i) => v - grip[i]),
        );
    };
    element.onlostpointercapture = () => (element.onpointermove = null);
    // The notebook would take the focus for its cell.
    element.onmousedown = (event) => event.stopPropagation();
  }

  function makeHandle({ id, title, whole }) {
    const ring = add(rings, "handle", { tabindex: 0, role: "application", title });
    ring.setAttribute("aria-roledescription", "handle, moved by the arrow keys");
    ring.classList.toggle("geomlib-whole", whole);
    const handle = { id, title, ring, body: whole ? add(bodies, "body") : null };
    letDrag(ring, handle);
    if (handle.body) letDrag(handle.body, handle);
    ring.onkeydown = (event) => {
      if (event.key === "Escape") ring.closest(".jp-Cell")?.focus({ preventScroll: true });
      const direction = ARROWS[event.key];
      if (!direction || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      event.stopPropagation();
      const stride = frame.grid.step * (event.shiftKey ? 4 : 1);
      const sense = (i) => Math.sign(frame.view[1][i] - frame.view[0][i]); // An axis may be inverted.
      move(
        handle,
        handle.at.map((v, i) => v + direction[i] * sense(i) * stride),
      );
    };
    return handle;
  }

  function showHandles() {
    const ids = (list) => String(list.map((handle) => handle.id));
    const rebuilt = ids(handles) !== ids(frame.handles);
    if (rebuilt) {
      rings.replaceChildren();
      bodies.replaceChildren();
      waiting.clear();
      handles = frame.handles.map(makeHandle);
    }
    const settled = sent === answered && waiting.size === 0;
    frame.handles.forEach(({ at, body, low, high }, i) => {
      const handle = Object.assign(handles[i], { low, high });
      // The handle in the hand is ahead of the frames, and must not jump back to them.
      if (rebuilt || settled || handle.ring !== document.activeElement) put(handle, at);
      if (handle.body) {
        const corners = (body ?? [at]).map((corner) => percent(corner).join(" "));
        handle.body.style.clipPath = `polygon(evenodd, ${corners})`;
      }
    });
  }

  function showFrame() {
    frame = model.get("frame");
    if (!frame.size) return; // The first frame comes in a message of its own, which may be late.
    if (frame.reply?.[0] === viewId) answered = frame.reply[1];
    stopWaiting();
    flush();
    const [width, height] = frame.size;
    paper.style.setProperty("--geomlib-width", `${width}px`);
    paper.style.aspectRatio = `${width} / ${height}`;
    picture.setAttribute("aria-label", frame.alt || frame.caption);
    showScene(frame.svg);
    write(caption, frame.caption);
    write(readout, frame.readout);
    write(error, frame.error);
    showHandles();
  }

  model.on("change:backdrop", () => showBackdrop(model.get("backdrop")));
  model.on("change:frame", showFrame);
  showBackdrop(model.get("backdrop"));
  showFrame();
  const observers = [caption, readout].map(neverShrink);
  const showStill = hideStill(paper, model);
  return () => {
    showStill();
    for (const observer of observers) observer.disconnect();
  };
}

export default { render };
