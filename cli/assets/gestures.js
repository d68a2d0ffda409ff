// Turns pointers, the wheel and keys into edits and changes of view.
import { camera, carry, grid, inScene, lengthOf, onScreen, pixels } from "./camera.js";
import { byId } from "./page.js";
import { coreOf, edgesOf, nearestOn } from "./paths.js";
import { apart, hasAnySize, minus, partsOf, plus, withVertexAfter, withoutVertex } from "./shapes.js";
import { paint, stage, svg } from "./stage.js";

/** @type {Record<string, Point>} */
const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {Record<string, number>} */
const ZOOM_KEYS = { "+": 2, "=": 2, "-": 0.5 };
/** In pixels: how near a pointer must come, and how far it may slip in a click. */
const MOUSE_REACH = 11;
const TOUCH_REACH = 22;
const SLIP = 3;
const DOUBLE_CLICK_MS = 500;

/** `beforeEdit` is called once for each drag or key, and `leastStep` is 1 for a case in integers. */
export const hooks = { beforeEdit: () => {}, leastStep: () => 0 };

/** @type {Map<number, Point>} */
const pointers = new Map();
/** @type {{grip: Grip, start: Point, begun: boolean} | undefined} */
let drag;
/** @type {{label: string, pixel: Point, time: number} | undefined} */
let lastClick;

/** @param {MouseEvent} event @returns {Point} */
function pixelOf(event) {
  const { left, top } = svg.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

/** @param {Grip} body In pixels, from its centre. */
function sizeOf({ actor, pixel }) {
  const corners = coreOf(actor.item).rings.flat();
  return Math.max(...corners.map((p) => apart(p, pixel))) + pixels(partsOf(actor.item).radius);
}

/** @template T @param {T[]} list @param {(it: T) => number} cost @returns {T | undefined} */
const least = (list, cost) => [...list].sort((a, b) => cost(a) - cost(b))[0];

/**
 * The nearest handle, or the centre of a small shape if that is nearer. A shape so small that its
 * handles crowd its centre is only moved. Failing those, the smallest shape under the pointer.
 * @param {PointerEvent} event
 */
function gripAt(event) {
  const at = pixelOf(event);
  const reach = event.pointerType === "touch" ? TOUCH_REACH : MOUSE_REACH;
  const bodies = stage.grips.filter((grip) => grip.isBody);
  const sizes = new Map(bodies.map((body) => [body.actor, sizeOf(body)]));
  const size = (/** @type {Grip} */ grip) => sizes.get(grip.actor) || 0;
  const distance = (/** @type {Grip} */ grip) => apart(grip.pixel, at);
  const usable = (/** @type {Grip} */ grip) =>
    grip.isBody ? size(grip) < 3 * reach : grip.handle.from || size(grip) > reach;
  const near = stage.grips.filter((grip) => distance(grip) <= reach && usable(grip));
  const under = document.elementsFromPoint(event.clientX, event.clientY).map(labelOf);
  return (
    least(near, (grip) => distance(grip) - (grip.isBody ? reach / 4 : 0)) ||
    least(
      bodies.filter((body) => under.includes(body.label)),
      size
    )
  );
}

/** @param {EventTarget | null} target */
const labelOf = (target) => /** @type {Element} */ (target).closest("[tabindex]")?.getAttribute("aria-label");
/** @param {string | null | undefined} label */
const gripNamed = (label) => stage.grips.find((grip) => grip.label === label);

const stride = () => Math.max(grid(), hooks.leastStep());

/** @param {number} value */
function snapped(value) {
  const step = byId("snap").checked ? stride() : hooks.leastStep();
  const steps = value / step;
  return Number.isFinite(steps) ? Math.round(steps) * step + 0 : value;
}

/** @param {Grip} grip @param {Point} by */
function move({ actor, handle }, by) {
  // An arrow is snapped as a vector, since its tail may lie off the grid.
  const origin = handle.from || [0, 0];
  const to = handle.at.map((v, i) => (by[i] ? origin[i] + snapped(v - origin[i] + by[i]) : v));
  const item = handle.movedTo([to[0], to[1]]);
  const { points, rest } = partsOf(item);
  if ([...to, ...points.flat(), ...rest].every(Number.isFinite)) actor.change(item);
}

/** @param {string} label */
export function select(label) {
  stage.selected = label;
  paint();
  const grip = gripNamed(label);
  byId("add").disabled = byId("remove").disabled = !(grip?.handle.vertex && hasAnySize(grip.actor.item));
  byId("vertices").hidden = !stage.grips.some(({ actor }) => hasAnySize(actor.item));
}

/** @param {Grip | undefined} grip @param {typeof withoutVertex} edit */
function editVertex(grip, edit) {
  if (!grip?.handle.vertex || !hasAnySize(grip.actor.item)) return;
  hooks.beforeEdit();
  grip.actor.change(edit(grip.actor.item, grip.handle.vertex));
  select(grip.label);
}

/**
 * A double click removes a vertex, or adds one on an edge.
 * @param {Grip} grip @param {Point} at
 */
function doubleClick(grip, at) {
  if (!grip.isBody) return editVertex(grip, withoutVertex);
  const vertices = stage.grips.filter((it) => it.actor === grip.actor && it.handle.vertex);
  const edges = edgesOf(coreOf(grip.actor.item)).map(([p, q], i) => ({
    start: vertices[i],
    foot: nearestOn(p, q, at),
  }));
  const edge = least(edges, ({ foot }) => apart(foot, at));
  if (!edge || apart(edge.foot, at) > TOUCH_REACH) return;
  const [x, y] = inScene(edge.foot).map(snapped);
  editVertex(edge.start, (item, vertex) => withVertexAfter(item, vertex, [x, y]));
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  if (event.button > 1) return;
  svg.classList.add("pointed");
  svg.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, pixelOf(event));
  const grip = pointers.size === 1 && event.button === 0 ? gripAt(event) : undefined;
  drag = grip && { grip, start: pixelOf(event), begun: false };
  if (!grip) return;
  select(grip.label);
  [...svg.querySelectorAll("g")]
    .find((group) => group.getAttribute("aria-label") === grip.label)
    ?.focus({ preventScroll: true });
}

