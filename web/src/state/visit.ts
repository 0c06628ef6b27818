/** The address, and the way in which the user came to it. */

import { useLayoutEffect, useState } from "preact/hooks";

/** The state of an entry in the browser's history that the page wrote itself. */
const REWRITTEN = "rewritten";

export interface Visit {
  hash: string;
  /** By Back, Forward or a reload, to an address that the page wrote, and that may be out of date. */
  isReturn: boolean;
  rewrite(hash: string): void;
}

function visitNow(): Visit {
  let shown = location.hash;
  function rewrite(hash: string): void {
    const hasLeft = location.hash !== shown;
    if (hasLeft || (hash === shown && history.state === REWRITTEN)) return;
    history.replaceState(REWRITTEN, "", hash);
    shown = location.hash;
  }
  return { hash: shown, isReturn: history.state === REWRITTEN, rewrite };
}

export function useVisit(): Visit {
  const [visit, setVisit] = useState(visitNow);
  useLayoutEffect(() => addEventListener("hashchange", () => setVisit(visitNow())), []);
  return visit;
}
