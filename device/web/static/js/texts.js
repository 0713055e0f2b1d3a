// The page's own words, in the box's language.

import { setText } from "./dom.js";

let messages = {};

export function say(key, values = {}) {
  return (messages[key] ?? "").replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function setTexts(texts) {
  messages = texts.messages;
  document.documentElement.lang = texts.language;
  for (const element of document.querySelectorAll("[data-text]")) {
    setText(element, say(element.dataset.text));
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", say(element.dataset.label));
  }
}
