// What the desk's tabs share: their words, messages, questions and calls to the box.

import { call } from "../api.js";
import { onBack, VIEW } from "../back.js";
import { DIRECTIONS } from "../boards/geometry.js";
import { html } from "../dom.js";
import { say } from "../texts.js";
import { once } from "./taps.js";

export const words = (key, values) => say(`desk.${key}`, values);

export function button(label, onClick, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}

export const labelled = (text, control, kind = "") =>
  html("label", { class: `labelled ${kind}` }, html("span", {}, text), control);

export const heading = (text) => html("h1", { tabindex: -1 }, text);

/** Where the outcome of an action is shown and read out. */
export class Messages {
  element = html("div", { class: "messages", role: "status" });

  tell(done, notes = []) {
    const lines = notes.map((note) => html("p", { class: "note" }, note));
    this.element.replaceChildren(...(done ? [html("p", { class: "done" }, done)] : []), ...lines);
  }

  /** The first line says what happened, and any others why. */
  complain(text) {
    const [lead, ...detail] = text.split("\n");
    const rest = detail.length > 0 && html("strong", {}, ` ${detail.join(" ")}`);
    // Or a screen reader would say it again after every letter typed.
    if (this.element.textContent === text.replaceAll("\n", " ")) return;
    this.element.replaceChildren(html("p", { class: "fault" }, lead, rest));
  }
}

/** Resolves to the chosen answer, or to undefined. Cancel has the focus: haste loses nothing. */
export function ask(near, question, answers) {
  once();
  return new Promise((resolve) => {
    let chosen;
    const choice = (label, answer, attributes) =>
      button(label, () => (once(), (chosen = answer), dialog.close()), attributes);
    const dialog = html(
      "dialog",
      { "aria-labelledby": "desk-question" },
      html("p", { id: "desk-question" }, question),
      html(
        "div",
        { class: "row" },
        choice(words("cancel"), undefined, { autofocus: "" }),
        answers.map((answer) => choice(answer.label, answer, { class: "main" })),
      ),
    );
    dialog.addEventListener("close", () => (dialog.remove(), resolve(chosen)));
    near.closest(".desk").append(dialog);
    dialog.showModal();
  });
}

const busy = new WeakSet();

/** Calls the box and puts its questions to the user. Undefined if refused or called off. */
export async function act(messages, name, payload) {
  once();
  // However slow the box is, a second Save must not make a second game.
  if (busy.has(messages)) return undefined;
  busy.add(messages);
  try {
    let reply = await call(name, payload);
    while (reply.question) {
      const answer = await ask(messages.element, reply.question, reply.answers);
      if (!answer) return undefined;
      payload = { ...payload, ...answer.add };
      reply = await call(name, payload);
    }
    return reply;
  } catch (error) {
    messages.complain(error.message);
    messages.element.scrollIntoView({ block: "nearest" });
    return undefined;
  } finally {
    busy.delete(messages);
  }
}

/**
 * Fills the container with what `build` resolves to, unless something else is shown meanwhile.
 * For a view inside a tab, `goBack` is what the browser's Back does.
 */
export async function show(container, build, goBack) {
  once();
  if (container.isConnected) onBack(VIEW, goBack);
  const followsAnother = container.hasChildNodes();
  const sheet = html("div", { class: "desk" }, html("p", { class: "hint" }, words("loading")));
  container.replaceChildren(sheet);
  try {
    sheet.replaceChildren(...(await build()).flat().filter(Boolean));
  } catch (error) {
    const messages = new Messages();
    messages.complain(error.message);
    sheet.replaceChildren(
      messages.element,
      button(words("retry"), () => show(container, build, goBack)),
    );
  }
  // The button that led here is gone, and the focus with it.
  if (!followsAnother || !sheet.isConnected) return;
  sheet.querySelector("h1")?.focus({ preventScroll: true });
  sheet.scrollIntoView();
}

/** A group of radio buttons, for whatever a touch puts on the board. */
export function brushes(legend, choices) {
  const inputs = choices.map(({ value }) => html("input", { type: "radio", name: "brush", value }));
  inputs[0].checked = true;
  const labels = choices.map(({ content }, index) => html("label", {}, inputs[index], content));
  return {
    element: html(
      "fieldset",
      { class: "brushes" },
      html("legend", { class: "unseen" }, legend),
      labels,
    ),
    chosen: () => inputs.find((input) => input.checked).value,
    choose: (index) => inputs[index]?.click(),
  };
}

/** One stop for Tab, and the arrows go from spot to spot. `step(spot, direction)` says where. */
export function roam(buttons, step) {
  const enter = (entered) => {
    for (const element of buttons.values()) element.tabIndex = element === entered ? 0 : -1;
  };
  enter(buttons.values().next().value);
  for (const [spot, element] of buttons) {
    element.addEventListener("focus", () => enter(element));
    element.addEventListener("keydown", (event) => {
      if (!DIRECTIONS[event.key]) return;
      event.preventDefault();
      buttons.get(step(spot, DIRECTIONS[event.key]))?.focus();
    });
  }
}
