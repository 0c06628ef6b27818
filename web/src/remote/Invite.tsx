/** The link to a game, while its host waits. */

import type { VNode } from "preact";
import { Copy } from "../ui/files";
import { Title } from "../ui/Title";
import type { Work } from "../ui/work";
import { linkTo } from "./room";

/** In squares: the light border that a scanner needs. */
const QUIET_ZONE = 4;

function QrCode({ rows }: { rows: string[] }): VNode {
  const square = (x: number, y: number): string => `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z`;
  const squares = rows.flatMap((row, y) => [...row].map((bit, x) => (+bit ? square(x, y) : "")));
  const side = rows.length + 2 * QUIET_ZONE;
  return (
    <svg class="qr" viewBox={`0 0 ${side} ${side}`} role="img" aria-label="The link as a QR code">
      <path d={squares.join("")} />
    </svg>
  );
}

export function Invite(props: { code: string; qr: string[]; work: Work; onLeave(): void }): VNode {
  const { hostname, port, protocol } = location;
  const link = linkTo(props.code);
  return (
    <section class="card narrow invite">
      <Title>Waiting for your friend</Title>
      <p>Send them this link, or let them scan it. The first to join gets the seat.</p>
      {/^(localhost|127\.[\d.]+|\[::1\])$/.test(hostname) && (
        <p class="warning">
          This link works only on this machine, in another browser or a private window. For other
          devices, start the server with --bind 0.0.0.0, and open the first address that it prints.
        </p>
      )}
      <QrCode rows={props.qr} />
      <input type="text" readOnly aria-label="The link" value={link} />
      <div class="actions">
        <Copy label="Copy the link" class="primary" text={link} work={props.work} />
        <button type="button" onClick={props.onLeave}>
          Back
        </button>
      </div>
      {protocol === "http:" && (
        <small>
          At a terminal, they can run:
          <code>{`battlesim join ${hostname}:${port || 80} --code ${props.code}`}</code>
        </small>
      )}
    </section>
  );
}
