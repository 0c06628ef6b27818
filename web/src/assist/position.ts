/** The stored position, and the ways in which it changes. */

import type { Position } from "../engine/protocol";
import { textSlot } from "../state/store";
import { EMPTY_LINK } from "./link";

/** As a link. */
export const POSITION = textSlot("position");

export function storedLink(): string {
  return POSITION.get() ?? EMPTY_LINK;
}

export function withShots(position: Position, shots: string[]): Position {
  return { ...position, shots, since: Math.min(position.since, shots.length) };
}

/** Without a `shot` to take its place, the one at `index` goes. */
export function corrected(position: Position, index: number, shot?: string): Position {
  if (shot) return withShots(position, position.shots.with(index, shot));
  const since = index < position.since ? position.since - 1 : position.since;
  return { ...position, shots: position.shots.toSpliced(index, 1), since };
}

/** The new size holds from the volley under way. That had `size` shots, unless the rules say. */
export function withSalvo(position: Position, salvo: string, size: number): Position {
  const entered = (position.shots.length - position.since) % (Number(position.rules.salvo) || size);
  const isComplete = entered >= Number(salvo);
  const since = position.shots.length - (isComplete ? 0 : entered);
  return { ...position, rules: { ...position.rules, salvo }, since };
}

/** Whether `next` has all the shots of `position`, under the same rules. */
export function goesOnFrom(next: Position, position: Position): boolean {
  const hasItsRules = JSON.stringify(next.rules) === JSON.stringify(position.rules);
  return hasItsRules && position.shots.every((shot, index) => next.shots[index] === shot);
}
