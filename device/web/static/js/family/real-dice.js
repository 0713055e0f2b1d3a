// The faces of real dice. One die is thrown by a tap. Two have a row each, where a tap only picks:
// a second tap changes nothing, a wrong pick can be changed, and the throw is sent separately.

import { range } from "../boards/geometry.js";
import { FACES } from "../boards/signs.js";
import { byId, html } from "../dom.js";
import { say } from "../texts.js";

export class RealDice {
  /** Each die's pips, or null. */
  picked = [];
  #onPick;
  #moment;

  constructor(onPick) {
    this.#onPick = onPick;
  }

  get isWhole() {
    return !this.picked.includes(null);
  }

  /** What was picked for one moment is never sent for another. */
  follow(count, moment) {
    if (count !== this.picked.length) {
      byId("pips").replaceChildren(...range(count).map((die) => this.#row(die)));
    } else if (moment === this.#moment) return;
    this.#moment = moment;
    this.picked = range(count).map(() => null);
  }

  draw() {
    const isPair = this.picked.length > 1;
    [...byId("pips").children].forEach((row, die) => {
      row.setAttribute("aria-label", say(isPair ? `play.die_${die + 1}` : "play.real_die"));
      [...row.children].forEach((button, index) => {
        button.setAttribute("aria-label", say("play.pips", { pips: index + 1 }));
        if (isPair) button.setAttribute("aria-pressed", this.picked[die] === index + 1);
      });
    });
  }

  #row(die) {
    const buttons = FACES.map((face, index) => {
      const places = range(9).map((at) => html("i", { class: face.includes(at) ? "pip" : "" }));
      const button = html("button", {}, places);
      button.addEventListener("click", () => {
        this.picked[die] = index + 1;
        this.#onPick();
      });
      return button;
    });
    return html("div", { role: "group" }, buttons);
  }
}
