// The page's tabs and its list of opened cases. Each keeps its own edits, view and text.
/// <reference path="./types.d.ts" />
import { camera, fit, onScreen } from "./camera.js";
import { caseEditor } from "./case.js";
import { caseFor, queries } from "./fields.js";
import { hooks, listen, select } from "./gestures.js";
import { append, ask, byId, complain, say, showAnswers } from "./page.js";
import { PARTS } from "./samples.js";
import { sceneEditor } from "./scene.js";
import { scriptEditor } from "./script.js";
import { apart, centreOf, kinds } from "./shapes.js";
import { measure, paint, stage, svg } from "./stage.js";

/**
 * `draft` is text that was typed and not yet opened.
 * @typedef {{part: string, about: string, sheet: Sheet<any>, editor: Editor, history: unknown[],
 *            view?: View, draft?: string}} Entry
 */

const MOST_UNDONE = 200;
/** In pixels. To show an answer that is farther away, the shapes would shrink to dots. */
const FARTHEST_FRAMED = 4000;

/** @type {Entry[]} */
const opened = [];
/** @type {Entry} */
let current;
let candidate = "";

/** @param {string} part @param {string} about @param {Case | Scene} start @returns {Entry} */
function newEntry(part, about, start) {
  /** @type {Sheet<any>} */
  const sheet = {
    start,
    now: start,
    shown: false,
    fit: fitView,
    edit(next) {
      sheet.now = next;
      entry.draft = undefined;
      say("copied", "");
    },
    remember() {
      entry.history = [...entry.history, sheet.now].slice(-MOST_UNDONE);
      byId("undo").disabled = false;
    },
    showText: (text) => (byId("text").value = entry.draft ?? text),
  };
  /** @type {Entry} */
  const entry = {
    part,
    about,
    sheet,
    history: [],
    editor: "movers" in start ? sceneEditor(sheet) : ("scene" in start ? scriptEditor : caseEditor)(sheet, candidate),
  };
  return entry;
}

/** Again once the answers have come, since a push may reach past the shapes. */
async function fitView() {
  const { editor } = current;
  const frame = () => {
    fit(editor.actors(), editor.share);
    const isNear = (/** @type {Item} */ item) => apart(onScreen(centreOf(item)), camera.middle) < FARTHEST_FRAMED;
    const more = editor.framed().filter(isNear);
    fit([...editor.actors(), ...more.map((item) => ({ item, reach: 0 }))], editor.share);
    const field = editor.field?.();
    if (field) fit([{ item: field, reach: 0 }], editor.share);
    select(stage.selected);
    return camera.view;
  };
  const [first, start] = [frame(), current.sheet.now];
  await editor.settled();
  if (camera.view === first && current.sheet.now === start) frame();
}

/** @param {Entry} entry */
function show(entry) {
  if (current) {
    current.sheet.shown = false;
    current.view = camera.view;
  }
  current = entry;
  entry.sheet.shown = true;
  const isScene = "movers" in entry.sheet.now;
  for (const button of byId("parts").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(button.dataset.part === entry.part));
    button.hidden = button.dataset.part === "opened" && opened.length === 0;
  }
  if (entry.part === "opened") byId("cases").value = String(opened.indexOf(entry));
  byId("choice").hidden = entry.part !== "opened" || opened.length < 2;
  byId("motion").hidden = !isScene;
  byId("numbers").hidden = byId("zoom-gap").hidden = isScene || "scene" in entry.sheet.now;
  byId("undo").disabled = entry.history.length === 0;
  byId("text-label").textContent = isScene ? "As a scene file" : "As a line of a case file";
  say("about", entry.about);
  for (const id of ["error", "unasked", "copied"]) say(id, "");
  byId("result").removeAttribute("aria-live");
  showAnswers([], "");
  entry.sheet.showText("");
  Object.assign(stage, { actors: entry.editor.actors, drawMarks: entry.editor.drawMarks, selected: "" });
  entry.editor.refresh();
  if (!entry.view) return void fitView();
  camera.view = entry.view;
  select("");
}

