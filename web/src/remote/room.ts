/** This device's seat at a game on the server, and all that is needed to come back to it. */

import type { Dealt, Invitation, RemoteEvent, Seat } from "../engine/protocol";
import { Slot } from "../state/store";

/** `battlesim serve` adds this tag to the page. No other host can pair players. */
export const HAS_SERVER = document.querySelector("meta[name=server]") !== null;

const LINK_HASH = "#play?join=";

export interface Friend {
  name: string;
  presence: "here" | "away" | "left";
  rematch: boolean;
}

export interface Game {
  /** It counts the rematches. */
  number: number;
  side: Seat;
  salt: number[];
  events: RemoteEvent[];
  /** The ships while they are being placed. */
  dealt?: Dealt;
  wantsRematch?: boolean;
}

/** What is left out has yet to come from the server. */
export interface Room {
  /** The secret that holds the seat. It is not in the link. */
  token: string;
  name: string;
  code?: string;
  qr?: string[];
  invitation?: Invitation;
  friend?: Friend;
  game?: Game;
}

export const ROOM = new Slot<Room>("room");

/** Unlike `crypto.subtle` and `randomUUID`, this works over plain HTTP. */
export function randomBytes(): number[] {
  return [...crypto.getRandomValues(new Uint8Array(16))];
}

export function enterRoom(room: Omit<Room, "token">): void {
  const digits = randomBytes().map((byte) => byte.toString(16).padStart(2, "0"));
  ROOM.set({ ...room, token: digits.join("") });
}

export function changeRoom(change: Partial<Room>): void {
  const room = ROOM.get();
  if (room) ROOM.set({ ...room, ...change });
}

export function changeGame(change: Partial<Game>): void {
  const game = ROOM.get()?.game;
  if (game) changeRoom({ game: { ...game, ...change } });
}

export function record(event: RemoteEvent): void {
  changeGame({ events: [...(ROOM.get()?.game?.events ?? []), event] });
}

export function countHeard({ game }: Room): number {
  return game?.events.filter((event) => "hear" in event).length ?? 0;
}

export function linkTo(code: string): string {
  return location.origin + location.pathname + LINK_HASH + code;
}

/** The code in a friend's link, without what a chat may have stuck to its end. */
export function codeIn(hash: string): string | undefined {
  if (!hash.startsWith(LINK_HASH)) return;
  return hash.slice(LINK_HASH.length).toLowerCase().match(/^\w*/)?.[0];
}
