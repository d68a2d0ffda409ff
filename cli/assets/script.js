// A case of many shapes. The server reads its line, applies what has been dragged, and says what to draw.
import { asker, rowOf, whyNotAsked } from "./asking.js";
import { onScreen } from "./camera.js";
import { add, addPath, addShape, addText } from "./marks.js";
import { complain, say, showAnswers, showLegend, toJson } from "./page.js";
import { arrow } from "./paths.js";
import { centreOf } from "./shapes.js";
import { paint } from "./stage.js";

/** @typedef {{item: Item, role: string, tag: string, reach: number, key?: string}} Piece */
/**
 * @typedef {{case: Scripted, answers: import("./asking.js").Said[], truth: string, key: [string, string][],
 *            pieces: Piece[], arrows: {from: Point, to: Point, role: string}[], field: Item,
 *            move?: {key: string, by: Point}}} Picture
 */

/**
 * @param {Sheet<Scripted>} sheet
 * @param {string} candidate The name of the one that the server asks, or "".
 * @returns {Editor}
 */
export function scriptEditor(sheet, candidate) {
  /**
   * The last that was valid, so that a shape can be dragged back.
   * @type {Picture | undefined}
   */
  let picture;
  const server = asker(sheet, request, show);

  /** What the report said goes with its own numbers, and no others. */
  function request() {
    const { verdict, answer, message, ...rest } = sheet.now;
    return rest.edits ? rest : { ...rest, verdict, answer, message };
  }

  /** @param {Picture | undefined} given @param {unknown} [error] */
  function show(given, error) {
    picture = given || picture;
    if (!sheet.shown) return;
    complain(error);
    paint();
    if (!given) {
      showAnswers([], "");
      sheet.showText("");
      return;
    }
    const wrong = given.answers.find((it) => it.headline);
    showAnswers(given.answers.map(rowOf), wrong ? `${wrong.name}: ${wrong.headline}.` : `Right: ${given.truth}.`);
    say("unasked", whyNotAsked(given.answers, candidate, sheet.now.function));
    showLegend(given.key, "Edit the text for other operations.");
    const { function: name, verdict, answer, message, contract } = /** @type {Scripted} */ (request());
    sheet.showText(toJson({ ...given.case, function: name, verdict, answer, message, contract }));
  }

  function refresh() {
    paint();
    server.ask();
  }

  /**
   * A mover has its first move as an arrow.
   * @param {Piece} piece
   * @returns {Actor[]}
   */
  function actorOf({ item, role, tag, reach, key }) {
    if (!key) return [];
    const edits = sheet.now.edits || {};
    const first = key === "start" ? picture?.move : undefined;
    const change = (/** @type {Item} */ { move, ...shape }) => {
      const moved = first && { [first.key]: { point: move } };
      sheet.edit({ ...sheet.now, edits: { ...sheet.now.edits, [key]: shape, ...moved } });
      refresh();
    };
    const shown = { ...(edits[key] || item), ...(first && { move: edits[first.key]?.point || first.by }) };
    return [{ item: shown, role, tag, reach, change, label: first ? "mover" : `operation ${Number(key) + 1}` }];
  }

  return {
    share: 0.85,
    refresh,
    settled: server.settled,
    // In an order that no answer changes, so that a shape keeps the focus.
    actors: () => (picture?.pieces || []).flatMap(actorOf).sort((a, b) => a.label.localeCompare(b.label)),
    field: () => picture?.field,
    framed: () => [],
    drawMarks(layer) {
      for (const { item, role, tag, key } of picture?.pieces || []) {
        if (key) continue;
        const group = add(layer, "g", { class: `shape ${role}` });
        addShape(group, item, 0);
        if (tag) addText(group, tag, onScreen(centreOf(item)));
      }
      for (const { from, to, role } of picture?.arrows || [])
        addPath(add(layer, "g", { class: `mark ${role}` }), "arrow", arrow(onScreen(from), onScreen(to)));
    },
  };
}
