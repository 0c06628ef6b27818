/** An experiment, as the command would run it. */

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Catalog, Experiment, Findings } from "../engine/protocol";
import { HABITS, RulesEditor } from "../rules/RulesEditor";
import { Check, Select, submitting, Text } from "../ui/fields";
import { Problem, useWork } from "../ui/work";
import { Report } from "./Report";

export function Lab({ catalog }: { catalog: Catalog }): VNode {
  const work = useWork();
  const report = useRef<HTMLDivElement>(null);
  const [findings, setFindings] = useState<Findings | null>(null);
  const [experiment, setExperiment] = useState<Experiment>({
    rules: catalog.presets[0],
    placer: "uniform",
    strategies: ["random", "hunt", "parity", "density"],
    games: "100,000",
    seed: "1",
    adjust: false,
  });

  function change(changes: Partial<Experiment>): void {
    setExperiment({ ...experiment, ...changes });
  }

  function choose(strategy: string, isChosen: boolean): void {
    const isIn = (name: string): boolean =>
      name === strategy ? isChosen : experiment.strategies.includes(name);
    change({ strategies: catalog.strategies.map(({ name }) => name).filter(isIn) });
  }

  function run(): void {
    work.engine.cancel();
    report.current?.scrollIntoView({ block: "nearest" });
    work.attempt(async () => setFindings(await work.engine.call("run", experiment, setFindings)));
  }

  return (
    <div class="lab">
      <form class="card" onSubmit={submitting(run)}>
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
        <div class="actions launch">
          <button type="submit" class="primary">
            Run
          </button>
          <button type="button" disabled={!work.isBusy} onClick={() => work.engine.cancel()}>
            Stop
          </button>
        </div>
      </form>
      <div class="card report" ref={report}>
        <h2>Shots to sink the fleet</h2>
        {findings ? (
          <Report findings={findings} work={work} />
        ) : (
          <p class="quiet">
            {work.isBusy
              ? "Dealing the first games…"
              : "Press Run. Every strategy gets the same fleets, and the fewest shots wins."}
          </p>
        )}
      </div>
      <Problem work={work} />
    </div>
  );
}
