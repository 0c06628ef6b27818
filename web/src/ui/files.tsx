/** Files and text, into the page and out of it. */

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { Action } from "./fields";
import type { Work } from "./work";

const MOST_BYTES = 1 << 20;

/** Unlike `file.text()`, a reader heeds a byte-order mark. */
function textOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/** All of a saved game is used. In a table, the engine refuses only the values that it uses. */
function checkDecoded(text: string, name: string): void {
  if (!text.trimStart().startsWith("{")) return;
  const index = text.split("\n").findIndex((line) => line.includes("\ufffd"));
  if (index < 0) return;
  throw new Error(`“${name}”, line ${index + 1}: it is not in UTF-8; save the file as UTF-8`);
}

export function Download(props: {
  label: string;
  name: `${string}.${"csv" | "json"}`;
  text: string;
  /** A question that the user must say yes to. */
  warning?: string;
  isOff?: boolean;
}): VNode {
  function download(): void {
    if (props.warning && !confirm(props.warning)) return;
    const type = props.name.endsWith(".csv") ? "text/csv" : "application/json";
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([props.text], { type }));
    link.download = props.name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
  return (
    <Action isOff={props.isOff} onPress={download}>
      {props.label}
    </Action>
  );
}

export function Open(props: {
  label: string;
  work: Work;
  read(text: string, name: string): Promise<void>;
}): VNode {
  const input = useRef<HTMLInputElement>(null);
  function open(): void {
    const file = input.current?.files?.[0];
    if (!input.current || !file) return;
    // Or the same file could not be chosen twice.
    input.current.value = "";
    props.work.attempt(async () => {
      if (file.size > MOST_BYTES) throw new Error(`“${file.name}” is over 1 MB, which no game is`);
      const text = await textOf(file);
      checkDecoded(text, file.name);
      await props.read(text, file.name);
    });
  }
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {props.label}
      </button>
      <input ref={input} type="file" hidden onChange={open} />
    </>
  );
}

/** Over plain HTTP there is no `navigator.clipboard`, and this works everywhere. */
function copyText(text: string): boolean {
  const holder = document.createElement("textarea");
  Object.assign(holder, { value: text, readOnly: true, className: "unseen" });
  // The page must not scroll to it.
  Object.assign(holder.style, { position: "fixed", top: "0" });
  document.body.append(holder);
  holder.select();
  const isCopied = document.execCommand("copy");
  holder.remove();
  return isCopied;
}

export function Copy(props: { label: string; text: string; work: Work; class?: string }): VNode {
  const { label, text, work } = props;
  const [copied, setCopied] = useState<string | null>(null);
  function copy(event: MouseEvent): void {
    if (copyText(text)) setCopied(text);
    else work.tell(`This browser does not let the page copy. The text is: ${text}`);
    (event.currentTarget as HTMLElement).focus();
  }
  return (
    <button
      type="button"
      class={props.class}
      aria-live="polite"
      onClick={copy}
      onBlur={() => setCopied(null)}
    >
      {copied === text ? "Copied" : label}
    </button>
  );
}
