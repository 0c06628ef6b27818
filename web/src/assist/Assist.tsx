/** Help with a game on a real board. A position counts only once the engine has accepted it. */

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Assessment, Catalog, Choice, Position } from "../engine/protocol";
import { HABITS, RulesEditor } from "../rules/RulesEditor";
import { Board, FleetList, Legend } from "../ui/Board";
import { hasHeads } from "../ui/drawing";
import { type Options, Select, submitting } from "../ui/fields";
import { Copy, Download, Open } from "../ui/files";
import { recall, remember } from "../ui/storage";
import { cellName, cellNames, layoutsLeft } from "../ui/words";
import { Status, useWork } from "../ui/work";
import { AnswerSheet } from "./AnswerSheet";
import { Hideout } from "./Hideout";
import { hasPosition, linkOf, positionOf } from "./link";

const INFER = "infer";
const EXPECTATIONS: Options = [
  ...Object.entries(HABITS).filter(([name]) => name !== "sequential"),
  [INFER, "Work it out from the answers"],
];

interface Shown {
  position: Position;
  assessment: Assessment;
}

function headline({ sea, chances, isWon }: Assessment): string {
  return isWon ? "The fleet is sunk" : `Shoot at ${cellNames(sea, chances.best)}`;
}

interface Props {
  catalog: Catalog;
  /** How the user came here, while this job is shown. */
  visit: { hash: string } | null;
}

export function Assist({ catalog, visit }: Props): VNode {
  const work = useWork();
  const [shown, setShown] = useState<Shown | null>(null);
  const [draft, setDraft] = useState(catalog.presets[0]);
  const [asked, setAsked] = useState<{ cell: number; choices: Choice[] } | null>(null);
  const link = shown && linkOf(catalog, shown.position);

  async function go(position: Position): Promise<void> {
    const assessment = await work.engine.call("assess", position);
    const accepted = { ...position, shots: assessment.shots };
    remember("position", linkOf(catalog, accepted));
    setShown({ position: accepted, assessment });
    setDraft(position.rules);
  }

  /** After a bad link, the last position stands. */
  async function follow(wanted: string): Promise<void> {
    try {
      await go(positionOf(catalog, wanted));
    } catch (cause) {
      if (!shown) {
        const last = async (): Promise<void> => go(positionOf(catalog, recall("position") ?? ""));
        await last().catch(() => go(positionOf(catalog, "")));
      }
      throw new Error(`The link cannot be used: ${(cause as Error).message || "it was cancelled"}`);
    }
  }

  useEffect(() => {
    if (!visit) return;
    if (hasPosition(visit.hash)) work.attempt(() => follow(visit.hash));
    else if (!shown) work.attempt(() => follow(recall("position") ?? ""));
  }, [visit]);

  useEffect(() => {
    if (visit && link) history.replaceState(null, "", link);
  }, [visit, link]);

  if (!shown) return <Status work={work} />;
  const { position, assessment } = shown;
  const { rules, shots } = position;
  const { sea, chances } = assessment;

  function change(changes: Partial<Position>): void {
    if (!work.isBusy) work.attempt(() => go({ ...position, ...changes }));
  }

  function ask(cell: number): void {
    if (work.isBusy) return;
    work.attempt(async () =>
      setAsked({ cell, choices: await work.engine.call("answers", { rules, shots, cell }) }),
    );
  }

  function answer(choice?: Choice): void {
    setAsked(null);
    if (choice) change({ shots: [...shots, choice.shot] });
  }

  function mayClear(): boolean {
    return shots.length === 0 || assessment.isWon || confirm("Clear the shots on this board?");
  }

  async function open(text: string, name: string): Promise<void> {
    const read = await work.engine.call("readShots", { rules, name, text });
    if (!mayClear()) return;
    await go({ ...position, shots: read.shots });
  }

  return (
    <section class="split">
      <div class="lead" role="status">
        <h2>{headline(assessment)}</h2>
        <p>Playing on a real board? Tap the cell that you fired at, then the answer.</p>
      </div>
      <div class="stage">
        <Board
          label="Your opponent’s waters"
          sea={sea}
          chances={chances.cells}
          best={chances.best}
          latest={assessment.lastCell === null ? [] : [assessment.lastCell]}
          onPick={assessment.isWon ? undefined : ask}
        />
        <Legend
          seas={[sea]}
          extras={[
            ["suggested", "Best shot"],
            ["warm", chances.isSampled ? "Estimated chance, in %" : "Chance of a ship, in %"],
          ]}
        />
      </div>
      <div class="aside">
        <div class="actions">
          <button
            type="button"
            disabled={shots.length === 0}
            onClick={() => change({ shots: shots.slice(0, -1) })}
          >
            Undo
          </button>
          <button
            type="button"
            disabled={shots.length === 0}
            onClick={() => mayClear() && change({ shots: [] })}
          >
            Start over
          </button>
          <Copy label="Copy the link" text={() => location.href} work={work} />
        </div>
        <dl class="facts">
          <div>
            <dt>Layouts left</dt>
            <dd>{layoutsLeft(chances)}</dd>
          </div>
          <div>
            <dt>Shots</dt>
            <dd>{shots.length}</dd>
          </div>
          <div>
            <dt>Advice from</dt>
            <dd>{assessment.strategy ?? "the likeliest cell"}</dd>
          </div>
        </dl>
        <FleetList sea={sea} />
        {sea.fleet.some(({ drawing }) => hasHeads(drawing)) && (
          <small>
            Only its heads sink a ship that has them. So the best shot is the one that helps most to
            find a head, and need not be the likeliest to hit.
          </small>
        )}
        <Select
          label="Your opponent hides"
          value={position.expect}
          options={EXPECTATIONS}
          hint={position.expect === INFER ? "This moves the best shot, and not the numbers." : ""}
          onChange={(expect) => change({ expect })}
        />
        <details class="card">
          <summary>Rules of your game</summary>
          <form onSubmit={submitting(() => mayClear() && change({ rules: draft, shots: [] }))}>
            <RulesEditor catalog={catalog} rules={draft} onChange={setDraft} />
            <button type="submit">Start with these rules</button>
          </form>
        </details>
        <Hideout rules={rules} work={work} />
        <div class="actions">
          <Download label="Save the shots" name="shots.csv" text={assessment.shotsFile} />
          <Open label="Open a shots file" work={work} read={open} />
        </div>
      </div>
      {asked && (
        <AnswerSheet
          cellName={cellName(sea, asked.cell)}
          choices={asked.choices}
          onClose={answer}
        />
      )}
      <Status work={work} />
    </section>
  );
}
