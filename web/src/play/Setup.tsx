/** The choice of rules and opponent. */

import type { ComponentChildren, VNode } from "preact";
import type { Catalog, RulesForm } from "../engine/protocol";
import { HAS_SERVER } from "../remote/room";
import { RulesEditor } from "../rules/RulesEditor";
import { type Options, Select, submitting, Text } from "../ui/fields";
import { Title } from "../ui/Title";
import { sentence } from "../ui/words";

export const FRIEND = "human";
export const REMOTE_FRIEND = "remote";

const FRIENDS: Options = [[FRIEND, "A friend, on this device"]];
if (HAS_SERVER) FRIENDS.push([REMOTE_FRIEND, "A friend, on another device"]);

const LEVELS: Record<string, string> = {
  random: "very easy",
  hunt: "easy",
  parity: "medium",
  density: "hard",
  lookahead: "hardest",
};

export interface Plan {
  rules: RulesForm;
  opponent: string;
  names: [string, string];
}

interface Props {
  catalog: Catalog;
  plan: Plan;
  onChange(plan: Plan): void;
  onReady(): void;
  /** Further buttons. */
  children: ComponentChildren;
}

export function Setup({ catalog, plan, onChange, onReady, children }: Props): VNode {
  const [first, second] = plan.names;
  const about = catalog.strategies.find(({ name }) => name === plan.opponent)?.about;
  const computers: Options = catalog.strategies.map(({ name }) => [
    name,
    `Computer: ${name}${LEVELS[name] ? ` (${LEVELS[name]})` : ""}`,
  ]);
  return (
    <form class="card narrow" onSubmit={submitting(onReady)}>
      <Title>A game of Battleship</Title>
      <p>Hide your ships, and sink the other fleet before yours goes down.</p>
      <Select
        label="Opponent"
        value={plan.opponent}
        hint={about && sentence(about)}
        options={[...FRIENDS, ...computers]}
        onChange={(opponent) => onChange({ ...plan, opponent })}
      />
      {plan.opponent === FRIEND && (
        <div class="fields">
          <Text
            label="First player"
            value={first}
            onChange={(name) => onChange({ ...plan, names: [name, second] })}
          />
          <Text
            label="Second player"
            value={second}
            onChange={(name) => onChange({ ...plan, names: [first, name] })}
          />
        </div>
      )}
      {plan.opponent === REMOTE_FRIEND && (
        <Text
          label="Your name"
          value={first}
          onChange={(name) => onChange({ ...plan, names: [name, second] })}
        />
      )}
      <RulesEditor
        catalog={catalog}
        rules={plan.rules}
        hasTurns
        onChange={(rules) => onChange({ ...plan, rules })}
      />
      <div class="actions">
        <button type="submit" class="primary">
          {plan.opponent === REMOTE_FRIEND ? "Invite your friend" : "Place your fleet"}
        </button>
        {children}
      </div>
    </form>
  );
}
