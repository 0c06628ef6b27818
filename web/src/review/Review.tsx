/** A finished game, turn by turn, and then its final position. */

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Table } from "../engine/protocol";
import { Select, Warning } from "../ui/fields";
import { Open } from "../ui/files";
import { outcome } from "../ui/words";
import { Status, useWork } from "../ui/work";
import { isWhole, useGrading } from "./grading";
import { OF_THE_PLAYED_GAME } from "./link";
import { Step, Stepper, TurnInWords } from "./Step";
import { Losses, Luck } from "./Verdict";

interface Props {
  played: Table | null;
  /** How the user came here, while this job is shown. */
  visit: { hash: string } | null;
}

export function Review({ played, visit }: Props): VNode {
  // The grading has an engine of its own, so that a bad file neither waits for it nor ends it.
  const work = useWork();
  const { study, work: grading, takeUp } = useGrading();
  const [step, setStep] = useState(0);

  async function review(table: Table): Promise<void> {
    const record = await work.engine.call("record", { save: table.save });
    takeUp({ table, record, seat: 0, grades: [[], []], luck: null });
    setStep(0);
  }

  const finished = played?.shooter === null ? played : null;
  const [seen, setSeen] = useState<string | null>(null);
  useEffect(() => {
    if (!visit || !finished) return;
    const shown = visit.hash === OF_THE_PLAYED_GAME ? study?.table.save : seen;
    if (finished.save === shown) return;
    setSeen(finished.save);
    work.attempt(() => review(finished));
  }, [visit, finished]);

  async function open(save: string): Promise<void> {
    const loaded = await work.engine.call("load", { save });
    if (loaded.shooter !== null) throw new Error("That game is not over yet. Open it under Play");
    await review(loaded);
  }

  const opener = <Open label="Open a saved game" work={work} read={open} />;
  if (!study) {
    return (
      <section class="card narrow">
        <h2>Review a game</h2>
        <p>
          Once a game is over, step through it here. You see the chances behind each shot, what the
          engine would have done, how many shots each choice cost, and how much was luck.
        </p>
        <div class="actions">
          <a class="button primary" href="#play">
            {played && !finished ? "Finish your game" : "Play a game"}
          </a>
          {opener}
        </div>
        <Status work={work} />
      </section>
    );
  }

  const { table, seat, luck } = study;
  const [turns, grades] = [study.record.sides[seat], study.grades[seat]];
  const turn = turns[step];
  const title = turn ? `Turn ${step + 1} of ${turns.length}` : outcome(table);
  const isDone = isWhole(study);
  const count = `${grades.length} of ${turns.length} turns`;
  return (
    <section class="split">
      <div class="lead">
        <h2>{title}</h2>
        <Stepper title={title} step={step} last={turns.length} onChange={setStep} />
      </div>
      <Step study={study} step={step} />
      <div class="aside">
        {turn && <TurnInWords turn={turn} grade={grades[step]} />}
        <div class="grading">
          <p role="status" aria-busy={grading.isBusy} class="quiet">
            {isDone || grading.isBusy ? `Graded ${count}.` : `Stopped after ${count}.`}
          </p>
          <progress aria-label="Turns graded" value={grades.length} max={turns.length} />
          <button
            type="button"
            aria-disabled={isDone}
            onClick={() => (grading.isBusy ? grading.engine.cancel() : takeUp(study))}
          >
            {isDone ? "Done" : grading.isBusy ? "Cancel" : "Resume"}
          </button>
        </div>
        <Warning text={grading.problem ?? undefined} />
        <Losses study={study} step={step} onPick={setStep} />
        {luck && <Luck table={table} luck={luck} />}
        <Select
          label="Whose shots"
          value={`${seat}`}
          options={table.sides.map(({ name }, side) => [`${side}`, name])}
          onChange={(side) => {
            takeUp({ ...study, seat: side === "0" ? 0 : 1 });
            setStep(0);
          }}
        />
        <div class="actions">{opener}</div>
      </div>
      <Status work={work} />
    </section>
  );
}
