// Żużel: an oval, ridden anticlockwise. START is one more slice of it, between the last field and 1.

import { svg } from "../dom.js";
import { say } from "../texts.js";
import { clamp, pathThrough, range, sample, translate } from "./geometry.js";
import { paddock } from "./paddock.js";
import { arrow, chequers, sign } from "./signs.js";

const STRAIGHT_SLICES = 10;
const BEND_SLICES = 14;
const SLICES = 2 * (STRAIGHT_SLICES + BEND_SLICES);
const SLICE_LENGTH = 45;
const KERB_RADIUS = 130;
const LANE_WIDTH = 34;
const LANES = 4;
const FENCE_RADIUS = KERB_RADIUS + LANES * LANE_WIDTH;
const HALF_STRAIGHT = (STRAIGHT_SLICES * SLICE_LENGTH) / 2;
const ACROSS = 2 * (FENCE_RADIUS + 12);
const ALONG = ACROSS + 2 * HALF_STRAIGHT;
// START lies this many slices into the home straight.
const START_SLICE = 4.5;

const laneRadius = (lane) => KERB_RADIUS + (lane - 0.5) * LANE_WIDTH;
const placeOf = (spot) => spot.split("/").map(Number);
const wrap = (field) => ((field % SLICES) + SLICES) % SLICES;

/** From the oval's centre, with the home straight at the bottom. Whole fields are mid-slice. */
function onOval(field, radius) {
  const slice = wrap(field + START_SLICE);
  const side = slice < SLICES / 2 ? 1 : -1;
  const along = slice % (SLICES / 2);
  const angle = (Math.max(along - STRAIGHT_SLICES, 0) / BEND_SLICES) * Math.PI;
  const x = Math.min(along, STRAIGHT_SLICES) * SLICE_LENGTH - HALF_STRAIGHT;
  return { x: side * (x + radius * Math.sin(angle)), y: side * radius * Math.cos(angle) };
}

export function drawSpeedway(board, upright) {
  const [width, height] = upright ? [ACROSS, ALONG] : [ALONG, ACROSS];
  const turn = ({ x, y }) =>
    upright ? { x: width / 2 + y, y: height / 2 - x } : { x: width / 2 + x, y: height / 2 + y };
  const at = (field, radius) => turn(onOval(field, radius));
  const spots = new Map(
    range(SLICES).flatMap((field) =>
      range(LANES, 1).map((lane) => [`${field}/${lane}`, at(field, laneRadius(lane))]),
    ),
  );
  const tilt = upright ? " rotate(-90)" : "";
  const centre = turn({ x: 0, y: 0 });
  const parking = paddock({ x: centre.x, y: centre.y + (upright ? -130 : -14) }, 42);

  return {
    width,
    height,
    spots,
    pawnSize: 31,
    aside: parking.aside,
    elements: [ground(at), places(board, at, spots, tilt), markings(at, tilt), parking.element],
    firstSpot: (player) => board.starts[player - 1].spot,

    name(spot) {
      const [field, lane] = placeOf(spot);
      return say(field ? "spot.place" : "spot.start_lane", { field, lane });
    },

    step(spot, { x, y }) {
      const [field, lane] = placeOf(spot);
      return `${wrap(field + x)}/${clamp(lane + y, 1, LANES)}`;
    },

    route(from, to) {
      if (from === null) return [];
      const [field, lane] = placeOf(from);
      // A pawn that leaves the track rides to the line first.
      const [endField, endLane] = to === null ? [0, lane] : placeOf(to);
      const steps = wrap(endField - field + SLICES / 2) - SLICES / 2;
      const riding = (along, share) => at(along, laneRadius(lane + (endLane - lane) * share));
      return sample(riding, field, field + steps, 2 * Math.abs(steps));
    },
  };
}

function ring(at, radius, kind) {
  const points = sample((field) => at(field, radius), 0, SLICES, 4 * SLICES);
  return svg("path", { class: kind, d: `${pathThrough(points)}z`, pathLength: 2 * SLICES });
}

function ground(at) {
  return svg(
    "g",
    {},
    ring(at, FENCE_RADIUS + 5, "fence"),
    ring(at, FENCE_RADIUS + 5, "fence-boards"),
    range(LANES).map((inwards) =>
      ring(at, FENCE_RADIUS - inwards * LANE_WIDTH, inwards % 2 ? "cinder raked" : "cinder"),
    ),
    ring(at, KERB_RADIUS, "infield"),
    ring(at, KERB_RADIUS - 30, "lawn"),
  );
}

function places(board, at, spots, tilt) {
  function patch(spot, attributes) {
    const [field, lane] = placeOf(spot);
    const edge = (side) => {
      const radius = laneRadius(lane) + (side * LANE_WIDTH) / 2;
      return sample((along) => at(along, radius), field - side / 2, field + side / 2, 4);
    };
    return svg("path", { ...attributes, d: `${pathThrough([...edge(1), ...edge(-1)])}z` });
  }
  const start = (spot) => {
    const colour = board.starts.find((taken) => taken.spot === spot)?.colour ?? "nobody";
    return patch(spot, { class: "start", "data-colour": colour });
  };
  // Each lane's name is on its first place that has no sign.
  const named = range(LANES, 1).map((lane) =>
    range(SLICES - 1, 1)
      .map((field) => `${field}/${lane}`)
      .find((spot) => !board.specials[spot]),
  );
  const laneName = (spot) => {
    const [, lane] = placeOf(spot);
    const kind = lane === 1 ? "lane-name inner" : "lane-name";
    return label(say("board.lane", { lane }), spots.get(spot), kind, tilt);
  };
  return svg(
    "g",
    {},
    range(LANES, 1).map((lane) => start(`0/${lane}`)),
    named.filter(Boolean).map(laneName),
    Object.entries(board.specials).map(([spot, special]) =>
      svg(
        "g",
        { class: "special", "data-look": special.look, "data-story": spot },
        patch(spot, { class: "ground" }),
        sign(special, spots.get(spot), 1.1),
      ),
    ),
    board.unknown
      .filter((spot) => !named.includes(spot))
      .map((spot) => label("?", spots.get(spot), "unknown")),
  );
}

function markings(at, tilt) {
  const borders = range(SLICES).map((field) =>
    pathThrough([at(field + 0.5, KERB_RADIUS), at(field + 0.5, FENCE_RADIUS)]),
  );
  return svg(
    "g",
    { class: "markings" },
    svg("path", { class: "chalk", d: borders.join("") }),
    range(LANES - 1, 1).map((lane) => ring(at, KERB_RADIUS + lane * LANE_WIDTH, "chalk")),
    ring(at, KERB_RADIUS - 1, "kerb"),
    svg(
      "g",
      { transform: translate(at(-0.62, KERB_RADIUS)) + tilt },
      chequers(2, 24, (LANES * LANE_WIDTH) / 24),
    ),
    svg("path", {
      class: "pointer",
      d: "M0-8l-7 12h14z",
      transform: `${translate(at(0, KERB_RADIUS - 14))}${tilt} rotate(180)`,
    }),
    label(say("board.finish"), at(-0.7, 84), "line-name before", tilt),
    svg(
      "g",
      { transform: translate(at(-0.3, 84)) + tilt },
      svg("text", { class: "line-name after", textLength: 64 }, say("board.start")),
      arrow(80),
    ),
    range(SLICES - 1, 1).map((field) => label(`${field}`, at(field, KERB_RADIUS - 16), "number")),
  );
}

function label(text, point, kind, tilt = "") {
  return svg("text", { class: kind, transform: translate(point) + tilt }, text);
}
