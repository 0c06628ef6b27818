/**
 * All that outlasts a reload. Each value has one slot, which every tab shares and no screen copies.
 * Where the browser refuses to keep a value, its slot holds it for as long as the page is open.
 */

import { useLayoutEffect, useState } from "preact/hooks";

const listeners = new Set<() => void>();

function announce(): void {
  for (const listener of listeners) listener();
}

// A page that was frozen, or left by a link, may have missed what other tabs did.
for (const event of ["storage", "pageshow", "visibilitychange"]) addEventListener(event, announce);

interface Codec<Value> {
  parse(text: string): Value;
  stringify(value: Value): string;
}

export class Slot<Value> {
  private text: string | null = null;
  private value: Value | null = null;
  private isKept = true;

  constructor(
    private readonly name: string,
    private readonly codec: Codec<Value> = JSON,
  ) {}

  /** It gives the same object until the value changes, in this tab or another. */
  get(): Value | null {
    try {
      const text = this.isKept ? localStorage.getItem(this.key) : this.text;
      if (text !== this.text) {
        this.text = text;
        this.value = text === null ? null : this.codec.parse(text);
      }
    } catch {
      this.value = null;
    }
    return this.value;
  }

  /** Says whether the browser kept it. */
  set(value: Value | null): boolean {
    this.text = value === null ? null : this.codec.stringify(value);
    this.value = value;
    try {
      if (this.text === null) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, this.text);
      this.isKept = true;
    } catch {
      this.isKept = false;
    }
    announce();
    return this.isKept;
  }

  private get key(): string {
    return `battlesim.${this.name}`;
  }
}

export function textSlot(name: string): Slot<string> {
  return new Slot<string>(name, { parse: String, stringify: String });
}

/** Draws the component again whenever the value changes. */
export function useSlot<Value>(slot: Slot<Value>): Value | null {
  const [, setSeen] = useState(slot.get());
  useLayoutEffect(() => {
    const look = (): void => setSeen(slot.get());
    listeners.add(look);
    return () => listeners.delete(look);
  }, [slot]);
  return slot.get();
}
