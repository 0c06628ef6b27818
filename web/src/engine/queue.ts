/** The one way to an engine: tasks that take turns, so that each begins from what the last one left. */

import { Cancelled, Engine } from "./client";

/** It may queue another task, but would wait for that one for ever. */
export type Task = () => Promise<void>;

export class Work {
  readonly engine = new Engine();
  /** What the last task to fail threw. */
  problem: string | null = null;
  private unfinished = 0;
  private cancellations = 0;
  private last = Promise.resolve();

  constructor(private readonly onChange: () => void) {}

  get isBusy(): boolean {
    return this.unfinished > 0;
  }

  tell(problem: string | null): void {
    this.problem = problem;
    this.onChange();
  }

  /** For what the user asks for, which puts an end to the last problem. */
  attempt(task: Task): Promise<void> {
    this.tell(null);
    return this.enqueue(task);
  }

  /** Resolves once the task has ended, however it did. */
  enqueue(task: Task): Promise<void> {
    const { cancellations } = this;
    this.unfinished++;
    this.onChange();
    this.last = this.last.then(async () => {
      try {
        if (cancellations === this.cancellations) await task();
      } catch (cause) {
        if (!(cause instanceof Cancelled)) this.tell(messageOf(cause));
      }
      this.unfinished--;
      this.onChange();
    });
    return this.last;
  }

  /** Ends the task under way, and drops those that wait. */
  cancel(): void {
    this.cancellations++;
    this.engine.cancel();
  }
}

export function messageOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : `${cause}`;
}
