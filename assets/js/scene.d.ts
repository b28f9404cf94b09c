// What Python sends. `admg_explorer/session/scene` and `admg_explorer/report` make it.

type Point = { x: number; y: number };
type Message = Record<string, unknown>;

/** Source, kind and target. The kind of a plain line is "". */
type EdgeId = [string, string, string];
/** The shifts of the two ends, then the control point along and across the chord. */
type Route = [number, number, number, number];
type VertexData = Point & {
  name: string;
  stretch: number;
  levels: number;
  hidden?: boolean;
  selected?: boolean;
};
type EdgeData = { id: EdgeId; route: Route; bent?: boolean; role?: string };
type Picture = {
  vertices: VertexData[];
  edges: EdgeData[];
  causes?: boolean;
  behind?: [EdgeId, EdgeId[]][];
};

type Mark = { role: string; vertices: string[]; colour?: number; outlined?: boolean };
type Lighting = { marks: Mark[]; edges: Record<string, EdgeId[]>; notes: Record<string, string> };

/** A sign, a MathML element as its tag and then its children, or a factor with the vertices that it lights. */
type Piece = string | Piece[] | Factor;
type Factor = { factor: Piece[]; head: string[]; tail: string[]; role: string };
type Span = { text: string; style: string; colour?: number; term: string };
type RichText = (string | Span | { math: Piece[] })[];
type Item = { text: RichText; detail: RichText; highlight?: Lighting };
type Row = Item & {
  type: "Row";
  aside: string;
  colour?: number;
  action?: Message;
  current: boolean;
};
type Paragraph = Item & { type: "Paragraph"; style: string };
type Chips = {
  type: "Chips";
  label: string;
  vertices: string[];
  key: string;
  empty: string;
  colour?: number;
  action?: Message;
  current: boolean;
};
type ButtonData = { label: string; action?: Message; current: boolean };
type Buttons = { type: "Buttons"; buttons: ButtonData[]; caption: string };
type Figures = { type: "Figures"; figures: string[][] };
type Hasse = { type: "Hasse"; rows: Row[][]; covers: [number, number][] };
type Progress = { type: "Progress"; label: string; done: number; total: number };
type Entry = {
  type: "Entry";
  label: string;
  value: string;
  key: string;
  change: Message & { changes: Message };
  enter: Message;
};
type Covered = { type: "Covered"; action?: Message; label: string };
type Block = Row | Paragraph | Chips | Buttons | Figures | Progress | Hasse | Covered | Entry;
type Card = {
  title: string;
  text: RichText;
  answer: RichText;
  covered?: Covered;
  close: ButtonData;
  buttons?: Buttons;
};

type Formula = {
  title: string;
  latex: string;
  omitted: number;
  left: Piece[];
  right: Piece[];
  covered?: Covered;
};
type Counts = {
  covered?: Covered;
  value?: string;
  shown?: string;
  change?: string;
  failure?: string;
  buttons?: ButtonData[];
  models: ButtonData[];
  fit: string[][];
  assumed?: string;
  scope: string[] | null;
  facts: string[][];
};

type Example = {
  key: string;
  group: string;
  title: string;
  note: string;
  diagram: Picture;
  broken: boolean;
};
type ExportDialog = {
  name: "export";
  file: string;
  note: string;
  lit: boolean;
  text?: string | null;
  refusal?: string;
  waiting?: boolean;
};
/** Each row is a vertex, what was typed for it, and what holds where nothing was. */
type LevelsDialog = { name: "levels"; rows: string[][]; rejected: string[] };
type Dialog =
  { name: "help" } | { name: "examples"; examples: Example[] } | ExportDialog | LevelsDialog;

type SideGraph = {
  title: RichText;
  picture: Picture;
  blocks: Block[];
  lit: EdgeId[];
  is_news: boolean;
};

type Scene = {
  lastMessageId: number;
  picture: Picture;
  asides: SideGraph[];
  blocks: Block[];
  highlight: Lighting;
  question: Lighting;
  lens: string;
  hint: string;
  card: Card | null;
  formulas: Formula[];
  counts: Counts;
  refusal: string;
  problem: string;
  notice: string;
  link: string | null;
  file: string;
  kept: { snapshot: string; files: string[] };
  text: string;
  viewportResets: number;
  presenting: boolean;
  /** Whether the graph is an exercise's, which may be moved and not changed. */
  locked: boolean;
  talk: { hiding: boolean; messages: Record<string, Message | null> };
  dialog: Dialog | null;
};

type Action = {
  id: string;
  label: string;
  keys: string[];
  help: string;
  place: string;
  group: string;
};
type LensEntry = { name: string; title: string; key: string; shows: string; has_tab: boolean };
type Setup = {
  lenses: Record<string, LensEntry[]>;
  actions: Action[];
  glossary: Record<string, string>;
  maxBytes: number;
  maxDataBytes: number;
  grid: number;
  tooLarge: string;
};

/** The part of Panel's model that we use. */
type Model = {
  scene: string;
  setup: string;
  standalone: boolean;
  document: { on_event(name: string, listener: () => void): void };
  on(name: string, listener: (data: string) => void): void;
  send_msg(message: Message | string): void;
  get_child(name: string): HTMLElement;
};
