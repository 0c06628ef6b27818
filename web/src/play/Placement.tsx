/** Moving a fleet into place. The engine says which ships clash. */

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Dealt, RulesForm, Sea, Ship } from "../engine/protocol";
import { Board } from "../ui/Board";
import { ARROWS, areaOf, cellsOf, clamp, size } from "../ui/ships";
import { cellName } from "../ui/words";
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
  x: number;
  y: number;
  cellSize: number;
  ship: Ship;
  hasMoved: boolean;
}

function moved(sea: Sea, ship: Ship, right: number, down: number): Ship {
  const [columns, rows] = size(ship);
  return {
    ...ship,
    column: clamp(ship.column + right, 0, sea.width - columns),
    row: clamp(ship.row + down, 0, sea.height - rows),
  };
}

function turned(sea: Sea, ship: Ship): Ship {
  const room = ship.down ? sea.width : sea.height;
  return ship.length > room ? ship : moved(sea, { ...ship, down: !ship.down }, 0, 0);
}

export function Placement({ title, rules, dealt, work, deal, onBack, onReady }: Props): VNode {
  const { sea } = dealt;
  const [ships, setShips] = useState(dealt.ships);
  const [clashes, setClashes] = useState<boolean[]>([]);
  const grip = useRef<Grip | null>(null);
  const hasClash = clashes.includes(true);

  function arrange(next: Ship[]): void {
    setShips(next);
    work.attempt(async () => setClashes(await work.engine.call("clashes", { rules, ships: next })));
  }

  function drawShip(ship: Ship, index: number): VNode {
    function put(next: Ship): void {
      if (areaOf(next) !== areaOf(ship)) arrange(ships.with(index, next));
    }
    function grab(event: PointerEvent): void {
      const hull = event.currentTarget as HTMLElement;
      const cellSize = hull.parentElement?.querySelector(".cell")?.getBoundingClientRect().width;
      hull.setPointerCapture(event.pointerId);
      const { clientX: x, clientY: y } = event;
      grip.current = { x, y, cellSize: cellSize ?? 1, ship, hasMoved: false };
    }
    function drag(event: PointerEvent): void {
      const from = grip.current;
      if (!from || event.buttons === 0) return;
      const right = Math.round((event.clientX - from.x) / from.cellSize);
      const down = Math.round((event.clientY - from.y) / from.cellSize);
      from.hasMoved ||= right !== 0 || down !== 0;
      put(moved(sea, from.ship, right, down));
    }
    function onClick(event: MouseEvent): void {
      const isEndOfDrag = event.detail > 0 && grip.current?.hasMoved;
      grip.current = null;
      if (!isEndOfDrag) put(turned(sea, ship));
    }
    function onKeyDown(event: KeyboardEvent): void {
      const step = ARROWS[event.key];
      if (!step) return;
      event.preventDefault();
      put(moved(sea, ship, ...step));
    }
    const cells = cellsOf(sea, ship).map((cell) => cellName(sea, cell));
    const label = `${sea.fleet[index]?.name}, ${cells[0]} to ${cells.at(-1)}`;
    return (
      <button
        key={index}
        type="button"
        class={clashes[index] ? "hull clash" : "hull"}
        style={{ gridArea: areaOf(ship) }}
        aria-label={clashes[index] ? `${label}, too close to another` : label}
        onPointerDown={grab}
        onPointerMove={drag}
        onClick={onClick}
        onKeyDown={onKeyDown}
      />
    );
  }

  function redeal(safest: boolean): void {
    work.attempt(async () => arrange((await deal(safest)).ships));
  }

  return (
    <section class="split">
      <div class="lead">
        <h2>{title}</h2>
        <p>Drag a ship to move it, and tap it to turn it. The arrow keys and Enter do the same.</p>
      </div>
      <Board label="Your waters" sea={sea}>
        {ships.map(drawShip)}
      </Board>
      <div class="aside">
        <p role="status" class={hasClash ? "warning" : "quiet"}>
          {hasClash ? "The ships marked ! are too close together." : "This fleet is ready to sail."}
        </p>
        <div class="actions">
          <button type="button" class="primary" disabled={hasClash} onClick={() => onReady(ships)}>
            Ready
          </button>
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
