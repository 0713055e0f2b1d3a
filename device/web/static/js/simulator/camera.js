// The switch to the simulated camera, and what can be done to the table under it.

import { byId, html, setText } from "../dom.js";
import { position } from "../view/board.js";
import { keepFocusOff } from "./switches.js";

export class CameraSwitches {
  #switch = keepFocusOff(byId("camera"));
  #disturbances = [...document.querySelectorAll("[data-disturbance]")].map(keepFocusOff);
  #covers = ["glare", "die", "head"].map((what) =>
    byId("board").appendChild(html("div", { "data-cover": what, hidden: "" })),
  );
  #told = { on: false };

  constructor(send) {
    this.#switch.addEventListener("change", () => send({ do: "camera", on: this.#switch.checked }));
    for (const input of document.querySelectorAll("[data-do]")) {
      keepFocusOff(input).addEventListener("click", () => send({ do: input.dataset.do }));
    }
    for (const input of this.#disturbances) {
      const what = input.dataset.disturbance;
      input.addEventListener("change", () => send({ do: "disturb", what, on: input.checked }));
    }
  }

  /** All pages share the switches, so the box has the last word. */
  hear(told) {
    this.#told = told;
    this.#switch.checked = told.on;
    byId("under-camera").hidden = !told.on || told.no_opencv;
    byId("no-opencv").hidden = !told.no_opencv;
    setText(byId("camera-fault"), told.fault);
    byId("stage").dataset.disturbances = told.on ? told.disturbances.join(" ") : "";
    for (const input of this.#disturbances) {
      input.checked = told.disturbances.includes(input.dataset.disturbance);
    }
  }

  showCovers(drawing) {
    for (const cover of this.#covers) {
      const point = this.#told.on && drawing?.spots.get(this.#told.covers[cover.dataset.cover]);
      cover.hidden = !point;
      if (point) Object.assign(cover.style, position(drawing, point));
    }
  }
}
