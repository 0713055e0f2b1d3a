// Fingers on a photo. One works the tool in hand, or else moves the picture; two zoom and move it.

const TAP_PX = 6;
const WHEEL_PX_TO_DOUBLE = 300;

/**
 * `take(point)` gives what a finger that lands there has taken hold of, if anything: an object with
 * `move(point)`, which returns the point to magnify, `drop(isTap)` and `cancel()`.
 */
export function followFingers(photo, take) {
  const { element } = photo;
  const fingers = new Map();
  let held, landed, isTap;

  function span() {
    const all = [...fingers.values()];
    const [a, b] = [all[0], all.at(-1)];
    return {
      clientX: (a.clientX + b.clientX) / 2,
      clientY: (a.clientY + b.clientY) / 2,
      apart: apart(a, b),
    };
  }

  function letGo(how) {
    const was = held;
    held = undefined;
    photo.magnify();
    was?.[how](isTap);
  }

  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
    photo.hold();
    letGo("cancel");
    if (fingers.size > 1 || event.button !== 0) return;
    [landed, isTap] = [event, true];
    held = take(photo.pointOf(event));
    photo.magnify(held?.move(photo.pointOf(event)));
  });

  element.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = span();
    fingers.set(event.pointerId, event);
    if (held) {
      isTap &&= apart(landed, event) < TAP_PX;
      return photo.magnify(held.move(photo.pointOf(event)));
    }
    const now = span();
    photo.moveBy([now.clientX - before.clientX, now.clientY - before.clientY]);
    if (before.apart && now.apart) photo.zoomBy(now.apart / before.apart, photo.pointOf(now));
  });

  for (const [name, how] of Object.entries({ pointerup: "drop", pointercancel: "cancel" })) {
    element.addEventListener(name, (event) => fingers.delete(event.pointerId) && letGo(how));
  }
  // Or Chromium takes a brisk stroke for a fling, and the next tap only for stopping it.
  element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    photo.zoomBy(2 ** (-event.deltaY / WHEEL_PX_TO_DOUBLE), photo.pointOf(event));
  });
}

const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
