// The types that the page's modules share. Only tsc reads this.
type Point = [number, number];
/** A shape as in a file. A mover also has a "velocity", and a body a "position". */
type Item = Record<string | symbol, any>;
type Vertex = { ring: number; index: number };
/** Something to drag. `from` is the tail of an arrow, whose tip it is. */
type Handle = { name: string; at: Point; movedTo: (to: Point) => Item; from?: Point; vertex?: Vertex };

/** A line of a case file. The keys from `function` on are a report's. */
type Case = { a: Item; b: Item; query: string; r?: number; move?: Point; precision?: string;
              function?: string; contract?: string; verdict?: string; answer?: unknown; message?: string };
/** A line whose case has many shapes. `edits` holds those that have been dragged. */
type Scripted = Omit<Case, "a" | "b"> & { scene: string; edits?: Record<string, Item> };
type Scene = { obstacles: Item[]; movers: Item[]; response?: string; format?: number };
/** Where an answer lies. A number that overflowed is null. */
type Mark = { role: string; points: Point[]; shift?: Point; normal?: Point; contact?: Point; length?: number };
/** Of the panel of answers. "disagrees" is red, and with "excused" amber. */
type Row = { name: string; said: string; style?: string };

/** A pixel is `unit / zoom` long. They stay apart, because that quotient may underflow. `centre` is in units. */
type View = { centre: Point; unit: number; zoom: number };
/** A shape on the stage. `change` asks for another in its place, and `tag` is written on it. */
type Actor = { item: Item; role: string; label: string; reach: number; change: (item: Item) => void; tag?: string };
/** A shape or one of its handles. `pixel` is where it shows, which for a shape is its centre. */
type Grip = { label: string; actor: Actor; handle: Handle; pixel: Point; isBody: boolean };

/** A case or a scene, as its editor sees it. `remember` makes the next edit one that can be undone. */
type Sheet<T> = { start: T; now: T; shown: boolean; edit: (next: T) => void; remember: () => void;
                  showText: (text: string) => void; fit: () => void };
/**
 * `framed` gives what the view must hold beside the actors, or else `field` all that it must. `share` is how much of
 * the stage that fills.
 */
type Editor = { share: number; refresh: () => void; settled: () => Promise<void>; zoomToGap?: () => void;
                actors: () => Actor[]; drawMarks: (layer: Element) => void; framed: () => Item[];
  field?: () => Item | undefined };
