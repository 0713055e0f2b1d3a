// The user's hand, which carries one pawn at a time.

import { byId, html } from "../dom.js";
import { position } from "../view/board.js";

export class Hand {
  #game;
  #table;
  #target = byId("board").appendChild(html("div", { id: "target", hidden: "" }));
  /** The pawn in the hand, or null. */
  pawn = null;
  /** The spot that it would be put on; null is off the board. */
  over = null;

  constructor(game, table) {
    this.#game = game;
    this.#table = table;
  }

  get drawing() {
    return this.#game.pawns.drawing;
  }

  /** Pass news on to the game's view, with the carried pawn kept out of the table's reach. */
  show(news = {}) {
    const cleared = news.board || !this.#table.pawns.some((pawn) => pawn.id === this.pawn?.id);
    if (this.pawn && cleared) this.#letGo(this.pawn.spot);
    if (news.board) this.#table.forgetMoves();
    const lifted = (pawn) => (pawn.id === this.pawn?.id ? { ...pawn, lifted: true } : pawn);
    this.#game.show(news, this.#table.pawns.map(lifted));
    for (const element of document.querySelectorAll(".pawn:not([tabindex])")) {
      element.tabIndex = 0;
      element.setAttribute("role", "button");
      element.setAttribute("aria-describedby", "keyboard-help");
    }
  }

  lift(id) {
    this.putBack();
    this.pawn = this.#table.pawns.find((pawn) => pawn.id === id);
    this.over = this.pawn.spot;
    this.#table.send({ do: "lift", pawn: id });
    this.show();
  }

  move(point, spot) {
    this.over = spot;
    this.#game.pawns.carry(this.pawn.id, point);
    this.#game.pawns.reveal(point);
    this.#target.hidden = spot === null;
    if (spot === null) return;
    Object.assign(this.#target.style, position(this.drawing, this.drawing.spots.get(spot)));
  }

  drop(spot = this.over) {
    this.#letGo(spot);
    this.show();
  }

  putBack() {
    if (this.pawn) this.drop(this.pawn.spot);
  }

  #letGo(spot) {
    this.#table.send({ do: "drop", pawn: this.pawn.id, spot });
    this.pawn = null;
    this.#target.hidden = true;
  }
}
