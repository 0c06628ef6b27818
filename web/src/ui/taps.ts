/** The second half of a double tap must not press whatever the first half brought under the finger. */

const MILLISECONDS_BETWEEN_TAPS = 450;
/** How far apart the two may land, in pixels. */
const REACH = { finger: 24, mouse: 5 };

function controlOf(target: EventTarget | null): Element | null {
  return target instanceof Element ? target.closest("a, button, label, summary, .cell") : null;
}

export function ignoreStrayTaps(): void {
  let reach = REACH.mouse;
  let last: { x: number; y: number; time: number; control: Element | null } | undefined;

  function onPointerDown({ pointerType }: PointerEvent): void {
    reach = pointerType === "mouse" ? REACH.mouse : REACH.finger;
  }

  function onClick(event: MouseEvent): void {
    const isByKey = event.detail === 0;
    if (isByKey) return;
    const { clientX: x, clientY: y, timeStamp: time } = event;
    const [first, control] = [last, controlOf(event.target)];
    const isSecond =
      first !== undefined &&
      (event.detail > 1 || time - first.time < MILLISECONDS_BETWEEN_TAPS) &&
      Math.hypot(x - first.x, y - first.y) < reach;
    const hasChanged =
      isSecond &&
      control !== first.control &&
      controlOf(document.elementFromPoint(first.x, first.y)) !== first.control;
    last = hasChanged ? undefined : { x, y, time, control };
    if (!hasChanged) return;
    event.preventDefault();
    event.stopPropagation();
  }

  addEventListener("pointerdown", onPointerDown, true);
  addEventListener("click", onClick, true);
}
