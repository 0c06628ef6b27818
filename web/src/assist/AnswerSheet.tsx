/** Asks what was said to a shot. */

import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Choice } from "../engine/protocol";
import { Pips } from "../ui/Hull";

const EFFECTS = { miss: "Miss", hit: "Hit", sunk: "Sunk" };

interface Props {
  cellName: string;
  choices: Choice[];
  onAnswer(shot: string): void;
  /** For a shot that is in already. */
  onRemove?(): void;
  onClose(): void;
}

export function AnswerSheet({ cellName, choices, onAnswer, onRemove, onClose }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);

  /** Closing the dialog first gives the focus back to the board. */
  const closing = (action?: () => void) => (): void => {
    dialog.current?.close();
    onClose();
    action?.();
  };

  return (
    <dialog ref={dialog} aria-labelledby="question" onClose={() => dialog.current && onClose()}>
      <div class="choices">
        <h2 id="question">{`What was the answer at ${cellName}?`}</h2>
        {choices.map(({ shot, effect, detail, drawing }) => (
          <button key={shot} type="button" class="answer" onClick={closing(() => onAnswer(shot))}>
            <span class={`cell ${effect}`} />
            {detail ? `${EFFECTS[effect]}: ${detail}` : EFFECTS[effect]}
            {drawing && <Pips drawing={drawing} />}
          </button>
        ))}
        {onRemove && (
          <button type="button" onClick={closing(onRemove)}>
            Remove this shot
          </button>
        )}
        <button type="button" onClick={closing()}>
          Cancel
        </button>
      </div>
    </dialog>
  );
}
