/** A battle in which the engine has both fleets: against a strategy, or a friend at this device. */

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Table } from "../engine/protocol";
import { Slot } from "../state/store";
import { Download } from "../ui/files";
import type { Work } from "../ui/work";
import { Battle, PAUSE, type Picks } from "./Battle";

const PICKS = new Slot<Picks>("picks");

/** The tab that is being played in moves for the strategy. Another waits to see if it is gone. */
const PAUSE_IN_ANOTHER_TAB = 10 * PAUSE;

const SHOWS_BOTH_FLEETS = "The file shows both fleets to whoever opens it. Save it all the same?";

interface Props {
  table: Table;
  work: Work;
  isFromThisTab: boolean;
  move(make: () => Promise<Table>): Promise<void>;
  onLeave(): void;
}

export function LocalBattle({ table, work, isFromThisTab, move, onLeave }: Props): VNode {
  const { save, shooter, viewer } = table;
  // The game is still the one that the strategy was asked about if it failed, or was cancelled.
  const [asked, setAsked] = useState<string | null>(null);

  async function fireByStrategy(): Promise<void> {
    await work.attempt(() => move(() => work.engine.call("fireByStrategy", { save })));
    setAsked(save);
  }

  function fire(cells: number[]): void {
    work.attempt(() => move(() => work.engine.call("fire", { save, cells })));
  }

  const isStrategysTurn = viewer === 0 && shooter === 1;
  useEffect(() => {
    if (!isStrategysTurn) return;
    const timer = setTimeout(fireByStrategy, isFromThisTab ? PAUSE : PAUSE_IN_ANOTHER_TAB);
    return () => clearTimeout(timer);
  }, [save]);

  return (
    <Battle
      table={table}
      work={work}
      picks={PICKS}
      onFire={fire}
      askForHint={() => work.engine.call("hint", { save })}
    >
      {isStrategysTurn && asked === save && !work.isBusy && (
        <button type="button" class="primary" onClick={fireByStrategy}>
          Let it shoot
        </button>
      )}
      <Download
        label="Save"
        name="battlesim-save.json"
        text={save}
        warning={viewer === null && shooter !== null ? SHOWS_BOTH_FLEETS : undefined}
      />
      <button type="button" onClick={onLeave}>
        New game
      </button>
    </Battle>
  );
}
