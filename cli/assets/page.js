// What every part of the page shares: its elements, the server, and the panel of answers.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * @param {Element} parent @param {string} tag @param {object} [properties]
 * @returns {HTMLInputElement}
 */
export function append(parent, tag, properties) {
  return parent.appendChild(/** @type {HTMLInputElement} */ (Object.assign(document.createElement(tag), properties)));
}

/**
 * JSON that keeps the sign of a zero, on which a counterexample may depend.
 * @param {unknown} value
 */
export function toJson(value) {
  return JSON.stringify(value, (_, it) => (Object.is(it, -0) ? "-0.0" : it)).replace(/"-0\.0"/g, "-0.0");
}

/** @param {string} path @param {string} [body] */
export async function ask(path, body) {
  const options = body === undefined ? {} : { method: "POST", body };
  const reply = await fetch(path, options).catch(() => {
    throw new Error("The server does not answer. Is nearhit play still running?");
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

/**
 * Hides the element if there is no text.
 * @param {string} id @param {string} text
 */
export function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
  byId(id).hidden = !text;
}

/** @param {unknown} [error] */
export function complain(error) {
  say("error", error instanceof Error ? error.message : "");
}

/** @param {Row[]} rows @param {string} truth */
export function showAnswers(rows, truth) {
  byId("answers").replaceChildren();
  for (const { name, said, style } of rows) {
    const row = append(byId("answers"), "tr", { className: style || "" });
    append(row, "th", { textContent: name });
    append(row, "td", { textContent: said });
  }
  say("truth", truth);
  byId("stage").classList.toggle(
    "disputed",
    rows.some((row) => row.style === "disagrees")
  );
}

/** @param {[string, string][]} keys The class of each colour, and its meaning. @param {string} words */
export function showLegend(keys, words) {
  byId("legend").replaceChildren();
  for (const [style, meaning] of keys)
    append(byId("legend"), "span", { className: `key ${style}`, textContent: meaning });
  byId("legend").append(words);
}
