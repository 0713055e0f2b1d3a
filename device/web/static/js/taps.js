// Keeps the second half of a double tap off whatever has come to lie under the finger.

const DEAF_MS = 700;
const NEAR_PX = 30;

let lastTap;
let deafUntil = 0;

/** Call it when a tap has begun or finished something that must not happen twice. */
export function ignoreSecondTap() {
  deafUntil = performance.now() + DEAF_MS;
}

addEventListener(
  "click",
  (event) => {
    // A key makes a click too, but it has no place.
    if (!event.detail) return void (lastTap = undefined);
    const isNear = lastTap && Math.hypot(event.x - lastTap.x, event.y - lastTap.y) < NEAR_PX;
    lastTap = { x: event.x, y: event.y };
    if (!isNear) deafUntil = 0;
    if (performance.now() >= deafUntil) return;
    event.preventDefault();
    event.stopPropagation();
    // A finger that drums gets nowhere until it has rested.
    ignoreSecondTap();
  },
  { capture: true },
);
