/** Where to hide one's own fleet. */

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Dealt, RulesForm } from "../engine/protocol";
import { Board } from "../ui/Board";
import { freshSeed } from "../ui/seed";
import type { Work } from "../ui/work";

export function Hideout({ rules, work }: { rules: RulesForm; work: Work }): VNode {
  const [dealt, setDealt] = useState<Dealt | null>(null);
  useEffect(() => setDealt(null), [JSON.stringify(rules)]);

  async function suggest(): Promise<void> {
    setDealt(await work.engine.call("deal", { rules, seed: freshSeed(), safest: true }));
  }

  return (
    <details class="card">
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
