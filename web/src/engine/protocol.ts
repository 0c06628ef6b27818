/** What the engine takes and gives. The Rust in `web/engine` says what each field means. */

export interface RulesForm {
  preset: string;
  board: string;
  fleet: string;
  touch: string;
  reveal: string;
  turns: string;
  salvo: string;
  land: string;
  letters: string;
}

export interface Catalog {
  presets: [RulesForm, ...RulesForm[]];
  strategies: { name: string; about: string }[];
  placers: string[];
}

/** Rows of `X` for a cell, `H` for a head and `.` for neither. */
export type Drawing = string[];

export interface Ship {
  column: number;
  row: number;
  drawing: Drawing;
}

export interface ListedShip {
  name: string;
  drawing: Drawing;
  text: string;
}

export type Clash = "land" | "ship";

export type Mark = "unshot" | "clear" | "land" | "miss" | "hit" | "sunk";

export interface Sea {
  width: number;
  height: number;
  rowsLettered: boolean;
  marks: Mark[];
  strikes: [cell: number, ship: string][];
  wrecks: Ship[];
  fleet: { name: string; drawing: Drawing; sunk: boolean }[];
}

export interface Chances {
  cells: number[];
  layouts: string;
  isCounted: boolean;
  isSampled: boolean;
  best: number[];
}

export interface Dealt {
  sea: Sea;
  ships: Ship[];
}

export interface Side {
  name: string;
  ships: Ship[];
  target: Sea;
  shots: number;
  hits: number;
}

export type Seat = 0 | 1;

export interface LoggedTurn {
  seat: Seat;
  cells: number[];
  text: string;
}

export interface Table {
  save: string;
  viewer: Seat | null;
  shooter: Seat | null;
  shotsDue: number;
  winner: Seat | null;
  sides: [Side, Side];
  log: LoggedTurn[];
}

export interface Start {
  rules: RulesForm;
  names: [string, string];
  fleets: Ship[][];
  opponent: string | null;
  seed: number;
}

/** The page only carries it between the engine and the server. */
export interface Invitation {
  rules: object;
}

export type RemoteEvent = { place: Ship[] } | { fire: number[] } | { hear: string };

export interface Story {
  invitation: Invitation;
  side: Seat;
  names: [string, string];
  salt: number[];
  events: RemoteEvent[];
  hasFriendLeft: boolean;
}

export interface RemoteTable {
  rules: RulesForm;
  table: Table;
  lines: string[];
  isFriendReady: boolean;
  mayFire: boolean;
  breakdown: string | null;
}

export interface PlayedTurn {
  sea: Sea;
  fired: number[];
  struck: number[];
}

export interface GameRecord {
  reference: string;
  sides: [PlayedTurn[], PlayedTurn[]];
}

export interface GradedTurn {
  chances: Chances;
  loss: number;
  error: number;
  isFinishing: boolean;
}

export interface Position {
  rules: RulesForm;
  shots: string[];
  expect: string;
  since: number;
}

export interface Assessment {
  sea: Sea;
  chances: Chances;
  strategy: string | null;
  conflict: "answers" | "rules" | null;
  isWon: boolean;
  volleySize: number;
  entered: number;
  shots: string[];
  cells: number[];
  shotsFile: string;
}

export interface Choice {
  shot: string;
  effect: "miss" | "hit" | "sunk";
  detail: string;
  drawing: Drawing | null;
}

export interface Experiment {
  rules: RulesForm;
  placer: string;
  strategies: string[];
  games: string;
  seed: string;
  adjust: boolean;
}

export interface Row {
  name: string;
  mean: number | null;
  interval: [number, number] | null;
  median: number | null;
  distribution: [shots: number, games: number][];
}

export interface Findings {
  joined: string;
  games: number;
  gamesDue: number;
  rows: Row[];
  isAdjusted: boolean;
  notes: string[];
  resultsFile: string;
  command: string;
}

interface Call<Input, Output, Progress = never> {
  input: Input;
  output: Output;
  progress: Progress;
}

export interface Calls {
  catalog: Call<Record<string, never>, Catalog>;
  readFleet: Call<{ fleet: string }, ListedShip[]>;
  chart: Call<RulesForm, Sea>;
  deal: Call<{ rules: RulesForm; seed: number; safest: boolean }, Dealt>;
  clashes: Call<{ rules: RulesForm; ships: Ship[] }, (Clash | null)[]>;
  prepare: Call<{ rules: RulesForm; opponent: string | null }, null>;
  start: Call<Start, Table>;
  load: Call<{ save: string }, Table>;
  fire: Call<{ save: string; cells: number[] }, Table>;
  fireByStrategy: Call<{ save: string }, Table>;
  hint: Call<{ save: string }, Chances>;
  invite: Call<RulesForm, Invitation>;
  follow: Call<Story, RemoteTable>;
  record: Call<{ save: string }, GameRecord>;
  grade: Call<{ save: string; side: Seat; graded: number }, null, GradedTurn>;
  luck: Call<{ save: string }, [number, number]>;
  assess: Call<Position, Assessment>;
  answers: Call<{ rules: RulesForm; shots: string[]; cell: number }, Choice[]>;
  readShots: Call<{ rules: RulesForm; name: string; text: string }, { shots: string[] }>;
  checkExperiment: Call<Experiment, number>;
  playPart: Call<
    { experiment: Experiment; first: number; count: number },
    { part: string; misfits: string[] }
  >;
  joinParts: Call<{ experiment: Experiment; parts: string[]; misfits: string[] }, Findings>;
}

export interface ToWorker {
  module: WebAssembly.Module;
  request: string;
}

export interface Refusal {
  texts: string[];
  mentions: [name: string, value: string | null][];
}

export type Reply = { progress: unknown } | { done: unknown } | { error: Refusal };

/** With the size of the engine's memory. */
export type FromWorker = Reply & { bytes: number };
