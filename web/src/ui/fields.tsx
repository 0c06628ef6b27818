/** The parts of a form. */

import type { VNode } from "preact";
import { useId } from "preact/hooks";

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

export function Text(props: Props): VNode {
  const control = (id: string, hint?: string): VNode => (
    <input
      id={id}
      type="text"
      value={props.value}
      aria-describedby={hint}
      spellcheck={false}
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

export function submitting(action: () => void): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    action();
  };
}
