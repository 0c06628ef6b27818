/** A battle in which the other fleet is on a friend's device. */

import type { VNode } from "preact";
import type { RemoteTable } from "../engine/protocol";
import { Battle, type Picks } from "../play/Battle";
import { Slot } from "../state/store";
import { Action, Warning } from "../ui/fields";
import { Download } from "../ui/files";
import type { Work } from "../ui/work";
import type { Connection } from "./connection";
import { changeGame, type Friend, record } from "./room";

const PICKS = new Slot<Picks>("remote-picks");

interface Props {
  remote: RemoteTable;
  friend: Friend;
  wantsRematch?: boolean;
  connection: Connection;
  work: Work;
  onLeave(): void;
}

/** What keeps the game from its next turn, or from its verdict. */
function holdUp({ remote, friend, connection }: Props): string | undefined {
  const { table, breakdown, mayFire, isFriendReady } = remote;
  if (breakdown) return "The game has no result";
  if (table.save) return;
  if (!connection.isSeated) return connection.refusal ? "Not connected" : "Connecting again…";
  if (mayFire) return;
  if (friend.presence === "away") return `Waiting for ${friend.name} to come back`;
  if (!isFriendReady) return `${friend.name} is placing a fleet`;
  if (table.shooter === null) return `Waiting to see ${friend.name}’s fleet`;
  if (table.shooter === table.viewer) return "Waiting for the answer";
}

function afterword({ name, presence, rematch }: Friend): string {
  const checked = `Every answer of ${name}’s was true.`;
  if (presence === "left") return `${checked} ${name} has left.`;
  return rematch ? `${checked} ${name} asks for a rematch.` : checked;
}

export function RemoteBattle(props: Props): VNode {
  const { remote, friend, wantsRematch, connection, work, onLeave } = props;
  const { table, breakdown } = remote;

  function askForRematch(): void {
    changeGame({ wantsRematch: true });
    connection.flush();
  }

  return (
    <Battle
      table={table}
      work={work}
      picks={PICKS}
      holdUp={holdUp(props)}
      onFire={(cells) => record({ fire: cells })}
    >
      {table.save && friend.presence !== "left" && (
        <Action isOff={wantsRematch} onPress={askForRematch}>
          {wantsRematch ? "Rematch asked for" : "Rematch"}
        </Action>
      )}
      {table.save && <Download label="Save" name="battlesim-save.json" text={table.save} />}
      <button type="button" onClick={onLeave}>
        {table.save || breakdown ? "New game" : "Leave the game"}
      </button>
      {table.save && <p role="status">{afterword(friend)}</p>}
      {breakdown && <Warning text={breakdown} />}
    </Battle>
  );
}
