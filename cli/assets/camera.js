// From a scene's coordinates to the stage's pixels, with y upward.
import { partsOf } from "./shapes.js";

/** A unit is the size of the scene. Past this zoom, doubles could not place a long edge within a pixel. */
const MOST_ZOOM = 2 ** 52;
const LEAST_ZOOM = 2 ** -10;

/** @type {{view: View, middle: Point}} `middle` is half the stage's size. */
export const camera = { view: { centre: [0, 0], unit: 1, zoom: 1 }, middle: [400, 280] };

/** @param {number} length */
export const pixels = (length) => (length / camera.view.unit) * camera.view.zoom;
/** @param {number} count */
export const lengthOf = (count) => (count / camera.view.zoom) * camera.view.unit;

/** @param {Point} p @returns {Point} */
export function onScreen(p) {
  const { view, middle } = camera;
  const offset = (/** @type {number} */ axis) => (p[axis] / view.unit - view.centre[axis]) * view.zoom;
  return [middle[0] + offset(0), middle[1] - offset(1)];
}

/** @param {Point} pixel @returns {Point} */
function inUnits(pixel) {
  const { view, middle } = camera;
  return [view.centre[0] + (pixel[0] - middle[0]) / view.zoom, view.centre[1] - (pixel[1] - middle[1]) / view.zoom];
}

/** @param {Point} pixel */
export const inScene = (pixel) => /** @type {Point} */ (inUnits(pixel).map((v) => v * camera.view.unit));

/** A power of two, so that sums of grid steps are exact. */
export const grid = () =>
  Math.max(2 ** Math.round(Math.log2(9 / camera.view.zoom)) * camera.view.unit, Number.MIN_VALUE);

/** @param {number} zoom */
const limited = (zoom) => Math.min(Math.max(zoom, LEAST_ZOOM), MOST_ZOOM);

/**
 * Zooms, and brings what was at one pixel to another.
 * @param {Point} from @param {Point} to @param {number} factor
 */
export function carry(from, to, factor) {
  const held = inUnits(from);
  const zoom = limited(camera.view.zoom * factor);
  const [x, y] = camera.middle;
  camera.view = { ...camera.view, zoom, centre: [held[0] - (to[0] - x) / zoom, held[1] + (to[1] - y) / zoom] };
}

/** @param {Point} p @param {number} factor */
export function lookAt(p, factor) {
  const { unit, zoom } = camera.view;
  camera.view = { unit, zoom: limited(zoom * factor), centre: [p[0] / unit, p[1] / unit] };
}

/**
 * @param {{item: Item, reach: number}[]} shown
 * @param {number} share Of the stage, that they are to fill.
 */
export function fit(shown, share) {
  const parts = shown.map(({ item, reach }) => ({ ...partsOf(item), reach }));
  const sizes = parts.flatMap(({ points, radius, reach }) => [reach, radius, ...points.flat().map(Math.abs)]);
  const unit = 2 ** Math.min(Math.floor(Math.log2(sizes.reduce((a, b) => Math.max(a, b), 0) || 1)), 1023);
  const [x, y] = [0, 1].map((axis) => {
    const edges = parts.flatMap(({ points, radius, reach }) =>
      points.flatMap((p) => [-1, 1].map((side) => p[axis] / unit + side * (radius / unit + reach / unit)))
    );
    const [low, high] = edges.length > 0 ? [Math.min(...edges), Math.max(...edges)] : [0, 0];
    return { centre: (low + high) / 2, crowding: (high - low) / (2 * camera.middle[axis]) };
  });
  camera.view = {
    centre: [x.centre, y.centre],
    unit,
    zoom: limited(share / (Math.max(x.crowding, y.crowding) || 0.01)),
  };
}
