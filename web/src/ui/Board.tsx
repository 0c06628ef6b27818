/** A board, for mouse, touch and keyboard. It knows no rule. */

// biome-ignore-all lint/a11y/useSemanticElements: the cells share one CSS grid with the ships, which those of a table cannot.
// biome-ignore-all lint/a11y/useFocusableInteractive: the cells take the focus, and not their rows.

import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Drawing, Mark, Sea, Ship } from "../engine/protocol";
import { hasHeads, isStraight, partsOf } from "./drawing";
import { Hull, Pips } from "./Hull";
import { ARROWS, areaOf, cellsOf, clamp } from "./ships";
import { cellName, counted, heading, initials, percent } from "./words";

interface Props {
  label: string;
  sea: Sea;
  ships?: Ship[];
  chances?: number[];
  /** The engine's choice. */
  best?: number[];
  /** The user's. */
  chosen?: number[];
  latest?: number[];
  /** Without it, the board is only to be read. */
  onPick?(cell: number): void;
  /** Without it, only a cell that may be shot can be picked. */
  mayPick?(mark: Mark): boolean;
  /** They lie on the same grid, above the cells. */
  children?: ComponentChildren;
}

const MARKS: Record<Mark, string> = {
  unshot: "",
  clear: "nothing afloat",
  land: "land",
  miss: "miss",
  hit: "hit",
  sunk: "sunk",
};

export function isUnshot(mark: Mark): boolean {
  return mark === "unshot" || mark === "clear";
}

function places(count: number): number[] {
  return Array.from({ length: count }, (_, place) => place);
}

export function Board(props: Props): VNode {
  const { sea, ships = [], chances, best = [], chosen = [], latest = [], onPick } = props;
  const { width, height, marks } = sea;
  const grid = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState(0);
  const hulls = ships.length > 0 ? ships : sea.wrecks;
  const shipCells = new Set(hulls.flatMap((ship) => cellsOf(sea, ship)));
  const headCells = new Set(hulls.flatMap((ship) => cellsOf(sea, ship, true)));
  const strikes = new Map(sea.strikes);
  const openChances = chances?.filter((_, cell) => marks[cell] === "unshot") ?? [];
  const highest = Math.max(...openChances, Number.MIN_VALUE);

  function onKeyDown(event: KeyboardEvent, cell: number): void {
    const step = ARROWS[event.key];
    if (step) {
      const column = clamp((cell % width) + step[0], 0, width - 1);
      const row = clamp(Math.floor(cell / width) + step[1], 0, height - 1);
      grid.current?.querySelectorAll<HTMLElement>(".cell")[row * width + column]?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) pick(cell);
    } else {
      return;
    }
    event.preventDefault();
  }

  function isOpen(cell: number): boolean {
    return (props.mayPick ?? isUnshot)(marks[cell] ?? "unshot");
  }

  function pick(cell: number): void {
    if (isOpen(cell)) onPick?.(cell);
  }

  function drawCell(column: number, row: number): VNode {
    const cell = row * width + column;
    const mark = marks[cell] ?? "unshot";
    const chance = mark === "unshot" ? chances?.[cell] : undefined;
    const states = Object.entries({
      ship: shipCells.has(cell),
      head: headCells.has(cell),
      suggested: best.includes(cell),
      chosen: chosen.includes(cell),
      latest: latest.includes(cell),
    }).flatMap(([state, holds]) => (holds ? [state] : []));
    const struck = strikes.get(cell);
    const odds = chance === undefined ? "" : `${percent(chance)}%`;
    return (
      <div
        key={column}
        role="gridcell"
        class={["cell", mark, ...states, onPick && isOpen(cell) ? "live" : ""].join(" ")}
        style={{ gridArea: `${row + 2} / ${column + 2}`, "--heat": ((chance ?? 0) / highest) ** 2 }}
        tabIndex={cell === Math.min(cursor, marks.length - 1) ? 0 : -1}
        aria-label={[cellName(sea, cell), MARKS[mark], odds, ...states, struck]
          .filter(Boolean)
          .join(", ")}
        title={struck}
        data-chance={chance}
        onFocus={() => setCursor(cell)}
        onClick={() => pick(cell)}
        onKeyDown={(event) => onKeyDown(event, cell)}
      >
        {chance ? percent(chance) : null}
        {struck && <span class="initials" data-initials={initials(struck)} />}
      </div>
    );
  }

  return (
    <div class="frame" style={{ "--columns": width, "--rows": height }}>
      <div class="board">
        {places(width).map((column) => (
          <span key={column} class="axis" aria-hidden style={{ gridArea: `1 / ${column + 2}` }}>
            {heading(column, !sea.rowsLettered)}
          </span>
        ))}
        {places(height).map((row) => (
          <span key={row} class="axis" aria-hidden style={{ gridArea: `${row + 2} / 1` }}>
            {heading(row, sea.rowsLettered)}
          </span>
        ))}
        <div ref={grid} role="grid" aria-label={props.label} aria-readonly={!onPick}>
          {places(height).map((row) => (
            <div key={row} role="row">
              {places(width).map((column) => drawCell(column, row))}
            </div>
          ))}
        </div>
        {hulls.map((ship, index) => (
          <div key={index} class="hull" style={{ gridArea: areaOf(ship) }}>
            <Hull drawing={ship.drawing} />
          </div>
        ))}
        {props.children}
      </div>
    </div>
  );
}

function sizeOf(drawing: Drawing): string {
  const cells = partsOf(drawing).length;
  return isStraight(drawing) ? `${cells} long` : counted(cells, "cell");
}

export function FleetList({ sea }: { sea: Sea }): VNode {
  return (
    <ul class="fleet" aria-label="Ships">
      {sea.fleet.map(({ name, drawing, sunk }, ship) => (
        <li key={ship} class={sunk ? "gone" : ""}>
          <Pips drawing={drawing} />
          {name}
          <span class="unseen">{`, ${sizeOf(drawing)}, ${sunk ? "sunk" : "afloat"}`}</span>
        </li>
      ))}
    </ul>
  );
}

/** The classes of a cell, and what they mean. */
export type LegendEntry = [string, string];

/** The marks that the `seas` can show, and the `extras` of one screen. */
export function Legend({ seas, extras }: { seas: Sea[]; extras: LegendEntry[] }): VNode {
  const fleet = seas.flatMap((sea) => sea.fleet);
  const marks = seas.flatMap((sea) => sea.marks);
  const struck = seas.flatMap((sea) => sea.strikes)[0]?.[1];
  const entries: LegendEntry[] = [
    ["miss", "Miss"],
    ["hit", "Hit"],
    ["sunk", "Sunk"],
    ["ship", "Ship or wreck"],
  ];
  if (fleet.some(({ drawing }) => hasHeads(drawing))) entries.push(["head", "Head"]);
  if (marks.includes("land")) entries.push(["land", "Land"]);
  if (marks.includes("clear")) entries.push(["clear", "Nothing afloat"]);
  return (
    <ul class="legend" aria-hidden>
      {[...extras, ...entries].map(([classes, meaning]) => (
        <li key={meaning}>
          <span class={`cell ${classes}`} />
          {meaning}
        </li>
      ))}
      {struck && (
        <li>
          <span class="cell hit">
            <span class="initials" data-initials={initials(struck)} />
          </span>
          The ship that was named
        </li>
      )}
    </ul>
  );
}
