/** A position as the part of a link after its `#`. */

import type { Catalog, Position, RulesForm } from "../engine/protocol";
import { presetOf } from "../rules/RulesEditor";

export const EMPTY_LINK = "#assist?";
const RULES: (keyof RulesForm)[] = [
  "board",
  "fleet",
  "touch",
  "reveal",
  "salvo",
  "land",
  "letters",
];
const KEYS = ["rules", ...RULES, "expect", "since", "shots"];

/** Whether anything follows the job's name. */
export function hasPosition(link: string): boolean {
  return !EMPTY_LINK.startsWith(link.toLowerCase());
}

export function linkOf(catalog: Catalog, { rules, expect, since, shots }: Position): string {
  const query = new URLSearchParams({ rules: rules.preset });
  const preset = presetOf(catalog, rules.preset);
  for (const key of RULES) {
    if (rules[key] !== preset?.[key]) query.set(key, rules[key]);
  }
  if (expect !== "uniform") query.set("expect", expect);
  if (since > 0) query.set("since", `${since}`);
  if (shots.length > 0) query.set("shots", shots.join(","));
  return EMPTY_LINK + query.toString().replaceAll("%2C", ",");
}

/** The engine checks the values. */
export function positionOf(catalog: Catalog, link: string): Position {
  if (!link.toLowerCase().startsWith(EMPTY_LINK)) throw new Error("it is damaged after “#assist”");
  const query = new URLSearchParams(link.slice(EMPTY_LINK.length));
  for (const key of query.keys()) {
    if (!KEYS.includes(key)) throw new Error(`it has an unknown part, “${key}”`);
    if (query.getAll(key).length > 1) throw new Error(`it has “${key}” twice`);
  }
  const name = query.get("rules") ?? catalog.presets[0].preset;
  const preset = presetOf(catalog, name);
  if (!preset) throw new Error(`no rules are called “${name}”`);
  const rules = { ...preset };
  for (const key of RULES) rules[key] = query.get(key) ?? preset[key];
  const shots = query.get("shots")?.split(",").filter(Boolean) ?? [];
  const since = Number(query.get("since"));
  if (!Number.isInteger(since) || since < 0 || since > shots.length) {
    throw new Error("its “since” is no number of its shots");
  }
  return { rules, expect: query.get("expect") ?? "uniform", since, shots };
}
