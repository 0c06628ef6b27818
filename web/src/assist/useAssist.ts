/**
 * The position and its assessment. A change that cannot be wrong is stored at once, and the
 * assessment catches up. Any other is stored once the engine has accepted it.
 */

import { useLayoutEffect } from "preact/hooks";
import { Cancelled } from "../engine/client";
import type { Assessment, Catalog, Position } from "../engine/protocol";
import { messageOf } from "../engine/queue";
import { useSlot } from "../state/store";
import type { Visit } from "../state/visit";
import { type Answered, useAnswer, type Work } from "../ui/work";
import { EMPTY_LINK, hasPosition, linkOf, positionOf } from "./link";
import { goesOnFrom, POSITION, storedLink } from "./position";

export interface Assisting {
  link: string;
  position: Position;
  assessed: Answered<Assessment>;
  change(how: (position: Position) => Position): void;
  /** Has the engine check `next`, and stores it if it is still `isWanted` then. */
  propose(next: Position, isWanted: (accepted: Position) => boolean): Promise<void>;
  /** Asks the user, unless no shot of a game under way would be lost to `next`. */
  mayReplace(next: Position, question?: string): boolean;
}

export function useAssist(catalog: Catalog, visit: Visit | null, work: Work): Assisting {
  const link = useSlot(POSITION) ?? EMPTY_LINK;

  /** The assessment tells of a stored link that is damaged. */
  function positionNow(): Position {
    try {
      return positionOf(catalog, storedLink());
    } catch {
      return positionOf(catalog, EMPTY_LINK);
    }
  }

  // A link takes its turn first, so that the position which it replaces is never assessed.
  useLayoutEffect(() => {
    const isOutdated = visit?.isReturn && POSITION.get() !== null;
    if (visit && hasPosition(visit.hash) && !isOutdated) work.attempt(() => follow(visit.hash));
  }, [visit]);

  const assessed = useAnswer(
    work,
    () => visit && storedLink(),
    async (stored) => work.engine.call("assess", positionOf(catalog, stored)),
  );

  useLayoutEffect(() => {
    if (!work.isBusy) visit?.rewrite(linkOf(catalog, positionNow()));
  });

  function change(how: (position: Position) => Position): void {
    work.tell(null);
    POSITION.set(linkOf(catalog, how(positionNow())));
  }

  async function propose(next: Position, isWanted: (accepted: Position) => boolean): Promise<void> {
    const assessment = await work.engine.call("assess", next);
    const accepted = { ...next, shots: assessment.shots };
    if (!isWanted(accepted)) return;
    assessed.put(linkOf(catalog, accepted), assessment);
    POSITION.set(linkOf(catalog, accepted));
  }

  function mayReplace(next: Position, question = "Clear the shots on this board?"): boolean {
    const now = positionNow();
    const isWon = assessed.isCurrent && assessed.answer?.isWon && link === storedLink();
    return now.shots.length === 0 || isWon || goesOnFrom(next, now) || confirm(question);
  }

  async function follow(wanted: string): Promise<void> {
    const question = "Replace the shots on this board with those of the link?";
    try {
      await propose(positionOf(catalog, wanted), (accepted) => mayReplace(accepted, question));
    } catch (cause) {
      if (!(cause instanceof Cancelled)) work.tell(`The link cannot be used: ${messageOf(cause)}`);
    }
  }

  return { link, position: positionNow(), assessed, change, propose, mayReplace };
}
