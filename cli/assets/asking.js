// What the editors of a case share: asking the server, and its answers as rows.
import { ask, toJson } from "./page.js";

/**
 * @typedef {{name: string, source: string, said: string, verdict?: string, fails?: boolean, headline?: string}} Said
 */

/** @param {Said} answer @returns {Row} */
export function rowOf({ name, source, said, verdict, fails }) {
  return {
    name: source === "report" ? `${name}, in the report` : name,
    said: verdict ? `${said}, ${verdict}` : said,
    style: verdict ? (fails ? "disagrees" : "disagrees excused") : "",
  };
}

/** @param {Said[]} answers @param {string} candidate @param {string | undefined} name Of the report's function. */
export function whyNotAsked(answers, candidate, name) {
  if (answers.some((it) => it.source === "live")) return "";
  if (candidate) return `${candidate} has no function for this query.`;
  if (!name) return "";
  return `To ask ${name} as you drag, start nearhit play with --with FILE or --exec COMMAND.`;
}

/**
 * Has one request out at a time, and always ends with the answer for the latest edit.
 * @param {Sheet<any>} sheet @param {() => object} request @param {(reply: any, error?: unknown) => void} show
 */
export function asker(sheet, request, show) {
  /** @type {Promise<void> | undefined} */
  let asking;
  async function askUntilCurrent() {
    for (let asked; asked !== sheet.now;) {
      asked = sheet.now;
      const [given, error] = await ask("/case", toJson(request())).then(
        (it) => [it],
        (it) => [undefined, it]
      );
      show(given, error);
    }
    asking = undefined;
  }
  return { ask: () => void (asking = asking || askUntilCurrent()), settled: async () => asking };
}
