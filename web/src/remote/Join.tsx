/** What a friend's link opens. Nothing is sent until the user joins. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { submitting, Text, Warning } from "../ui/fields";
import { Title } from "../ui/Title";
import { HAS_SERVER, ROOM } from "./room";

export function Join(props: { onJoin(name: string): void; onBack(): void }): VNode {
  const [name, setName] = useState(ROOM.get()?.name ?? "");
  return (
    <form class="card narrow" onSubmit={submitting(() => props.onJoin(name.trim() || "Guest"))}>
      <Title>A friend invites you to play</Title>
      <p>Your fleet stays on this device until the end, when every answer is checked.</p>
      {HAS_SERVER ? (
        <Text label="Your name" value={name} onChange={setName} />
      ) : (
        <Warning text="This copy of the page cannot pair players; that needs “battlesim serve”" />
      )}
      <div class="actions">
        <button type="submit" class="primary" disabled={!HAS_SERVER}>
          Join the game
        </button>
        <button type="button" onClick={props.onBack}>
          Back
        </button>
      </div>
    </form>
  );
}
