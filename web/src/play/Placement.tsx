/** Moving a fleet into place. The engine says which ships clash. */

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Clash, Dealt, RulesForm, Sea, Ship } from "../engine/protocol";
import { Board } from "../ui/Board";
import { isChiral, isStraight, mirrored, sidesOf, turned } from "../ui/drawing";
import { Hull } from "../ui/Hull";
import { ARROWS, areaOf, cellsOf, clamp } from "../ui/ships";
import { cellName, cellNames } from "../ui/words";
import type { Work } from "../ui/work";

interface Props {
  title: string;
  rules: RulesForm;
  dealt: Dealt;
  work: Work;
  deal(safest: boolean): Promise<Dealt>;
  onBack(): void;
  onReady(ships: Ship[]): void;
}

/** Where a drag began. */
interface Grip {
  pointerId: number;
  x: number;
  y: number;
  cellSize: number;
  ship: Ship;
  hasMoved: boolean;
}

function moved(sea: Sea, ship: Ship, right: number, down: number): Ship {
  const [columns, rows] = sidesOf(ship.drawing);
  return {
    ...ship,
    column: clamp(ship.column + right, 0, sea.width - columns),
    row: clamp(ship.row + down, 0, sea.height - rows),
  };
}

/** Where the board is too narrow for a quarter turn, it takes half a turn. */
function turnedOn(sea: Sea, ship: Ship): Ship {
  const quarter = turned(ship.drawing);
  const [columns, rows] = sidesOf(quarter);
  const drawing = columns <= sea.width && rows <= sea.height ? quarter : turned(quarter);
  return moved(sea, { ...ship, drawing }, 0, 0);
}

function placeOf(sea: Sea, ship: Ship): string {
  const cells = cellsOf(sea, ship);
  if (isStraight(ship.drawing)) {
    return `${cellName(sea, cells[0] ?? 0)} to ${cellName(sea, cells.at(-1) ?? 0)}`;
  }
  const heads = cellsOf(sea, ship, true);
  return cellNames(sea, cells) + (heads.length > 0 ? `, head at ${cellNames(sea, heads)}` : "");
}

const CLASHES: Record<Clash, string> = { land: "on land", ship: "too close to another" };

function verdictOn(clashes: (Clash | null)[]): string {
  const faults = Object.entries(CLASHES).filter(([clash]) => clashes.includes(clash as Clash));
  if (faults.length === 0) return "This fleet is ready to sail.";
  return `Each ship marked ! is ${faults.map(([, fault]) => fault).join(" or ")}.`;
}

export function Placement({ title, rules, dealt, work, deal, onBack, onReady }: Props): VNode {
  const { sea } = dealt;
  const [ships, setShips] = useState(dealt.ships);
  const [clashes, setClashes] = useState<(Clash | null)[]>([]);
  // The Mirror button acts on the last ship to be handled, of those that need it.
  const [toMirror, setToMirror] = useState(ships.findIndex(({ drawing }) => isChiral(drawing)));
  const grip = useRef<Grip | null>(null);
  const hasClash = clashes.some(Boolean);

  function arrange(next: Ship[]): void {
    setShips(next);
    work.attempt(async () => setClashes(await work.engine.call("clashes", { rules, ships: next })));
  }

  function mirror(index: number): void {
    const ship = ships[index];
    if (ship) arrange(ships.with(index, { ...ship, drawing: mirrored(ship.drawing) }));
  }

  function drawShip(ship: Ship, index: number): VNode {
    function put(next: Ship): void {
      if (JSON.stringify(next) !== JSON.stringify(ship)) arrange(ships.with(index, next));
    }
    function choose(): void {
      if (isChiral(ship.drawing)) setToMirror(index);
    }
    function grab(event: PointerEvent): void {
      if (!event.isPrimary) return;
      choose();
      const hull = event.currentTarget as HTMLElement;
      const cellSize = hull.parentElement?.querySelector(".cell")?.getBoundingClientRect().width;
      hull.setPointerCapture(event.pointerId);
      const { pointerId, clientX: x, clientY: y } = event;
      grip.current = { pointerId, x, y, cellSize: cellSize ?? 1, ship, hasMoved: false };
    }
    function drag(event: PointerEvent): void {
      const from = grip.current;
      if (from?.pointerId !== event.pointerId || event.buttons === 0) return;
      const right = Math.round((event.clientX - from.x) / from.cellSize);
      const down = Math.round((event.clientY - from.y) / from.cellSize);
      from.hasMoved ||= right !== 0 || down !== 0;
      put(moved(sea, from.ship, right, down));
    }
    function onClick(event: MouseEvent): void {
      const isEndOfDrag = event.detail > 0 && grip.current?.hasMoved;
      grip.current = null;
      if (!isEndOfDrag) put(turnedOn(sea, ship));
    }
    function onKeyDown(event: KeyboardEvent): void {
      const step = ARROWS[event.key];
      if (step) put(moved(sea, ship, ...step));
      else if (event.key.toLowerCase() === "m" && !event.ctrlKey && !event.metaKey) mirror(index);
      else return;
      event.preventDefault();
    }
    const clash = clashes[index];
    const label = [sea.fleet[index]?.name, placeOf(sea, ship), clash && CLASHES[clash]];
    return (
      <button
        key={index}
        type="button"
        class={`hull ${clash ? "clash" : ""} ${index === toMirror ? "to-mirror" : ""}`}
        style={{ gridArea: areaOf(ship) }}
        aria-label={label.filter(Boolean).join(", ")}
        onPointerDown={grab}
        onPointerMove={drag}
        onClick={onClick}
        onKeyDown={onKeyDown}
        onFocus={choose}
      >
        <Hull drawing={ship.drawing} isFlagged={Boolean(clash)} />
      </button>
    );
  }

  function redeal(safest: boolean): void {
    work.attempt(async () => arrange((await deal(safest)).ships));
  }

  return (
    <section class="split">
      <div class="lead">
        <h2>{title}</h2>
        <p>
          Drag a ship to move it, and tap it to turn it. The arrow keys and Enter do the same.
          {toMirror >= 0 && " Mirror, or the M key, flips the ship that is outlined."}
        </p>
      </div>
      <Board label="Your waters" sea={sea}>
        {ships.map(drawShip)}
      </Board>
      <div class="aside">
        <p role="status" class={hasClash ? "warning" : "quiet"}>
          {verdictOn(clashes)}
        </p>
        <div class="actions">
          <button type="button" class="primary" disabled={hasClash} onClick={() => onReady(ships)}>
            Ready
          </button>
          {toMirror >= 0 && (
            <button type="button" onClick={() => mirror(toMirror)}>
              Mirror
            </button>
          )}
          <button type="button" onClick={() => redeal(false)}>
            Shuffle
          </button>
          <button type="button" onClick={() => redeal(true)}>
            Hide it well
          </button>
          <button type="button" onClick={onBack}>
            Back
          </button>
        </div>
      </div>
    </section>
  );
}
