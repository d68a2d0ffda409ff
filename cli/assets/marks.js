// Draws the parts of a picture, in the classes that the report's drawings use.
import { onScreen, pixels } from "./camera.js";
import { arrow, chain, coreOf, corePath, grown, leftOf, rimPath, wayOnScreen } from "./paths.js";
import { centreOf, partsOf, plus, withPlaces } from "./shapes.js";

const NORMAL_PIXELS = 36;

/** @param {unknown[]} numbers */
export const isFinitePoint = (numbers) => numbers.every(Number.isFinite);

/** @param {Element} parent @param {string} tag @param {Record<string, string | number>} attributes */
export function add(parent, tag, attributes) {
  const element = /** @type {SVGElement} */ (document.createElementNS(parent.namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return parent.appendChild(element);
}

/** @param {Element} parent @param {string} style @param {string} d */
export const addPath = (parent, style, d) => add(parent, "path", { class: style, d });

/** @param {Point} pixel Whether a browser can place something there. */
const isNear = (pixel) => pixel.every((v) => Math.abs(v) < 1e5);

/** @param {Element} parent @param {string} style @param {Point} pixel @param {number} r */
export function addCircle(parent, style, pixel, r) {
  if (isNear(pixel)) add(parent, "circle", { class: style, cx: pixel[0], cy: pixel[1], r });
}

/** @param {Element} parent @param {string} text @param {Point} pixel */
export function addText(parent, text, pixel) {
  if (isNear(pixel)) add(parent, "text", { x: pixel[0], y: pixel[1] + 4 }).textContent = text;
}

/** @param {Element} group @param {Item} item @param {number} reach */
export function addShape(group, item, reach) {
  const { name, kind, points, radius } = partsOf(item);
  const core = coreOf(item);
  const fill = kind.filled ? " filled" : "";
  if (reach > 0) {
    // A stroke with round ends grows a core by any radius.
    const band = grown(core, radius + reach);
    add(group, "path", { class: "reach" + fill, d: corePath(band.core), "stroke-width": 2 * band.radius });
  }
  if (radius > 0) addPath(group, "body", rimPath(grown(core, radius)));
  const dot = core.rings.flat().every((p) => Math.hypot(...plus(p, onScreen(points[0]), -1)) < 3);
  addPath(group, "core" + fill + (dot ? " dot" : "") + (radius > 0 ? " axis" : ""), corePath(core));
  if (name === "ray") addCircle(group, "knob", onScreen(points[0]), 6);
}

/** @param {Element} parent @param {string} role @param {Item} item @param {Point} shift */
export function addGhost(parent, role, item, shift) {
  const moved = withPlaces(item, (p) => plus(p, shift));
  if (!isFinitePoint(partsOf(moved).points.flat())) return;
  addShape(add(parent, "g", { class: `shape ghost ${role}` }), moved, 0);
}

/**
 * The point, push, stop or distance of an answer. A distance is laid off from `near` along `way`.
 * @param {Element} layer @param {Mark} mark @param {Item} first @param {{near: Point, way: Point}} gap
 */
export function addAnswer(layer, { role, points, shift, normal, contact, length }, first, { near, way }) {
  const group = add(layer, "g", { class: `mark ${role}` });
  // The two answers often coincide, so they go opposite ways.
  const side = role === "said" ? -1 : 1;
  const places = points.filter(isFinitePoint).map(onScreen);
  if (places.length > 1) addPath(group, "arrow", chain(places.length > 2 ? [...places, places[0]] : places));
  if (shift && isFinitePoint(shift)) {
    addGhost(group, role, first, shift);
    places.push(onScreen(plus(centreOf(first), shift)));
    if (!first.move) addPath(group, "arrow", arrow(onScreen(centreOf(first)), places[0]));
  }
  if (normal && contact && isFinitePoint([...normal, ...contact])) {
    addPath(group, "arrow", arrow(onScreen(contact), plus(onScreen(contact), wayOnScreen(normal), NORMAL_PIXELS)));
  }
  for (const place of places) {
    if (!shift || first.move) addCircle(group, "point", place, role === "said" ? 4 : 7);
    if (places.length < 3 || place === places[0]) addText(group, role, plus(place, [0, 19 * side]));
  }
  if (length === undefined || !isFinitePoint(near)) return;
  const along = wayOnScreen(way[0] || way[1] ? way : [1, 0]);
  const aside = plus([0, 0], leftOf(along), -side);
  const from = plus(onScreen(near), aside, 14);
  const ends = [from, plus(from, along, pixels(length))];
  addPath(group, "arrow", chain(ends) + ends.map((end) => chain([plus(end, aside, 4), plus(end, aside, -4)])).join(""));
  addText(group, role, plus(plus(from, along, Math.min(pixels(length) / 2, 60)), aside, 24));
}
