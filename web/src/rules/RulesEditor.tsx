/** A preset, and any changes to it. The engine says whether they make sense. */

import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { Engine } from "../engine/client";
import type { Catalog, RulesForm } from "../engine/protocol";
import { Drawer, type Options, Select, Text } from "../ui/fields";
import { FleetEditor } from "./FleetEditor";
import { LandEditor } from "./LandEditor";

const TITLES: Record<string, string> = {
  classic: "Classic",
  streak: "Classic, and a hit shoots again",
  blind: "Blind: only hit or miss",
  compact: "Compact",
  flotilla: "Flotilla",
  russian: "Russian",
  hasbro: "The boxed game",
  salvo: "Salvo",
  german: "German",
  seabattle8: "Sea Battle, 8 by 8",
  seabattle9: "Sea Battle, 9 by 9",
  planes: "Planes: only a head sinks one",
};

const TOUCH: Options = [
  ["any", "Ships may touch"],
  ["corners", "Ships may touch at corners"],
  ["none", "Ships may not touch"],
];

const REVEAL: Options = [
  ["hits", "Only hit or miss"],
  ["sinks", "That a ship sank"],
  ["names", "Which ship sank"],
  ["wrecks", "Which ship sank, and where"],
  ["ships", "The kind of each ship hit"],
  ["labels", "The name of each ship hit"],
];

const TURNS: Options = [
  ["rounds", "Both in each round"],
  ["alternate", "The first to finish wins"],
  ["streak", "A hit shoots again"],
];

const LETTERS: Options = [
  ["columns", "Columns"],
  ["rows", "Rows"],
];

export const HABITS: Record<string, string> = {
  uniform: "At random",
  people: "As people tend to",
  apart: "With no ships touching",
  edge: "Along the border",
  sequential: "One ship after another",
};

export function presetOf(catalog: Catalog, name: string): RulesForm | undefined {
  return catalog.presets.find(({ preset }) => preset === name);
}

/** A ship by its size, or by its name if it is drawn. */
function shortly(ship: string): string {
  const [name, shape = name] = ship.split(":").map((part) => part.trim());
  return (/^\d/.test(shape ?? "") ? shape : name) ?? "";
}

function outline({ board, land, fleet, touch }: RulesForm): string {
  const touching = TOUCH.find(([value]) => value === touch)?.[1];
  const ships = fleet.split(",").map(shortly).join(", ");
  return `Board ${board}${land.trim() && " with land"}, fleet ${ships}. ${touching}.`;
}

interface Props {
  catalog: Catalog;
  rules: RulesForm;
  /** Whether two sides take turns. */
  hasTurns?: boolean;
  onChange(rules: RulesForm): void;
}

export function RulesEditor({ catalog, rules, hasTurns, onChange }: Props): VNode {
  const engine = useMemo(() => new Engine(), []);
  // The engine answers later, and the rest of the form may have changed by then.
  const latest = useRef({ rules, onChange });
  latest.current = { rules, onChange };
  const bound = (key: keyof RulesForm): { value: string; onChange(value: string): void } => ({
    value: rules[key],
    onChange: (value) => latest.current.onChange({ ...latest.current.rules, [key]: value }),
  });
  const salvoHint = hasTurns ? "A number, or “ships” for one per ship afloat" : undefined;
  return (
    <>
      <Select
        label="Rules"
        value={rules.preset}
        hint={outline(rules)}
        options={catalog.presets.map(({ preset }) => [preset, TITLES[preset] ?? preset])}
        onChange={(name) => onChange(presetOf(catalog, name) ?? rules)}
      />
      <details>
        <summary>Custom rules</summary>
        <div class="fields">
          <Text label="Board" hint="Such as 10, or 12x8" {...bound("board")} />
          <Text label="Fleet" hint="Such as 4, Raft:3x2, XXX/.X." {...bound("fleet")} />
          <Text label="Land" hint="Such as B2 C2 E5:F6" {...bound("land")} />
          <Select label="Touching" options={TOUCH} {...bound("touch")} />
          <Select label="What is told" options={REVEAL} {...bound("reveal")} />
          <Text label="Shots in a turn" hint={salvoHint} {...bound("salvo")} />
          {hasTurns && <Select label="Turns" options={TURNS} {...bound("turns")} />}
          <Select label="Lettered side" options={LETTERS} {...bound("letters")} />
        </div>
        <Drawer title="Draw a ship">
          <FleetEditor engine={engine} fleet={rules.fleet} onChange={bound("fleet").onChange} />
        </Drawer>
        <Drawer title="Mark land">
          <LandEditor engine={engine} rules={rules} onChange={bound("land").onChange} />
        </Drawer>
      </details>
    </>
  );
}
