/** The numbers of a run, as far as it has come. */

import type { VNode } from "preact";
import { noteInWords } from "../engine/messages";
import type { Findings, Row } from "../engine/protocol";
import { Copy, Download } from "../ui/files";
import { counted, grouped } from "../ui/words";
import type { Work } from "../ui/work";
import { Distributions } from "./Distributions";

export interface Outcome {
  findings: Findings;
  seconds: number;
}

/** Enough for two digits of the interval's half-width. */
function decimals({ interval }: Row): number {
  const half = interval ? (interval[1] - interval[0]) / 2 : 0;
  return half > 0 ? Math.max(1, Math.min(4, 1 - Math.floor(Math.log10(half)))) : 2;
}

function progress({ findings: { games, gamesDue }, seconds }: Outcome, isRunning: boolean): string {
  if (games === gamesDue)
    return `Played ${counted(games, "game")} each, in ${seconds.toFixed(2)} s.`;
  return `${isRunning ? "Played" : "Stopped after"} ${grouped(games)} of ${counted(gamesDue, "game")}.`;
}

export function Report(props: { outcome: Outcome; isRunning: boolean; work: Work }): VNode {
  const { outcome, isRunning, work } = props;
  const { findings } = outcome;
  const ranked = findings.rows.toSorted((one, other) => (one.mean ?? 0) - (other.mean ?? 0));
  return (
    <>
      <progress aria-label="Games played" value={findings.games} max={findings.gamesDue} />
      <p role="status" aria-busy={isRunning} class="quiet">
        {progress(outcome, isRunning)}
      </p>
      <table>
        <thead>
          <tr>
            <th scope="col">Strategy</th>
            <th scope="col">{findings.isAdjusted ? "Adjusted mean" : "Mean"}</th>
            <th scope="col">95% interval</th>
            <th scope="col">Median</th>
          </tr>
        </thead>
        <tbody>
          {ranked.map((row) => (
            <tr key={row.name}>
              <th scope="row">{row.name}</th>
              <td>{row.mean?.toFixed(decimals(row))}</td>
              <td>{row.interval?.map((end) => end.toFixed(decimals(row))).join(" to ")}</td>
              <td>{row.median}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Distributions rows={ranked} />
      {findings.notes.map((note) => (
        <p key={note} class="quiet">
          {noteInWords(note)}
        </p>
      ))}
      <h3>The same numbers from the command</h3>
      <code>{findings.command}</code>
      <div class="actions">
        <Copy label="Copy the command" text={findings.command} work={work} />
        <Download label="Download the results" name="results.csv" text={findings.resultsFile} />
      </div>
    </>
  );
}
