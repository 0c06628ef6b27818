/** Where things are drawn on a board, whose first row and column hold the headings. */

import type { Sea, Ship } from "../engine/protocol";

export const ARROWS: Record<string, [right: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

export function size({ length, down }: Ship): [columns: number, rows: number] {
  return down ? [1, length] : [length, 1];
}

export function areaOf(ship: Ship): string {
  const [columns, rows] = size(ship);
  return `${ship.row + 2} / ${ship.column + 2} / span ${rows} / span ${columns}`;
}

export function cellsOf(sea: Sea, { column, row, length, down }: Ship): number[] {
  const [first, step] = [row * sea.width + column, down ? sea.width : 1];
  return Array.from({ length }, (_, nth) => first + nth * step);
}
