// Draws the shapes and their handles. It answers no question about them.
import { camera, lengthOf, onScreen, pixels } from "./camera.js";
import { add, addCircle, addPath, addShape, addText } from "./marks.js";
import { arrow, chain, coreOf, corePath } from "./paths.js";
import { apart, bodyOf, centreOf, handlesOf, minus, partsOf, plus, unit } from "./shapes.js";

/** An arrow is drawn at least this long, so that its tip can be told from its tail. */
const LEAST_ARROW = 34;
const MOST_NUMBERED = 40;

export const svg = /** @type {SVGSVGElement} */ (document.querySelector("#stage"));
const [shapeLayer, markLayer, handleLayer, scaleLayer] = svg.children;

/**
 * `selected` is the label of the grip that was last used.
 * @type {{actors: () => Actor[], drawMarks: (layer: Element) => void, grips: Grip[], selected: string}}
 */
export const stage = { actors: () => [], drawMarks: () => {}, grips: [], selected: "" };

/** @param {Actor} actor @returns {Grip[]} */
function gripsOf(actor) {
  const body = bodyOf(actor.item);
  const label = `${actor.label} ${body.name}`;
  const handles = handlesOf(actor.item).map((handle) => {
    let pixel = onScreen(handle.at);
    const tail = handle.from && onScreen(handle.from);
    if (handle.from && tail && !(apart(tail, pixel) >= LEAST_ARROW && Number.isFinite(apart(tail, pixel)))) {
      const [x, y] = unit(minus(handle.at, handle.from));
      pixel = plus(tail, x || y ? [x, -y] : [0, -1], LEAST_ARROW);
    }
    return { label: `${label}: ${handle.name}`, actor, handle, pixel, isBody: false };
  });
  return [{ label, actor, handle: body, pixel: onScreen(centreOf(actor.item)), isBody: true }, ...handles];
}

/**
 * Draws each grip in a group. Those that were there stay, and so keep the keyboard's focus.
 * @param {Element} layer @param {Grip[]} grips @param {typeof drawBody} draw
 */
function drawGrips(layer, grips, draw) {
  while (layer.children.length > grips.length) layer.children[grips.length].remove();
  grips.forEach(({ label, actor, isBody }, i) => {
    const group = layer.children[i] || add(layer, "g", { tabindex: 0, role: "application" });
    group.setAttribute("aria-label", label);
    group.setAttribute("class", `${isBody ? "shape" : "handle"} ${actor.role}`);
    group.classList.toggle("selected", label === stage.selected);
    group.replaceChildren();
    draw(group, grips[i]);
  });
}

/** @param {Element} group @param {Grip} grip */
function drawBody(group, { actor, pixel }) {
  addPath(group, "grip", corePath(coreOf(actor.item)));
  addShape(group, actor.item, actor.reach);
  if (!actor.tag) return;
  const { points, radius } = partsOf(actor.item);
  const height = pixel[1] - Math.min(...points.map((p) => onScreen(p)[1])) + pixels(radius);
  addText(group, actor.tag, plus(pixel, [0, -Math.min(height, 200) - 10]));
}

/** @param {Element} group @param {Grip} grip */
function drawHandle(group, { actor, handle, pixel }) {
  if (handle.from) addPath(group, "arrow", arrow(onScreen(handle.from), pixel));
  addCircle(group, "grip", pixel, 11);
  addCircle(group, "knob", pixel, 4.5);
  const number = handle.name.match(/^vertex (\d+)/);
  // A mover's own number would be lost among its vertices'.
  if (!number || actor.tag || partsOf(actor.item).points.length > MOST_NUMBERED) return;
  addText(group, number[1], plus(pixel, unit(minus(pixel, onScreen(centreOf(actor.item)))), 17));
}

/** A bar of a round length, since zooming loses all sense of size. */
function drawScale() {
  scaleLayer.replaceChildren();
  const [digit, power] = lengthOf(110).toExponential(9).split("e").map(Number);
  const length = Number(`${[5, 2, 1].find((it) => it <= digit)}e${power}`);
  if (!(length > 0 && Number.isFinite(length))) return;
  const [left, right, y] = [12, 12 + pixels(length), 2 * camera.middle[1] - 10];
  addPath(
    scaleLayer,
    "spot",
    chain([
      [left, y - 5],
      [left, y],
      [right, y],
      [right, y - 5],
    ])
  );
  addText(scaleLayer, String(length), [(left + right) / 2, y - 12]);
}

export function paint() {
  stage.grips = stage.actors().flatMap(gripsOf);
  const [bodies, handles] = [true, false].map((isBody) => stage.grips.filter((grip) => grip.isBody === isBody));
  drawGrips(shapeLayer, bodies, drawBody);
  drawGrips(handleLayer, handles, drawHandle);
  markLayer.replaceChildren();
  stage.drawMarks(markLayer);
  drawScale();
}

/** The stage's coordinates are the page's pixels, so that a handle is as large on a phone. */
export function measure() {
  const { width, height } = svg.getBoundingClientRect();
  camera.middle = [width / 2, height / 2];
}
