/** A game under way, or just ended. It does not know where the other side's moves come from. */

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Chances, Seat, Table } from "../engine/protocol";
import { REVIEWED } from "../state/games";
import { type Slot, useSlot } from "../state/store";
import { Board, FleetList, Legend, type LegendEntry } from "../ui/Board";
import { Title } from "../ui/Title";
import { cellNames, counted, outcome, whyNotTheLikeliest } from "../ui/words";
import type { Work } from "../ui/work";
import { latestCells, news } from "./log";

/** In milliseconds: time to see one shot before the next. */
export const PAUSE = 450;

/** The cells picked so far for a volley. */
export interface Picks {
  turn: string;
  cells: number[];
}

interface Props {
  table: Table;
  work: Work;
  picks: Slot<Picks>;
  /** What the game is waiting for, or why it has stopped. Nobody can fire meanwhile. */
  holdUp?: string;
  onFire(cells: number[]): void;
  /** Without it, there are no hints. */
  askForHint?(): Promise<Chances>;
  /** Further buttons. */
  children?: ComponentChildren;
}

function headline(table: Table): string {
  const { shooter, sides, viewer, shotsDue } = table;
  if (shooter === null) return outcome(table);
  if (viewer !== null && shooter !== viewer) return `${sides[shooter].name} is aiming`;
  const turn = viewer === null ? `${sides[shooter].name}’s turn` : "Your turn";
  return `${turn}: pick ${shotsDue === 1 ? "a cell" : `${shotsDue} cells`}`;
}

function other(seat: Seat): Seat {
  return seat === 0 ? 1 : 0;
}

export function Battle(props: Props): VNode {
  const { table, work, picks, holdUp, onFire, askForHint, children } = props;
  const { shooter, shotsDue, sides, viewer, log } = table;
  const person = !holdUp && (viewer === null || viewer === shooter) ? shooter : null;
  // It tells this turn from any other, of this game or the next.
  const turn = JSON.stringify([sides[viewer ?? 0].ships, log.map(({ cells }) => cells)]);
  const pickedIn = (stored: Picks | null): number[] => (stored?.turn === turn ? stored.cells : []);
  const chosen = pickedIn(useSlot(picks));
  const [lastHint, setHint] = useState<{ turn: string; chances: Chances } | null>(null);
  const hint = lastHint?.turn === turn ? lastHint.chances : null;
  const activeWaters = useRef<HTMLElement>(null);

  function focusOnTheBoard(): void {
    activeWaters.current
      ?.querySelector<HTMLElement>(".cell[tabindex='0']")
      ?.focus({ preventScroll: true });
  }

  // Between two people at one device, the view and the focus follow the turn.
  useEffect(() => {
    if (viewer !== null) return;
    const timer = setTimeout(() => {
      activeWaters.current?.scrollIntoView({ block: "nearest" });
      if (document.activeElement?.closest(".waters:not(.active)")) focusOnTheBoard();
    }, PAUSE);
    return () => clearTimeout(timer);
  }, [turn]);

  function pick(cell: number): void {
    const cells = pickedIn(picks.get());
    if (shotsDue === 1) onFire([cell]);
    else if (cells.includes(cell))
      picks.set({ turn, cells: cells.filter((kept) => kept !== cell) });
    else if (cells.length < shotsDue) picks.set({ turn, cells: [...cells, cell] });
  }

  function fireVolley(): void {
    // The button is about to go.
    focusOnTheBoard();
    onFire(chosen);
  }

  function toggleHint(): void {
    if (hint) setHint(null);
    else if (askForHint && person !== null) {
      work.attempt(async () => setHint({ turn, chances: await askForHint() }));
    }
  }

  /** The waters that `seat` shoots at. */
  function waters(seat: Seat): VNode {
    const [side, owner] = [sides[seat], sides[other(seat)]];
    const isOwn = viewer === other(seat);
    const isActive = seat === person;
    const asViewed = isOwn ? "Your fleet" : "Enemy waters";
    const title = viewer === null ? `${owner.name}’s waters` : asViewed;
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
          latest={latestCells(table, seat)}
          {...(isActive && { chosen, chances: hint?.cells, best: hint?.best, onPick: pick })}
        />
        {isActive && shotsDue > 1 && (
          <button
            type="button"
            class="primary"
            disabled={chosen.length < shotsDue}
            onClick={fireVolley}
          >
            {`Fire (${chosen.length} of ${shotsDue})`}
          </button>
        )}
        {isActive && hint && <small>{whyNotTheLikeliest(side.target, hint)}</small>}
        <FleetList sea={side.target} />
      </section>
    );
  }

  const extras: LegendEntry[] = [["latest", "Last shot"]];
  if (shotsDue > 1) extras.push(["chosen", "Picked"]);
  if (hint) extras.push(["suggested", "Hint"], ["warm", "Chance of a ship, in %"]);
  return (
    <div class="battle">
      <div class="lead" role="status">
        <Title>{holdUp ?? headline(table)}</Title>
        <p class="news">
          {hint
            ? `Try ${cellNames(sides[0].target, hint.best)}. Each number is the chance of a ship, in percent.`
            : news(table).map((text) => <span key={text}>{text}</span>)}
        </p>
      </div>
      <div class="actions">
        {shooter === null && table.save && (
          // biome-ignore lint/a11y/useValidAnchor: it does lead to another job, and tells that which game to show.
          <a class="button primary" href="#review" onClick={() => REVIEWED.set(table.save)}>
            Review the game
          </a>
        )}
        {shooter !== null && askForHint && (
          <button
            type="button"
            aria-pressed={hint !== null}
            aria-disabled={person === null}
            onClick={toggleHint}
          >
            Hint
          </button>
        )}
        {children}
      </div>
      {waters(viewer ?? 0)}
      {waters(other(viewer ?? 0))}
      <Legend seas={sides.map(({ target }) => target)} extras={extras} />
      <details class="log">
        <summary>Log of shots</summary>
        <ol reversed aria-label="Turns, the latest first">
          {log.map(({ text }, place) => <li key={place}>{text}</li>).reverse()}
        </ol>
      </details>
    </div>
  );
}
