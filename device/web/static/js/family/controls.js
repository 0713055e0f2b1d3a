// What a phone may do now. Each command names the moment that it was made on.

import { range } from "../boards/geometry.js";
import { byId, html, setText } from "../dom.js";
import { say } from "../texts.js";
import { send } from "./commands.js";
import { MillPoints } from "./points.js";

// Which of a face's nine places, in reading order, have a pip.
const FACES = ["4", "26", "246", "0268", "02468", "023568"];

export class Controls {
  #points;
  #table;
  #lane;

  constructor(game) {
    const move = (move) => this.#send({ do: "move", move }, this.#table.offer.moves.length > 0);
    this.#points = new MillPoints(game, move, () => this.#draw());
    byId("token").addEventListener("click", () => this.#send({ do: "token" }));
    byId("go").addEventListener("click", () => {
      if (this.#table.offer.confirm) this.#send({ do: "confirm" });
      else this.#throw();
    });
    for (const lane of range(4, 1)) {
      const button = byId("lanes").appendChild(html("button"));
      button.addEventListener("click", () => {
        this.#lane = lane;
        this.#draw();
      });
    }
    FACES.forEach((face, index) => {
      const places = range(9).map((at) => html("i", { class: face.includes(at) ? "pip" : "" }));
      const button = byId("pips").appendChild(html("button", {}, places));
      button.addEventListener("click", () => this.#throw(index + 1));
    });
  }

  show({ board, play, offer }) {
    const last = this.#table?.offer;
    if (offer.moment !== last?.moment || offer.lane !== last.lane) this.#lane = offer.lane;
    this.#table = { board, play, offer };
    this.#points.show(board, play.players, offer);
    this.#draw();
  }

  #draw() {
    const { board, offer } = this.#table;
    const focused = document.activeElement;
    const isMill = board.kind === "mill";
    const byPips = offer.throw && offer.real_die;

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
    [...byId("pips").children].forEach((button, index) => {
      button.setAttribute("aria-label", say("play.pips", { pips: index + 1 }));
    });
    const go = byId("go");
    go.hidden = !offer.confirm && (isMill || byPips);
    go.setAttribute("aria-disabled", !offer.confirm && !offer.throw);
    setText(go, say(offer.confirm ? "play.confirm" : "play.throw"));
    const prompt = isMill ? this.#points.prompt : say("play.real_die");
    setText(byId("prompt"), go.hidden ? prompt : "");

    // A keyboard must not be sent back to the top of the page with every turn.
    const controls = byId("controls");
    if (controls.contains(focused) && (focused.disabled || focused.closest("[hidden]"))) {
      controls.focus({ preventScroll: true });
    }
  }

  #throw(pips) {
    this.#send({ do: "throw", lane: this.#lane, pips }, this.#table.offer.throw);
  }

  #send(command, offered) {
    send(command, this.#table.offer.moment, offered);
  }
}
