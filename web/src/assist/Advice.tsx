/** What the engine makes of a position, in words. */

import type { VNode } from "preact";
import { HABITS } from "../engine/labels";
import type { Assessment } from "../engine/protocol";
import { FleetList } from "../ui/Board";
import { hasHeads } from "../ui/drawing";
import { cellNames, layoutsLeft, whyNotTheLikeliest } from "../ui/words";

export function headline({ sea, chances, isWon }: Assessment): string {
  if (isWon) return "The fleet is sunk";
  if (chances.best.length === 0) return "Enter the rest of the volley";
  return `Shoot at ${cellNames(sea, chances.best)}`;
}

export function instruction({ entered, volleySize, isWon }: Assessment): string {
  if (entered === 0 || isWon) {
    return "Playing on a real board? Tap the cell that you fired at, then the answer.";
  }
  return `${entered} of this volley’s ${volleySize} shots ${entered === 1 ? "is" : "are"} in. Tap the next cell, then its answer.`;
}

/** Why the advice does not go by the habit that the user expects. */
export function conflictInWords({ conflict }: Assessment, expect: string): string | undefined {
  if (!conflict) return;
  const habit = `“${HABITS[expect] ?? "The habit"}” does not fit these ${conflict}`;
  return `${habit}, so Assist now takes the fleet to be hidden at random.`;
}

export function Advice({ assessment }: { assessment: Assessment }): VNode {
  const { sea, chances, entered } = assessment;
  const hasAnyHeads = sea.fleet.some(({ drawing }) => hasHeads(drawing));
  const reason = entered === 0 && whyNotTheLikeliest(sea, chances);
  return (
    <>
      <dl class="facts">
        <div>
          <dt>Layouts left</dt>
          <dd>{layoutsLeft(chances)}</dd>
        </div>
        <div>
          <dt>Shots</dt>
          <dd>{assessment.shots.length}</dd>
        </div>
        <div>
          <dt>Advice from</dt>
          <dd>{assessment.strategy?.split(":")[0] ?? "the likeliest cell"}</dd>
        </div>
      </dl>
      <FleetList sea={sea} />
      {hasAnyHeads ? (
        <small>
          Only its heads sink a ship that has them. So the best shot is the one that helps most to
          find a head, and need not be the likeliest to hit.
        </small>
      ) : (
        reason && <small>{reason}</small>
      )}
    </>
  );
}
