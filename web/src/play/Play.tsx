/** From choosing a game, through placing the fleets, to the battle. */

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Catalog, Table } from "../engine/protocol";
import { Remote } from "../remote/Remote";
import { codeIn, enterRoom, ROOM } from "../remote/room";
import { PLAYED, REVIEWED } from "../state/games";
import { Slot, useSlot } from "../state/store";
import { useVisit } from "../state/visit";
import { Open } from "../ui/files";
import { freshSeed } from "../ui/seed";
import { Status, useAnswer, useWork } from "../ui/work";
import { LocalBattle } from "./LocalBattle";
import { type Draft, Muster } from "./Muster";
import { FRIEND, type Plan, REMOTE_FRIEND, Setup } from "./Setup";

const PLAN = new Slot<Plan>("plan");
const DRAFT = new Slot<Draft>("draft");

export function Play({ catalog }: { catalog: Catalog }): VNode {
  const work = useWork();
  const save = useSlot(PLAYED);
  const draft = useSlot(DRAFT);
  const room = useSlot(ROOM);
  const invitedTo = codeIn(useVisit().hash);
  const plan = useSlot(PLAN) ?? {
    rules: catalog.presets[0],
    opponent: "lookahead",
    names: ["", ""],
  };
  const [isChoosing, setChoosing] = useState(false);
  const load = (save: string): Promise<Table> => work.engine.call("load", { save });
  const game = useAnswer(work, () => PLAYED.get(), load);
  const table = save === null || game.isStuck ? null : game.answer;
  const lastKeptHere = useRef(save);

  function keep(next: Table): void {
    lastKeptHere.current = next.save;
    game.put(next.save, next);
    if (next.shooter === null) REVIEWED.set(next.save);
    if (!PLAYED.set(next.save) && next.log.length === 0) {
      work.tell("This browser keeps nothing over a reload, so save the game to keep it");
    }
  }

  function show(next: Table): void {
    keep(next);
    DRAFT.set(null);
    setChoosing(false);
  }

  /** A move counts only in the game that it was chosen in, and another tab may have played on. */
  async function move(seen: string | null, make: () => Promise<Table>): Promise<void> {
    if (PLAYED.get() !== seen) return;
    const next = await make();
    if (PLAYED.get() === seen) keep(next);
  }

  /** Whether the stored game may go: it is over, or `agreed` to already, or the user says so. */
  async function mayReplace(agreed: string | null): Promise<boolean> {
    const stored = PLAYED.get();
    if (stored === null || stored === agreed) return true;
    const isOver = (await load(stored).catch(() => null))?.shooter === null;
    return isOver || confirm("Replace the game that is under way?");
  }

  async function begin(): Promise<void> {
    if (DRAFT.get()) return;
    const { rules } = plan;
    const opponent = plan.opponent === FRIEND ? null : plan.opponent;
    const names: Draft["names"] = opponent
      ? ["You", ""]
      : [plan.names[0].trim() || "Player 1", plan.names[1].trim() || "Player 2"];
    await work.engine.call("prepare", { rules, opponent });
    const dealt = await work.engine.call("deal", { rules, seed: freshSeed(), safest: false });
    if (!(await mayReplace(null))) return;
    DRAFT.set({ rules, opponent, names, fleets: [], dealt, replaces: PLAYED.get() });
  }

  async function invite(): Promise<void> {
    const { rules, names } = plan;
    await work.engine.call("prepare", { rules, opponent: null });
    const invitation = await work.engine.call("invite", rules);
    if (!ROOM.get()) enterRoom({ name: names[0].trim() || "Host", invitation });
  }

  async function start(whole: Draft): Promise<void> {
    const { rules, names, fleets, opponent, replaces } = whole;
    const seed = freshSeed();
    const started = await work.engine.call("start", { rules, names, fleets, opponent, seed });
    if (DRAFT.get() === whole && (await mayReplace(replaces))) show(started);
  }

  async function open(text: string): Promise<void> {
    const loaded = await load(text);
    if (await mayReplace(loaded.save)) show(loaded);
  }

  function screen(): VNode | null {
    if (room || invitedTo !== undefined) {
      return <Remote key={room?.token} room={room} invitedTo={invitedTo} work={work} />;
    }
    if (draft) {
      return (
        <Muster
          draft={draft}
          slot={DRAFT}
          work={work}
          start={start}
          onBack={() => setChoosing(true)}
        />
      );
    }
    if (table && !isChoosing) {
      return (
        <LocalBattle
          table={table}
          work={work}
          isFromThisTab={lastKeptHere.current === save}
          move={(make) => move(game.isCurrent ? save : null, make)}
          onLeave={() => setChoosing(true)}
        />
      );
    }
    if (save !== null && !table && !game.isStuck) return null;
    return (
      <Setup
        catalog={catalog}
        plan={plan}
        onChange={(next) => PLAN.set(next)}
        onReady={() => work.attempt(plan.opponent === REMOTE_FRIEND ? invite : begin)}
      >
        {save !== null && (
          <button type="button" onClick={() => (table ? setChoosing(false) : game.retry())}>
            Back to the game
          </button>
        )}
        <Open label="Open a saved game" work={work} read={open} />
      </Setup>
    );
  }

  return (
    <>
      {screen()}
      <Status work={work} />
    </>
  );
}
