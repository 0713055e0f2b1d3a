// The settings of a single-track game, with its special throws from START.

import { range } from "../boards/geometry.js";
import { html } from "../dom.js";
import { numberInput, select } from "./inputs.js";
import { button, labelled, words } from "./parts.js";
import { once } from "./taps.js";

const PIPS = range(6, 1);

export class TrackRules {
  element;
  #form;
  #onChange;
  #openings = html("ol", { class: "openings" });
  #add = button(`+ ${words("openings.add")}`, () => this.#addOpening());

  /** `onChange` hears of a row that is removed, which fires no input event. */
  constructor({ form, questions }, onChange) {
    this.#form = form;
    this.#onChange = onChange;
    this.element = html(
      "details",
      { class: "card rules" },
      html("summary", {}, words("track.rules")),
      html("div", { class: "row" }, questions.map((each) => question(form.rules, each))),
      entryThrows(form.rules),
      html(
        "fieldset",
        {},
        html("legend", { class: "hint" }, words("openings.heading")),
        this.#openings,
        this.#add,
        html("p", { class: "hint" }, words("openings.note")),
      ),
    );
    this.element.addEventListener("input", () => this.#showDice());
    this.drawOpenings();
  }

  drawOpenings() {
    this.#openings.replaceChildren(...this.#form.openings.map((row) => this.#openingRow(row)));
    this.#showDice();
  }

  /** The inputs of a setting. */
  inputsOf(name) {
    return [...this.element.querySelectorAll("[data-settings]")].filter((it) =>
      it.dataset.settings.split(" ").includes(name),
    );
  }

  /** The inputs of the openings for that throw, the latest row first. */
  blameOpening(dice, kind) {
    const inOrder = (typed) => typed.split(" ").sort().join(" ");
    const rows = [...this.#openings.children].filter(
      (_, index) => inOrder(this.#form.openings[index].dice) === inOrder(dice),
    );
    const wanted = ["opening_dice", "opening_twice"].includes(kind) ? "select" : "input";
    return rows.reverse().flatMap((row) => [...row.querySelectorAll(`:not([hidden]) > ${wanted}`)]);
  }

  /** A throw of two dice stays whole in a game for one, so that it can be seen and mended. */
  #showDice() {
    for (const second of this.#openings.querySelectorAll("[name=second]")) {
      second.parentNode.hidden = this.#form.rules.dice === 1 && !second.value;
    }
  }

  #addOpening() {
    once();
    const { openings, rules } = this.#form;
    const throws = PIPS.flatMap((low) =>
      rules.dice === 1 ? `${low}` : PIPS.slice(low - 1).map((high) => `${low} ${high}`),
    );
    const free = throws.find((dice) => openings.every((row) => row.dice !== dice));
    openings.push({ dice: free ?? throws[0], field: "" });
    this.drawOpenings();
    this.#openings.lastChild.querySelector("select").focus();
  }

  #removeOpening(row) {
    once();
    this.#form.openings.splice(this.#form.openings.indexOf(row), 1);
    this.drawOpenings();
    this.#add.focus({ preventScroll: true });
    this.#onChange();
  }

  #openingRow(row) {
    const faces = row.dice.split(" ");
    const bin = button("✕", () => this.#removeOpening(row), { class: "bin" });
    const nameBin = () => bin.setAttribute("aria-label", words("openings.remove", row));
    const die = (name, index, more = []) => {
      const options = [...more, ...PIPS.map((pips) => [pips, `${pips}`])];
      const input = select(name, options, faces[index] ?? "", (pips) => {
        faces[index] = pips;
        row.dice = faces.join(" ").trim();
        nameBin();
      });
      return labelled(words(`openings.${name}`), input);
    };
    nameBin();
    const field = labelled(words("openings.field"), numberInput(row, "field"));
    return html("li", {}, die("first", 0), die("second", 1, [["", "–"]]), field, bin);
  }
}

/** One answer may stand for several settings. */
function question(chosen, { label, answers }) {
  const holds = ({ rules }) => Object.entries(rules).every(([name, it]) => chosen[name] === it);
  const options = answers.map((answer, index) => [index, answer.label]);
  const settings = Object.keys(answers[0].rules);
  const take = (index) => Object.assign(chosen, answers[index].rules);
  const input = select(settings[0], options, answers.findIndex(holds), take);
  input.dataset.settings = settings.join(" ");
  return labelled(label, input, "wide");
}

function entryThrows(chosen) {
  const throws = PIPS.map((pips) => {
    const input = html("input", { type: "checkbox", "data-settings": "entry" });
    input.checked = chosen.entry.includes(pips);
    input.addEventListener("input", () => {
      chosen.entry = PIPS.filter((each) =>
        each === pips ? input.checked : chosen.entry.includes(each),
      );
    });
    return html("label", { class: "tick" }, input, `${pips}`);
  });
  return html(
    "fieldset",
    {},
    html("legend", { class: "hint" }, words("track.entry")),
    html("div", { class: "row" }, throws),
    html("p", { class: "hint" }, words("track.entry-note")),
  );
}
