// How each kind of board is marked, and how its spots are drawn over the picture.

import { range } from "../../boards/geometry.js";
import { svg } from "../../dom.js";
import { say } from "../../texts.js";

export const CORNERS = ["a7", "g7", "g1", "a1"];
const RINGS = ["a7 g7 g1 a1 a7", "b6 f6 f2 b2 b6", "c5 e5 e3 c3 c5"];
const SPOKES = ["d7 d5", "g4 e4", "d1 d3", "a4 c4"];
// A lane is closed once the trace is back within this share of its length: a field or two.
const CLOSING_SHARE = 1 / 30;
const SHORTEST_REACH_PX = 80;

export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * `traces` names what the finger is asked for, in turn. `finished` gives the trace if it is whole.
 * `lines` joins the spots, and `label` names one; a crowded view keeps those that are `always` named.
 */
export const SHAPES = {
  mill: {
    traces: ["corners"],
    byTaps: true,
    finished: (drawn) => drawn.length === CORNERS.length && drawn,
    lines: () => [...RINGS, ...SPOKES].map((names) => names.split(" ")),
    label: (spot) => ({ text: spot, always: CORNERS.includes(spot) }),
  },
  track: {
    traces: ["track"],
    endsByButton: true,
    finished: () => false,
    lines: (names) => [names],
    label: (spot, names) => ({ text: spot, always: spot % 5 === 0 || [names[0], names.at(-1)].includes(spot) }),
  },
  speedway: {
    traces: ["inner", "outer"],
    finished: closedLoop,
    lines: (names) =>
      range(names.length / 4).map((field) => range(4, 1).map((lane) => `${field}/${lane}`)),
    label(spot) {
      const [field, lane] = spot.split("/").map(Number);
      const text = field ? `${field}` : say("board.start");
      return lane === 4 && { text, always: field % 4 === 0, awayFrom: `${field}/3` };
    },
  },
};

/** The trace as far as where it is nearest to its start again, if that is near enough. */
function closedLoop(drawn) {
  const away = drawn.map((point) => apart(point, drawn[0]));
  const farthest = away.indexOf(Math.max(...away));
  const nearest = away.indexOf(Math.min(...away.slice(farthest)), farthest);
  const length = range(nearest).reduce((sum, i) => sum + apart(drawn[i], drawn[i + 1]), 0);
  const isClosed = away[farthest] > SHORTEST_REACH_PX && away[nearest] < length * CLOSING_SHARE;
  return isClosed && drawn.slice(0, nearest + 1);
}

/** A mill's marks with every name moved on by a quarter of a turn. */
export function turned({ spots, pinned }) {
  const next = (spot) => "abcdefg"[spot[1] - 1] + (7 - "abcdefg".indexOf(spot[0]));
  const kept = [...CORNERS, ...Object.keys(pinned)];
  return { traces: [], pinned: Object.fromEntries(kept.map((spot) => [next(spot), spots[spot]])) };
}

/** The box's diagram of a mill board. Each of the `dots` is a point and, for a pawn, a colour. */
export function millDiagram(dots) {
  const place = (spot) => ["abcdefg".indexOf(spot[0]) * 10, (7 - spot[1]) * 10];
  const lines = SHAPES.mill.lines().map((names) => names.map(place).join(" "));
  const dot = ([spot, colour]) => {
    const [cx, cy] = place(spot);
    return svg("circle", colour ? { cx, cy, r: 4.5, "data-colour": colour } : { cx, cy, r: 7 });
  };
  return svg(
    "svg",
    { class: "diagram", viewBox: "-8 -8 76 76", "aria-hidden": "true" },
    lines.map((points) => svg("polyline", { points })),
    dots.map(dot),
  );
}
