// What a phone may do now. Each command names the moment that it was made on.

import { range } from "../boards/geometry.js";
import { byId, html, setText } from "../dom.js";
import { say } from "../texts.js";
import { send } from "./commands.js";
import { MillPoints } from "./points.js";
import { RealDice } from "./real-dice.js";

export class Controls {
  #points;
  #dice;
  #table;
  #lane;

  constructor(game) {
    const move = (move) => this.#send({ do: "move", move }, this.#table.offer.moves.length > 0);
    this.#points = new MillPoints(game, move, () => this.#draw());
    this.#dice = new RealDice(() => {
      const [pips, ...others] = this.#dice.picked;
      if (others.length) this.#draw();
      else this.#throw(pips);
    });
    byId("token").addEventListener("click", () => this.#send({ do: "token" }));
    byId("go").addEventListener("click", () => {
      const { offer } = this.#table;
      if (offer.confirm) this.#send({ do: "confirm" });
      else if (!offer.throw || !offer.real_die) this.#throw();
      else if (this.#dice.isWhole) this.#throw(this.#dice.picked);
    });
    for (const lane of range(4, 1)) {
      const button = byId("lanes").appendChild(html("button"));
      button.addEventListener("click", () => {
        this.#lane = lane;
        this.#draw();
      });
    }
  }

  show({ board, play, offer }) {
    const last = this.#table?.offer;
    if (offer.moment !== last?.moment || offer.lane !== last.lane) this.#lane = offer.lane;
    this.#table = { board, play, offer };
    // Between throws the offer says nothing of the dice.
    this.#dice.follow(board.dice ?? 1, offer.moment);
    this.#points.show(board, play.players, offer);
    this.#draw();
  }

  #draw() {
    const { board, offer } = this.#table;
    const focused = document.activeElement;
    const isMill = board.kind === "mill";
    const byPips = offer.throw && offer.real_die;
    const byPicks = byPips && offer.dice > 1;

    byId("token").hidden = !offer.token;
    // Between throws the lanes keep their room, so that nothing moves under a finger.
    byId("lanes").hidden = board.kind !== "speedway";
    [...byId("lanes").children].forEach((button, index) => {
      const open = offer.throw && offer.lanes.includes(index + 1);
      setText(button, say("play.lane", { lane: index + 1 }));
      button.disabled = !open;
      button.setAttribute("aria-pressed", open && this.#lane === index + 1);
    });
    byId("pips").hidden = !byPips;
    this.#dice.draw();
    // The board leaves room for both rows between throws too, or it would jump with every turn.
    if (offer.throw) byId("game").classList.toggle("two-real-dice", byPicks);
    const go = byId("go");
    go.hidden = !offer.confirm && (isMill || (byPips && !byPicks));
    const ready = offer.confirm || (byPicks ? this.#dice.isWhole : offer.throw);
    go.setAttribute("aria-disabled", !ready);
    setText(go, this.#goWords(byPicks));
    const prompt = isMill ? this.#points.prompt : say("play.real_die");
    setText(byId("prompt"), go.hidden ? prompt : "");

    // A keyboard must not be sent back to the top of the page with every turn.
    const controls = byId("controls");
    if (controls.contains(focused) && (focused.disabled || focused.closest("[hidden]"))) {
      controls.focus({ preventScroll: true });
    }
  }

  #goWords(byPicks) {
    const { board, offer } = this.#table;
    if (offer.confirm) return say("play.confirm");
    if (!byPicks) return say(board.dice > 1 ? "play.throw_two" : "play.throw");
    const [one, other] = this.#dice.picked;
    return say(this.#dice.isWhole ? "play.send_dice" : "play.real_dice", { one, other });
  }

  #throw(pips) {
    this.#send({ do: "throw", lane: this.#lane, pips }, this.#table.offer.throw);
  }

  #send(command, offered) {
    send(command, this.#table.offer.moment, offered);
  }
}
