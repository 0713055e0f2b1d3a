// Painting Żużel. The oval's places are too small for a finger, so each is a button in a table too.

import { best, distance, range } from "../boards/geometry.js";
import { sign } from "../boards/signs.js";
import { html, svg } from "../dom.js";
import { say } from "../texts.js";
import { brushes, button, roam, words } from "./parts.js";
import { Sketch } from "./sketch.js";

const FIELDS = range(47, 1);
const LANES = range(4, 1);
const WHOLE_FIELD = 0;
const placesOf = (field) => LANES.map((lane) => `${field}/${lane}`);

export function paintForm({ form, board, colours: names }, checker) {
  const meanings = Object.fromEntries(
    board.legend.filter(({ look }) => names[look]).map((m) => [m.look, m]),
  );
  const painted = new Map(
    Object.entries(form.colours).flatMap(([colour, spots]) => spots.map((spot) => [spot, colour])),
  );
  const palette = brushes(words("paint.brush"), [
    ...Object.values(meanings).map((meaning) => brush(meaning, names[meaning.look])),
    brush({ look: "cinder" }, words("paint.plain"), "plain"),
  ]);
  const sketch = new Sketch();
  const buttons = new Map();

  /** A second touch in the same colour takes it off again. */
  function paint(spots) {
    const colour = palette.chosen();
    const undo = spots.every((spot) => painted.get(spot) === colour);
    for (const spot of spots) undo ? painted.delete(spot) : painted.set(spot, colour);
    form.colours = {};
    for (const [spot, each] of painted) (form.colours[each] ??= []).push(spot);
    checker.clear();
    redraw(spots);
  }

  const isUnknown = (spot) => form.learning && !painted.has(spot);

  function redraw(changed = FIELDS.flatMap(placesOf)) {
    const coloured = [...painted].filter(([, colour]) => meanings[colour]);
    sketch.draw({
      ...board,
      specials: Object.fromEntries(coloured.map(([spot, colour]) => [spot, meanings[colour]])),
      unknown: FIELDS.flatMap(placesOf).filter(isUnknown),
    });
    for (const spot of changed) {
      const [cell, colour] = [buttons.get(spot), painted.get(spot)];
      const name = names[colour] ?? words(isUnknown(spot) ? "paint.unknown" : "paint.plain");
      cell.dataset.look = meanings[colour] ? colour : "cinder";
      cell.setAttribute("aria-label", `${sketch.drawing.name(spot)}: ${name}`);
      cell.replaceChildren(
        meanings[colour] ? swatch(meanings[colour]) : isUnknown(spot) ? "?" : "",
      );
    }
  }

  function row(field) {
    const whole = button(`${field}`, () => paint(placesOf(field)), {
      "aria-label": words("paint.whole", { field }),
    });
    buttons.set(`${field}/${WHOLE_FIELD}`, whole);
    const cells = placesOf(field).map((spot) => {
      buttons.set(
        spot,
        button("", () => paint([spot]), { "data-place": spot }),
      );
      return html("td", {}, buttons.get(spot));
    });
    return html("tr", {}, html("th", { scope: "row" }, whole), cells);
  }

  const columns = [words("paint.field"), ...LANES.map((lane) => say("board.lane", { lane }))];
  const table = html(
    "table",
    { "aria-label": words("paint.places") },
    html(
      "thead",
      {},
      html(
        "tr",
        {},
        columns.map((text) => html("th", { scope: "col" }, text)),
      ),
    ),
    html("tbody", {}, FIELDS.map(row)),
  );
  checker.blame = ({ spots }) => spots.map((field) => buttons.get(`${field}/${WHOLE_FIELD}`));
  roam(buttons, (spot, { x, y }) => {
    const [field, lane] = spot.split("/").map(Number);
    return `${field + y}/${lane + x}`;
  });
  table.addEventListener("keydown", ({ key }) => /^[1-9]$/.test(key) && palette.choose(key - 1));

  sketch.element.addEventListener("click", (event) => {
    const [point, { spots, pawnSize }] = [sketch.pointOf(event), sketch.drawing];
    const spot = best(spots, (each) => distance(each, point));
    if (!spot.startsWith("0/") && distance(spots.get(spot), point) < pawnSize) paint([spot]);
  });

  const learning = html("input", { type: "checkbox" });
  learning.checked = form.learning;
  learning.addEventListener("change", () => ((form.learning = learning.checked), redraw()));

  redraw();
  return [
    html("p", { class: "hint" }, words("paint.intro")),
    html("label", { class: "tick" }, learning, words("paint.learning")),
    palette.element,
    html(
      "div",
      { class: "beside painting" },
      html("div", { class: "places" }, table),
      html("div", {}, sketch.element, html("p", { class: "hint keys" }, words("paint.keyboard"))),
    ),
  ];
}

const swatch = (meaning) =>
  svg("svg", { viewBox: "-15 -11 30 22", "aria-hidden": "true" }, sign(meaning));

function brush(meaning, name, value = meaning.look) {
  const sample = html("span", { class: "sample", "data-look": meaning.look }, swatch(meaning));
  return { value, content: [sample, html("span", { title: meaning.effect ?? "" }, name)] };
}
