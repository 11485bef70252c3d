// News can move a button, or give its place to another. So the screen stands still from a press until its click.

const LONGEST_PRESS_MS = 700;

/** Gives a `draw` that waits while a button or a link is pressed. */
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
    if (!waiting) draw();
  };
  const hold = ({ target }: PointerEvent) => {
    if (!(target instanceof Element && target.closest("button, a"))) return;
    clearTimeout(press);
    press = setTimeout(release, LONGEST_PRESS_MS);
  };
  addEventListener("pointerdown", hold, true);
  addEventListener("click", release, true);
  addEventListener("pointercancel", release, true);
  return steady;
}
