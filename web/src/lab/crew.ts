/**
 * Plays a run on every core. Each engine takes the next games whenever it is free, and the parts
 * are joined in order, so the findings are always those of the first so many games.
 */

import { Cancelled, Engine } from "../engine/client";
import type { Experiment, Findings } from "../engine/protocol";

/** In milliseconds: the time that a part should take, and that between reports. */
const PACE = 200;
const MOST_GROWTH = 8;
/** Each engine has its own tables, which are large for a crowded fleet. A phone has less room. */
const MOST_BYTES = matchMedia("(pointer: coarse)").matches ? 2 ** 29 : 2 ** 31;

export class Crew {
  private readonly joiner = new Engine();
  private readonly players: Engine[] = [];
  private isStopped = false;
  private nextGame = 1;
  private played = 0;
  /** Parts that are not joined yet, by their first games. */
  private readonly waiting = new Map<number, { part: string; count: number }>();
  private misfits: string[] = [];
  private findings: Findings | null = null;
  private lastReport = Promise.resolve();
  private nextReport = 0;

  constructor(
    private readonly experiment: Experiment,
    private readonly games: number,
    private readonly onFindings: (findings: Findings) => void,
  ) {}

  async play(): Promise<void> {
    try {
      // The first game shows whether the run can be played, and what memory an engine needs.
      const first = this.hire();
      await this.playPart(first, 1);
      await this.report();
      const room = Math.floor(MOST_BYTES / first.bytes);
      const wanted = Math.min(navigator.hardwareConcurrency, room, this.games);
      while (this.players.length < wanted) this.hire();
      await new Promise<void>((finish, fail) => {
        for (const player of this.players) {
          this.playOn(player).then(() => this.played === this.games && finish(), fail);
        }
      });
      await this.report();
    } finally {
      this.stop();
    }
  }

  stop(): void {
    this.isStopped = true;
    for (const engine of [this.joiner, ...this.players]) engine.close();
  }

  private hire(): Engine {
    const player = new Engine();
    this.players.push(player);
    return player;
  }

  private async playOn(player: Engine): Promise<void> {
    // Tables are built on a game that does not count, so that a short run never waits for them.
    if (player !== this.players[0])
      await player.call("playPart", { experiment: this.experiment, first: 1, count: 1 });
    for (let size = 1; this.nextGame <= this.games; ) {
      const start = performance.now();
      await this.playPart(player, size);
      size = Math.ceil(size * Math.min(MOST_GROWTH, PACE / (performance.now() - start)));
      if (performance.now() >= this.nextReport) await this.report();
    }
  }

  private async playPart(player: Engine, size: number): Promise<void> {
    if (this.isStopped) throw new Cancelled();
    const first = this.nextGame;
    const count = Math.min(size, this.games - first + 1);
    this.nextGame += count;
    const { part, misfits } = await player.call("playPart", {
      experiment: this.experiment,
      first,
      count,
    });
    this.waiting.set(first, { part, count });
    this.played += count;
    this.misfits = misfits;
  }

  /** One at a time, for each builds on the last. */
  private report(): Promise<void> {
    this.nextReport = Number.POSITIVE_INFINITY;
    this.lastReport = this.lastReport.then(() => this.join());
    return this.lastReport;
  }

  private async join(): Promise<void> {
    if (this.isStopped) throw new Cancelled();
    const parts = this.findings ? [this.findings.joined] : [];
    let first = (this.findings?.games ?? 0) + 1;
    for (let next = this.waiting.get(first); next; next = this.waiting.get(first)) {
      parts.push(next.part);
      this.waiting.delete(first);
      first += next.count;
    }
    const { experiment, misfits } = this;
    this.findings = await this.joiner.call("joinParts", { experiment, parts, misfits });
    this.onFindings(this.findings);
    this.nextReport = performance.now() + PACE;
  }
}
