/** Work for an engine, and how its answer, its wait and its failure show. */

import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Work } from "../engine/queue";
import { sentence } from "./words";

export type { Work };

export function useWork(): Work {
  const [, setChanges] = useState(0);
  return useState(() => new Work(() => setChanges((count) => count + 1)))[0];
}

export interface Answered<Answer> {
  /** The latest, which may be to an earlier question. */
  answer: Answer | null;
  isCurrent: boolean;
  /** Whether asking failed, or was cancelled. */
  isStuck: boolean;
  retry(): void;
  /** Takes an answer that other work has given. */
  put(question: string, answer: Answer): void;
}

/**
 * Keeps an answer up with its question, such as a board with a stored game. The question is read
 * when its turn comes, so those that were outdated while they waited are never asked.
 */
export function useAnswer<Answer>(
  work: Work,
  questionNow: () => string | null,
  ask: (question: string) => Promise<Answer>,
): Answered<Answer> {
  const [known, setKnown] = useState<{ question: string; answer: Answer } | null>(null);
  const [lastTried, setLastTried] = useState<string | null>(null);
  const lastAnswered = useRef<string | null>(null);
  const latest = useRef({ questionNow, ask });
  latest.current = { questionNow, ask };
  const question = questionNow();

  function put(question: string, answer: Answer): void {
    lastAnswered.current = question;
    setKnown({ question, answer });
  }

  async function catchUp(): Promise<void> {
    const asked = latest.current.questionNow();
    if (asked !== null && asked !== lastAnswered.current)
      put(asked, await latest.current.ask(asked));
  }

  function refresh(): void {
    setLastTried(null);
    if (question === null || (question === lastAnswered.current && !work.isBusy)) return;
    work.enqueue(catchUp).then(() => setLastTried(question));
  }

  function retry(): void {
    work.tell(null);
    refresh();
  }

  useLayoutEffect(refresh, [question]);
  const isCurrent = known?.question === question;
  const isStuck = question !== null && !isCurrent && lastTried === question && !work.isBusy;
  return { answer: known?.answer ?? null, isCurrent, isStuck, retry, put };
}

export function Problem({ text, onDismiss }: { text: string; onDismiss(): void }): VNode {
  return (
    <div class="toast problem" role="alert">
      <p>{sentence(text)}</p>
      <button type="button" onClick={onDismiss}>
        Dismiss
      </button>
    </div>
  );
}

/** The wait shows only once it is long enough to notice. */
export function Status({ work }: { work: Work }): VNode | null {
  if (work.problem !== null)
    return <Problem text={work.problem} onDismiss={() => work.tell(null)} />;
  if (!work.isBusy) return null;
  return (
    <div class="toast waiting">
      <p>Working…</p>
      <button type="button" onClick={() => work.cancel()}>
        Cancel
      </button>
    </div>
  );
}
