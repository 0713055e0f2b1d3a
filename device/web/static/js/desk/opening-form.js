// Setting the cross mill's opening position.

import { html } from "../dom.js";
import { position } from "../view/board.js";
import { brushes, button, roam, words } from "./parts.js";
import { Sketch } from "./sketch.js";

const SYMBOLS = { white: "●", black: "○" };
const SIDES = Object.keys(SYMBOLS);
const pawn = (side, kind) =>
  html("span", {
    class: kind,
    "data-colour": side,
    "data-symbol": SYMBOLS[side],
    "aria-hidden": "true",
  });

export function openingForm({ form, board, pawns_each: each }, checker) {
  const counts = { white: html("small"), black: html("small") };
  const palette = brushes(
    words("opening.brush"),
    SIDES.map((side) => ({
      value: side,
      content: [
        pawn(side, "badge"),
        html("span", {}, `${words(`opening.${side}`)} `, counts[side]),
      ],
    })),
  );
  const sketch = new Sketch();
  sketch.draw(board, true);
  const { drawing } = sketch;
  const sideOn = (point) => SIDES.find((side) => form[side].includes(point));

  function touch(point) {
    const [was, side] = [sideOn(point), palette.chosen()];
    if (was) form[was] = form[was].filter((other) => other !== point);
    if (was !== side) form[side].push(point);
    checker.clear();
    redraw();
  }

  const buttons = new Map(
    [...drawing.spots].map(([point, at]) => {
      const element = button("", () => touch(point), {
        class: "point-button",
        "data-point": point,
      });
      Object.assign(element.style, position(drawing, at));
      return [point, element];
    }),
  );
  roam(buttons, drawing.step);
  checker.blame = ({ spots }) => spots.map((point) => buttons.get(point));
  sketch.element.append(...buttons.values());

  function redraw() {
    for (const [point, element] of buttons) {
      const side = sideOn(point);
      element.setAttribute("aria-label", words(`opening.point.${side ?? "free"}`, { point }));
      element.replaceChildren(side ? pawn(side, "badge") : "");
    }
    for (const side of SIDES) {
      counts[side].textContent = words("opening.count", { n: form[side].length, of: each });
    }
  }

  redraw();
  return [
    html("p", { class: "hint" }, words("opening.intro")),
    palette.element,
    html("div", { class: "without-trays" }, sketch.element),
  ];
}
