/** The engine's messages in the words of the page's own fields. */

import { HABITS, type Labels, REVEAL, TOUCH, TURNS } from "./labels";
import type { Refusal } from "./protocol";

const CHOICES: Record<string, Labels> = {
  touch: TOUCH,
  reveal: REVEAL,
  turns: TURNS,
  placer: HABITS,
};

const FIELDS: Labels = {
  adjust: "“Take the luck out”",
  board: "board",
  expect: "the opponent’s habit",
  fleet: "fleet",
  games: "the number of games",
  land: "land",
  letters: "the lettered side",
  salvo: "shots in a turn",
};

function wordsFor(name: string, value: string | null): string {
  const [choice, field] = [CHOICES[name]?.[value ?? ""], FIELDS[name]];
  if (choice) return `“${choice}”`;
  if (field) return value === null ? field : `${field} “${value}”`;
  // The page has no field for it.
  return `the command’s --${name.replaceAll("_", "-")} ${value ?? ""}`.trimEnd();
}

/** The library writes a rule as `touch=none`, and may end with all the rules, which the page shows. */
function withRulesInWords(text: string): string {
  const inWords = (_: string, name: string, value: string): string => wordsFor(name, value);
  return text.replace(/ \(board \d.*\)$/, "").replace(/\b(touch|reveal|turns)=(\w+)/g, inWords);
}

export function refusalInWords({ texts, mentions }: Refusal): string {
  const words = mentions.map((mention) => wordsFor(...mention));
  return texts.map((text, place) => withRulesInWords(text) + (words[place] ?? "")).join("");
}

/** A note names commands in backticks. */
export function noteInWords(note: string): string {
  return note.replace(/`(\w+)`/g, "the command “battlesim $1”");
}
