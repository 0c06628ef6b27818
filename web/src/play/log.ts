/** The parts of a game's log that are still news. */

import type { LoggedTurn, Seat, Table } from "../engine/protocol";

/** A side's last turn, with those that it fired straight before it. */
function lastStreak(log: LoggedTurn[], seat: Seat): LoggedTurn[] {
  const end = log.findLastIndex((turn) => turn.seat === seat) + 1;
  const start = log.slice(0, end).findLastIndex((turn) => turn.seat !== seat) + 1;
  return log.slice(start, end);
}

/** People at this device have seen each of their own shots land, and an opponent's come unasked. */
export function latestTurns({ log, viewer }: Table, seat: Seat): LoggedTurn[] {
  const isHere = viewer === null || viewer === seat;
  return lastStreak(log, seat).slice(isHere ? -1 : 0);
}

export function latestCells(table: Table, seat: Seat): number[] {
  return latestTurns(table, seat).flatMap(({ cells }) => cells);
}

/** The latest turns of both sides, in order. */
export function news(table: Table): string[] {
  const latest = [...latestTurns(table, 0), ...latestTurns(table, 1)];
  return table.log.filter((turn) => latest.includes(turn)).map(({ text }) => text);
}
