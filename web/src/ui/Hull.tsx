/** The picture of a ship, in which a cell is one unit wide. */

import type { VNode } from "preact";
import type { Drawing } from "../engine/protocol";
import { GAP, type Part, partsOf, sidesOf } from "./drawing";

/** Lines between the middles of cells. A wide stroke with round ends makes a hull of them. */
function skeleton(drawing: Drawing): { sides: string; corners: string } {
  let [sides, corners] = ["", ""];
  for (const { right, down } of partsOf(drawing)) {
    const has = (x: number, y: number): boolean => (drawing[down + y]?.[right + x] ?? GAP) !== GAP;
    const start = `M${right} ${down}`;
    sides += `${start}h${has(1, 0) ? 1 : 0}${start}v${has(0, 1) ? 1 : 0}`;
    if (has(1, 0) && has(0, 1) && has(1, 1)) sides += `${start}h1v1h-1z`;
    for (const x of [-1, 1]) {
      if (has(x, 1) && !has(x, 0) && !has(0, 1)) corners += `${start}l${x} 1`;
    }
  }
  return { sides, corners };
}

function boxOf(drawing: Drawing): string {
  return `-0.5 -0.5 ${sidesOf(drawing).join(" ")}`;
}

function dot({ right, down, isHead }: Part): VNode {
  return (
    <circle key={`${right} ${down}`} class={isHead ? "cap" : ""} cx={right} cy={down} r={0.42} />
  );
}

/** It fills the box that it is put in. */
export function Hull({ drawing, isFlagged }: { drawing: Drawing; isFlagged?: boolean }): VNode {
  const { sides, corners } = skeleton(drawing);
  const parts = partsOf(drawing);
  const middle = parts[parts.length >> 1];
  return (
    <svg viewBox={boxOf(drawing)} aria-hidden="true">
      <path d={sides} />
      <path d={corners} class="strut" />
      {parts.filter(({ isHead }) => isHead).map(dot)}
      {isFlagged && (
        <text x={middle?.right} y={middle?.down}>
          !
        </text>
      )}
    </svg>
  );
}

/** A small picture, to stand beside a name. */
export function Pips({ drawing }: { drawing: Drawing }): VNode {
  const style = { "--length": sidesOf(drawing)[0] };
  return (
    <svg class="pips" viewBox={boxOf(drawing)} style={style} aria-hidden="true">
      {partsOf(drawing).map(dot)}
    </svg>
  );
}
