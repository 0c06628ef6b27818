/** A game with a friend on another device, from the link to the rematch. */

import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RemoteTable, Story } from "../engine/protocol";
import { Placement } from "../play/Placement";
import { outline } from "../rules/RulesEditor";
import { REVIEWED } from "../state/games";
import { Warning } from "../ui/fields";
import { freshSeed } from "../ui/seed";
import { Title } from "../ui/Title";
import { useAnswer, type Work } from "../ui/work";
import { Connection } from "./connection";
import { Invite } from "./Invite";
import { Join } from "./Join";
import { RemoteBattle } from "./RemoteBattle";
import { changeGame, enterRoom, ROOM, type Room, record } from "./room";

interface Props {
  room: Room | null;
  /** From the address. */
  invitedTo?: string;
  work: Work;
}

/** What the engine made of the game with this `number`. */
type Followed = RemoteTable & { number: number };

function storyNow(): string | null {
  const { name, invitation, friend, game } = ROOM.get() ?? {};
  if (!name || !invitation || !friend || !game) return null;
  const { number, side, salt, events } = game;
  const hasFriendLeft = friend.presence === "left";
  const story: Story = {
    invitation,
    side,
    names: [name, friend.name],
    salt,
    events,
    hasFriendLeft,
  };
  return JSON.stringify([number, story]);
}

function useConnection(room: Room | null): Connection {
  const [, setChanges] = useState(0);
  const onChange = (): void => setChanges((count) => count + 1);
  const [connection] = useState(() => new Connection(room?.token ?? "", onChange));
  useLayoutEffect(() => (room ? connection.start() : undefined), []);
  return connection;
}

function forgetLink(): void {
  location.replace("#play");
}

/** It must be given a new key for each room. */
export function Remote({ room, invitedTo, work }: Props): VNode {
  const connection = useConnection(room);
  const wasUnfinished = useRef(false);
  const followed = useAnswer(work, storyNow, follow);
  const remote = followed.answer?.number === room?.game?.number ? followed.answer : null;

  async function follow(question: string): Promise<Followed> {
    const [number, story]: [number, Story] = JSON.parse(question);
    const answer = await work.engine.call("follow", story);
    const { rules, lines, table } = answer;
    connection.say(number, lines);
    if (table.save && wasUnfinished.current) REVIEWED.set(table.save);
    wasUnfinished.current = !table.save;
    if (!ROOM.get()?.game?.dealt) {
      const dealt = await work.engine.call("deal", { rules, seed: freshSeed(), safest: false });
      if (ROOM.get()?.token === room?.token) changeGame({ dealt });
    }
    return { ...answer, number };
  }

  /** Says whether the user went through with it. */
  function leave(): boolean {
    // After the last shot, the game can still be lost until the friend's fleet has come.
    const isSettled = Boolean(remote?.table.save || remote?.breakdown);
    const isUnderWay = room?.friend !== undefined && !isSettled;
    if (isUnderWay && !confirm("Leave the game with your friend, for good?")) return false;
    connection.leave();
    return true;
  }

  function join(name: string): void {
    if (!leave()) return;
    enterRoom({ name, code: invitedTo });
    forgetLink();
  }

  useLayoutEffect(() => {
    if (room && invitedTo !== undefined && invitedTo === room.code) forgetLink();
  }, [invitedTo]);

  if (!room || (invitedTo !== undefined && invitedTo !== room.code)) {
    return <Join onJoin={join} onBack={forgetLink} />;
  }
  const { code, qr, friend, game } = room;
  const isStuck = connection.refusal !== null || followed.isStuck;
  const trouble = isStuck && (
    <div class="actions trouble">
      <Warning text={connection.refusal ?? undefined} />
      <button
        type="button"
        onClick={() => (followed.isStuck ? followed.retry() : connection.connect())}
      >
        Try again
      </button>
    </div>
  );

  if (remote && friend && game?.dealt) {
    const isPlacing = !remote.breakdown && !game.events.some((event) => "place" in event);
    return (
      <div class="remote">
        {(!remote.table.save || game.wantsRematch) && trouble}
        {isPlacing ? (
          <Placement
            title={`Place your fleet against ${friend.name}`}
            rules={remote.rules}
            dealt={game.dealt}
            work={work}
            onChange={(dealt) => changeGame({ dealt })}
            onBack={leave}
            onReady={(ships) => record({ place: ships })}
          />
        ) : (
          <RemoteBattle
            {...{ remote, friend, connection, work }}
            wantsRematch={game.wantsRematch}
            onLeave={leave}
          />
        )}
        <p class="quiet">{outline(remote.rules, true)}</p>
      </div>
    );
  }
  if (code && qr && !friend && !isStuck)
    return <Invite code={code} qr={qr} work={work} onLeave={leave} />;
  return (
    <section class="card narrow">
      <Title>{isStuck ? "The game cannot begin" : "Connecting…"}</Title>
      {trouble || (
        <small>
          If this goes on, the server has stopped, or it needs this address for --origin.
        </small>
      )}
      <button type="button" onClick={leave}>
        Back
      </button>
    </section>
  );
}
