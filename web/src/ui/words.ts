/** Numbers and cells as the page writes them. */

import type { Chances, Sea, Table } from "../engine/protocol";

export function sentence(text: string): string {
  const plain = text.replaceAll("`", "");
  return plain.charAt(0).toUpperCase() + plain.slice(1) + (/[.?!]$/.test(plain) ? "" : ".");
}

export function grouped(count: number | bigint): string {
  return count.toLocaleString("en");
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Only what is impossible gets 0, and only what is sure gets 100. */
export function percent(chance: number): string {
  if (chance > 0 && chance < 0.005) return "<1";
  if (chance >= 0.995 && chance < 1 - 1e-9) return "99";
  return Math.round(100 * chance).toString();
}

export function layoutsLeft({ layouts, isCounted }: Chances): string {
  if (isCounted) return grouped(BigInt(layouts));
  const notation = Number(layouts) < 1e15 ? "standard" : "scientific";
  return `about ${Number(layouts).toLocaleString("en", { maximumSignificantDigits: 2, notation })}`;
}

export function heading(place: number, isLettered: boolean): string {
  return isLettered ? String.fromCharCode(65 + place) : `${place + 1}`;
}

export function cellName({ width, rowsLettered }: Sea, cell: number): string {
  const [column, row] = [cell % width, Math.floor(cell / width)];
  const [letter, number] = rowsLettered ? [row, column] : [column, row];
  return heading(letter, true) + heading(number, false);
}

export function cellNames(sea: Sea, cells: number[]): string {
  return cells.map((cell) => cellName(sea, cell)).join(", ");
}

/** Nothing, unless the board shows a higher chance than that of any of the best shots. */
export function whyNotTheLikeliest(sea: Sea, { cells, best }: Chances): string | undefined {
  const open = cells.map((chance, cell) => (sea.marks[cell] === "unshot" ? chance : 0));
  const highest = Math.max(...open);
  const isLower = (cell: number): boolean => percent(open[cell] ?? 0) !== percent(highest);
  if (best.length === 0 || !best.every(isLower)) return;
  const likeliest = `${cellName(sea, open.indexOf(highest))} is likelier to hit, at ${percent(highest)}%`;
  return `${likeliest}. The best shot aims to end the whole game soonest, so it also counts what its answer will tell.`;
}

/** A ship's name, short enough for the corner of a cell. */
export function initials(name: string): string {
  const names = name.split(" or ");
  if (names.length > 1) return names.map(([first]) => first).join("/");
  const number = name.match(/ no\. (\d+)$/)?.[1];
  return number ? `#${number}` : (name.match(/^(\d+|..?)/u)?.[0] ?? "");
}

/** Of a game that is over. */
export function outcome({ winner, sides, viewer }: Table): string {
  if (winner === null) return "A draw";
  const wins = winner === viewer ? "You win" : `${sides[winner].name} wins`;
  return `${wins}, in ${counted(sides[winner].shots, "shot")}`;
}

/** With its standard error, unless it is exact. */
export function lossInShots({ loss, error }: { loss: number; error: number }): string {
  const amount = loss
    .toFixed(2)
    .replace(/^-(?=0\.00)/, "")
    .replace("-", "−");
  return error > 0 ? `${amount} ± ${error.toFixed(2)} shots` : `${amount} shots`;
}
