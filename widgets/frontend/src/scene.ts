// Written by tools/scene_types.py from cardlab_widgets/core/scene/, which explains each field. Do not edit.

export type Value = number | string | boolean | null;

export type Tone = "right" | "wrong" | "info";

export type ButtonRole = "answer" | "run" | "next" | "onward" | "restart" | "stock" | "pile" | "option" | "storage";

export type Trait = "narrow" | "running-log" | "steady-prompt" | "no-done-mark" | "scrolled" | "switch-grid";

export interface Needs {
  cards: Record<string, number>;
  asks: Array<string>;
}

export interface Button {
  name: string;
  label: string;
  value?: Value;
  detail?: string;
  look?: "main" | "faint" | "point" | "right" | "wrong";
  role?: ButtonRole;
  clicker?: "forward" | "back";
  needs?: Needs;
  drags?: Array<[string, string]>;
  pressed?: boolean;
  off?: boolean;
}

export interface Option {
  value: Value;
  label: string;
  off?: boolean;
}

export interface Control {
  kind: "choice" | "slider" | "switch" | "text" | "number";
  name: string;
  label: string;
  value: Value;
  options: Array<Option>;
  key?: string;
}

export interface Panel {
  controls: Array<Control>;
  title?: string;
  buttons?: Array<Button>;
  lead?: string;
  entry?: boolean;
  note?: string;
  rungs?: Array<Rung>;
}

export interface Feedback {
  tone: Tone;
  lines: Array<string>;
}

export interface Column {
  title: string;
  headline: string;
  lines: Array<string>;
  tone?: Tone;
}

export interface Intake {
  label: string;
  most: number;
  paste?: string;
}

export interface VoteCount {
  label: string;
  count: number;
  right?: boolean;
}

export interface Copy {
  label: string;
  text?: string;
}

export interface Sheet {
  title: string;
  head: Array<string>;
  rows: Array<Array<string>>;
  foot: Array<string>;
  open?: boolean;
  buttons?: Array<Button>;
  more?: Button;
  struck?: Array<number>;
}

export interface Bar {
  label: string;
  value: number;
  text: string;
  note: string;
  range?: [number, number];
  exact?: number;
  tag?: string;
}

export interface Chart {
  title: string;
  upright: boolean;
  bars: Array<Bar>;
  ticks: Array<[number, string]>;
  key: Record<string, string>;
}

export interface Meter {
  label: string;
  share: number;
}

export interface Scene {
  kind?: string;
  traits?: Array<Trait>;
  rev?: number;
  key?: string;
  done?: boolean;
  teaches?: string;
  missed?: boolean;
  seed?: number | null;
  reads?: string;
  query?: string;
  presenting?: boolean;
  label?: string;
  rule_sets?: Panel;
  page?: string;
  passage?: [number, number];
  decided?: string;
  tries?: number;
  prompt?: string;
  story?: Array<string>;
  board?: Board;
  pack?: Array<Row>;
  pack_choice?: Control;
  actions?: Array<Button>;
  number?: string;
  number_key?: string;
  intake?: Intake;
  vote?: Array<VoteCount>;
  marks?: Array<boolean>;
  age?: number;
  copies?: Array<Copy>;
  columns?: Array<Column>;
  verdicts?: Array<Column>;
  feedback?: Feedback;
  meter?: Meter;
  chart?: Chart;
  steps?: Array<string>;
  tools?: Array<Button>;
  onward?: boolean;
  panels?: Array<Panel>;
  settings_first?: boolean;
  log?: Array<string>;
  sheet?: Sheet;
  links?: Array<Link>;
  watch?: string;
  profile?: Array<string>;
  follows_profile?: boolean;
  sees_storage?: boolean;
  busy?: number;
}

export interface File {
  name: string;
  type: string;
  text: string;
}

export interface Reply {
  scene: Scene;
  file?: File;
  store?: Record<string, string | null> | null;
  profile?: Record<string, string | null>;
  saved?: Record<string, unknown>;
  set_aside?: boolean;
}

export type Mark = "point" | "new" | "lit" | "dim";

export interface Face {
  card: string | null;
  mark?: Mark;
  note?: string;
  stands_for?: string;
}

export interface Row {
  zone: string;
  label: string;
  cards: Array<Face>;
  places?: number;
  pile?: number;
}

export interface Place extends Row {
  seat: number;
  tags: Array<string>;
  turn: boolean;
  lit?: boolean;
  total?: number;
  note?: string;
  gain?: string;
  tallied?: boolean;
  pennies?: number;
  face?: string;
  motto?: string;
  look?: "glad" | "sad";
  decides?: boolean;
}

export interface Bus {
  stops: Array<string>;
  riders: Array<[string, number]>;
}

export interface Plaque {
  look: "plain" | "count" | "tie" | "best" | "failed" | "won" | "lost";
  headline: string;
  caption: string;
}

export interface Flight {
  start: number;
  end: number | null;
  text: string;
}

export interface Beat {
  kind: "move" | "open" | "turn" | "tell" | "pay" | "land";
  seats: Array<Place>;
  plaque?: Plaque;
  focus?: Array<number>;
  counts?: Array<string>;
  brisk?: boolean;
  flights?: Array<Flight>;
  bus?: Bus;
}

export interface Suspense {
  prompt: string;
  skip: string;
}

export interface Reveal {
  name: string;
  suspense?: Suspense;
  speed: number;
  beats: Array<Beat>;
}

export interface Board {
  seats?: Array<Place>;
  clockwise?: boolean;
  stock?: number;
  layout?: Row;
  swept?: number;
  rows?: Array<Row>;
  caption?: string;
  bus?: Bus;
  cover?: string;
  plaque?: Plaque;
  reveal?: Reveal;
  sounds?: boolean;
  choose?: Record<string, number>;
  tap?: Array<string>;
  deal?: string;
  source?: string;
  sink?: string;
}

export interface Rung {
  face: string;
  rank: string;
  motto: string;
  habit: string;
  record: string;
  tally: string;
  beaten: boolean;
}

export type Level = "new" | "missed" | "fading" | "known" | "strong";

export type Icon = "learn" | "play" | "score" | "resume" | "review" | "puzzle";

export interface KnownRule {
  title: string;
  level: Level;
  level_name: string;
  note: string;
}

export interface Link {
  slug: string;
  file: string;
  label: string;
  detail?: string;
  meta?: string;
  badge?: string;
  progress?: [number, number];
  look?: "route" | "next" | "done" | "reference" | "door" | "tile";
  icon?: Icon;
  anchor?: string;
  rules?: Array<KnownRule>;
  fold?: string;
  section?: string;
}

export type RoomPart = "table" | "controls";

export interface Attendee {
  name: string;
  present: boolean;
}

export interface GridCell {
  text: string;
  tone?: "right" | "helped" | "wrong";
  label?: string;
}

export interface Grid {
  title: string;
  head: Array<GridCell>;
  rows: Array<Array<GridCell>>;
  note?: string;
}

export interface RoomView {
  layout?: "own" | "projector" | "private";
  title?: string;
  place?: string;
  headline?: string;
  invitation?: boolean;
  attendees?: Array<Attendee>;
  prose?: string;
  stage?: string;
  table?: Scene;
  controls?: Scene;
  notes?: Array<string>;
  grids?: Array<Grid>;
  has_private?: boolean;
}
