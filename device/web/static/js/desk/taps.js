// A double tap acts once. Its second half would land on whatever the first brought under the finger.

const DOUBLE_TAP_MS = 600;
const FINGER_PX = 30;

let byFinger = false;
let last = null;

addEventListener("pointerdown", (event) => (byFinger = event.pointerType === "touch"), true);
addEventListener(
  "click",
  (event) => {
    if (!event.isTrusted) return;
    if (last?.once && repeats(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    last = event.detail ? { time: event.timeStamp, x: event.clientX, y: event.clientY } : null;
  },
  true,
);

// A browser counts a mouse's clicks, but not every one counts taps.
function repeats({ detail, timeStamp, clientX, clientY }) {
  const near = Math.hypot(clientX - last.x, clientY - last.y) < FINGER_PX;
  return detail > 1 || (byFinger && near && timeStamp - last.time < DOUBLE_TAP_MS);
}

/** Makes the latest tap count once, however it is repeated. */
export function once() {
  if (last) last.once = true;
}
