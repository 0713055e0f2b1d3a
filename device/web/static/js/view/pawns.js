// Pawns on the drawn board, and marks where the box wants one that is not there.

import { distance } from "../boards/geometry.js";
import { byId, html } from "../dom.js";
import { say } from "../texts.js";
import { pointAt, position } from "./board.js";

const MS_PER_UNIT = 1.5;
const SHORTEST_TRIP_MS = 160;
const LONGEST_TRIP_MS = 900;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** Pawns that share a spot stand round it. */
export function pointOf(drawing, pawn, pawns, player) {
  const off = pawn.spot === null;
  const company = pawns.filter(
    (other) => other.spot === pawn.spot && (!off || other.player === pawn.player),
  );
  const index = company.indexOf(pawn);
  if (off) return drawing.aside(pawn.player, index, company.length, player);
  const { x, y } = drawing.spots.get(pawn.spot);
  const spread = company.length > 1 ? drawing.pawnSize * (0.2 + 0.07 * company.length) : 0;
  const angle = 2 * Math.PI * (index / company.length + 5 / 8);
  return { x: x + spread * Math.cos(angle), y: y + spread * Math.sin(angle) };
}

export class Pawns {
  #layer = byId("board").appendChild(html("div", { id: "pawns" }));
  #marks = byId("board").appendChild(html("div", { id: "wanted", "aria-hidden": "true" }));
  #shown = new Map();
  #revealed;
  drawing;

  constructor() {
    const keepInSight = () => this.#revealed && this.reveal(this.#revealed);
    new ResizeObserver(keepInSight).observe(byId("stage"));
  }

  /** A pawn is {id, player, spot, lifted}. A lifted one is left to whoever carries it. */
  show(drawing, players, pawns) {
    const redrawn = drawing !== this.drawing;
    this.drawing = drawing;
    if (redrawn) this.#revealed = null;
    for (const [id, { element }] of this.#shown) {
      if (pawns.some((pawn) => pawn.id === id)) continue;
      element.remove();
      this.#shown.delete(id);
    }
    for (const pawn of pawns) {
      const player = players[pawn.player - 1];
      const shown = this.#shown.get(pawn.id) ?? this.#add(pawn);
      const point = pointOf(drawing, pawn, pawns, player);
      this.#dress(shown.element, pawn, player);
      if (redrawn || !shown.point) this.#set(shown, point);
      else if (!pawn.lifted && distance(point, shown.point) > 0) this.#travel(shown, pawn, point);
      shown.spot = pawn.spot;
      if (player.turn && (redrawn || !shown.hadTurn)) this.reveal(point);
      shown.hadTurn = player.turn;
    }
    this.#markWanted(players, pawns);
  }

  /** Hold a pawn over a point. It goes straight from there to wherever it is shown next. */
  carry(id, point) {
    const shown = this.#shown.get(id);
    this.#set(shown, point);
    shown.carried = true;
  }

  /** Scroll a long track to a point, without scrolling the page. */
  reveal(point) {
    this.#revealed = point;
    const stage = byId("stage");
    const top = (point.y / this.drawing.height) * byId("board").offsetHeight;
    if (top < stage.scrollTop + 40 || top > stage.scrollTop + stage.clientHeight - 40) {
      stage.scrollTo({ top: top - stage.clientHeight / 2 });
    }
  }

  #add({ id }) {
    const shown = { element: html("div", { class: "pawn", role: "img", "data-pawn": id }) };
    this.#layer.append(shown.element);
    this.#shown.set(id, shown);
    return shown;
  }

  #dress(element, pawn, player) {
    const where = pawn.spot === null ? say("spot.off") : this.drawing.name(pawn.spot);
    element.dataset.symbol = player.symbol;
    element.dataset.colour = player.colour;
    element.dataset.spot = pawn.spot ?? "";
    element.classList.toggle("lifted", pawn.lifted);
    element.classList.toggle("to-move", player.turn);
    element.setAttribute("aria-label", `${player.name}: ${where}`);
  }

  #set(shown, point) {
    shown.trip?.cancel();
    Object.assign(shown, { point, carried: false, rest: [] });
    Object.assign(shown.element.style, position(this.drawing, point));
  }

  #travel(shown, pawn, point) {
    const onward = !shown.carried && pawn.spot !== shown.spot;
    const route = onward ? this.drawing.route(shown.spot, pawn.spot) : [];
    const points = [...this.#restOfTrip(shown), ...route, point];
    this.#set(shown, point);
    if (onward) this.reveal(point);
    // Behind another tab the board has no size, and a trip on it no length.
    if (calm.matches || !byId("board").offsetWidth) return;
    let length = 0;
    const reached = points.map((next, index) => (length += distance(points[index - 1] ?? next, next)));
    shown.rest = points.map((next, index) => ({ ...next, offset: reached[index] / (length || 1) }));
    shown.trip = shown.element.animate(
      shown.rest.map((next) => ({ ...position(this.drawing, next), offset: next.offset })),
      {
        duration: Math.min(SHORTEST_TRIP_MS + length * MS_PER_UNIT, LONGEST_TRIP_MS),
        easing: "ease-in-out",
      },
    );
  }

  /** Where the pawn is seen now, and what it has yet to pass: a new trip cuts no corner. */
  #restOfTrip(shown) {
    if (shown.trip?.playState !== "running") return [shown.point];
    const { progress } = shown.trip.effect.getComputedTiming();
    const { left, top, width, height } = shown.element.getBoundingClientRect();
    const seen = pointAt(this.drawing, left + width / 2, top + height / 2);
    return [seen, ...shown.rest.filter(({ offset }) => offset > progress)];
  }

  #markWanted(players, pawns) {
    const marks = players.flatMap((player, index) => {
      const standing = pawns.filter((pawn) => pawn.player === index + 1 && !pawn.lifted);
      const missed = player.wanted.filter((spot) => !standing.some((pawn) => pawn.spot === spot));
      return missed.map((spot) => {
        const mark = html("div", { class: "mark", "data-colour": player.colour, "data-spot": spot });
        mark.dataset.symbol = player.symbol;
        Object.assign(mark.style, position(this.drawing, this.drawing.spots.get(spot)));
        return mark;
      });
    });
    this.#marks.replaceChildren(...marks);
  }
}
