/** Asks what was said to a shot. */

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Choice } from "../engine/protocol";
import { Pips } from "../ui/Hull";

const EFFECTS = { miss: "Miss", hit: "Hit", sunk: "Sunk" };

interface Props {
  cellName: string;
  choices: Choice[];
  /** Without a choice, the question was dropped. */
  onClose(choice?: Choice): void;
}

export function AnswerSheet({ cellName, choices, onClose }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby="question"
      onClose={() => onClose(choices.find(({ shot }) => shot === dialog.current?.returnValue))}
    >
      <form method="dialog">
        <h2 id="question">{`What was the answer at ${cellName}?`}</h2>
        {choices.map(({ shot, effect, detail, drawing }) => (
          <button key={shot} type="submit" value={shot} class="answer">
            <span class={`cell ${effect}`} />
            {detail ? `${EFFECTS[effect]}: ${detail}` : EFFECTS[effect]}
            {drawing && <Pips drawing={drawing} />}
          </button>
        ))}
        <button type="submit" value="">
          Cancel
        </button>
      </form>
    </dialog>
  );
}
