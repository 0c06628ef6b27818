/** Moving a fleet into place. The engine says which ships clash. */

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Clash, Dealt, RulesForm, Sea, Ship } from "../engine/protocol";
import { Board } from "../ui/Board";
import { isChiral, isStraight, mirrored, sidesOf, turned } from "../ui/drawing";
import { Hull } from "../ui/Hull";
import { freshSeed } from "../ui/seed";
import { ARROWS, areaOf, cellsOf, clamp } from "../ui/ships";
import { Title } from "../ui/Title";
import { cellName, cellNames } from "../ui/words";
import { useAnswer, type Work } from "../ui/work";

interface Props {
  title: string;
  rules: RulesForm;
  /** The ships as they lie now. */
  dealt: Dealt;
  work: Work;
  onChange(dealt: Dealt): void;
  onBack(): void;
  /** Only ever with ships that the rules allow. */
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
  isHeld: boolean;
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

export function Placement({ title, rules, dealt, work, onChange, onBack, onReady }: Props): VNode {
  const { sea, ships } = dealt;
  const findClashes = (): Promise<(Clash | null)[]> =>
    work.engine.call("clashes", { rules, ships });
  const checked = useAnswer(work, () => JSON.stringify(ships), findClashes);
  const clashes = checked.answer ?? [];
  // The Mirror button acts on the last ship to be handled, of those that need it.
  const [toMirror, setToMirror] = useState(ships.findIndex(({ drawing }) => isChiral(drawing)));
  const grip = useRef<Grip | null>(null);
  const hasClash = clashes.some(Boolean);

  function arrange(next: Ship[]): void {
    onChange({ sea, ships: next });
  }

  function ready(): void {
    async function onceChecked(): Promise<void> {
      if (!(await findClashes()).some(Boolean)) onReady(ships);
    }
    if (checked.isCurrent) onReady(ships);
    else work.attempt(onceChecked);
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
      grip.current = {
        pointerId,
        x,
        y,
        cellSize: cellSize ?? 1,
        ship,
        hasMoved: false,
        isHeld: true,
      };
    }
    function drag(event: PointerEvent): void {
      const from = grip.current;
      if (from?.pointerId !== event.pointerId || !from.isHeld) return;
      const right = Math.round((event.clientX - from.x) / from.cellSize);
      const down = Math.round((event.clientY - from.y) / from.cellSize);
      from.hasMoved ||= right !== 0 || down !== 0;
      put(moved(sea, from.ship, right, down));
    }
    function letGo(event: PointerEvent): void {
      if (grip.current?.pointerId === event.pointerId) grip.current.isHeld = false;
    }
    function onClick(event: MouseEvent): void {
      // A second finger does nothing while the first holds a ship.
      if (grip.current?.isHeld) return;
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
        onPointerUp={letGo}
        onPointerCancel={letGo}
        onClick={onClick}
        onKeyDown={onKeyDown}
        onFocus={choose}
      >
        <Hull drawing={ship.drawing} isFlagged={Boolean(clash)} />
      </button>
    );
  }

  function redeal(safest: boolean): void {
    work.attempt(async () =>
      onChange(await work.engine.call("deal", { rules, seed: freshSeed(), safest })),
    );
  }

  return (
    <section class="split">
      <div class="lead">
        <Title>{title}</Title>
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
          <button type="button" class="primary" disabled={hasClash} onClick={ready}>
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
