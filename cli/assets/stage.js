// Draws shapes, and turns pointers and arrow keys into edits. It answers no question about them.
import { bodyOf, handlesOf, partsOf } from "./shapes.js";

/** @typedef {import("./shapes.js").Point} Point */
/** @typedef {import("./shapes.js").Handle} Handle */
/** @typedef {{item: import("./shapes.js").Item, role: string, label: string, reach?: () => number}} Actor */
/** @typedef {{role: string, points: Point[], radius?: number}} Mark A line, or a circle if it has one point. */

const WIDTH = 800;
const HEIGHT = 560;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const svg = /** @type {SVGSVGElement} */ (document.querySelector("#stage"));
const [shapeLayer, markLayer, handleLayer] = svg.children;
const snap = /** @type {HTMLInputElement} */ (document.querySelector("#snap"));

// A pixel is `unit / zoom` long. They stay apart, because that quotient may underflow.
let camera = { centre: [0, 0], unit: 1, zoom: 1 };
/** @type {(() => void)[]} */
let painters = [];

/** @param {number} length */
const pixels = (length) => (length / camera.unit) * camera.zoom;
/** @param {Point} p */
const onScreen = (p) => [
  WIDTH / 2 + (p[0] / camera.unit - camera.centre[0]) * camera.zoom,
  HEIGHT / 2 - (p[1] / camera.unit - camera.centre[1]) * camera.zoom,
];
/** @param {Point[]} points */
const polyline = (points) => "M" + [points[0], ...points].map(onScreen).join("L");
/** A power of two, so that sums of grid steps are exact. */
const grid = () => Math.max(2 ** Math.round(Math.log2(9 / camera.zoom)) * camera.unit, Number.MIN_VALUE);

/** @param {Element} parent @param {string} tag @param {Record<string, string | number>} attributes */
function add(parent, tag, attributes) {
  const element = /** @type {SVGElement} */ (document.createElementNS(svg.namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return parent.appendChild(element);
}

/**
 * @param {Element} layer @param {Actor} actor @param {string} label
 * @param {Handle} handle @param {() => void} edited
 */
function addMovable(layer, actor, label, handle, edited) {
  const group = add(layer, "g", { class: actor.role, tabindex: 0, role: "application", "aria-label": label });
  /** @param {Point} from @param {number} dx @param {number} dy */
  const move = (from, dx, dy) => {
    const round = (/** @type {number} */ v) => (snap.checked ? Math.round(v / grid()) * grid() : v);
    /** @type {Point} */
    const to = [dx ? round(from[0] + dx) : from[0], dy ? round(from[1] + dy) : from[1]];
    if (!to.every(Number.isFinite)) return;
    handle.moveTo(to);
    edited();
  };
  group.onpointerdown = (down) => {
    const from = handle.at();
    const scale = camera.zoom * (svg.getScreenCTM() || { a: 1 }).a;
    group.setPointerCapture(down.pointerId);
    group.onpointermove = (now) =>
      move(from, ((now.x - down.x) / scale) * camera.unit, ((down.y - now.y) / scale) * camera.unit);
  };
  group.onpointerup = group.onpointercancel = () => (group.onpointermove = null);
  group.onkeydown = (event) => {
    const way = ARROWS[event.key];
    if (!way) return;
    event.preventDefault();
    const stride = grid() * (event.shiftKey ? 8 : 1);
    move(handle.at(), way[0] * stride, way[1] * stride);
  };
  return group;
}

/**
 * A stroke with round ends grows a core by any radius.
 * @param {Element} group
 * @param {Actor} actor
 */
function shapePainter(group, actor) {
  const fill = "box" in actor.item || partsOf(actor.item).points.length > 2 ? " filled" : "";
  const layers = ["reach" + fill, "grip", "body", "core" + fill].map((role) => add(group, "path", { class: role }));
  if (partsOf(actor.item).points.length === 1) layers.push(add(group, "path", { class: "dot" }));
  return () => {
    const { kind, points, radius } = partsOf(actor.item);
    const [p, q] = points;
    const path = polyline(kind.corners ? [p, [q[0], p[1]], q, [p[0], q[1]]] : points) + "Z";
    const reach = actor.reach ? actor.reach() : 0;
    for (const layer of layers) layer.setAttribute("d", path);
    layers[0].setAttribute("stroke-width", String(2 * (pixels(radius) + pixels(reach))));
    layers[0].setAttribute("visibility", reach > 0 ? "visible" : "hidden");
    layers[2].setAttribute("stroke-width", String(2 * pixels(radius)));
  };
}

/**
 * The later actors lie on top.
 * @param {Actor[]} actors
 * @param {() => void} edited
 */
export function cast(actors, edited) {
  for (const layer of svg.children) layer.replaceChildren();
  painters = [];
  for (const actor of actors) {
    const body = bodyOf(actor.item);
    painters.push(shapePainter(addMovable(shapeLayer, actor, `${actor.label} ${body.name}`, body, edited), actor));
    for (const handle of handlesOf(actor.item)) {
      const group = addMovable(handleLayer, actor, `${actor.label} ${body.name}: ${handle.name}`, handle, edited);
      const dots = ["grip", "dot"].map((role) => add(group, "path", { class: role }));
      painters.push(() => dots.forEach((dot) => dot.setAttribute("d", polyline([handle.at()]))));
      if (handle.name !== "velocity") continue;
      const arrow = add(group, "path", { "pointer-events": "none" });
      painters.push(() => arrow.setAttribute("d", polyline([body.at(), handle.at()])));
    }
  }
}

export function paint() {
  for (const painter of painters) painter();
}

/** @param {Mark[]} marks */
export function mark(marks) {
  markLayer.replaceChildren();
  for (const { role, points, radius } of marks) {
    // JSON has null for a number that overflowed.
    if (!points.flat().every(Number.isFinite)) continue;
    const [cx, cy] = onScreen(points[0]);
    if (points.length > 1) add(markLayer, "path", { class: role, d: polyline(points) });
    else add(markLayer, "circle", { class: role, cx, cy, r: radius === undefined ? 6 : pixels(radius) });
  }
}

/** @param {Actor[]} actors @param {number} share Of the stage, that they are to fill. */
export function fit(actors, share) {
  const parts = actors.map((actor) => ({ ...partsOf(actor.item), reach: actor.reach ? actor.reach() : 0 }));
  const most = Math.max(0, ...parts.flatMap(({ numbers, reach }) => [reach, ...numbers.map(Math.abs)])) || 1;
  const unit = 2 ** Math.min(Math.floor(Math.log2(most)), 1023);
  const [x, y] = [0, 1].map((axis) => {
    const edges = parts.flatMap(({ points, radius, reach }) =>
      points.flatMap((p) => [-1, 1].map((side) => p[axis] / unit + side * (radius / unit + reach / unit)))
    );
    const [low, high] = edges.length > 0 ? [Math.min(...edges), Math.max(...edges)] : [0, 0];
    return { middle: (low + high) / 2, span: high - low };
  });
  camera = { centre: [x.middle, y.middle], unit, zoom: share / (Math.max(x.span / WIDTH, y.span / HEIGHT) || 0.01) };
}
