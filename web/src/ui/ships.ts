/** Where things are drawn on a board, whose first row and column hold the headings. */

import type { Sea, Ship } from "../engine/protocol";
import { partsOf, sidesOf } from "./drawing";

export const ARROWS: Record<string, [right: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

export function areaOf(ship: Ship): string {
  const [columns, rows] = sidesOf(ship.drawing);
  return `${ship.row + 2} / ${ship.column + 2} / span ${rows} / span ${columns}`;
}

export function cellsOf(sea: Sea, ship: Ship, onlyHeads = false): number[] {
  return partsOf(ship.drawing)
    .filter(({ isHead }) => isHead || !onlyHeads)
    .map(({ right, down }) => (ship.row + down) * sea.width + ship.column + right);
}
