// Shapes as the page holds them: the numbers of a case file, and the ways to edit those numbers.

/** @typedef {[number, number]} Point */
/** @typedef {Record<string, number[]>} Item A shape as in a file. A mover also has a "velocity". */
/** @typedef {{names: string[], corners: boolean, round: boolean}} Kind */
/** @typedef {{name: string, at: () => Point, moveTo: (to: Point) => void}} Handle */

/**
 * The server's table of shapes.
 * @type {Record<string, Kind>}
 */
export const kinds = {};

/** A velocity is drawn as the way that it goes in this many steps. */
const ARROW_STEPS = 8;

/** @param {Item} item */
export function partsOf(item) {
  const name = Object.keys(kinds).find((key) => key in item) || "";
  const kind = kinds[name];
  const numbers = item[name];
  const points = Array.from({ length: numbers.length >> 1 }, (_, i) => pointAt(numbers, i));
  return { name, kind, numbers, points, radius: kind.round ? numbers[numbers.length - 1] : 0 };
}

/** @param {number[]} numbers @param {number} index @returns {Point} */
function pointAt(numbers, index) {
  return [numbers[2 * index], numbers[2 * index + 1]];
}

/**
 * Moves the whole shape, by its first point.
 * @param {Item} item
 * @returns {Handle}
 */
export function bodyOf(item) {
  return {
    name: partsOf(item).name,
    at: () => partsOf(item).points[0],
    moveTo(to) {
      const { numbers, points } = partsOf(item);
      numbers.splice(0, 2 * points.length, ...points.flatMap((p) => p.map((v, i) => v - points[0][i] + to[i])));
    },
  };
}

/**
 * The ends or corners, the radius and the velocity, as far as it has them.
 * @param {Item} item
 */
export function handlesOf(item) {
  const { kind, points } = partsOf(item);
  const first = () => partsOf(item).points[0];
  /** @type {Handle[]} */
  const handles = (points.length > 1 ? points : []).map((_, index) => ({
    name: `${kind.corners ? "corner" : "end"} ${index + 1}`,
    at: () => partsOf(item).points[index],
    moveTo(to) {
      const { numbers, points: now } = partsOf(item);
      // A box must not turn inside out.
      const limit = index === 0 ? Math.min : Math.max;
      numbers.splice(2 * index, 2, ...to.map((v, i) => (kind.corners ? limit(v, now[1 - index][i]) : v)));
    },
  }));
  if (kind.round) {
    handles.push({
      name: "radius",
      at: () => [first()[0] + partsOf(item).radius, first()[1]],
      moveTo: (to) => partsOf(item).numbers.splice(-1, 1, Math.max(to[0] - first()[0], 0)),
    });
  }
  if (item.velocity) {
    handles.push({
      name: "velocity",
      at: () => [first()[0] + ARROW_STEPS * item.velocity[0], first()[1] + ARROW_STEPS * item.velocity[1]],
      moveTo: (to) => (item.velocity = to.map((v, i) => (v - first()[i]) / ARROW_STEPS)),
    });
  }
  return handles;
}
