/** What the engine makes of some fields, while they are being filled in. */

import { useLayoutEffect, useState } from "preact/hooks";

interface Preview<Value> {
  value?: Value;
  problem?: string;
}

/**
 * Asks again whenever one of the `fields` changes, and drops the answers to older ones. The setter
 * shows a value at once, so that a second tap builds on the first without waiting for the engine.
 */
export function usePreview<Value>(
  fields: string[],
  ask: () => Promise<Value>,
): [Preview<Value>, (value: Value) => void] {
  const [preview, setPreview] = useState<Preview<Value>>({});
  useLayoutEffect(() => {
    let isWanted = true;
    ask().then(
      (value) => isWanted && setPreview({ value }),
      (cause: Error) => isWanted && setPreview({ problem: cause.message }),
    );
    return () => {
      isWanted = false;
    };
  }, fields);
  return [preview, (value) => setPreview({ value })];
}
