// A button on each point of the mill board: a move is a tap, or a pawn and then its destination.

import { DIRECTIONS } from "../boards/geometry.js";
import { byId, html } from "../dom.js";
import { say } from "../texts.js";
import { narrowScreen, position } from "../view/board.js";

export class MillPoints {
  #layer = html("div", { id: "points", role: "group", "data-label": "play.points" });
  #buttons = new Map();
  #game;
  #onMove;
  #onChange;
  #players = [];
  #offer = { moves: [] };
  #held = null;

  constructor(game, onMove, onChange) {
    this.#game = game;
    this.#onMove = onMove;
    this.#onChange = onChange;
    byId("board").append(this.#layer);
    this.#layer.addEventListener("keydown", (event) => this.#keyDown(event));
    narrowScreen.addEventListener("change", () => this.#draw());
  }

  show(board, players, offer) {
    this.#layer.hidden = board.kind !== "mill";
    if (offer.moment !== this.#offer.moment || !offer.moves.length) this.#held = null;
    this.#players = players;
    this.#offer = offer;
    for (const point of Object.keys(board.points ?? {})) {
      if (!this.#buttons.has(point)) this.#add(point);
    }
    this.#draw();
  }

  /** What to tap next, in words. */
  get prompt() {
    const { moves } = this.#offer;
    const slides = moves.filter((move) => move.includes("-")).length;
    if (!moves.length) return say("play.wait");
    if (this.#held) return say("play.put", { point: this.#held });
    if (moves[0].startsWith("x")) return say("play.capture");
    return say(slides === moves.length ? "play.take" : slides ? "play.either" : "play.drop");
  }

  #add(point) {
    const button = this.#layer.appendChild(html("button", { "data-point": point }));
    button.addEventListener("click", () => {
      const move = this.#moveEndingOn(point);
      if (move || !this.#offer.moves.length) this.#onMove(move ?? point);
      else this.#hold(this.#canMove(point) && point !== this.#held ? point : null);
    });
    this.#buttons.set(point, button);
  }

  #hold(point) {
    this.#held = point;
    this.#draw();
    this.#onChange();
  }

  #moveEndingOn(point) {
    const spellings = this.#held ? [`${this.#held}-${point}`] : [point, `x${point}`];
    return spellings.find((move) => this.#offer.moves.includes(move));
  }

  #canMove(point) {
    return this.#offer.moves.some((move) => move.startsWith(`${point}-`));
  }

  #draw() {
    const { drawing } = this.#game.pawns;
    if (this.#layer.hidden || !drawing) return;
    for (const [point, button] of this.#buttons) {
      const owner = this.#players.find(({ wanted }) => wanted.includes(point));
      const ends = Boolean(this.#moveEndingOn(point));
      const offered = ends || this.#canMove(point);
      Object.assign(button.style, position(drawing, drawing.spots.get(point)));
      button.className = ends ? (owner ? "prey" : "open") : offered && !this.#held ? "mover" : "";
      button.tabIndex = offered ? 0 : -1;
      button.setAttribute("aria-label", `${point}: ${owner?.name ?? say("play.empty")}`);
      button.setAttribute("aria-disabled", !offered);
      if (this.#canMove(point)) button.setAttribute("aria-pressed", point === this.#held);
      else button.removeAttribute("aria-pressed");
    }
  }

  #keyDown(event) {
    if (event.key === "Escape") this.#hold(null);
    if (!(event.key in DIRECTIONS)) return;
    const next = this.#game.pawns.drawing.step(event.target.dataset.point, DIRECTIONS[event.key]);
    // At the board's edge an arrow is left to a TV's remote, which has no Tab key.
    if (next === event.target.dataset.point) return;
    event.preventDefault();
    this.#buttons.get(next).focus();
  }
}
