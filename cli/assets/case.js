// Two shapes and a query. Every answer comes from the server's C++.
import { asker, rowOf, whyNotAsked } from "./asking.js";
import { lookAt, onScreen, pixels } from "./camera.js";
import { showForm } from "./fields.js";
import { add, addAnswer, addCircle, addGhost, addPath, isFinitePoint } from "./marks.js";
import { byId, complain, say, showAnswers, showLegend, toJson } from "./page.js";
import { chain, grown, coreOf, rimPath } from "./paths.js";
import { apart, centreOf, partsOf, plus, unit, withParts, withPlaces } from "./shapes.js";
import { paint } from "./stage.js";

/** @typedef {import("./asking.js").Said} Said */
/**
 * @typedef {{case: Case, hit: boolean, truth: string, answers: Said[], published: {name: string, hit: boolean}[],
 *            marks: Mark[], near: Point, way: Point, closest?: Point[], projected?: Point,
 *            bumped?: number[]}} Reply
 */

const GAP_PIXELS = 90;

/** @param {Case} c */
const numbersOf = (c) => toJson([c.query.replace("-within", ""), c.a, c.b, c.r || 0, c.move]);

/** @param {Case} c With the numbers that its precision and its contract can have. @returns {Case} */
function representable(c) {
  const round = c.precision === "f32" ? Math.fround : c.precision === "i32" ? Math.round : Number;
  const shape = (/** @type {Item} */ item) => {
    const { name, rings, rest } = partsOf(withPlaces(item, ([x, y]) => [round(x), round(y)]));
    const isLong =
      name === "ray" && c.contract?.includes("--directions unit") && Math.abs(Math.hypot(...rest) - 1) > 1e-6;
    return withParts(item, rings, (isLong ? unit([rest[0], rest[1]]) : rest).map(round));
  };
  return {
    ...c,
    a: shape(c.a),
    b: shape(c.b),
    r: c.r && round(c.r),
    move: c.move && [round(c.move[0]), round(c.move[1])],
  };
}

/** @param {Reply} reply */
function rowsOf({ answers, published, hit }) {
  const recipes = published.filter((recipe) => !answers.some((it) => it.name === recipe.name));
  const judged = recipes.map((it) => ({
    name: it.name,
    source: "published",
    said: it.hit ? "hit" : "miss",
    verdict: it.hit === hit ? undefined : "wrong",
    fails: true,
  }));
  return [...answers, ...judged].map(rowOf);
}

/** @param {Reply} reply */
function showKeys({ marks, closest, projected, bumped }) {
  /** @type {[string, string][]} */
  const keys = [
    ["a", "first"],
    ["b", "second"],
  ];
  for (const { role } of marks) keys.push([role, role === "true" ? "a right answer" : "the function's answer"]);
  if (projected) keys.push(["said", "the projected point"]);
  if (bumped) keys.push(["true", "the circle bumped back"]);
  const normal = marks.some((it) => it.normal) ? "A short arrow is a normal. " : "";
  showLegend(keys, normal + (closest ? "Small rings mark the closest points." : ""));
}

/** @param {Element} layer @param {Case} c @param {Reply} reply */
function drawReply(layer, c, reply) {
  const { closest, projected, bumped, marks } = reply;
  const first = { ...c.a, move: c.move };
  if (closest?.every(isFinitePoint) && !marks.some((it) => it.points.length === 2)) {
    addPath(layer, "gap", chain(closest.map(onScreen)));
    for (const p of closest) addCircle(layer, "closest", onScreen(p), 7.5);
  }
  if (bumped) addPath(layer, "bumped true", rimPath(grown(coreOf({ circle: bumped }), bumped[2])));
  if (projected && isFinitePoint(projected))
    addCircle(add(layer, "g", { class: "said" }), "point projected", onScreen(projected), 5);
  for (const mark of marks) addAnswer(layer, mark, first, reply);
}

/**
 * @param {Sheet<Case>} sheet
 * @param {string} candidate The name of the one that the server asks, or "".
 * @returns {Editor}
 */
