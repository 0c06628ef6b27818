/** Work for an engine, and how its wait and its failure show. */

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Cancelled, Engine } from "../engine/client";
import { sentence } from "./words";

export interface Work {
  engine: Engine;
  isBusy: boolean;
  problem: string | null;
  tell(problem: string | null): void;
  /** Does `task`, and shows what it throws. */
  attempt(task: () => Promise<void>): Promise<void>;
}

export function useWork(): Work {
  const engine = useMemo(() => new Engine(), []);
  const [tasks, setTasks] = useState(0);
  const [problem, tell] = useState<string | null>(null);

  async function attempt(task: () => Promise<void>): Promise<void> {
    tell(null);
    setTasks((count) => count + 1);
    try {
      await task();
    } catch (cause) {
      if (!(cause instanceof Cancelled)) tell(cause instanceof Error ? cause.message : `${cause}`);
    } finally {
      setTasks((count) => count - 1);
    }
  }

  return { engine, isBusy: tasks > 0, problem, tell, attempt };
}

export function Problem({ work }: { work: Work }): VNode | null {
  if (work.problem === null) return null;
  return (
    <div class="toast problem" role="alert">
      <p>{sentence(work.problem)}</p>
      <button type="button" onClick={() => work.tell(null)}>
        Dismiss
      </button>
    </div>
  );
}

/** The wait shows only once it is long enough to notice. */
export function Status({ work }: { work: Work }): VNode {
  if (!work.isBusy) return <Problem work={work} />;
  return (
    <div class="toast waiting">
      <p>Working…</p>
      <button type="button" onClick={() => work.engine.cancel()}>
        Cancel
      </button>
    </div>
  );
}
