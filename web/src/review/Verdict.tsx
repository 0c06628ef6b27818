/** What a whole game comes to. */

import type { VNode } from "preact";
import type { ReviewedTurn, Table } from "../engine/protocol";
import { cellNames, counted } from "../ui/words";

const MOST_LISTED = 3;
/** In expected hits. The engine itself gives up this much for a better search. */
const TRIFLE = 0.02;

export function CostlyTurns(props: { turns: ReviewedTurn[]; onPick(step: number): void }): VNode {
  const costly = [...props.turns.entries()]
    .filter(([, turn]) => turn.givenAway > TRIFLE)
    .sort(([, one], [, other]) => other.givenAway - one.givenAway)
    .slice(0, MOST_LISTED);
  return (
    <section class="card">
      <h3>What gave most away</h3>
      {costly.length === 0 && <p>Nothing: each shot was about as likely to hit as the engine’s.</p>}
      <ul class="costly">
        {costly.map(([step, { sea, fired, chances, givenAway }]) => (
          <li key={step}>
            <button type="button" onClick={() => props.onPick(step)}>
              {`Turn ${step + 1}`}
            </button>
            <span>
              {`${cellNames(sea, fired)} in place of ${cellNames(sea, chances.best)}`}
              <small>{`${givenAway.toFixed(2)} fewer hits to expect`}</small>
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Luck({ table, luck }: { table: Table; luck: [number[], number[]] }): VNode {
  return (
    <section class="card">
      <h3>Luck</h3>
      {table.sides.map(({ name, shots }, seat) => {
        const saved = luck[seat]?.reduce((sum, own) => sum + own, 0) ?? 0;
        const amount = Math.abs(saved).toFixed(1);
        const effect = saved >= 0 ? `Good luck saved ${amount}.` : `Bad luck cost ${amount}.`;
        return (
          <p key={seat}>
            <b>{name}</b> {`fired ${counted(shots, "shot")}. ${effect}`}
          </p>
        );
      })}
      <small>Luck is the hits that came against those that were due, valued in shots.</small>
    </section>
  );
}
