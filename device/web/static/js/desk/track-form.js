// Making or changing a single-track game. The box judges every value, and draws the preview.

import { call } from "../api.js";
import { paint, PICTURE } from "../bitmap.js";
import { range } from "../boards/geometry.js";
import { html } from "../dom.js";
import { button, labelled, words } from "./parts.js";
import { Sketch } from "./sketch.js";

const TYPING_PAUSE_MS = 300;

export function trackForm(opened, messages) {
  const { form } = opened;
  const sketch = new Sketch();
  const list = html("ol", { class: "fields" });
  let pause;
  let latest = 0;

  async function preview() {
    const mine = ++latest;
    const reply = await call("board-preview", { game: opened.game, form }).catch((error) => ({
      problem: error.message,
    }));
    if (mine !== latest) return;
    sketch.element.classList.toggle("outdated", !reply.board);
    if (reply.board) sketch.draw(reply.board);
    if (reply.problem) messages.complain(reply.problem);
    else messages.tell("");
    markEntry(entries, reply.entry);
  }

  function changed() {
    clearTimeout(pause);
    pause = setTimeout(preview, TYPING_PAUSE_MS);
  }

  function showFields() {
    const remove = (row) => {
      form.fields.splice(form.fields.indexOf(row), 1);
      showFields();
      add.focus();
      changed();
    };
    list.replaceChildren(...form.fields.map((row) => fieldCard(row, opened, remove)));
  }

  const add = button(`+ ${words("track.add")}`, () => {
    form.fields.push({ field: "", effect: "wait", value: "1", text: {}, picture: "" });
    showFields();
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
  entries.addEventListener("input", changed);

  sketch.draw(opened.board);
  showFields();
  preview();
  const figure = html("figure", { "aria-label": words("track.preview") }, sketch.element);
  return html("div", { class: "beside" }, entries, figure);
}

/** Marks the input that the box's message begins by naming, such as `fields.4.goto`. */
function markEntry(entries, entry = "") {
  for (const input of entries.querySelectorAll("[aria-invalid]"))
    input.removeAttribute("aria-invalid");
  const [top, field, part] = entry.split(".");
  let marked = [...entries.querySelectorAll("[data-entry]")].filter(
    (each) => each.dataset.entry === top,
  );
  if (top === "fields" && field !== undefined) {
    const name = !part ? "field" : ["text", "picture"].includes(part) ? part : "value";
    const number = field.replaceAll("'", "").trim();
    marked = [...entries.querySelectorAll(".fields li")]
      .filter((card) => card.querySelector("[name=field]").value.trim() === number)
      .map((card) => card.querySelector(`[name=${name}]`));
  }
  for (const input of marked) input.setAttribute("aria-invalid", "true");
}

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
  const bin = button("✕", () => remove(row), { class: "bin" });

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
