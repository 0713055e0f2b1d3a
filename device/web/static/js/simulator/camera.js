// The switch to the simulated camera, and what can be done to the table under it.

import { byId, html } from "../dom.js";
import { position } from "../view/board.js";
import { keepFocusOff } from "./switches.js";

export class CameraSwitches {
  #switch = keepFocusOff(byId("camera"));
  #disturbances = [...document.querySelectorAll("[data-disturbance]")].map(keepFocusOff);
  #die = byId("board").appendChild(html("div", { id: "dropped-die", hidden: "" }));
  #told = { on: false, disturbances: [], die: null };

  constructor(send) {
    this.#switch.addEventListener("change", () => send({ do: "camera", on: this.#switch.checked }));
    keepFocusOff(byId("nudge")).addEventListener("click", () => send({ do: "nudge" }));
    for (const input of this.#disturbances) {
      const what = input.dataset.disturbance;
      input.addEventListener("change", () => send({ do: "disturb", what, on: input.checked }));
    }
  }

  /** All pages share the switches, so the box has the last word. */
  hear(told) {
    this.#told = told;
    this.#switch.checked = told.on;
    byId("under-camera").hidden = !told.on;
    byId("stage").dataset.disturbances = told.on ? told.disturbances.join(" ") : "";
    for (const input of this.#disturbances) {
      input.checked = told.disturbances.includes(input.dataset.disturbance);
    }
  }

  showDie(drawing) {
    const point = this.#told.on && drawing?.spots.get(this.#told.die);
    this.#die.hidden = !point;
    if (point) Object.assign(this.#die.style, position(drawing, point));
  }
}
