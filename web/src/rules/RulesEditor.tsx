/** A preset, and any changes to it. The engine says whether they make sense. */

import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { Engine } from "../engine/client";
import { LETTERS, REVEAL, TOUCH, TURNS } from "../engine/labels";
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

export function presetOf(catalog: Catalog, name: string): RulesForm | undefined {
  return catalog.presets.find(({ preset }) => preset === name);
}

/** A ship by its size, or by its name if it is drawn. */
function shortly(ship: string): string {
  const [name, shape = name] = ship.split(":").map((part) => part.trim());
  return (/^\d/.test(shape ?? "") ? shape : name) ?? "";
}

export function outline(rules: RulesForm, hasTurns?: boolean): string {
  const { board, land, fleet, touch, reveal, salvo, turns } = rules;
  const ships = fleet.split(",").map(shortly).join(", ");
  const volley =
    salvo.trim() === "ships" ? "A shot for each ship afloat" : `${salvo} shots in a turn`;
  const sentences = [
    `Board ${board}${land.trim() && " with land"}, fleet ${ships}`,
    TOUCH[touch],
    REVEAL[reveal] && `You are told ${REVEAL[reveal].toLowerCase()}`,
    salvo.trim() !== "1" && volley,
    hasTurns && TURNS[turns] && `Turns: ${TURNS[turns].toLowerCase()}`,
  ];
  return `${sentences.filter(Boolean).join(". ")}.`;
}

/** The value that stands for a preset with changes, so that the preset itself can be picked again. */
const CHANGED = "changed";

function isChanged(catalog: Catalog, rules: RulesForm): boolean {
  const preset = Object.entries(presetOf(catalog, rules.preset) ?? {});
  return preset.some(([key, value]) => rules[key as keyof RulesForm].trim() !== value);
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
  const presets: Options = catalog.presets.map(({ preset }) => [preset, TITLES[preset] ?? preset]);
  const hasChanges = isChanged(catalog, rules);
  if (hasChanges) presets.push([CHANGED, "Custom"]);
  return (
    <>
      <Select
        label="Rules"
        value={hasChanges ? CHANGED : rules.preset}
        hint={outline(rules, hasTurns)}
        options={presets}
        onChange={(name) => onChange(presetOf(catalog, name) ?? rules)}
      />
      <details>
        <summary>Custom rules</summary>
        <div class="fields">
          <Text label="Board" hint="Such as 10, or 12x8" {...bound("board")} />
          <Text label="Fleet" hint="Such as 4, Raft:3x2, XXX/.X." {...bound("fleet")} />
          <Text label="Land" hint="Such as B2 C2 E5:F6" {...bound("land")} />
          <Select label="Touching" options={Object.entries(TOUCH)} {...bound("touch")} />
          <Select label="What is told" options={Object.entries(REVEAL)} {...bound("reveal")} />
          <Text label="Shots in a turn" hint={salvoHint} {...bound("salvo")} />
          {hasTurns && <Select label="Turns" options={Object.entries(TURNS)} {...bound("turns")} />}
          <Select label="Lettered side" options={Object.entries(LETTERS)} {...bound("letters")} />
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
