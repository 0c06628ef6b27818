/** A finished game, turn by turn, and then its final position. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Table } from "../engine/protocol";
import { PLAYED, REVIEWED } from "../state/games";
import { useSlot } from "../state/store";
import { Select, Warning } from "../ui/fields";
import { Open } from "../ui/files";
import { outcome } from "../ui/words";
import { Status, useAnswer, useWork } from "../ui/work";
import { isWhole, useGrading } from "./grading";
import { Step, Stepper, TurnInWords } from "./Step";
import { Losses, Luck } from "./Verdict";

export function Review({ isShown }: { isShown: boolean }): VNode {
  // The grading has an engine of its own, so that a bad file neither waits for it nor ends it.
  const work = useWork();
  const { study: lastStudy, work: grading, takeUp } = useGrading();
  const [step, setStep] = useState(0);
  const [reviewed, played] = [useSlot(REVIEWED), useSlot(PLAYED)];

  async function review(save: string): Promise<Table> {
    const table = await work.engine.call("load", { save });
    if (table.shooter === null) {
      const record = await work.engine.call("record", { save });
      takeUp({ table, record, seat: 0, grades: [[], []], luck: null });
      setStep(0);
    }
    return table;
  }

  const loaded = useAnswer(work, () => (isShown ? (reviewed ?? played) : null), review);
  const isOver = loaded.answer?.shooter === null;
  const study = loaded.isCurrent && isOver ? lastStudy : null;

  async function open(save: string): Promise<void> {
    const { shooter } = await work.engine.call("load", { save });
    if (shooter !== null) throw new Error("That game is not over yet. Open it under Play");
    REVIEWED.set(save);
  }

  if (!loaded.isCurrent && !loaded.isStuck && (reviewed ?? played)) return <Status work={work} />;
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
            {loaded.answer && !isOver ? "Finish your game" : "Play a game"}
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
            onClick={() => (grading.isBusy ? grading.cancel() : takeUp(study))}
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
