/** Help with a game on a real board. */

import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { HABITS } from "../engine/labels";
import type { Catalog, Choice, Mark, Position, RulesForm } from "../engine/protocol";
import { RulesEditor } from "../rules/RulesEditor";
import type { Visit } from "../state/visit";
import { Board, isUnshot, Legend } from "../ui/Board";
import { Action, type Options, Select, submitting } from "../ui/fields";
import { Copy, Download, Open } from "../ui/files";
import { cellName } from "../ui/words";
import { Status, useWork } from "../ui/work";
import { Advice, conflictInWords, headline, instruction } from "./Advice";
import { AnswerSheet } from "./AnswerSheet";
import { Hideout } from "./Hideout";
import { EMPTY_LINK, linkOf, positionOf } from "./link";
import { corrected, storedLink, withSalvo, withShots } from "./position";
import { useAssist } from "./useAssist";

const EXPECTATIONS: Options = [
  ...Object.entries(HABITS).filter(([name]) => name !== "sequential"),
  ["infer", "Work it out from the answers"],
];

/** What may have been said to a shot. */
interface Question {
  /** It holds only in the position of this link, and during this visit. */
  link: string;
  visit: Visit | null;
  cell: number;
  /** The shot's place, if it is in already. */
  index: number | null;
  choices: Choice[];
}

interface Props {
  catalog: Catalog;
  /** How the user came here, while this job is shown. */
  visit: Visit | null;
}

export function Assist({ catalog, visit }: Props): VNode {
  const work = useWork();
  const { link, position, assessed, change, propose, mayReplace } = useAssist(catalog, visit, work);
  const { rules, shots } = position;
  const [draft, setDraft] = useState(rules);
  useLayoutEffect(() => setDraft(rules), [JSON.stringify(rules)]);
  const [asked, setAsked] = useState<Question | null>(null);

  function startOver(next: Position): void {
    if (mayReplace(next)) change(() => next);
  }

  const undo = (
    <Action
      isOff={shots.length === 0}
      onPress={() => change((now) => withShots(now, now.shots.slice(0, -1)))}
    >
      Undo
    </Action>
  );
  const retry = assessed.isStuck && (
    <button type="button" class="primary" onClick={assessed.retry}>
      Try again
    </button>
  );
  if (!assessed.answer) {
    return (
      <>
        {retry && (
          <section class="card narrow">
            <h2>This position was not worked out</h2>
            <div class="actions">
              {retry}
              {undo}
              <Action onPress={() => startOver(positionOf(catalog, EMPTY_LINK))}>Start over</Action>
            </div>
          </section>
        )}
        <Status work={work} />
      </>
    );
  }
  const assessment = assessed.answer;
  const { sea, chances, cells, volleySize, entered, isWon } = assessment;

  async function ask(cell: number): Promise<void> {
    const link = storedLink();
    const now = positionOf(catalog, link);
    const place = now.shots.findIndex((shot) => shot.startsWith(`${cellName(sea, cell)} `));
    const index = place < 0 ? null : place;
    const earlier = now.shots.slice(0, index ?? undefined);
    const choices = await work.engine.call("answers", { rules: now.rules, shots: earlier, cell });
    setAsked({ link, visit, cell, index, choices });
  }

  /** For a change to the position as it is shown, which the engine may refuse. */
  function amend(next: Position): void {
    function isUnchanged(): boolean {
      if (storedLink() !== link) work.tell("The position changed meanwhile, so try that again");
      return storedLink() === link;
    }
    work.attempt(() => propose(next, isUnchanged));
  }

  function answer({ index }: Question, shot?: string): void {
    if (index !== null) amend(corrected(position, index, shot));
    else if (shot) change((now) => withShots(now, [...now.shots, shot]));
  }

  /** A new size of volley alone is no new game. */
  function applyRules(next: RulesForm): void {
    const isSameGame = JSON.stringify({ ...next, salvo: rules.salvo }) === JSON.stringify(rules);
    if (isSameGame && next.salvo !== rules.salvo)
      amend(withSalvo(position, next.salvo, volleySize));
    else work.attempt(() => propose(withShots({ ...position, rules: next }, []), mayReplace));
  }

  async function open(text: string, name: string): Promise<void> {
    const read = await work.engine.call("readShots", { rules, name, text });
    await propose({ ...position, shots: read.shots, since: 0 }, mayReplace);
  }

  const sizes = Array.from(
    { length: Math.max(volleySize, sea.fleet.length) },
    (_, less) => `${less + 1}`,
  );
  const mayPick = (mark: Mark): boolean => mark !== "land" && !(isWon && isUnshot(mark));
  const conflict = conflictInWords(assessment, position.expect);
  return (
    <section class="split" aria-busy={!assessed.isCurrent}>
      <div class="lead" role="status">
        <h2>{assessed.isStuck ? "The last change was not worked out" : headline(assessment)}</h2>
        <p>{instruction(assessment)}</p>
      </div>
      <div class="stage">
        <Board
          label="Your opponent’s waters"
          sea={sea}
          chances={chances.cells}
          best={chances.best}
          latest={cells.slice(-Math.max(entered, 1))}
          mayPick={mayPick}
          onPick={(cell) => work.attempt(() => ask(cell))}
        />
        <Legend
          seas={[sea]}
          extras={[
            ["suggested", "Best shot"],
            ["warm", chances.isSampled ? "Estimated chance, in %" : "Chance of a ship, in %"],
            ["latest", "Last shot"],
          ]}
        />
      </div>
      <div class="aside">
        {conflict && (
          <p role="note" class="warning">
            {conflict}
          </p>
        )}
        <div class="actions">
          {retry}
          {undo}
          <Action isOff={shots.length === 0} onPress={() => startOver(withShots(position, []))}>
            Start over
          </Action>
          <Copy
            label="Copy the link"
            text={new URL(linkOf(catalog, position), location.href).href}
            work={work}
          />
        </div>
        {shots.length > 0 && <small>To correct an earlier shot, tap its cell.</small>}
        <Advice assessment={assessment} />
        {(volleySize > 1 || position.since > 0) && (
          <Select
            label="Shots in this volley"
            hint="Lower it as your own ships sink"
            value={sizes.includes(rules.salvo) ? rules.salvo : `${volleySize}`}
            options={sizes.map((size) => [size, size])}
            onChange={(size) => change((now) => withSalvo(now, size, volleySize))}
          />
        )}
        <Select
          label="Your opponent hides"
          value={position.expect}
          options={EXPECTATIONS}
          onChange={(expect) => change((now) => ({ ...now, expect }))}
        />
        <details class="card">
          <summary>Rules of your game</summary>
          <form onSubmit={submitting(() => applyRules(draft))}>
            <RulesEditor catalog={catalog} rules={draft} onChange={setDraft} />
            <button type="submit">Start with these rules</button>
          </form>
        </details>
        <Hideout rules={rules} work={work} />
        <div class="actions">
          <Download
            label="Save the shots"
            name="shots.csv"
            text={assessment.shotsFile}
            isOff={!assessed.isCurrent}
          />
          <Open label="Open a shots file" work={work} read={open} />
        </div>
      </div>
      {asked?.link === link && asked.visit === visit && (
        <AnswerSheet
          cellName={cellName(sea, asked.cell)}
          choices={asked.choices}
          onAnswer={(shot) => answer(asked, shot)}
          onRemove={asked.index === null ? undefined : () => answer(asked)}
          onClose={() => setAsked(null)}
        />
      )}
      <Status work={work} />
    </section>
  );
}