/**
 * One pointer drags a shape or else the view, and two pinch.
 * @param {PointerEvent} event
 */
function onPointerMove(event) {
  const [before, now] = [pointers.get(event.pointerId), pixelOf(event)];
  if (!before) return;
  pointers.set(event.pointerId, now);
  if (drag) {
    if (!drag.begun && apart(now, drag.start) < SLIP) return;
    if (!drag.begun) hooks.beforeEdit();
    drag.begun = true;
    const [dx, dy] = minus(now, drag.start);
    return move(drag.grip, [lengthOf(dx), lengthOf(-dy)]);
  }
  const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
  if (other) {
    const between = (/** @type {Point} */ p) => plus(other, minus(p, other), 0.5);
    carry(between(before), between(now), Math.max(apart(now, other), 1) / Math.max(apart(before, other), 1));
  } else {
    carry(before, now, 1);
  }
  paint();
}

/**
 * It counts clicks itself, since the browser's own count loses an element that was drawn anew.
 * @param {PointerEvent} event
 */
function onPointerUp(event) {
  const clicked = drag && !drag.begun && event.type === "pointerup" ? gripNamed(drag.grip.label) : undefined;
  const before = lastClick;
  pointers.delete(event.pointerId);
  drag = undefined;
  lastClick = clicked && { label: clicked.label, pixel: pixelOf(event), time: event.timeStamp };
  if (!clicked || before?.label !== clicked.label || event.timeStamp - before.time > DOUBLE_CLICK_MS) return;
  if (apart(before.pixel, pixelOf(event)) > TOUCH_REACH) return;
  lastClick = undefined;
  doubleClick(clicked, pixelOf(event));
}

/** @param {number} factor @param {Point} [pixel] That stays in place. */
function zoom(factor, pixel = camera.middle) {
  if (drag) return;
  carry(pixel, pixel, factor);
  paint();
}

/** @param {WheelEvent} event */
function onWheel(event) {
  event.preventDefault();
  const turn = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
  zoom(2 ** (-Math.min(Math.max(turn, -600), 600) / 200), pixelOf(event));
}

/**
 * The arrows move the shape or handle that has the focus, or else the view.
 * @param {KeyboardEvent} event
 */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const grip = gripNamed(labelOf(event.target));
  const way = ARROW_KEYS[event.key];
  const count = event.shiftKey ? 8 : 1;
  if (way && grip) {
    hooks.beforeEdit();
    move(grip, plus([0, 0], way, count * stride()));
  } else if (way) {
    carry(plus(camera.middle, [way[0], -way[1]], 30 * count), camera.middle, 1);
    paint();
  } else if (ZOOM_KEYS[event.key]) {
    zoom(ZOOM_KEYS[event.key], grip && onScreen(grip.handle.at));
  } else if (["Insert", "Enter", "Delete", "Backspace"].includes(event.key)) {
    editVertex(grip, ["Insert", "Enter"].includes(event.key) ? withVertexAfter : withoutVertex);
  } else {
    return;
  }
  event.preventDefault();
}

export function listen() {
  svg.onpointerdown = onPointerDown;
  svg.onpointermove = onPointerMove;
  svg.onpointerup = svg.onpointercancel = onPointerUp;
  // The browser would give the focus to what lies on top, which may not be the grip.
  svg.onmousedown = (event) => drag && event.preventDefault();
  // On the frame, since Chromium lets an SVG element that listens for the focus take it too.
  byId("frame").addEventListener("focusin", (event) => select(labelOf(event.target) || ""));
  svg.onkeydown = onKey;
  document.addEventListener("keydown", () => svg.classList.remove("pointed"));
  svg.addEventListener("wheel", onWheel, { passive: false });
  byId("zoom-in").onclick = () => zoom(2);
  byId("zoom-out").onclick = () => zoom(0.5);
  byId("add").onclick = () => editVertex(gripNamed(stage.selected), withVertexAfter);
  byId("remove").onclick = () => editVertex(gripNamed(stage.selected), withoutVertex);
}
