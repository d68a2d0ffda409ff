// Movers among obstacles. The server's C++ takes every step, and says how far a wall can be dragged.
import { edited, placed } from "./bodies.js";
import { onScreen } from "./camera.js";
import { addPath } from "./marks.js";
import { ask, byId, complain, say, showAnswers, showLegend, toJson } from "./page.js";
import { chain } from "./paths.js";
import { paint } from "./stage.js";

/** @typedef {{mover: Item, stuck: boolean, path: Point[], hits: number, textbook?: string}} Moved */

const TRAIL = 160;

/** @param {Item[]} list @param {number} index @param {Item} item */
const replaced = (list, index, item) => list.map((it, i) => (i === index ? item : it));

/** @param {boolean[]} stuck */
function noRoom(stuck) {
  const numbers = stuck.flatMap((it, i) => (it ? [i] : []));
  if (numbers.length === 0) return undefined;
  const who = numbers.length > 1 ? `Movers ${numbers.join(", ")}, in red, have` : `Mover ${numbers[0]}, in red, has`;
  return new Error(`${who} no room to come clear. Drag one of the shapes away.`);
}

/** @param {Sheet<Scene>} sheet @returns {Editor} */
export function sceneEditor(sheet) {
  const counts = { steps: 0, hits: 0, faults: /** @type {Map<string, number>} */ (new Map()) };
  /** @type {Point[][]} */
  let trails = [];
  /** @type {boolean[]} */
  let stuck = [];
  /** What is still to be asked: a drag, with the obstacle if it is of one, and some steps. */
  const owed = { drag: /** @type {{obstacle?: number, to?: Item} | undefined} */ (undefined), steps: 0 };
  let running = false;
  let frame = 0;
  /** @type {Promise<void> | undefined} */
  let asking;

  // In format 1, these keys are the user's own.
  const isBody = (/** @type {Item} */ mover) => sheet.now.format === 2 && Boolean(mover.position);
  const isOneWay = (/** @type {Item} */ obstacle) => sheet.now.format === 2 && obstacle.one_way;

  function show() {
    if (!sheet.shown) return;
    const faults = [...counts.faults].map(([fault, count]) => `${fault}: ${count}`).join(", ");
    const rows = [
      { name: "fast", said: `steps: ${counts.steps}, hits: ${counts.hits}` },
      { name: "textbook step, from the same starts", said: faults || "no fault yet", style: faults && "disagrees" },
    ];
    // The textbook moves only circles.
    showAnswers(sheet.now.movers.every(isBody) ? rows.slice(0, 1) : rows, "");
    complain(noRoom(stuck));
    paint();
    sheet.showText(toJson(sheet.now));
  }

  /** @param {boolean} on */
  function setRunning(on) {
    running = on;
    say("run", on ? "Pause" : "Run");
    // A screen reader cannot keep up with a count that changes at every frame.
    byId("result").setAttribute("aria-live", on ? "off" : "polite");
    cancelAnimationFrame(frame);
    if (on) frame = requestAnimationFrame(animate);
  }

  async function animate() {
    if (!running || !sheet.shown) return;
    owed.steps = 1;
    await work();
    if (sheet.shown) setRunning(running);
  }

  /**
   * Takes the server's movers, but for those that were dragged while it worked.
   * @param {Scene} sent @param {Item[]} movers
   */
  const merged = (sent, movers) =>
    sheet.now.movers.map((it, i) => (it === sent.movers[i] ? { ...it, ...movers[i] } : it));

  /** @param {Scene} sent @param {Moved[]} moved */
  function applyStep(sent, moved) {
    if (sheet.now.obstacles !== sent.obstacles) return;
    const movers = moved.map((it) => it.mover);
    sheet.now = { ...sheet.now, movers: merged(sent, movers) };
    stuck = moved.map((it) => it.stuck);
    moved.forEach(({ path, hits, textbook }, i) => {
      trails[i] = [...(trails[i] || []), ...path].slice(-TRAIL);
      counts.hits += hits;
      if (textbook) counts.faults.set(textbook, (counts.faults.get(textbook) || 0) + 1);
    });
    counts.steps++;
  }

  async function takeStep() {
    const sent = sheet.now;
    owed.steps--;
    applyStep(sent, await ask("/step", toJson(sent)));
  }

  async function takeDrag() {
    const [sent, drag] = [sheet.now, owed.drag];
    owed.drag = undefined;
    trails = [];
    const reply = await ask("/drag", toJson({ scene: sent, ...drag }));
    if (sheet.now.obstacles !== sent.obstacles) return;
    stuck = reply.stuck;
    if (drag?.obstacle === undefined) return;
    const obstacles = replaced(sent.obstacles, drag.obstacle, { ...sent.obstacles[drag.obstacle], ...reply.obstacle });
    sheet.edit({ ...sheet.now, obstacles, movers: merged(sent, reply.movers) });
  }

  /** One request is out at a time, so that each starts from the result of the last. */
  async function askUntilDone() {
    try {
      while (owed.drag || owed.steps > 0) {
        if (owed.drag) await takeDrag();
        if (owed.steps > 0) await takeStep();
        show();
      }
    } catch (error) {
      owed.steps = 0;
      setRunning(false);
      if (sheet.shown) complain(error);
    }
    asking = undefined;
  }

  const work = () => (asking = asking || askUntilDone());

  /** @param {Scene} scene */
  function change(scene) {
    sheet.edit(scene);
    owed.drag = owed.drag || {};
    show();
    work();
  }

  /** @param {number} obstacle @param {Item} to */
  function dragObstacle(obstacle, to) {
    owed.drag = { obstacle, to };
    work();
  }

  function refresh() {
    setRunning(false);
    const legend = "An arrow is a velocity. A wall pushes a mover, or stops at it. Movers pass through each other.";
    showLegend([], legend + (sheet.now.obstacles.some(isOneWay) ? " A dashed obstacle blocks only from above." : ""));
    byId("response").value = sheet.now.response || "bounce";
    byId("response").onchange = () => change({ ...sheet.now, response: byId("response").value });
    byId("run").onclick = () => setRunning(!running);
    byId("step").onclick = () => {
      setRunning(false);
      owed.steps++;
      work();
    };
    byId("text").onfocus = () => setRunning(false);
    if (sheet.now === sheet.start) Object.assign(counts, { steps: 0, hits: 0, faults: new Map() });
    Object.assign(owed, { drag: {}, steps: 0 });
    show();
    work();
  }

  return {
    share: 0.92,
    refresh,
    settled: async () => (running ? undefined : asking),
    actors: () => [
      ...sheet.now.obstacles.map((item, i) => ({
        item,
        role: isOneWay(item) ? "wall one-way" : "wall",
        label: `obstacle ${i}`,
        reach: 0,
        change: (/** @type {Item} */ to) => dragObstacle(i, to),
      })),
      ...sheet.now.movers.map((item, i) => ({
        item: isBody(item) ? placed(item) : item,
        role: stuck[i] ? "mover stuck" : "mover",
        label: `mover ${i}`,
        tag: String(i),
        reach: 0,
        change: (/** @type {Item} */ to) =>
          change({ ...sheet.now, movers: replaced(sheet.now.movers, i, isBody(item) ? edited(item, to) : to) }),
      })),
    ],
    drawMarks(layer) {
      for (const trail of trails) if (trail.length > 0) addPath(layer, "trail mover", chain(trail.map(onScreen)));
    },
    framed: () => [],
  };
}