/** @param {Case | Scene} given A case without shapes gets some. */
function addOpened(given) {
  const isWhole = ["movers", "a", "scene"].some((key) => key in given);
  const blank = /** @type {Case} */ (given);
  const start = isWhole ? given : { ...blank, ...caseFor(blank.query, blank) };
  const words = "movers" in start ? ["a scene"] : [start.verdict?.toUpperCase(), start.function, start.query];
  const title = words.filter(Boolean).join(" ");
  const contract = "movers" in start ? "" : [start.precision, start.contract].filter(Boolean).join(", ");
  const entry = newEntry("opened", contract ? `${title} (${contract})` : title, start);
  byId("cases").append(new Option(`${opened.length + 1}: ${title}`, String(opened.length)));
  opened.push(entry);
  return entry;
}

/** The server reads the text first, so that the page holds only valid shapes. It joins what is open. */
async function openText() {
  const from = current;
  try {
    /** @type {(Case | Scene)[]} */
    const documents = await ask("/open", byId("text").value);
    from.draft = undefined;
    show(documents.map(addOpened)[0]);
  } catch (error) {
    complain(error);
  }
}

async function copyText() {
  await current.editor.settled();
  if (byId("text").value === "") return say("copied", "Nothing to copy: this is not a valid case.");
  byId("text").select();
  const copied = await navigator.clipboard.writeText(byId("text").value).then(
    () => true,
    () => false
  );
  say("copied", copied ? "Copied." : "Selected: copy it with the keyboard.");
}

function reset() {
  current.sheet.remember();
  current.sheet.edit(current.sheet.start);
  current.editor.refresh();
  fitView();
}

function undo() {
  if (current.history.length === 0) return;
  current.sheet.edit(current.history.pop());
  byId("undo").disabled = current.history.length === 0;
  current.editor.refresh();
  select(stage.selected);
}

/** @param {string} title @param {string} part @param {() => Entry} entry */
function addTab(title, part, entry) {
  append(byId("parts"), "button", { textContent: title, onclick: () => show(entry()) }).dataset.part = part;
}

function wireControls() {
  hooks.beforeEdit = () => current.sheet.remember();
  hooks.leastStep = () => (current.sheet.now.precision === "i32" ? 1 : 0);
  listen();
  byId("cases").onchange = () => show(opened[Number(byId("cases").value)]);
  byId("fit").onclick = fitView;
  byId("zoom-gap").onclick = () => current.editor.zoomToGap?.();
  byId("reset").onclick = reset;
  byId("undo").onclick = undo;
  byId("copy").onclick = copyText;
  byId("open").onclick = openText;
  byId("text").oninput = () => (current.draft = byId("text").value);
  byId("frame").onkeydown = (event) => void (event.key === "z" && (event.ctrlKey || event.metaKey) && undo());
  measure();
  new ResizeObserver(() => {
    measure();
    paint();
  }).observe(svg);
}

async function start() {
  const given = await ask("/start");
  Object.assign(kinds, given.kinds);
  queries.push(...given.queries);
  candidate = given.candidate;
  say("note", given.note);
  given.opened.forEach(addOpened);
  addTab("Opened", "opened", () => opened[Number(byId("cases").value)]);
  const scenes = [
    {
      title: "Moving circles",
      name: "moving",
      about: "Circles that bump back at any speed. Drag anything, even as it runs.",
      start: given.scene,
    },
    {
      title: "Platformer",
      name: "platformer",
      about: "Bodies of any convex shape fall and slide. Drag a body's arrow upward to make it jump.",
      start: given.platformer,
    },
  ];
  const entries = [...PARTS, ...scenes].map((it) => {
    const entry = newEntry(it.name, it.about, it.start);
    addTab(it.title, it.name, () => entry);
    return entry;
  });
  wireControls();
  show(opened[0] || entries[0]);
}

start().catch(complain);
