// Making or changing a single-track game. The box judges every value, and draws the preview.

import { paint, PICTURE } from "../bitmap.js";
import { range } from "../boards/geometry.js";
import { html } from "../dom.js";
import { button, labelled, words } from "./parts.js";
import { Sketch } from "./sketch.js";
import { once } from "./taps.js";

// As the box cuts a key in its answer.
const LONGEST_KEY = 40;

export function trackForm(opened, checker) {
  const { form } = opened;
  const sketch = new Sketch();
  const list = html("ol", { class: "fields" });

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
    rules(form.rules, opened.switches),
    html("h2", {}, words("track.fields")),
    list,
    add,
  );
  entries.addEventListener("input", () => checker.checkSoon());
  checker.blame = (fault) => blame(entries, fault);
  checker.onBoard = (board) => {
    sketch.element.classList.toggle("outdated", !board);
    if (board) sketch.draw(board);
  };

  sketch.draw(opened.board);
  list.append(...form.fields.map((row) => fieldCard(row, opened, remove)));
  checker.check();
  const figure = html("figure", { "aria-label": words("track.preview") }, sketch.element);
  return html("div", { class: "beside" }, entries, figure);
}

/** The inputs that a fault is about: `keys` such as fields, 4, goto, or else the fields in `spots`. */
function blame(entries, { keys: [top, field, part], spots }) {
  if (top !== "fields") {
    return [...entries.querySelectorAll("[data-entry]")].filter((it) => it.dataset.entry === top);
  }
  const name = !part ? "field" : ["text", "picture"].includes(part) ? part : "value";
  const typed = (card) => card.querySelector("[name=field]").value.trim();
  const cards = [...entries.querySelectorAll(".fields li")];
  const named = cards.filter((card) => typed(card).slice(0, LONGEST_KEY) === field);
  const covering = (numbers) => cards.filter((card) => numbers.some(isAmong(typed(card))));
  // Of two rows for one field, the later is the likelier slip.
  const blamed = named.length || !field ? [...named.reverse(), ...covering(spots)] : covering([field]);
  return blamed.map((card) => card.querySelector(`[name=${name}]`));
}

/** Whether a number is one of those that a row such as `28/29` or `53-54` stands for. */
const isAmong = (typed) => (number) =>
  typed.split(/[/,]/).some((run) => {
    const ends = run.split(/[-−–—]/).map(Number);
    return ends[0] <= number && number <= ends.at(-1);
  });

function bound(input, value, take) {
  input.value = value;
  input.addEventListener("input", () => take(input.value));
  return input;
}

function numberInput(owner, name, attributes = {}) {
  const input = html("input", { name, inputmode: "numeric", autocomplete: "off", ...attributes });
  return bound(input, owner[name], (typed) => (owner[name] = typed));
}

/** Edits the page's language. A translation stays; a text that had none serves both languages. */
function wordingInput(owner, name) {
  const language = document.documentElement.lang;
  const others = new Set(Object.values(owner[name])).size > 1 ? owner[name] : {};
  const input = html("input", { name, autocomplete: "off", "data-entry": name });
  return bound(input, owner[name][language] ?? Object.values(owner[name])[0] ?? "", (typed) => {
    owner[name] = typed.trim() ? { ...others, [language]: typed } : {};
  });
}

function select(name, options, value, take) {
  const items = options.map(([each, text]) => html("option", { value: each }, text));
  return bound(html("select", { name }, items), value, take);
}

function rules(chosen, switches) {
  const choices = Object.entries(switches).map(([name, texts]) => {
    const options = ["true", "false"].map((value) => [value, texts[value]]);
    const take = (value) => (chosen[name] = value === "true");
    return labelled(texts.label, select(name, options, `${chosen[name]}`, take), "wide");
  });
  const throws = range(6, 1).map((pips) => {
    const input = html("input", { type: "checkbox" });
    input.checked = chosen.entry.includes(pips);
    input.addEventListener("input", () => {
      chosen.entry = range(6, 1).filter((each) =>
        each === pips ? input.checked : chosen.entry.includes(each),
      );
    });
    return html("label", { class: "tick" }, input, `${pips}`);
  });
  return html(
    "details",
    { class: "card" },
    html("summary", {}, words("track.rules")),
    html("div", { class: "row" }, choices),
    html(
      "fieldset",
      {},
      html("legend", { class: "hint" }, words("track.entry")),
      html("div", { class: "row" }, throws),
      html("p", { class: "hint" }, words("track.entry-note")),
    ),
  );
}

function fieldCard(row, { effects, pictures }, remove) {
  const valueInput = numberInput(row, "value");
  const value = labelled("", valueInput);
  const canvas = html("canvas", { ...PICTURE, "aria-hidden": "true" });
  const bin = button("✕", () => remove(row, card), { class: "bin" });

  function refresh() {
    const label = words(`value.${row.effect}`);
    value.firstChild.textContent = label;
    value.hidden = !label;
    // A phone's number pad may have no minus sign.
    valueInput.inputMode = row.effect === "move" ? "text" : "numeric";
    bin.setAttribute("aria-label", words("track.remove", { field: row.field }));
    paint(canvas, pictures[row.picture]);
  }

  const effectOptions = effects.map((effect) => [effect, words(`effect.${effect}`)]);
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
