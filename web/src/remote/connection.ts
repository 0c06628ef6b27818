/** Keeps the stored room in step with the server, and connects again whenever that is needed. */

import type { Invitation, Seat } from "../engine/protocol";
import {
  changeRoom,
  countHeard,
  type Friend,
  linkTo,
  ROOM,
  type Room,
  randomBytes,
  record,
} from "./room";

/** In milliseconds. The server pings every 5 seconds, so a longer silence is a dead connection. */
const LONGEST_SILENCE = 15_000;
const RETRY_INTERVAL = 1000;

type Seated = { say: "seated"; game: number; side: Seat; said: number };

type Message =
  | { say: "opened"; code: string; qr: string[] }
  | { say: "welcome"; rules: Invitation["rules"] }
  | { say: "refused"; reason: string }
  | Seated
  | ({ say: "friend" } & Friend)
  | { say: "ping" | "commit" | "shot" | "volley" | "answer" | "reveal" };

function greeting(room: Room): object {
  const { code, name, token, invitation, game } = room;
  if (code === undefined) return { say: "open", name, token, invitation, link: linkTo("") };
  return { say: "join", code, name, token, game: game?.number, heard: countHeard(room) };
}

function openSocket(): WebSocket {
  return new WebSocket(location.origin.replace("http", "ws") + location.pathname);
}

/** Takes the seat once more, only to give it up. Otherwise the friend would go on waiting. */
function sayFarewell(room: Room): void {
  const socket = openSocket();
  socket.onopen = () => {
    for (const message of [greeting(room), { say: "leave" }]) socket.send(JSON.stringify(message));
  };
}

export class Connection {
  /** Why the server sent us away. Only the user tries again after that. */
  refusal: string | null = null;
  private socket: WebSocket | undefined;
  private retryAt = 0;
  /** The server's game, and how many of our lines it has. */
  private seat: { game: number; said: number } | null = null;
  /** How many of the friend's lines the server has given us in that game. */
  private heard = 0;
  /** All that the engine has had us say in a game. */
  private outgoing = { game: 0, lines: [] as string[] };

  constructor(
    private readonly token: string,
    private readonly onChange: () => void,
  ) {}

  get isSeated(): boolean {
    return this.seat !== null;
  }

  /** Gives the function that stops it. */
  start(): () => void {
    // A tab that is out of sight must not take the seat back from one that is being played in.
    const look = (): void => {
      if (this.refusal === null && !document.hidden && Date.now() >= this.retryAt) this.connect();
    };
    look();
    const timer = setInterval(look, RETRY_INTERVAL);
    return () => {
      clearInterval(timer);
      this.hangUp();
    };
  }

  connect(): void {
    this.refusal = null;
    this.hangUp();
    this.retryAt = Date.now() + LONGEST_SILENCE;
    const socket = openSocket();
    this.socket = socket;
    const whileCurrent = (act: (room: Room) => void): void => {
      const room = ROOM.get();
      if (socket === this.socket && room?.token === this.token) act(room);
    };
    socket.onopen = () =>
      whileCurrent((room) => {
        this.heard = countHeard(room);
        this.send(greeting(room));
      });
    socket.onmessage = ({ data }) => whileCurrent((room) => this.take(data, room));
    socket.onclose = () => whileCurrent(() => this.hangUp());
  }

  /** Has the server get those of the game's `lines` that it lacks, now or when it is back. */
  say(game: number, lines: string[]): void {
    this.outgoing = { game, lines };
    this.flush();
  }

  flush(): void {
    const { seat, outgoing } = this;
    if (!seat) return;
    if (outgoing.game === seat.game) {
      for (const line of outgoing.lines.slice(seat.said)) this.socket?.send(line);
      seat.said = Math.max(seat.said, outgoing.lines.length);
    }
    if (ROOM.get()?.game?.wantsRematch) this.send({ say: "rematch", game: seat.game });
  }

  /** Gives up the seat for good. */
  leave(): void {
    const room = ROOM.get();
    if (this.seat) this.send({ say: "leave" });
    else if (room?.game) sayFarewell(room);
    ROOM.set(null);
  }

  private send(message: object): void {
    this.socket?.send(JSON.stringify(message));
  }

  private hangUp(): void {
    this.socket?.close();
    this.socket = undefined;
    this.seat = null;
    this.retryAt = 0;
    this.onChange();
  }

  private take(line: string, room: Room): void {
    this.retryAt = Date.now() + LONGEST_SILENCE;
    const message: Message = JSON.parse(line);
    switch (message.say) {
      case "ping":
        this.send(message);
        break;
      case "refused":
        this.refusal = message.reason;
        this.hangUp();
        break;
      case "opened":
        // Another tab may have opened a room first.
        if (room.code === undefined) changeRoom({ code: message.code, qr: message.qr });
        else this.hangUp();
        break;
      case "welcome":
        changeRoom({ invitation: room.invitation ?? { rules: message.rules } });
        break;
      case "seated":
        this.sit(message, room);
        break;
      case "friend":
        changeRoom({ friend: message });
        break;
      default:
        // Another tab may have stored this line already.
        if (this.heard++ === countHeard(room)) record({ hear: line });
        else this.hangUp();
    }
  }

  private sit({ game: number, side, said }: Seated, { game }: Room): void {
    if (game?.number !== number) {
      this.heard = 0;
      changeRoom({ game: { number, side, salt: randomBytes(), events: [] } });
    }
    this.seat = { game: number, said };
    this.flush();
    this.onChange();
  }
}
