/** A finished game, turn by turn. */

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ReviewedTurn, Seat, Table } from "../engine/protocol";
import { Board, Legend } from "../ui/Board";
import { Select } from "../ui/fields";
import { Open } from "../ui/files";
import { cellName, cellNames, percent } from "../ui/words";
import { Status, useWork } from "../ui/work";
import { CostlyTurns, Luck } from "./Verdict";

function withChances({ sea, chances }: ReviewedTurn, cells: number[]): string {
  const described = (cell: number): string =>
    `${cellName(sea, cell)} (${percent(chances.cells[cell] ?? 0)}%)`;
  return cells.map(described).join(", ");
}

function TurnInWords({ turn }: { turn: ReviewedTurn }): VNode {
  const { sea, fired, struck, chances } = turn;
  const hit = fired.length === 1 ? "Hit" : `Hit at ${cellNames(sea, struck)}`;
  const isSame = fired.every((cell) => chances.best.includes(cell));
  return (
    <dl class="facts" aria-live="polite">
      <div>
        <dt>Fired at</dt>
        <dd>{withChances(turn, fired)}</dd>
      </div>
      <div>
        <dt>Engine’s choice</dt>
        <dd>{isSame ? "The same" : withChances(turn, chances.best)}</dd>
      </div>
      <div>
        <dt>Result</dt>
        <dd>{struck.length > 0 ? hit : "Miss"}</dd>
      </div>
    </dl>
  );
}

export function Review({ played, isShown }: { played: Table | null; isShown: boolean }): VNode {
  const work = useWork();
  const [table, setTable] = useState<Table | null>(null);
  const [seat, setSeat] = useState<Seat>(0);
  const [turns, setTurns] = useState<ReviewedTurn[]>([]);
  const [luck, setLuck] = useState<[number[], number[]] | null>(null);
  const [step, setStep] = useState(0);

  function review(game: Table, side: Seat): Promise<void> {
    work.engine.cancel();
    setTable(game);
    setSeat(side);
    setTurns([]);
    setLuck(null);
    setStep(0);
    const add = (turn: ReviewedTurn): void => setTurns((earlier) => [...earlier, turn]);
    return work.attempt(async () =>
      setLuck(await work.engine.call("review", { save: game.save, side }, add)),
    );
  }

  const finished = played?.shooter === null ? played : null;
  const [seen, setSeen] = useState<string | null>(null);
  useEffect(() => {
    if (!isShown || !finished || finished.save === seen) return;
    setSeen(finished.save);
    review(finished, 0);
  }, [isShown, finished]);

  async function open(save: string): Promise<void> {
    const loaded = await work.engine.call("load", { save });
    if (loaded.shooter !== null) throw new Error("That game is not over yet. Open it under Play");
    await review(loaded, 0);
  }

  const opener = <Open label="Open a saved game" work={work} read={open} />;
  const turn = turns[step];
  if (!table || !turn) {
    return (
      <section class="card narrow">
        <h2>Review a game</h2>
        <p>
          Once a game is over, step through it here. You see the chances behind each shot, what the
          engine would have done, and how much was luck.
        </p>
        <div class="actions">
          <a class="button primary" href="#play">
            {played && !finished ? "Finish your game" : "Play a game"}
          </a>
          {opener}
        </div>
        <Status work={work} />
      </section>
    );
  }
  return (
    <section class="split">
      <div class="lead">
        <h2>{`Turn ${step + 1} of ${turn.ofTurns}`}</h2>
        <div class="stepper">
          <button
            type="button"
            aria-label="Previous"
            onClick={() => setStep(Math.max(step - 1, 0))}
          >
            ←
          </button>
          <input
            type="range"
            aria-label="Turn"
            min={1}
            max={turns.length}
            value={step + 1}
            onInput={(event) => setStep(event.currentTarget.valueAsNumber - 1)}
          />
          <button
            type="button"
            aria-label="Next"
            onClick={() => setStep(Math.min(step + 1, turns.length - 1))}
          >
            →
          </button>
        </div>
      </div>
      <div class="stage">
        <Board
          label="The board before this turn"
          sea={turn.sea}
          chances={turn.chances.cells}
          best={turn.chances.best}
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
      <div class="aside">
        <TurnInWords turn={turn} />
        {turns.length === turn.ofTurns && <CostlyTurns turns={turns} onPick={setStep} />}
        {luck && <Luck table={table} luck={luck} />}
        <Select
          label="Whose shots"
          value={`${seat}`}
          options={table.sides.map(({ name }, side) => [`${side}`, name])}
          onChange={(side) => review(table, side === "0" ? 0 : 1)}
        />
        <div class="actions">{opener}</div>
      </div>
      <Status work={work} />
    </section>
  );
}
