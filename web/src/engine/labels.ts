/** What the page calls the values of the engine's settings. */

export type Labels = Record<string, string>;

export const TOUCH: Labels = {
  any: "Ships may touch",
  corners: "Ships may touch at corners",
  none: "Ships may not touch",
};

export const REVEAL: Labels = {
  hits: "Only hit or miss",
  sinks: "That a ship sank",
  names: "Which ship sank",
  wrecks: "Which ship sank, and where",
  ships: "The kind of each ship hit",
  labels: "The name of each ship hit",
};

export const TURNS: Labels = {
  rounds: "Both in each round",
  alternate: "The first to finish wins",
  streak: "A hit shoots again",
};

export const LETTERS: Labels = { columns: "Columns", rows: "Rows" };

export const HABITS: Labels = {
  uniform: "At random",
  people: "As people tend to",
  apart: "With no ships touching",
  edge: "Along the border",
  sequential: "One ship after another",
};
