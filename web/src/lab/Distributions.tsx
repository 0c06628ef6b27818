/** A histogram for each strategy, on one axis, with its mean and interval. */

import type { VNode } from "preact";
import type { Row } from "../engine/protocol";

const MOST_TICKS = 8;

function ticks(first: number, last: number): number[] {
  const step = [1, 2, 5, 10, 20, 50].find((own) => (last - first) / own <= MOST_TICKS) ?? 100;
  const all = [];
  for (let tick = Math.ceil(first / step) * step; tick <= last; tick += step) all.push(tick);
  return all;
}

export function Distributions({ rows }: { rows: Row[] }): VNode {
  const shots = rows.flatMap((row) => row.distribution.map(([own]) => own));
  const [first, last] = [Math.min(...shots) - 1, Math.max(...shots) + 1];
  const across = (value: number): string => `${(100 * (value - first)) / (last - first)}%`;

  function histogram({ name, distribution, mean, interval }: Row): VNode {
    const tallest = Math.max(...distribution.map(([, games]) => games));
    const bars = distribution.map(
      ([own, games]) => `M${own - 0.43} 1h.86v${-games / tallest}h-.86z`,
    );
    return (
      <div key={name} class="histogram">
        <span>{name}</span>
        <svg viewBox={`${first} 0 ${last - first} 1`} preserveAspectRatio="none" aria-hidden="true">
          <path d={bars.join("")} />
          {interval && <rect x={interval[0]} width={interval[1] - interval[0]} height={1} />}
          {mean !== null && <line x1={mean} x2={mean} y2={1} />}
        </svg>
      </div>
    );
  }

  return (
    <figure>
      <div aria-hidden>
        {rows.map(histogram)}
        <div class="ticks">
          {ticks(first, last).map((tick) => (
            <span key={tick} style={{ left: across(tick) }}>
              {tick}
            </span>
          ))}
        </div>
      </div>
      <figcaption>
        How often each number of shots came up. The line is the mean, in a band for its interval.
      </figcaption>
    </figure>
  );
}
