/** The board, on which land is marked cell by cell. */

import type { VNode } from "preact";
import type { Engine } from "../engine/client";
import type { RulesForm, Sea } from "../engine/protocol";
import { Board } from "../ui/Board";
import { Warning } from "../ui/fields";
import { cellName } from "../ui/words";
import { usePreview } from "./preview";

interface Props {
  engine: Engine;
  rules: RulesForm;
  onChange(land: string): void;
}

export function LandEditor({ engine, rules, onChange }: Props): VNode {
  const fields = [rules.board, rules.land, rules.letters];
  const [{ value: sea, problem }, show] = usePreview(fields, () => engine.call("chart", rules));

  function toggle(sea: Sea, cell: number): void {
    const marks = sea.marks.with(cell, sea.marks[cell] === "land" ? "unshot" : "land");
    const land = marks.flatMap((mark, cell) => (mark === "land" ? [cellName(sea, cell)] : []));
    show({ ...sea, marks });
    onChange(land.join(" "));
  }

  return (
    <div class="editor">
      <small>
        Tap a cell to make it land, or water again. No ship lies on land, and nobody shoots there.
      </small>
      {sea && (
        <Board
          label="Land and water"
          sea={sea}
          mayPick={() => true}
          onPick={(cell) => toggle(sea, cell)}
        />
      )}
      <Warning text={problem} />
      <div class="actions">
        <button type="button" onClick={() => onChange("")}>
          Clear the land
        </button>
      </div>
    </div>
  );
}
