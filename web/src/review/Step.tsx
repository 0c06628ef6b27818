/** One step of a review: a turn, or after the last one the final position. */

import type { VNode } from "preact";
import type { GradedTurn, PlayedTurn } from "../engine/protocol";
import { Board, FleetList, Legend } from "../ui/Board";
import { cellName, cellNames, lossInShots, percent } from "../ui/words";
import type { Study } from "./grading";

export function Stepper(props: {
  title: string;
  step: number;
  last: number;
  onChange(step: number): void;
}): VNode {
  const { step, last, onChange } = props;
  return (
    <div class="stepper">
      <button type="button" aria-label="Previous" onClick={() => onChange(Math.max(step - 1, 0))}>
        ←
      </button>
      <input
        type="range"
        aria-label="Turn"
        aria-valuetext={props.title}
        min={1}
        max={last + 1}
        value={step + 1}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber - 1)}
      />
      <button type="button" aria-label="Next" onClick={() => onChange(Math.min(step + 1, last))}>
        →
      </button>
      <button type="button" onClick={() => onChange(last)}>
        End
      </button>
    </div>
  );
}

export function Step({ study, step }: { study: Study; step: number }): VNode {
  const { table, seat } = study;
  const turn = study.record.sides[seat][step];
  if (!turn) {
    const { target } = table.sides[seat];
    const lastCells = study.record.sides[seat].at(-1)?.fired;
    const { ships } = table.sides[seat === 0 ? 1 : 0];
    return (
      <div class="stage">
        <Board label="The final position" sea={target} ships={ships} latest={lastCells} />
        <Legend seas={[target]} extras={[["latest", "Last shot"]]} />
        <FleetList sea={target} />
      </div>
    );
  }
  const chances = study.grades[seat][step]?.chances;
  return (
    <div class="stage">
      <Board
        label="The board before this turn"
        sea={turn.sea}
        chances={chances?.cells}
        best={chances?.best}
        chosen={turn.fired}
      />
      <Legend
        seas={[turn.sea]}
        extras={[
          ["chosen", "Fired at"],
          ["suggested", "Engine’s choice"],
          ["warm", "Chance of a ship, in %"],
        ]}
      />
    </div>
  );
}

export function TurnInWords({ turn, grade }: { turn: PlayedTurn; grade?: GradedTurn }): VNode {
  const { sea, fired, struck } = turn;
  const withChance = (cell: number): string =>
    cellName(sea, cell) + (grade ? ` (${percent(grade.chances.cells[cell] ?? 0)}%)` : "");
  const best = grade?.chances.best ?? [];
  const isSame = fired.every((cell) => best.includes(cell));
  const hit = fired.length === 1 ? "Hit" : `Hit at ${cellNames(sea, struck)}`;
  const facts = {
    "Fired at": fired.map(withChance).join(", "),
    Result: struck.length > 0 ? hit : "Miss",
    "Engine’s choice": grade && (isSame ? "The same" : best.map(withChance).join(", ")),
    Loss: grade && lossInShots(grade),
  };
  return (
    <dl class="facts" aria-live="polite">
      {Object.entries(facts).map(([name, fact]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{fact ?? "Not graded yet"}</dd>
        </div>
      ))}
    </dl>
  );
}
