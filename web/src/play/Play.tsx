/** From choosing a game, through placing the fleets, to the battle. */

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Catalog, Dealt, Ship, Table } from "../engine/protocol";
import { Open } from "../ui/files";
import { freshSeed } from "../ui/seed";
import { recall, remember } from "../ui/storage";
import { Status, useWork } from "../ui/work";
import { Battle } from "./Battle";
import { Placement } from "./Placement";
import { FRIEND, type Plan, Setup } from "./Setup";

interface Props {
  catalog: Catalog;
  table: Table | null;
  setTable(table: Table): void;
}

type Stage =
  | { name: "loading" | "setup" | "battle" }
  | { name: "placing" | "handing over"; dealt: Dealt; placed: Ship[][] };

export function Play({ catalog, table, setTable }: Props): VNode {
  const work = useWork();
  const [stage, setStage] = useState<Stage>({ name: "loading" });
  const [plan, setPlan] = useState<Plan>({
    rules: catalog.presets[0],
    opponent: "lookahead",
    names: ["", ""],
  });
  const { rules } = plan;
  const opponent = plan.opponent === FRIEND ? null : plan.opponent;
  const names: [string, string] = opponent
    ? ["You", ""]
    : [plan.names[0].trim() || "Player 1", plan.names[1].trim() || "Player 2"];

  function show(next: Table): void {
    setTable(next);
    setStage({ name: "battle" });
    if (!remember("game", next.save) && next.sides[0].shots === 0) {
      work.tell("This browser keeps nothing over a reload, so save the game to keep it");
    }
  }

  useEffect(() => {
    const save = recall("game");
    work
      .attempt(async () => {
        if (save !== null) show(await work.engine.call("load", { save }));
      })
      .then(() => setStage((now) => (now.name === "loading" ? { name: "setup" } : now)));
  }, []);

  function deal(safest = false): Promise<Dealt> {
    return work.engine.call("deal", { rules, seed: freshSeed(), safest });
  }

  async function begin(): Promise<void> {
    await work.engine.call("prepare", { rules, opponent });
    setStage({ name: "placing", dealt: await deal(), placed: [] });
  }

  async function place(fleets: Ship[][]): Promise<void> {
    if (!opponent && fleets.length === 1) {
      setStage({ name: "handing over", dealt: await deal(), placed: fleets });
    } else {
      show(await work.engine.call("start", { rules, names, fleets, opponent, seed: freshSeed() }));
    }
  }

  async function open(save: string): Promise<void> {
    const loaded = await work.engine.call("load", { save });
    const isUnderWay = table !== null && table.shooter !== null && table.save !== loaded.save;
    if (!isUnderWay || confirm("Replace the game that is under way?")) show(loaded);
  }

  function screen(): VNode | null {
    const toSetup = (): void => setStage({ name: "setup" });
    if (stage.name === "battle" && table) {
      return <Battle table={table} work={work} show={show} onLeave={toSetup} />;
    }
    if (stage.name === "handing over") {
      return (
        <section class="card narrow">
          <h2>Pass the device to {names[1]}</h2>
          <p>{names[0]}, look away. After this, neither fleet is shown until the end.</p>
          <button
            type="button"
            class="primary"
            onClick={() => setStage({ ...stage, name: "placing" })}
          >
            Place the second fleet
          </button>
        </section>
      );
    }
    if (stage.name === "placing") {
      return (
        <Placement
          title={opponent ? "Place your fleet" : `${names[stage.placed.length]}, place your fleet`}
          rules={rules}
          dealt={stage.dealt}
          work={work}
          deal={deal}
          onBack={toSetup}
          onReady={(ships) => work.attempt(() => place([...stage.placed, ships]))}
        />
      );
    }
    if (stage.name === "loading") return null;
    return (
      <Setup catalog={catalog} plan={plan} onChange={setPlan} onReady={() => work.attempt(begin)}>
        {table && (
          <button type="button" onClick={() => show(table)}>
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
