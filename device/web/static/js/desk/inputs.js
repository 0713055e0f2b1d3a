// Inputs that write what is typed or chosen straight into a form.

import { html } from "../dom.js";

function bound(input, value, take) {
  input.value = value;
  input.addEventListener("input", () => take(input.value));
  return input;
}

export function numberInput(owner, name, attributes = {}) {
  const input = html("input", { name, inputmode: "numeric", autocomplete: "off", ...attributes });
  return bound(input, owner[name], (typed) => (owner[name] = typed));
}

/** Edits the page's language. A translation stays; a text that had none serves both languages. */
export function wordingInput(owner, name) {
  const language = document.documentElement.lang;
  const others = new Set(Object.values(owner[name])).size > 1 ? owner[name] : {};
  const input = html("input", { name, autocomplete: "off", "data-entry": name });
  return bound(input, owner[name][language] ?? Object.values(owner[name])[0] ?? "", (typed) => {
    owner[name] = typed.trim() ? { ...others, [language]: typed } : {};
  });
}

/** Each option is a value and its text. */
export function select(name, options, value, take) {
  const items = options.map(([each, text]) => html("option", { value: each }, text));
  return bound(html("select", { name }, items), value, take);
}
