// Shapes as a case file has them, and the ways to edit one. An edit makes a new shape.

/** @typedef {{names: string[], corners: boolean, round: boolean, filled: boolean}} Kind */

/**
 * The server's table of shapes.
 * @type {Record<string, Kind>}
 */
export const kinds = {};

/** The arrows that an item may have, and in how many steps each goes as far as it is drawn. */
const ARROWS = { velocity: 8, move: 1 };

/** The key of a point that moves with the whole shape. No file can have it. */
export const ANCHOR = Symbol("anchor");

/** @param {Point} p @param {Point} q @param {number} [k] @returns {Point} p + k q */
export const plus = (p, q, k = 1) => [p[0] + k * q[0], p[1] + k * q[1]];
/** @param {Point} p @param {Point} q */
export const minus = (p, q) => plus(p, q, -1);
/** @param {Point} p @param {Point} q */
export const apart = (p, q) => Math.hypot(p[0] - q[0], p[1] - q[1]);
/** @param {Point} v @returns {Point} Zero stays zero. */
export function unit(v) {
  const longer = Math.max(Math.abs(v[0]), Math.abs(v[1])) || 1;
  const length = Math.hypot(v[0] / longer, v[1] / longer) || 1;
  return [v[0] / longer / length, v[1] / longer / length];
}

/** @param {number[]} numbers @returns {Point[]} */
const pointsIn = (numbers) =>
  Array.from({ length: numbers.length >> 1 }, (_, i) => [numbers[2 * i], numbers[2 * i + 1]]);

/**
 * `rings` holds its places, and `rest` the numbers after them: a radius, or a ray's direction.
 * @param {Item} item
 */
export function partsOf(item) {
  const name = Object.keys(kinds).find((key) => key in item) || "";
  const kind = kinds[name];
  /** @type {number[][]} */
  const lists = name === "polygon" ? item[name] : [item[name]];
  const rest = lists[0].slice(lists[0].length - (name === "ray" ? 2 : Number(kind.round)));
  const rings = lists.map((list) => pointsIn(list.slice(0, list.length - rest.length)));
  return { name, kind, rings, rest, points: rings.flat(), radius: kind.round ? Math.max(rest[0], 0) : 0 };
}

/** @param {Item} item @param {Point[][]} rings @param {number[]} [rest] @returns {Item} */
export function withParts(item, rings, rest = partsOf(item).rest) {
  const { name } = partsOf(item);
  const lists = rings.map((ring) => ring.flat());
  return { ...item, [name]: name === "polygon" ? lists : [...lists[0], ...rest] };
}

/** @param {Item} item @param {(p: Point) => Point} change */
export const withPlaces = (item, change) =>
  withParts(
    item,
    partsOf(item).rings.map((ring) => ring.map(change))
  );

/** @param {Item} item @returns {Point} */
export function centreOf(item) {
  const { points } = partsOf(item);
  return points.reduce((sum, p) => plus(sum, p, 1 / points.length), [0, 0]);
}

/** @param {Item} item */
export const hasAnySize = (item) => partsOf(item).kind.names.length === 0;

/**
 * Moves the whole shape, by its first point. A placed body is moved by its anchor.
 * @param {Item} item
 * @returns {Handle}
 */
export function bodyOf(item) {
  const { name, points } = partsOf(item);
  const at = item[ANCHOR] || points[0];
  /**
   * An axis along which it does not move keeps its numbers to the last digit.
   * @type {Handle["movedTo"]}
   */
  const movedTo = (to) => ({
    ...withPlaces(item, (p) => /** @type {Point} */ (p.map((v, i) => (to[i] === at[i] ? v : v - at[i] + to[i])))),
    ...(item[ANCHOR] && { [ANCHOR]: to }),
  });
  return { name, at, movedTo };
}

/** @param {Item} item @param {Vertex} vertex @param {Point[]} points That take the place of the vertex. */
function spliced(item, { ring, index }, points) {
  const { rings } = partsOf(item);
  rings[ring].splice(index, 1, ...points);
  return withParts(
    item,
    rings.filter((it) => it.length > 0)
  );
}

/** @param {Item} item @returns {Handle[]} */
function vertexHandles(item) {
  const { name, kind, rings, points } = partsOf(item);
  if (points.length === 1 && !hasAnySize(item)) return [];
  const numbered = hasAnySize(item) || name === "triangle";
  const noun = kind.corners ? "corner" : name === "line" ? "point" : "end";
  const vertices = rings.flatMap((it, ring) => it.map((_, index) => ({ ring, index })));
  return vertices.map((vertex, i) => ({
    name: numbered ? `vertex ${i}` : `${noun} ${i + 1}`,
    at: points[i],
    vertex,
    movedTo(to) {
      // A box must not turn inside out.
      const limit = i === 0 ? Math.min : Math.max;
      return spliced(item, vertex, [
        kind.corners ? [limit(to[0], points[1 - i][0]), limit(to[1], points[1 - i][1])] : to,
      ]);
    },
  }));
}

/**
 * The vertices, the radius and the arrows, as far as it has them.
 * @param {Item} item
 */
export function handlesOf(item) {
  const { name, kind, rings, rest, points, radius } = partsOf(item);
  const [first] = points;
  const handles = vertexHandles(item);
  if (kind.round) {
    const movedTo = (/** @type {Point} */ to) => withParts(item, rings, [Math.max(to[0] - first[0], 0)]);
    handles.push({ name: "radius", at: plus(first, [radius, 0]), movedTo });
  }
  if (name === "ray") {
    const movedTo = (/** @type {Point} */ to) => withParts(item, rings, minus(to, first));
    handles.push({ name: "direction", from: first, at: plus(first, [rest[0], rest[1]]), movedTo });
  }
  for (const [arrow, steps] of Object.entries(ARROWS)) {
    if (!item[arrow]) continue;
    const from = centreOf(item);
    const movedTo = (/** @type {Point} */ to) => ({ ...item, [arrow]: minus(to, from).map((v) => v / steps) });
    handles.push({ name: arrow, from, at: plus(from, item[arrow], steps), movedTo });
  }
  return handles;
}

/**
 * With one more vertex after this one: at `at`, or else half-way to the next.
 * @param {Item} item @param {Vertex} vertex @param {Point} [at]
 */
export function withVertexAfter(item, vertex, at) {
  const ring = partsOf(item).rings[vertex.ring];
  const [p, q] = [ring[vertex.index], ring[(vertex.index + 1) % ring.length]];
  return spliced(item, vertex, [p, at || [p[0] / 2 + q[0] / 2, p[1] / 2 + q[1] / 2]]);
}

/**
 * A ring goes with its last vertex, but the shape keeps its own last one.
 * @param {Item} item @param {Vertex} vertex
 */
export const withoutVertex = (item, vertex) => (partsOf(item).points.length > 1 ? spliced(item, vertex, []) : item);
