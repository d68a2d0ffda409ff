// Indexes from npm as programs for the kit: node npm_indexes.js NAME, in a folder where they are installed.
/* eslint-env node */
const { createRequire } = require("node:module");
const { pathToFileURL } = require("node:url");

const installed = createRequire(`${process.cwd()}/`);
const load = async (name) => import(pathToFileURL(installed.resolve(name)).href);
const idsOf = (items) => items.map((item) => item.id);
const sized = ([x, y, right, top]) => ({ x, y, width: right - x, height: top - y });

// Each gives a function from the world to an index. An item that is added comes back when it is removed.
const LIBRARIES = {
  async rbush() {
    const { default: RBush } = await load("rbush");
    const box = ([minX, minY, maxX, maxY], id) => ({ minX, minY, maxX, maxY, id });
    return () => {
      const tree = new RBush();
      let waiting = [];
      // Every other batch is loaded in bulk.
      const flush = () => {
        if (waiting.length % 2 === 0) tree.load(waiting);
        else waiting.forEach((item) => tree.insert(item));
        waiting = [];
        return tree;
      };
      return {
        add: (numbers, id) => waiting[waiting.push(box(numbers, id)) - 1],
        remove: (item) => flush().remove(item),
        clear: () => flush().clear(),
        query: (numbers) => idsOf(flush().search(box(numbers))),
      };
    };
  },
  async flatbush() {
    const { default: Flatbush } = await load("flatbush");
    return () => {
      const boxes = [];
      let index;
      const built = () => {
        if (index) return index;
        index = new Flatbush(boxes.length);
        boxes.forEach((box) => index.add(...box));
        index.finish();
        return index;
      };
      return {
        add: (numbers) => boxes.push(numbers),
        query: (numbers) => built().search(...numbers),
        within: ([x, y, r]) => built().neighbors(x, y, Infinity, r),
        nearest: ([x, y, k]) => built().neighbors(x, y, k),
      };
    };
  },
  async "d3-quadtree"() {
    const { quadtree } = await load("d3-quadtree");
    return () => {
      const tree = quadtree();
      return {
        add([x, y], id) {
          const item = Object.assign([x, y], { id });
          tree.add(item);
          return item;
        },
        remove: (item) => tree.remove(item),
        query([xmin, ymin, xmax, ymax]) {
          const found = [];
          tree.visit((node, x0, y0, x1, y1) => {
            for (let leaf = node.length ? undefined : node; leaf; leaf = leaf.next) {
              const [x, y] = leaf.data;
              if (xmin <= x && x <= xmax && ymin <= y && y <= ymax) found.push(leaf.data);
            }
            return x0 > xmax || y0 > ymax || x1 < xmin || y1 < ymin;
          });
          return idsOf(found);
        },
        nearest([x, y, k]) {
          const found = [];
          while (found.length < k && tree.size() > 0) tree.remove(found[found.push(tree.find(x, y)) - 1]);
          tree.addAll(found);
          return idsOf(found);
        },
      };
    };
  },
  async "quadtree-js"() {
    const Quadtree = installed("@timohausmann/quadtree-js");
    return (world) => {
      const tree = new Quadtree(sized(world));
      return {
        add: (numbers, id) => tree.insert({ ...sized(numbers), id }),
        clear: () => tree.clear(),
        query: (numbers) => idsOf(tree.retrieve(sized(numbers))),
      };
    };
  },
  async "js-quadtree"() {
    const { QuadTree, Box, Point } = installed("js-quadtree");
    const box = (numbers) => new Box(...Object.values(sized(numbers)));
    return (world) => {
      const tree = new QuadTree(box(world));
      return {
        add: ([x, y], id) => tree.insert(new Point(x, y, id)),
        query: (numbers) => tree.query(box(numbers)).map((point) => point.data),
      };
    };
  },
  async rtree() {
    const RTree = installed("rtree");
    const box = ([x, y, right, top]) => ({ x, y, w: right - x, h: top - y });
    return () => {
      const tree = RTree();
      return {
        add(numbers, id) {
          const item = { numbers, id };
          tree.insert(box(numbers), item);
          return item;
        },
        remove: (item) => tree.remove(box(item.numbers), item),
        query: (numbers) => idsOf(tree.search(box(numbers))),
      };
    };
  },
};

function answer(make, line) {
  const [world, ...operations] = line.split(/ (?=[a-z]{3})/).map((part) => part.split(" "));
  const index = make(world.map(Number));
  const items = [];
  const said = [];
  for (const [verb, ...words] of operations) {
    const numbers = words.map(Number);
    const [id, ...place] = numbers;
    if (verb === "move" || verb === "remove") index.remove(items[id]);
    if (verb === "move" || verb === "insert") items[id] = index.add(place, id);
    if (verb === "clear") index.clear();
    if (["query", "within", "nearest"].includes(verb)) said.push(...index[verb](numbers), ";");
  }
  return said.join(" ");
}

LIBRARIES[process.argv[2]]().then(async (make) => {
  for await (const line of require("node:readline").createInterface({ input: process.stdin })) {
    try {
      console.log(answer(make, line));
    } catch (error) {
      console.log(`error ${error}`);
    }
  }
});
