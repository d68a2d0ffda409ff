// SVG paths, in pixels. Browsers draw in floats, so however far the view zooms in, no path reaches far.
import { camera, onScreen, pixels } from "./camera.js";
import { apart, minus, partsOf, plus, unit } from "./shapes.js";

/** @typedef {{rings: Point[][], closed: boolean}} Core */

const FAR = 4000;

/** @param {Point} v @returns {Point} */
export const leftOf = (v) => [v[1], -v[0]];
/** @param {Point} v A direction in the scene. @returns {Point} */
export const wayOnScreen = (v) => unit([v[0], -v[1]]);

/**
 * What lies beyond a large square is pressed onto its sides, which moves nothing inside it.
 * @param {Point[]} ring @param {boolean} closed
 */
function clipped(ring, closed) {
  const limit = 3 * FAR;
  for (const axis of [0, 1]) {
    const cut = ring.flatMap((p, i, all) => {
      const q = all[i + 1] || (closed ? all[0] : p);
      const sides = (p[axis] < q[axis] ? [-limit, limit] : [limit, -limit]).filter((s) => p[axis] < s !== q[axis] < s);
      return [p, ...sides.map((side) => plus(p, minus(q, p), (side - p[axis]) / (q[axis] - p[axis])))];
    });
    ring = cut.map(
      (p) => /** @type {Point} */ (p.map((v, i) => (i === axis ? Math.min(Math.max(v, -limit), limit) : v)))
    );
  }
  return ring;
}

/** @param {Point[]} points @param {boolean} [closed] A single point is closed too, or it would not be drawn. */
export function chain(points, closed = points.length === 1) {
  if (!points.flat().every(Number.isFinite)) return "";
  return "M" + clipped(points, closed).join("L") + (closed ? "Z" : "");
}

/** @param {Point} tip @param {Point} way */
export function arrowHead(tip, way) {
  const base = plus(tip, way, -11);
  return chain([plus(base, leftOf(way), 4.5), tip, plus(base, leftOf(way), -4.5)]);
}

/** @param {Point} from @param {Point} to */
export const arrow = (from, to) =>
  apart(from, to) < 1 ? "" : chain([from, to]) + arrowHead(to, unit(minus(to, from)));

/** @param {Point} p @param {Point} q @param {Point} target The point of the segment that is nearest to this. */
export function nearestOn(p, q, target) {
  const [way, offset] = [unit(minus(q, p)), minus(target, p)];
  return plus(p, way, Math.min(Math.max(offset[0] * way[0] + offset[1] * way[1], 0), apart(p, q)));
}

/** @param {Core} core @returns {[Point, Point][]} A single point counts as one. */
export function edgesOf({ rings, closed }) {
  return rings.flatMap((ring) =>
    ring
      .slice(0, closed || ring.length === 1 ? undefined : -1)
      .map((p, i) => /** @type {[Point, Point]} */ ([p, ring[i + 1] || ring[0]]))
  );
}

/** @param {Item} item @returns {Core} The shape without its radius. */
export function coreOf(item) {
  const { name, kind, rings, rest, points } = partsOf(item);
  const [p, q] = points.map(onScreen);
  if (kind.corners) return { rings: [[p, [q[0], p[1]], q, [p[0], q[1]]]], closed: true };
  if (name !== "ray" && name !== "line") return { rings: rings.map((ring) => ring.map(onScreen)), closed: kind.filled };
  const halves = (/** @type {Point} */ v) => plus([0, 0], v, 0.5);
  const along = name === "ray" ? /** @type {Point} */ (rest) : minus(points[1], points[0]);
  const way = wayOnScreen(along.every(Number.isFinite) ? along : minus(halves(points[1]), halves(points[0])));
  const far = apart(p, camera.middle) + 2 * FAR;
  return { rings: [[name === "ray" ? p : plus(p, way, -far), plus(p, way, far)]], closed: false };
}

/** @param {Core} core */
export const corePath = ({ rings, closed }) => rings.map((ring) => chain(ring, closed || ring.length === 1)).join("");

/**
 * A rim of a huge radius looks straight, so a smaller radius about a nearer core draws the same.
 * @param {Core} core @param {number} length The radius in the scene.
 */
export function grown(core, length) {
  const radius = pixels(length);
  if (radius <= FAR) return { core, radius };
  const feet = edgesOf(core).map(([p, q]) => nearestOn(p, q, camera.middle));
  const foot = feet.reduce((a, b) => (apart(a, camera.middle) <= apart(b, camera.middle) ? a : b));
  const [way, pull] = [unit(minus(camera.middle, foot)), Math.min(radius - FAR, apart(foot, camera.middle))];
  return { core: { ...core, rings: core.rings.map((ring) => ring.map((p) => plus(p, way, pull))) }, radius: FAR };
}

/**
 * Of a circle or a capsule, in quarter turns.
 * @param {{core: Core, radius: number}} shape
 */
export function rimPath({ core, radius }) {
  const [[p, q]] = edgesOf(core);
  const foot = nearestOn(p, q, camera.middle);
  /** @type {Point} */
  const along = apart(p, q) > 0 ? unit(minus(q, p)) : [1, 0];
  const halves = [q, p].map((far, i) => {
    const end = plus(foot, unit(minus(far, foot)), Math.min(apart(far, foot), 2 * FAR));
    const way = plus([0, 0], along, i === 0 ? radius : -radius);
    return [plus(end, leftOf(way)), plus(end, way), minus(end, leftOf(way))].join(`A${radius} ${radius} 0 0 1 `);
  });
  return `M${halves.join("L")}Z`;
}
