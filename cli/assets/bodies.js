// A body is a local shape at a position. The stage shows their rounded sum, which no edit may bring back into the body.
import { ANCHOR, minus, partsOf, plus, withPlaces } from "./shapes.js";

/** @param {Item} body @returns {Item} */
export const placed = (body) => ({ ...withPlaces(body, (p) => plus(p, body.position)), [ANCHOR]: body.position });

/**
 * The body after an edit of its placed shape. A vertex that the edit left alone keeps its numbers.
 * @param {Item} body @param {Item} to
 * @returns {Item}
 */
export function edited(body, { [ANCHOR]: position, ...to }) {
  if (position !== body.position) return { ...body, position };
  if (to.velocity !== body.velocity) return { ...body, velocity: to.velocity };
  const local = new Map(partsOf(body).points.map((p) => [String(plus(p, position)), p]));
  return withPlaces(to, (p) => local.get(String(p)) || minus(p, position));
}
