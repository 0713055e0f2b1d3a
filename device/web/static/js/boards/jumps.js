// The way from a field to the one it sends a pawn to: a ladder where it is steep, else an arrow.

import { svg } from "../dom.js";
import { distance, pathThrough, range, sample } from "./geometry.js";

const RUNG_GAP = 11;
const HALF_RUNG = 8;
const BARB = 10;
const CURVE = 34;

const shifted = ({ x, y }, angle, by) => ({
  x: x + by * Math.cos(angle),
  y: y + by * Math.sin(angle),
});
const bearing = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);

/** `gutterY` is a height between two rows, along which an arrow can run clear of the fields. */
export function jump(spot, look, { from, to, gutterY, isHidden }) {
  const rise = from.y - to.y;
  const across = Math.abs(to.x - from.x);
  const steep = Math.abs(rise) > 0.6 * across;
  const points = steep ? straight(from, to) : alongGutter(from, to, gutterY);
  const clear = points.filter((point) => !isHidden(point));
  // Between neighbouring fields there is no room for either.
  const shape = clear.length < 2 ? "" : steep && rise > 0 ? ladder(clear) : arrow(clear);
  return svg(
    "g",
    { class: "jump", "data-look": look, "data-from": spot },
    svg("path", { class: "halo", d: shape }),
    svg("path", { d: shape }),
  );
}

function straight(from, to) {
  const length = distance(from, to);
  return sample((along) => shifted(from, bearing(from, to), along), 0, length, length / 2);
}

function alongGutter(from, to, y) {
  const run = Math.sign(to.x - from.x) * Math.min(CURVE, Math.abs(to.x - from.x) / 2);
  const curve = (end, reach) => (share) => ({
    x: end.x + reach * share ** 1.3,
    y: y + (end.y - y) * (1 - share) ** 1.6,
  });
  return [...sample(curve(from, run), 0, 1, 24), ...sample(curve(to, -run), 1, 0, 24)];
}

function ladder(points) {
  const [foot, top] = [points[0], points.at(-1)];
  const angle = bearing(foot, top);
  const side = (point, sign) => shifted(point, angle + Math.PI / 2, sign * HALF_RUNG);
  const rails = [1, -1].map((sign) => [side(foot, sign), side(top, sign)]);
  const rungs = range(Math.round(distance(foot, top) / RUNG_GAP), 0.5)
    .map((rung) => shifted(foot, angle, rung * RUNG_GAP))
    .map((middle) => [side(middle, 1), side(middle, -1)]);
  return [...rails, ...rungs].map(pathThrough).join("");
}

function arrow(points) {
  const tip = points.at(-1);
  const backwards = bearing(tip, points.findLast((point) => distance(point, tip) > 6) ?? points[0]);
  const head = [shifted(tip, backwards + 0.6, BARB), tip, shifted(tip, backwards - 0.6, BARB)];
  return pathThrough(points) + pathThrough(head);
}