export function caseEditor(sheet, candidate) {
  /** @type {Reply | undefined} */
  let reply;
  /** Why the form holds no case. */
  let fault = "";
  const server = asker(sheet, request, (given, error) => void (fault || show(given, error)));

  /** What the report said goes with its own numbers, and no others. */
  function request() {
    const { verdict, answer, message, ...rest } = sheet.now;
    return numbersOf(sheet.now) === numbersOf(sheet.start) ? { ...rest, verdict, answer, message } : rest;
  }

  /** @param {Reply | undefined} given @param {unknown} [error] */
  function show(given, error) {
    reply = given;
    if (!sheet.shown) return;
    complain(error);
    byId("zoom-gap").disabled = !given || !focusOf(given);
    paint();
    if (!given) {
      showAnswers([], "");
      showLegend([], "");
      sheet.showText("");
      return;
    }
    const wrong = given.answers.find((it) => it.headline);
    showAnswers(rowsOf(given), wrong ? `${wrong.name} ${wrong.headline}.` : `In exact arithmetic, ${given.truth}.`);
    say("unasked", whyNotAsked(given.answers, candidate, sheet.now.function));
    showKeys(given);
    const { function: name, verdict, answer, message, contract } = /** @type {Case} */ (request());
    sheet.showText(toJson({ ...given.case, function: name, verdict, answer, message, contract }));
  }

  function refresh() {
    fault = "";
    paint();
    showForm(sheet.now, typed, (c) => {
      sheet.remember();
      change(c);
      sheet.fit();
    });
    server.ask();
  }

  /** @param {Case} c */
  function change(c) {
    sheet.edit(representable(c));
    refresh();
  }

  /** @param {Case | string} c */
  function typed(c) {
    if (typeof c !== "string") {
      sheet.remember();
      return change(c);
    }
    fault = c;
    sheet.edit(sheet.now);
    show(undefined, new Error(c));
  }

  /**
   * Where a wrong answer and a right one differ, or else the ends of the gap.
   * @param {Reply} given
   */
  function focusOf({ marks, closest }) {
    const places = marks.map(({ points, shift }) => (shift ? [plus(centreOf(sheet.now.a), shift)] : points));
    const pairs = places.length === 2 ? places[0].map((p, i) => [p, places[1][i]]) : [];
    const finite = [...pairs, ...(closest ? [closest] : [])].filter((pair) => pair.every((p) => p && isFinitePoint(p)));
    return finite.find(([p, q]) => apart(p, q) > 0) || finite[0];
  }

  function zoomToGap() {
    const ends = reply && focusOf(reply);
    if (!ends) return;
    const [p, q] = ends;
    // With a reach, the gap is what lies between that and the second shape.
    const gap = Math.abs(apart(p, q) - (sheet.now.r || 0));
    lookAt(sheet.now.r ? q : plus(plus([0, 0], p, 0.5), q, 0.5), gap > 0 ? GAP_PIXELS / pixels(gap) : 16);
    paint();
  }

  return {
    share: 0.66,
    refresh,
    zoomToGap,
    settled: server.settled,
    actors() {
      const { a, b, r, move } = sheet.now;
      const first = (/** @type {Item} */ { move: moved, ...item }) => change({ ...sheet.now, a: item, move: moved });
      return [
        { item: move ? { ...a, move } : a, role: "a", label: "first", reach: Math.max(r || 0, 0), change: first },
        { item: b, role: "b", label: "second", reach: 0, change: (item) => change({ ...sheet.now, b: item }) },
      ];
    },
    drawMarks(layer) {
      if (sheet.now.move) addGhost(layer, "a", sheet.now.a, sheet.now.move);
      if (reply) drawReply(layer, reply.case, reply);
    },
    framed() {
      const { a, move } = sheet.now;
      const marks = reply?.marks || [];
      const shifts = [move, ...marks.map((it) => it.shift)];
      const ghosts = shifts.flatMap((by) => (by ? [withPlaces(a, (p) => plus(p, by))] : []));
      const points = [...marks.flatMap((it) => it.points), ...(reply?.closest || [])];
      return [...ghosts, ...points.map((point) => ({ point }))].filter((it) =>
        isFinitePoint(partsOf(it).points.flat())
      );
    },
  };
}
