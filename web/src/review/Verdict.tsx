/** What a whole game comes to. */

import type { VNode } from "preact";
import type { GradedTurn, Table } from "../engine/protocol";
import { cellNames, counted, lossInShots } from "../ui/words";
import type { Study } from "./grading";

const MOST_LISTED = 3;
/** Among the many turns of a game, one is often two standard errors above zero by chance. */
const ERRORS_TO_BE_SURE = 3;

/** Each grade has layouts of its own, so their errors are independent. */
function sumOf(grades: GradedTurn[]): string {
  const loss = grades.reduce((sum, grade) => sum + grade.loss, 0);
  return lossInShots({ loss, error: Math.hypot(...grades.map(({ error }) => error)) });
}

/** A bar for each turn that is graded, on a scale of at least one shot. */
function Bars(props: { grades: GradedTurn[]; turns: number; step: number }): VNode {
  const losses = props.grades.map(({ loss }) => loss);
  const [top, bottom] = [Math.max(1, ...losses), Math.min(0, ...losses)];
  const box = `0 ${-top} ${props.turns} ${top - bottom}`;
  return (
    <svg class="losses" viewBox={box} preserveAspectRatio="none" aria-hidden="true">
      <rect x={props.step} y={-top} width={1} height={top - bottom} />
      <path d={losses.map((loss, turn) => `M${turn + 0.1} 0h.8v${-loss}h-.8z`).join("")} />
      <line x2={props.turns} />
    </svg>
  );
}

export function Losses(props: { study: Study; step: number; onPick(step: number): void }): VNode {
  const { record, seat } = props.study;
  const [turns, grades] = [record.sides[seat], props.study.grades[seat]];
  const isPartial = grades.length < turns.length;
  const parts = {
    Searching: grades.filter(({ isFinishing }) => !isFinishing),
    Finishing: grades.filter(({ isFinishing }) => isFinishing),
    "In all": grades,
  };
  const costly = [...grades.entries()]
    .filter(([, { loss, error }]) => loss > ERRORS_TO_BE_SURE * error)
    .sort(([, one], [, other]) => other.loss - one.loss)
    .slice(0, MOST_LISTED);

  function listed([step, grade]: [number, GradedTurn]): VNode | undefined {
    const turn = turns[step];
    if (!turn) return;
    return (
      <li key={step}>
        <button type="button" onClick={() => props.onPick(step)}>
          {`Turn ${step + 1}`}
        </button>
        <span>
          {`${cellNames(turn.sea, turn.fired)} in place of ${cellNames(turn.sea, grade.chances.best)}`}
          <small>{`Lost ${lossInShots(grade)}`}</small>
        </span>
      </li>
    );
  }

  return (
    <section class="card">
      <h3>{isPartial ? "Shots lost so far" : "Shots lost"}</h3>
      <Bars grades={grades} turns={turns.length} step={props.step} />
      <dl class="facts parts">
        {Object.entries(parts).map(([name, part]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{sumOf(part)}</dd>
          </div>
        ))}
      </dl>
      {costly.length === 0 && !isPartial && <p>No turn was clearly worse than the engine’s.</p>}
      <ul class="costly">{costly.map(listed)}</ul>
      <small>
        {`A turn’s loss is how much longer it makes the game on average, if the engine (${record.reference}) plays on from there. Luck has no part in it. Each ± is a standard error.`}
      </small>
    </section>
  );
}

export function Luck({ table, luck }: { table: Table; luck: [number, number] }): VNode {
  return (
    <section class="card">
      <h3>Luck</h3>
      {table.sides.map(({ name, shots }, seat) => {
        const saved = luck[seat] ?? 0;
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
