/** The ships of a fleet, and a grid on which to draw another. */

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Engine } from "../engine/client";
import type { ListedShip, Sea } from "../engine/protocol";
import { Board } from "../ui/Board";
import { BODY, GAP, HEAD, trimmed } from "../ui/drawing";
import { Text, Warning } from "../ui/fields";
import { Pips } from "../ui/Hull";
import { usePreview } from "./preview";

const SIDE = 7;
const BLANK = Array<string>(SIDE).fill(GAP.repeat(SIDE));
const GRID: Sea = {
  width: SIDE,
  height: SIDE,
  rowsLettered: false,
  marks: Array(SIDE * SIDE).fill("unshot"),
  strikes: [],
  wrecks: [],
  fleet: [],
};
const AFTER_A_TAP: Record<string, string> = { [GAP]: BODY, [BODY]: HEAD, [HEAD]: GAP };

interface Props {
  engine: Engine;
  fleet: string;
  onChange(fleet: string): void;
}

export function FleetEditor({ engine, fleet, onChange }: Props): VNode {
  const read = async (text: string): Promise<ListedShip[]> =>
    text.trim() ? engine.call("readFleet", { fleet: text }) : [];
  const [listed, show] = usePreview([fleet], () => read(fleet));
  const [drawing, setDrawing] = useState(BLANK);
  const [name, setName] = useState("");
  const [refusal, setRefusal] = useState<string>();
  const list = useRef<HTMLUListElement>(null);

  function draw(next: string[]): void {
    setDrawing(next);
    setRefusal(undefined);
  }

  function tap(cell: number): void {
    const [column, row] = [cell % SIDE, Math.floor(cell / SIDE)];
    const marks = [...(drawing[row] ?? "")];
    draw(drawing.with(row, marks.with(column, AFTER_A_TAP[marks[column] ?? GAP] ?? GAP).join("")));
  }

  function change(ships: ListedShip[]): void {
    show(ships);
    onChange(ships.map(({ text }) => text).join(","));
  }

  function add(): void {
    const others = listed.value?.map(({ text }) => text) ?? [fleet];
    const ship = (name.trim() && `${name}:`) + trimmed(drawing).join("/");
    setRefusal(undefined);
    read([...others, ship].join(",")).then(change, (cause: Error) => setRefusal(cause.message));
  }

  function remove(ships: ListedShip[], index: number): void {
    change(ships.toSpliced(index, 1));
    // The button that has the focus is the one that goes.
    if (index === ships.length - 1) list.current?.focus();
  }

  return (
    <div class="editor">
      <small>
        Tap a cell once for a part of the ship, and twice for a head. A ship that has heads sinks
        when they are all hit.
      </small>
      <Board
        label="Drawing of a ship"
        sea={GRID}
        ships={[{ column: 0, row: 0, drawing }]}
        onPick={tap}
      />
      <Text
        label="Ship’s name"
        hint="It may be left out"
        value={name}
        onChange={setName}
        onEnter={add}
      />
      <div class="actions">
        <button type="button" onClick={add}>
          Add to the fleet
        </button>
        <button type="button" onClick={() => draw(BLANK)}>
          Clear the drawing
        </button>
      </div>
      <Warning text={refusal ?? listed.problem} />
      <ul
        ref={list}
        class="roster"
        aria-label="Ships of the fleet"
        aria-live="polite"
        tabIndex={-1}
      >
        {listed.value?.map((ship, index, ships) => (
          <li key={index}>
            <Pips drawing={ship.drawing} />
            <span>{ship.name}</span>
            <button
              type="button"
              aria-label={`Remove ${ship.name}`}
              onClick={() => remove(ships, index)}
            >
              Remove
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
