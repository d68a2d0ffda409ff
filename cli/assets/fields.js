// A case as a form: its shapes, its query, and a field for each number.
import { append, byId } from "./page.js";
import { SAMPLE_MOVE, sampleShape } from "./samples.js";
import { hasAnySize, kinds, partsOf } from "./shapes.js";

/** @typedef {{label: string, value: number, set: (value: number) => Case}} Field */

/**
 * The server's names of the queries.
 * @type {string[]}
 */
export const queries = [];

/** A shape with more is edited as text. */
const MOST_FIELDS = 48;
const ROLES = /** @type {const} */ (["a", "b"]);

/** @param {Case} c @returns {string} Such as "-cast". */
const suffixOf = (c) => c.query.replace(/^\w+-\w+/, "");
/** @param {Case} c */
const takesReach = (c) => ["", "-within"].includes(suffixOf(c));

/**
 * A case of that query. It keeps the shapes of `from` that are of the right kind.
 * @param {string} query @param {Partial<Case>} from
 * @returns {Case}
 */
export function caseFor(query, from) {
  const [a, b] = ROLES.map((role, i) => {
    const [kind, item] = [query.split("-")[i], from[role]];
    return item && kind in item ? item : sampleShape(kind, role);
  });
  const operand = query.endsWith("-sweep")
    ? { move: from.move || SAMPLE_MOVE }
    : query.endsWith("-within")
      ? { r: from.r || 2 }
      : {};
  return { a, b, ...operand, precision: from.precision, query };
}

/** @param {Case} c @param {"a" | "b"} role @returns {Field[]} */
function shapeFields(c, role) {
  const { name, kind } = partsOf(c[role]);
  /** @type {number[][]} */
  const lists = name === "polygon" ? c[role][name] : [c[role][name]];
  if (lists.flat().length > MOST_FIELDS) return [];
  const places = lists.flatMap((list, ring) => list.map((_, index) => [ring, index]));
  return places.map(([ring, index], i) => ({
    label: hasAnySize(c[role]) ? "xy"[i % 2] + (i >> 1) : kind.names[i],
    value: lists[ring][index],
    set(value) {
      const changed = lists.map((list) => [...list]);
      changed[ring][index] = value;
      return { ...c, [role]: { [name]: name === "polygon" ? changed : changed[0] } };
    },
  }));
}

/** @param {Case} c @returns {Field[]} */
function operandFields(c) {
  const { move } = c;
  if (takesReach(c)) return [{ label: "reach r", value: c.r || 0, set: (r) => ({ ...c, r }) }];
  if (!move) return [];
  return [
    { label: "move dx", value: move[0], set: (dx) => ({ ...c, move: [dx, move[1]] }) },
    { label: "move dy", value: move[1], set: (dy) => ({ ...c, move: [move[0], dy] }) },
  ];
}

/** @param {HTMLInputElement} input As wide as its text, so that no digit hides. */
const widen = (input) => (input.size = Math.max(input.value.length + 1, 5));

/**
 * Fills a fieldset. The inputs that were there stay, and the one being typed into keeps its text.
 * @param {Element} group @param {Field[]} fields @param {(c: Case | string) => void} change
 */
function showFields(group, fields, change) {
  const labels = [...group.querySelectorAll("label")];
  for (const label of labels.slice(fields.length)) label.remove();
  fields.forEach(({ label, value, set }, i) => {
    const parent = labels[i] || append(group, "label");
    (parent.querySelector("span") || append(parent, "span")).textContent = label;
    const input = parent.querySelector("input") || append(parent, "input", { spellcheck: false });
    const fill = () => {
      input.value = Object.is(value, -0) ? "-0" : String(value);
      input.removeAttribute("aria-invalid");
      widen(input);
    };
    input.oninput = () => {
      const valid = input.value.trim() !== "" && Number.isFinite(Number(input.value));
      input.setAttribute("aria-invalid", String(!valid));
      widen(input);
      change(valid ? set(Number(input.value)) : `${label} is not a finite number.`);
    };
    input.onblur = () => {
      if (input.getAttribute("aria-invalid") === "true") change(set(value));
      fill();
    };
    if (document.activeElement !== input) fill();
  });
}

/** @param {string} id @param {string[]} values @param {string} value @param {(value: string) => string} textOf */
function showChoice(id, values, value, textOf = String) {
  const list = byId(id);
  if (list.dataset.options !== String(values)) list.replaceChildren(...values.map((it) => new Option(textOf(it), it)));
  list.dataset.options = String(values);
  list.value = value;
}

/** @param {Case} c With the shapes and the query that the lists show. */
function chosenCase(c) {
  const shapes = `${byId("kind-a").value}-${byId("kind-b").value}`;
  const query = shapes + byId("query").value;
  // Integers go with few queries, and every one of them is a double.
  return caseFor(queries.includes(query) ? query : shapes, { ...c, precision: c.precision === "f32" ? "f32" : "f64" });
}

/**
 * @param {Case} c
 * @param {(c: Case | string) => void} change Takes the edited case, or why the form holds none.
 * @param {(c: Case) => void} replace Takes a case of another query.
 */
export function showForm(c, change, replace) {
  const pair = c.query.slice(0, c.query.length - suffixOf(c).length);
  const suffixes = queries.filter((it) => `${it}-`.startsWith(`${pair}-`)).map((it) => it.slice(pair.length));
  showChoice("query", suffixes, suffixOf(c), (it) => it.slice(1) || "collide");
  for (const role of ROLES) showChoice(`kind-${role}`, Object.keys(kinds), partsOf(c[role]).name);
  for (const id of ["query", "kind-a", "kind-b"]) byId(id).onchange = () => replace(chosenCase(c));
  const groups = byId("numbers").querySelectorAll("fieldset");
  showFields(groups[0], [...shapeFields(c, "a"), ...operandFields(c)], change);
  showFields(groups[1], shapeFields(c, "b"), change);
}
