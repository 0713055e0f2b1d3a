// Builds elements. A string child becomes a text node, so no text is ever read as markup.

// Each has its drawing in css/signs.css.
const SIGN = /([♥◆♣★●○◉◀▶↩→←✓✕⚀⚁⚂⚃⚄⚅])/;

/** The text, with its signs drawn. It stays one piece, in case its parent is a grid or a flex. */
function withSigns(text) {
  if (typeof text !== "string" || !SIGN.test(text)) return text;
  const drawn = (sign) =>
    fill(document.createElement("span"), { "data-symbol": sign }, [
      fill(document.createElement("span"), { class: "drawn-over" }, [sign]),
    ]);
  const parts = text.split(SIGN).map((part, index) => (index % 2 ? drawn(part) : part));
  return fill(document.createElement("span"), {}, parts);
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat().filter(Boolean));
  return element;
}

export function html(tag, attributes = {}, ...children) {
  // These two can hold nothing but text.
  const content = ["option", "textarea"].includes(tag) ? children : children.flat().map(withSigns);
  return fill(document.createElement(tag), attributes, content);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const byId = (id) => document.getElementById(id);

/** Leaves an unchanged text alone, or a screen reader would say it again. */
export function setText(element, text) {
  if (element.textContent !== text) element.replaceChildren(withSigns(text));
}
