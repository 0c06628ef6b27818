/** Where to hide one's own fleet. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Dealt, RulesForm } from "../engine/protocol";
import { Slot, useSlot } from "../state/store";
import { Board } from "../ui/Board";
import { freshSeed } from "../ui/seed";
import type { Work } from "../ui/work";

const SUGGESTION = new Slot<{ ground: string; dealt: Dealt }>("hideout");

export function Hideout({ rules, work }: { rules: RulesForm; work: Work }): VNode {
  const ground = JSON.stringify([rules.board, rules.land, rules.letters, rules.fleet, rules.touch]);
  const suggestion = useSlot(SUGGESTION);
  const dealt = suggestion?.ground === ground ? suggestion.dealt : null;
  const [startsOpen] = useState(dealt !== null);

  async function suggest(): Promise<void> {
    const dealt = await work.engine.call("deal", { rules, seed: freshSeed(), safest: true });
    SUGGESTION.set({ ground, dealt });
  }

  return (
    <details class="card" open={startsOpen}>
      <summary>Where to hide your own fleet</summary>
      <p>
        Any pattern can be learned, so each suggestion is a fresh draw, in which all cells are about
        as likely to hold a ship.
      </p>
      {dealt && <Board label="A place for your fleet" sea={dealt.sea} ships={dealt.ships} />}
      <button type="button" onClick={() => work.attempt(suggest)}>
        Suggest a layout
      </button>
    </details>
  );
}
