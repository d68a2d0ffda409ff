// The cases that the page starts with, and a shape of each kind.
import { withPlaces } from "./shapes.js";

/** @type {{title: string, name: string, about: string, start: Case}[]} */
export const PARTS = [
  {
    title: "Circle and segment",
    name: "segment",
    about: "Project the centre onto the segment. Move the circle past an end: one recipe takes it for a whole line.",
    start: { a: { circle: [9, 9, 3] }, b: { segment: [2, 2, 18, 6] }, query: "circle-segment" },
  },
  {
    title: "Four edges",
    name: "edges",
    about: "Four segments with nothing inside: a circle that lies within them touches none.",
    start: { a: { circle: [2, 6, 2] }, b: { outline: [8, 1, 20, 11] }, query: "circle-outline" },
  },
  {
    title: "Filled box",
    name: "box",
    about: "Move the circle inside the box, where testing the four edges is not enough.",
    start: { a: { circle: [2, 6, 2] }, b: { box: [8, 1, 20, 11] }, query: "circle-box" },
  },
  {
    title: "Two segments",
    name: "segments",
    about: "Is the second segment within r of the first? The recipe gives up when an end is near a corner of the band.",
    start: { a: { segment: [0, 0, 10, 0] }, b: { segment: [-4, 4, 5, 4] }, r: 5, query: "segment-segment-within" },
  },
  {
    title: "Polygons and rays",
    name: "polygon",
    about: "Where a ray first meets a polygon with a hole. The lists below give any two shapes and any query.",
    start: {
      a: { ray: [0, 9, 3, -1] },
      b: {
        polygon: [
          [8, 0, 20, 0, 20, 12, 14, 7, 8, 12],
          [11, 2, 11, 4, 17, 4, 17, 2],
        ],
      },
      query: "ray-polygon-cast",
    },
  },
];

/**
 * In integers, convex and counter-clockwise, so that most contracts cover them.
 * @type {Record<string, Item>}
 */
const SHAPES = {
  point: { point: [3, 4] },
  segment: { segment: [0, 1, 6, 7] },
  circle: { circle: [3, 4, 3] },
  box: { box: [0, 1, 6, 7] },
  capsule: { capsule: [1, 2, 5, 6, 2] },
  outline: { outline: [0, 1, 6, 7] },
  triangle: { triangle: [0, 0, 6, 2, 2, 8] },
  polyline: { polyline: [0, 0, 5, 2, 1, 5, 6, 8] },
  polygon: { polygon: [[0, 2, 4, 0, 6, 4, 2, 6]] },
  ray: { ray: [0, 3, 1, 0] },
  line: { line: [1, 0, 4, 8] },
};

/** @param {string} kind @param {"a" | "b"} role The second lies to the right of the first. */
export const sampleShape = (kind, role) => withPlaces(SHAPES[kind], ([x, y]) => [role === "a" ? x : x + 10, y]);

/** @type {Point} */
export const SAMPLE_MOVE = [12, 1];
