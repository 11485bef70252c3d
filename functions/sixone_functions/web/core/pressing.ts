// News can move a button, or give its place to another, just as somebody means to press it.

const LONGEST_PRESS_MS = 30_000; // The end of a press can go unheard, as when a menu opens.
const CLICK_FOLLOWS_MS = 400;

const wordsOf = (element: Element | null) => element?.getAttribute("aria-label") ?? element?.textContent;

/** Gives a function that takes the focus from the button that has it now, if its words have changed by then. */
export function focusGuard() {
  const focused = document.querySelector("button:focus");
  const before = wordsOf(focused);
  return () => {
    if (wordsOf(focused) !== before) document.querySelector("main")?.focus({ preventScroll: true });
  };
}

/** A button that news has changed loses the focus. One that the user's own move has changed keeps it for the next. */
function keepingFocusTrue(draw: () => void) {
  const dropStaleFocus = focusGuard();
  draw();
  if (!document.body.hasAttribute("data-busy")) dropStaleFocus();
}

/** Gives a `draw` that waits from the press of a button or a link until its click. */
export function steadyUnderAFinger(draw: () => void) {
  let press: ReturnType<typeof setTimeout> | undefined;
  let waiting = false;
  const release = () => {
    clearTimeout(press);
    press = undefined;
    if (waiting) setTimeout(steady); // The click's own handler runs first.
  };
  const steady = () => {
    waiting = press !== undefined;
    if (!waiting) keepingFocusTrue(draw);
  };
  const holdFor = (milliseconds: number) => {
    clearTimeout(press);
    press = setTimeout(release, milliseconds);
  };
  const hold = ({ target, button }: PointerEvent) => {
    if (button === 0 && target instanceof Element && target.closest("button, a")) holdFor(LONGEST_PRESS_MS);
  };
  addEventListener("pointerdown", hold, true);
  addEventListener("pointerup", () => press !== undefined && holdFor(CLICK_FOLLOWS_MS), true);
  for (const end of ["click", "pointercancel", "contextmenu"]) addEventListener(end, release, true);
  return steady;
}
