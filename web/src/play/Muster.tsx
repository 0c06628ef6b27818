/** The fleets of a new game, placed one after the other. A fleet leaves the screen at Ready. */

import type { VNode } from "preact";
import type { Dealt, RulesForm, Ship } from "../engine/protocol";
import type { Slot } from "../state/store";
import { freshSeed } from "../ui/seed";
import { Title } from "../ui/Title";
import type { Work } from "../ui/work";
import { Placement } from "./Placement";

/** A game that has not begun. */
export interface Draft {
  rules: RulesForm;
  opponent: string | null;
  names: [string, string];
  /** Those that are ready. */
  fleets: Ship[][];
  /** The one that is being placed. */
  dealt: Dealt | null;
  /** The saved game that the user has agreed to give up for this one. */
  replaces: string | null;
}

interface Props {
  draft: Draft;
  slot: Slot<Draft>;
  work: Work;
  start(draft: Draft): Promise<void>;
  onBack(): void;
}

function isWhole({ fleets, opponent }: Draft): boolean {
  return fleets.length === (opponent ? 1 : 2);
}

export function Muster({ draft, slot, work, start, onBack }: Props): VNode {
  const { rules, opponent, names, fleets, dealt } = draft;

  /** The draft as it is now, unless it has left the step that is shown. */
  function atThisStep(): Draft | null {
    const now = slot.get();
    return now?.fleets.length === fleets.length && !now.dealt === !dealt ? now : null;
  }

  function arrange(next: Dealt): void {
    const now = atThisStep();
    if (now) slot.set({ ...now, dealt: next });
  }

  function place(ships: Ship[]): void {
    const now = atThisStep();
    if (!now) return;
    const next = { ...now, fleets: [...fleets, ships], dealt: null };
    slot.set(next);
    if (isWhole(next)) work.attempt(() => start(next));
  }

  async function dealSecond(): Promise<void> {
    arrange(await work.engine.call("deal", { rules, seed: freshSeed(), safest: false }));
  }

  function leave(): void {
    work.cancel();
    slot.set(null);
    onBack();
  }

  if (dealt) {
    return (
      <Placement
        title={opponent ? "Place your fleet" : `${names[fleets.length]}, place your fleet`}
        rules={rules}
        dealt={dealt}
        work={work}
        onChange={arrange}
        onBack={leave}
        onReady={place}
      />
    );
  }
  if (!isWhole(draft)) {
    return (
      <section key="handing over" class="card narrow">
        <Title>Pass the device to {names[1]}</Title>
        <p>{names[0]}, look away. After this, neither fleet is shown until the end.</p>
        <button type="button" class="primary" onClick={() => work.attempt(dealSecond)}>
          Place the second fleet
        </button>
      </section>
    );
  }
  return (
    <section key="starting" class="card narrow">
      <Title>All ships are in place</Title>
      {!work.isBusy && (
        <div class="actions">
          <button type="button" class="primary" onClick={() => work.attempt(() => start(draft))}>
            Start the game
          </button>
          <button type="button" onClick={leave}>
            Back
          </button>
        </div>
      )}
    </section>
  );
}
