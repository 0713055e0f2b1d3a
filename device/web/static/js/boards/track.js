// A single track of any length: a road that winds upwards from START, with a field in each bend.

import { traced } from "../bitmap.js";
import { svg } from "../dom.js";
import { say } from "../texts.js";
import { clamp, distance, pathThrough, range, sample, spotTowards, translate } from "./geometry.js";
import { jump } from "./jumps.js";
import { paddock } from "./paddock.js";
import { chequers, sign } from "./signs.js";

const PITCH = 56;
const FIELD_RADIUS = 23;
const BEND_RADIUS = 44;
// Any wider, and a card in a bend would lie over its neighbour.
const CARD = { width: BEND_RADIUS, height: 70 };
const MARGIN = 40;
const TOP_MARGIN = 60;
const PADDOCK_FIELDS = 4;
// A row counts its straight fields and its bend's. With more, they would be too small to read.
const WIDE = { inRow: range(13, 7), bestShape: 1.55, scrollsUnder: 1.2 };
const UPRIGHT = { inRow: range(2, 6), bestShape: 0.7, scrollsUnder: 0.4 };

function measure(length, inRow) {
  // The paddock takes the far end of the top row.
  const rows = Math.ceil((length + 1 + PADDOCK_FIELDS) / inRow);
  const width = (inRow - 2) * PITCH + 2 * (BEND_RADIUS + MARGIN);
  const height = 2 * (rows - 1) * BEND_RADIUS + MARGIN + TOP_MARGIN;
  return { inRow, rows, width, height };
}

export function drawTrack(board, upright) {
  const screen = upright ? UPRIGHT : WIDE;
  const choices = screen.inRow.map((count) => measure(board.length, count));
  const { inRow, rows, width, height } =
    choices.find((choice) => choice.width / choice.height >= screen.bestShape) ?? choices.at(-1);

  function at(field) {
    const row = Math.floor(field / inRow);
    const along = field - row * inRow;
    const angle = (Math.max(along - (inRow - 2), 0) / 2) * Math.PI;
    const x = MARGIN + Math.min(along, inRow - 2) * PITCH + BEND_RADIUS * (1 + Math.sin(angle));
    const rise = BEND_RADIUS * (2 * row + 1 - Math.cos(angle));
    return { x: row % 2 ? width - x : x, y: height - MARGIN - rise };
  }

  function drawJump([spot, { look, jump: end }]) {
    const [from, to] = [spots.get(spot), spots.get(end)];
    const inBend = (Number(end) + 1) % inRow === 0;
    const side = from.y > to.y + 1 ? 1 : -1;
    // Arrows that go on and arrows that go back each keep to their own side of a gutter.
    const keep = Number(end) > Number(spot) ? -6 : 6;
    const gutterY = to.y + (inBend ? 0 : side * BEND_RADIUS) + keep;
    const isHidden = (point) => covers(spot, point) || covers(end, point);
    return jump(spot, look, { from, to, gutterY, isHidden });
  }

  function covers(spot, point) {
    const middle = spots.get(spot);
    if (!board.specials[spot]?.picture) return distance(point, middle) <= FIELD_RADIUS + 2;
    const [across, down] = [Math.abs(point.x - middle.x), Math.abs(point.y - middle.y)];
    return across <= CARD.width / 2 + 1 && down <= CARD.height / 2 + 1;
  }

  const ride = (from, to) => sample(at, from, to, 6 * Math.abs(to - from));
  const spots = new Map(range(board.length + 1).map((field) => [`${field}`, at(field)]));
  const road = pathThrough(ride(0, board.length));
  const parking = paddock({ x: rows % 2 ? width - 112 : 112, y: TOP_MARGIN - 4 }, 44);
  const jumps = Object.entries(board.specials).filter(([, special]) => special.jump !== null);

  return {
    width,
    height,
    spots,
    pawnSize: 38,
    scrolls: width / height < screen.scrollsUnder,
    aside: parking.aside,
    elements: [
      svg("path", { class: "verge", d: road }),
      svg("path", { class: "road", d: road }),
      parking.element,
      ...jumps.map(drawJump),
      ...[...spots].map(([spot, point]) => field(board, spot, point)),
    ],
    firstSpot: () => "0",
    name: (spot) => say(spot === "0" ? "spot.start" : "spot.field", { field: spot }),

    step(spot, direction) {
      if (direction.y) return spotTowards(spots, spot, direction);
      return `${clamp(Number(spot) + direction.x, 0, board.length)}`;
    },

    route(from, to) {
      const leads = from === "0" ? board.openings : [board.specials[from]];
      const takesJump = to !== null && leads.some((each) => each?.jump === to);
      if (from === null || takesJump) return [];
      return ride(Number(from), to === null ? board.length : Number(to));
    },
  };
}

function field(board, spot, point) {
  const transform = translate(point);
  const disc = (r = FIELD_RADIUS) => svg("circle", { class: "ground", r });
  const special = board.specials[spot];
  const marked = (meaning) => [
    disc(FIELD_RADIUS + 2),
    svg("text", { y: -9 }, spot),
    sign(meaning, { x: 0, y: 10 }, meaning.dice ? 1.2 : 0.85),
  ];
  if (special) {
    return svg(
      "g",
      { class: "field special", "data-look": special.look, "data-story": spot, transform },
      special.picture ? pictured(spot, special, board.pictures[special.picture]) : marked(special),
    );
  }
  if (spot === "0") {
    const name = svg("text", {}, say("board.start"));
    return svg("g", { class: "field terminus", transform }, disc(FIELD_RADIUS + 7), name);
  }
  if (Number(spot) === board.length) {
    return svg(
      "g",
      { class: "field terminus", transform },
      disc(FIELD_RADIUS + 7),
      svg("g", { transform: "translate(-12 -22)" }, chequers(4, 2, 6)),
      svg("text", { y: 1 }, say("board.finish")),
      svg("text", { y: 17 }, spot),
    );
  }
  const opening = board.openings.find(({ jump }) => jump === spot);
  if (opening) {
    return svg("g", { class: "field", "data-look": opening.look, transform }, marked(opening));
  }
  return svg("g", { class: "field", transform }, disc(), svg("text", {}, spot));
}

/** A card with the number above the picture and the sign below, where a pawn hides neither. */
function pictured(spot, special, bits) {
  return [
    svg("rect", { class: "ground", x: -CARD.width / 2, y: -CARD.height / 2, ...CARD, rx: 12 }),
    svg("text", { y: -26 }, spot),
    svg("path", { class: "picture", d: traced(bits), transform: "scale(1.1)" }),
    sign(special, { x: 0, y: 26 }, 0.8),
  ];
}
