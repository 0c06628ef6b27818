/** An experiment, as the command would run it. */

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { HABITS } from "../engine/labels";
import type { Catalog, Experiment } from "../engine/protocol";
import { RulesEditor } from "../rules/RulesEditor";
import { Slot, useSlot } from "../state/store";
import { Action, Check, Select, submitting, Text, Warning } from "../ui/fields";
import { useWork } from "../ui/work";
import { Crew } from "./crew";
import { type Outcome, Report } from "./Report";

const EXPERIMENT = new Slot<Experiment>("experiment");
const LAST_OUTCOME = new Slot<Outcome>("outcome");

export function Lab({ catalog }: { catalog: Catalog }): VNode {
  // Settings are checked apart from the run, so that a mistake in them does not end it.
  const [work, running] = [useWork(), useWork()];
  const crew = useRef<Crew | null>(null);
  const report = useRef<HTMLDivElement>(null);
  // A run belongs to its tab, which another's must not take over.
  const [outcome, setOutcome] = useState(() => LAST_OUTCOME.get());
  const experiment = useSlot(EXPERIMENT) ?? {
    rules: catalog.presets[0],
    placer: "uniform",
    strategies: ["random", "hunt", "parity", "density"],
    games: "100,000",
    seed: "1",
    adjust: false,
  };

  function change(changes: Partial<Experiment>): void {
    EXPERIMENT.set({ ...experiment, ...changes });
  }

  function show(next: Outcome | null): void {
    setOutcome(next);
    LAST_OUTCOME.set(next);
  }

  function choose(strategy: string, isChosen: boolean): void {
    const isIn = (name: string): boolean =>
      name === strategy ? isChosen : experiment.strategies.includes(name);
    change({ strategies: catalog.strategies.map(({ name }) => name).filter(isIn) });
  }

  async function run(): Promise<void> {
    const games = await work.engine.call("checkExperiment", experiment);
    crew.current?.stop();
    show(null);
    report.current?.scrollIntoView({ block: "nearest" });
    const start = performance.now();
    const hired = new Crew(experiment, games, (findings) =>
      show({ findings, seconds: (performance.now() - start) / 1000 }),
    );
    crew.current = hired;
    running.attempt(() => hired.play());
  }

  return (
    <form class="launchable" onSubmit={submitting(() => work.attempt(run))}>
      <div class="lab">
        <div class="card">
          <h2>Which strategy is better?</h2>
          <fieldset>
            <legend>Strategies</legend>
            {catalog.strategies.map(({ name, about }) => (
              <Check
                key={name}
                label={name}
                hint={about}
                checked={experiment.strategies.includes(name)}
                onChange={(isChosen) => choose(name, isChosen)}
              />
            ))}
          </fieldset>
          <RulesEditor
            catalog={catalog}
            rules={experiment.rules}
            onChange={(rules) => change({ rules })}
          />
          <Select
            label="Fleets are hidden"
            value={experiment.placer}
            options={catalog.placers.map((name) => [name, HABITS[name] ?? name])}
            onChange={(placer) => change({ placer })}
          />
          <div class="fields">
            <Text label="Games" value={experiment.games} onChange={(games) => change({ games })} />
            <Text label="Seed" value={experiment.seed} onChange={(seed) => change({ seed })} />
          </div>
          <Check
            label="Take the luck out"
            hint="Slower for each game, and as sure with far fewer"
            checked={experiment.adjust}
            onChange={(adjust) => change({ adjust })}
          />
        </div>
        <div class="card report" ref={report}>
          <h2>Shots to sink the fleet</h2>
          {outcome ? (
            <Report outcome={outcome} isRunning={running.isBusy} work={work} />
          ) : (
            <p class="quiet">
              {running.isBusy
                ? "Dealing the first games…"
                : "Press Run. Every strategy gets the same fleets, and the fewest shots wins."}
            </p>
          )}
        </div>
      </div>
      <div class="launch">
        <Warning text={work.problem ?? running.problem ?? undefined} />
        <div class="actions">
          <button type="submit" class="primary">
            Run
          </button>
          <Action isOff={!running.isBusy} onPress={() => crew.current?.stop()}>
            Stop
          </Action>
        </div>
      </div>
    </form>
  );
}
