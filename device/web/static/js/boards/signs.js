// The signs on special fields, so that no field is told by its colour alone.

import { svg } from "../dom.js";
import { translate } from "./geometry.js";

const dot = (x, y) => `M${x} ${y}h.01`;
const ICONS = {
  again: `M-5-7h10q2 0 2 2v10q0 2-2 2h-10q-2 0-2-2v-10q0-2 2-2z${dot(-3, 3)}${dot(0, 0)}${dot(3, -3)}`,
  restart: "M-5-5l10 10M5-5l-10 10",
  hospital: "M-6 0h12M0-6v12",
  wait: "M-5-6h10l-10 12h10z",
  forward: "M-6 0h12M1-5l5 5-5 5",
  back: "M6 0h-12M-1-5l-5 5 5 5",
  repeat: "M-6-5l5 5-5 5M1-5l5 5-5 5",
  hold: "M-5.5-1h11v7.5h-11zM-3.5-1v-2.5a3.5 3.5 0 0 1 7 0v2.5",
  story: "M0-4q-3-2-7-1v10q4-1 7 1q3-2 7-1v-10q-4-1-7 1v10",
  diagonal: [-6, -2, 2, 6].map((step) => dot(step, -step)).join(""),
};
const ARROW = "→";
const DIGIT_WIDTH = 9.5;
const DIE_SIDE = 13;

/** Which of a face's nine places, in reading order, have a pip. */
export const FACES = ["4", "26", "246", "0268", "02468", "023568"];

/** A small arrow to the right, whose tip is at `x`. */
export const arrow = (x) => svg("path", { class: "arrow", d: `M${x - 9} 0h9m-4-4l4 4-4 4` });

/** A text such as "→14". Its arrow is drawn, as a font may lack one. */
function leadingTo(field) {
  const x = 6 - (DIGIT_WIDTH * field.length) / 2;
  const unseen = svg("tspan", { class: "drawn-over" }, ARROW);
  return [arrow(x - 2), svg("text", { x, class: "after-arrow" }, unseen, field)];
}

function die(pips, index, dice) {
  const x = (index - (dice.length - 1) / 2) * (DIE_SIDE + 1);
  const pip = (at) => dot(x + 3.5 * ((at % 3) - 1), 3.5 * (Math.floor(at / 3) - 1));
  const [width, height, y] = [DIE_SIDE, DIE_SIDE, -DIE_SIDE / 2];
  return svg(
    "g",
    { class: "die-face" },
    svg("rect", { x: x - DIE_SIDE / 2, y, width, height, rx: 2.5 }),
    svg("path", { d: [...FACES[pips - 1]].map(pip).join("") }),
  );
}

/** A field's icon, its text, both side by side, or some dice, centred on a point. */
export function sign({ icon, text, dice }, at = { x: 0, y: 0 }, scale = 1) {
  const shift = icon && text ? 7 : 0;
  return svg(
    "g",
    { class: "sign", transform: `${translate(at)} scale(${scale})` },
    icon && svg("path", { class: icon, d: ICONS[icon], transform: `translate(${-shift} 0)` }),
    text?.startsWith(ARROW) ? leadingTo(text.slice(1)) : text && svg("text", { x: shift }, text),
    dice?.map(die),
  );
}

/** A chequered flag's squares, from the origin. */
export function chequers(columns, rows, side) {
  let squares = "";
  for (let row = 0; row < rows; row++) {
    for (let column = row % 2; column < columns; column += 2) {
      squares += `M${column * side} ${row * side}h${side}v${side}h${-side}z`;
    }
  }
  return [
    svg("rect", { class: "flag-light", width: columns * side, height: rows * side }),
    svg("path", { class: "flag-dark", d: squares }),
  ];
}
