/** The parts of a form. */

import type { ComponentChildren, VNode } from "preact";
import { useId, useState } from "preact/hooks";
import { sentence } from "./words";

interface Props {
  label: string;
  value: string;
  hint?: string;
  onChange(value: string): void;
}

export type Options = [value: string, label: string][];

function Field(props: Props & { control(id: string, hint?: string): VNode }): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      {props.control(id, props.hint && `${id}-hint`)}
      {props.hint && <small id={`${id}-hint`}>{props.hint}</small>}
    </div>
  );
}

/** With `onEnter`, that key does not submit the form. */
export function Text(props: Props & { onEnter?(): void }): VNode {
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || !props.onEnter) return;
    event.preventDefault();
    props.onEnter();
  }
  const control = (id: string, hint?: string): VNode => (
    <input
      id={id}
      type="text"
      value={props.value}
      aria-describedby={hint}
      spellcheck={false}
      onKeyDown={onKeyDown}
      onInput={(event) => props.onChange(event.currentTarget.value)}
    />
  );
  return <Field {...props} control={control} />;
}

export function Select(props: Props & { options: Options }): VNode {
  const control = (id: string, hint?: string): VNode => (
    <select
      id={id}
      value={props.value}
      aria-describedby={hint}
      onChange={(event) => props.onChange(event.currentTarget.value)}
    >
      {props.options.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
  return <Field {...props} control={control} />;
}

export function Check(props: {
  label: string;
  hint: string;
  checked: boolean;
  onChange(checked: boolean): void;
}): VNode {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      <span>
        {props.label} <small>{props.hint}</small>
      </span>
    </label>
  );
}

/** A button that keeps the focus when it is off, as a disabled one would not. */
export function Action(props: {
  isOff?: boolean;
  onPress(): void;
  children: ComponentChildren;
}): VNode {
  return (
    <button
      type="button"
      aria-disabled={props.isOff}
      onClick={() => props.isOff || props.onPress()}
    >
      {props.children}
    </button>
  );
}

/** What is wrong with the fields beside it, if anything. */
export function Warning({ text }: { text?: string }): VNode | null {
  if (!text) return null;
  return (
    <p class="warning" role="alert">
      {sentence(text)}
    </p>
  );
}

/** Its children are not made until it is first opened. */
export function Drawer(props: { title: string; children: ComponentChildren }): VNode {
  const [wasOpened, setOpened] = useState(false);
  return (
    <details onToggle={() => setOpened(true)}>
      <summary>{props.title}</summary>
      {wasOpened && props.children}
    </details>
  );
}

export function submitting(action: () => void): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    action();
  };
}
