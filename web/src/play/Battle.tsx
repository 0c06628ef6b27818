/** A game under way, or just ended. */

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Chances, Seat, Table } from "../engine/protocol";
import { OF_THE_PLAYED_GAME } from "../review/link";
import { Board, FleetList, Legend } from "../ui/Board";
import { Download } from "../ui/files";
import { cellNames, counted, outcome } from "../ui/words";
import type { Work } from "../ui/work";

/** In milliseconds: time to see one shot before the next. */
const PAUSE = 450;

interface Props {
  table: Table;
  work: Work;
  show(table: Table): void;
  onLeave(): void;
}

function headline(table: Table): string {
  const { shooter, sides, hasStrategy, shotsDue } = table;
  if (shooter === null) return outcome(table);
  if (hasStrategy && shooter === 1) return `${sides[1].name} is aiming`;
  const turn = hasStrategy ? "Your turn" : `${sides[shooter].name}’s turn`;
  return `${turn}: pick ${shotsDue === 1 ? "a cell" : `${shotsDue} cells`}`;
}

export function Battle({ table, work, show, onLeave }: Props): VNode {
  const { save, shooter, shotsDue, sides, hasStrategy } = table;
  const [chosen, setChosen] = useState<number[]>([]);
  const [hint, setHint] = useState<Chances | null>(null);
  // The game is still the one that the strategy was asked about if it failed, or was cancelled.
  const [asked, setAsked] = useState<string | null>(null);
  const activeWaters = useRef<HTMLElement>(null);
  const isStrategysTurn = hasStrategy && shooter === 1;
  const person = isStrategysTurn ? null : shooter;

  function fireByStrategy(): void {
    work
      .attempt(async () => show(await work.engine.call("fireByStrategy", { save })))
      .then(() => setAsked(save));
  }

  useEffect(() => {
    const timer = setTimeout(() => {
      if (isStrategysTurn) fireByStrategy();
      if (!hasStrategy) activeWaters.current?.scrollIntoView({ block: "nearest" });
    }, PAUSE);
    return () => clearTimeout(timer);
  }, [save]);

  function fire(cells: number[]): void {
    if (work.isBusy) return;
    work.attempt(async () => {
      show(await work.engine.call("fire", { save, cells }));
      setChosen([]);
      setHint(null);
    });
  }

  function pick(cell: number): void {
    if (shotsDue === 1) fire([cell]);
    else if (chosen.includes(cell)) setChosen(chosen.filter((other) => other !== cell));
    else if (chosen.length < shotsDue) setChosen([...chosen, cell]);
  }

  function askForHint(): void {
    if (work.isBusy) return;
    work.attempt(async () => setHint(hint ? null : await work.engine.call("hint", { save })));
  }

  /** The waters that `seat` shoots at. */
  function waters(seat: Seat): VNode {
    const [side, owner] = [sides[seat], sides[seat === 0 ? 1 : 0]];
    const isOwn = hasStrategy && seat === 1;
    const isActive = seat === person;
    const title = hasStrategy ? (isOwn ? "Your fleet" : "Enemy waters") : `${owner.name}’s waters`;
    return (
      <section
        class={`waters ${isOwn ? "own" : ""} ${isActive ? "active" : ""}`}
        ref={isActive ? activeWaters : undefined}
      >
        <h3>
          {title} <small>{`${counted(side.hits, "hit")} in ${counted(side.shots, "shot")}`}</small>
        </h3>
        <Board
          label={title}
          sea={side.target}
          ships={isOwn || shooter === null ? owner.ships : undefined}
          latest={side.lastCells}
          {...(isActive && { chosen, chances: hint?.cells, best: hint?.best, onPick: pick })}
        />
        {isActive && shotsDue > 1 && (
          <button
            type="button"
            class="primary"
            disabled={chosen.length < shotsDue}
            onClick={() => fire(chosen)}
          >
            {`Fire (${chosen.length} of ${shotsDue})`}
          </button>
        )}
        <FleetList sea={side.target} />
      </section>
    );
  }

  return (
    <div class="battle">
      <div class="lead" role="status">
        <h2>{headline(table)}</h2>
        <p class="news">
          {hint
            ? `Try ${cellNames(sides[0].target, hint.best)}. Each number is the chance of a ship, in percent.`
            : sides.map((side, seat) => <span key={seat}>{side.lastTurn}</span>)}
        </p>
      </div>
      <div class="actions">
        {shooter === null ? (
          <a class="button primary" href={OF_THE_PLAYED_GAME}>
            Review the game
          </a>
        ) : (
          <button
            type="button"
            aria-pressed={hint !== null}
            aria-disabled={isStrategysTurn}
            onClick={isStrategysTurn ? undefined : askForHint}
          >
            Hint
          </button>
        )}
        {asked === save && !work.isBusy && (
          <button type="button" class="primary" onClick={fireByStrategy}>
            Let it shoot
          </button>
        )}
        <Download label="Save" name="battlesim-save.json" text={save} />
        <button type="button" onClick={onLeave}>
          New game
        </button>
      </div>
      {waters(0)}
      {waters(1)}
      <Legend
        seas={sides.map(({ target }) => target)}
        extras={[
          ["latest", "Last shot"],
          ["suggested", "Hint"],
        ]}
      />
    </div>
  );
}
