// Making or changing a single-track game. The box judges every value, and draws the preview.

import { paint, PICTURE } from "../bitmap.js";
import { html } from "../dom.js";
import { numberInput, select, wordingInput } from "./inputs.js";
import { button, labelled, words } from "./parts.js";
import { Sketch } from "./sketch.js";
import { once } from "./taps.js";
import { beyond, isAmong, trim } from "./track-fit.js";
import { TrackRules } from "./track-rules.js";

// As the box cuts a key in its answer.
const LONGEST_KEY = 40;
// Faults of the fields that a setting can mend as well.
const SETTING_TO_BLAME = { last_field_trap: "exact_finish", start_trap: "entry", hospital_trap: "entry" };

export function trackForm(opened, checker) {
  const { form } = opened;
  const sketch = new Sketch();
  const list = html("ol", { class: "fields" });
  const rules = new TrackRules(opened, () => checker.checkSoon());
  const drawFields = () =>
    list.replaceChildren(...form.fields.map((row) => fieldCard(row, opened, remove)));

  function remove(row, card) {
    once();
    form.fields.splice(form.fields.indexOf(row), 1);
    card.remove();
    add.focus({ preventScroll: true });
    checker.checkSoon();
  }

  const add = button(`+ ${words("track.add")}`, () => {
    once();
    form.fields.push({ field: "", effect: "wait", value: "1", text: {}, picture: "" });
    list.append(fieldCard(form.fields.at(-1), opened, remove));
    list.lastChild.querySelector("input").focus();
  });
  const length = numberInput(form, "length", { "data-entry": "length" });
  const offer = trimOffer(form, () => {
    rules.drawOpenings();
    drawFields();
    rules.element.firstChild.focus({ preventScroll: true });
    checker.check();
  });
  const entries = html(
    "div",
    { class: "entries" },
    html(
      "div",
      { class: "row" },
      opened.named && labelled(words("track.name"), wordingInput(form, "name"), "wide"),
      labelled(words("track.length"), length),
    ),
    form.length === "" && html("p", { class: "hint" }, words("track.length-unknown")),
    offer.element,
    rules.element,
    html("h2", {}, words("track.fields")),
    list,
    add,
  );
  entries.addEventListener("input", () => checker.checkSoon());
  checker.blame = (fault) => blame(entries, rules, fault);
  checker.onBoard = (board) => {
    sketch.element.classList.toggle("outdated", !board);
    if (board) sketch.draw(board);
    offer.refresh();
  };

  sketch.draw(opened.board);
  drawFields();
  checker.check();
  const figure = html("figure", { "aria-label": words("track.preview") }, sketch.element);
  return html("div", { class: "beside" }, entries, figure);
}

/** One press for all that a shorter track leaves past its finish, in place of a refusal for each. */
function trimOffer(form, onTrimmed) {
  const text = html("p", { class: "hint" });
  const press = button(words("track.trim"), () => {
    once();
    trim(form);
    refresh();
    onTrimmed();
  });
  const element = html("div", { class: "card trim", hidden: "" }, text, press);

  function refresh() {
    const { fields, openings } = beyond(form);
    const lists = {
      fields: fields.map((row) => row.field),
      openings: openings.map((row) => row.dice.replace(" ", "+")),
    };
    const parts = Object.entries(lists)
      .filter(([, list]) => list.length)
      .map(([kind, list]) => words(`track.beyond-${kind}`, { list: list.join(", ") }));
    text.textContent = words("track.beyond", { what: parts.join("; ") });
    // A mistyped row is not the length's fault, and the offer would move it from under the finger.
    const isTypingARow = document.activeElement?.closest(".fields, .openings");
    element.hidden = !parts.length || Boolean(element.hidden && isTypingARow);
  }

  return { element, refresh };
}

/** The inputs that a fault is about, by its `keys`, such as fields, 4, goto. */
function blame(entries, rules, fault) {
  const { kind, keys } = fault;
  const [top, setting, dice] = keys;
  if (top === "fields") {
    return [...blameFields(entries, fault), ...rules.inputsOf(SETTING_TO_BLAME[kind])];
  }
  if (top === "rules") return dice ? rules.blameOpening(dice, kind) : rules.inputsOf(setting);
  return [...entries.querySelectorAll("[data-entry]")].filter((it) => it.dataset.entry === top);
}

/** The row that the keys name, or else those of the fields in `spots`. */
function blameFields(entries, { kind, keys: [, field, given], spots }) {
  const part = kind === "no_effect" ? "text" : given;
  const name = !part ? "field" : ["text", "picture"].includes(part) ? part : "value";
  const typed = (card) => card.querySelector("[name=field]").value.trim();
  const cards = [...entries.querySelectorAll(".fields li")];
  const named = cards.filter((card) => typed(card).slice(0, LONGEST_KEY) === field);
  const covering = (numbers) => cards.filter((card) => numbers.some(isAmong(typed(card))));
  // Of two rows for one field, the later is the likelier slip.
  const blamed = named.length || !field ? [...named.reverse(), ...covering(spots)] : covering([field]);
  // The message asks for a change to a chain's last field.
  const first = kind === "endless_chain" ? covering(spots.slice(-1)) : [];
  return [...first, ...blamed].map((card) => card.querySelector(`[name=${name}]`));
}

function fieldCard(row, { effects, pictures }, remove) {
  const valueInput = numberInput(row, "value");
  const value = labelled("", valueInput);
  const explained = html("p", { class: "hint explained" });
  const canvas = html("canvas", { ...PICTURE, "aria-hidden": "true" });
  const bin = button("✕", () => remove(row, card), { class: "bin" });

  function refresh() {
    const label = words(`value.${row.effect}`);
    value.firstChild.textContent = label;
    value.hidden = !label;
    explained.textContent = words(`explained.${row.effect}`);
    // A phone's number pad may have no minus sign.
    valueInput.inputMode = row.effect === "move" ? "text" : "numeric";
    bin.setAttribute("aria-label", words("track.remove", { field: row.field }));
    paint(canvas, pictures[row.picture]);
  }

  const effectOptions = [...effects, ""].map((each) => [each, words(`effect.${each || "none"}`)]);
  const pictureOptions = [...new Set(["", ...Object.keys(pictures), row.picture])].map((name) => [
    name,
    name ? words(`picture.${name}`) || name : words("track.usual-picture"),
  ]);
  const effect = select("effect", effectOptions, row.effect, (chosen) => (row.effect = chosen));
  const picture = select(
    "picture",
    pictureOptions,
    row.picture,
    (chosen) => (row.picture = chosen),
  );
  const card = html(
    "li",
    { class: "card" },
    labelled(words("track.field"), numberInput(row, "field"), "which"),
    labelled(words("track.effect"), effect, "effect"),
    value,
    explained,
    labelled(words("track.picture"), picture, "picture"),
    canvas,
    labelled(words("track.text"), wordingInput(row, "text"), "story"),
    bin,
  );
  value.classList.add("value");
  card.addEventListener("input", refresh);
  refresh();
  return card;
}
