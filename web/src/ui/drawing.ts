/** The geometry of a ship's drawing. */

import type { Drawing } from "../engine/protocol";

export const BODY = "X";
export const HEAD = "H";
export const GAP = ".";

export interface Part {
  right: number;
  down: number;
  isHead: boolean;
}

/** In reading order. */
export function partsOf(drawing: Drawing): Part[] {
  return drawing.flatMap((marks, down) =>
    [...marks].flatMap((mark, right) =>
      mark === GAP ? [] : [{ right, down, isHead: mark === HEAD }],
    ),
  );
}

export function sidesOf(drawing: Drawing): [columns: number, rows: number] {
  return [drawing[0]?.length ?? 0, drawing.length];
}

export function hasHeads(drawing: Drawing): boolean {
  return drawing.some((marks) => marks.includes(HEAD));
}

export function isStraight(drawing: Drawing): boolean {
  return sidesOf(drawing).includes(1) && !hasHeads(drawing);
}

/** Left for right. */
export function mirrored(drawing: Drawing): Drawing {
  return drawing.map((marks) => [...marks].reverse().join(""));
}

/** By a quarter, clockwise. */
export function turned(drawing: Drawing): Drawing {
  const columnOf = (right: number): string => drawing.map((marks) => marks[right]).join("");
  return mirrored([...(drawing[0] ?? "")].map((_, right) => columnOf(right)));
}

/** Whether no turning gives its mirror image. */
export function isChiral(drawing: Drawing): boolean {
  let image = mirrored(drawing);
  for (let quarter = 0; quarter < 4; quarter++) {
    if (image.join() === drawing.join()) return false;
    image = turned(image);
  }
  return true;
}

/** Without the empty rows and columns around it. Of an empty drawing, one gap is left. */
export function trimmed(drawing: Drawing): Drawing {
  const parts = partsOf(drawing);
  if (parts.length === 0) return [GAP];
  const [columns, rows] = [parts.map(({ right }) => right), parts.map(({ down }) => down)];
  return drawing
    .slice(Math.min(...rows), Math.max(...rows) + 1)
    .map((marks) => marks.slice(Math.min(...columns), Math.max(...columns) + 1));
}
