// The steps that show a live picture. Each gives its `elements`, and `finish`es with the box's answer.

import { html, setText, svg } from "../../dom.js";
import { say } from "../../texts.js";
import { button, words } from "../parts.js";
import { at, Photo } from "./photo.js";
import { millDiagram } from "./shapes.js";
import { repeat } from "./teaching.js";

const LIVE_PAUSE_MS = 250;

export function aimStep(teaching, messages) {
  const live = new Live(teaching, "look", ({ hint }) => words(`camera.hint.${hint}`));
  return {
    elements: [html("p", {}, words("camera.aim.how")), live.photo.element, live.status],
    async finish() {
      const reply = await teaching.act(messages, "empty");
      if (reply) teaching.takeEmpty(reply);
      return reply;
    },
  };
}

export function pawnsStep(teaching, messages) {
  const { colours, marked } = teaching;
  const chosen = () => Object.keys(colours).filter((colour) => colours[colour]);
  const list = html("div", { class: "pawn-list" });
  let points = marked.spots;
  let shunned = [];

  function onPicture(reply) {
    points = { ...points, ...reply.points };
    drawRings();
    return reply.trouble ?? (reply.hint !== "good" && words(`camera.hint.${reply.hint}`));
  }

  function drawRings() {
    const { pawns } = teaching;
    const named = (c) => ring(points[pawns[c]], [c], pawns[c], words(`camera.pawn.${c}`));
    live.photo.marks.replaceChildren(...chosen().map(named));
  }

  function row(colour) {
    const box = html("input", { type: "checkbox" });
    box.checked = colours[colour];
    box.addEventListener("change", () => ((colours[colour] = box.checked), drawRings()));
    return html("label", { class: "tick" }, box, pawnAt(colour, teaching.pawns[colour]));
  }

  function draw() {
    list.replaceChildren(...Object.keys(colours).map(row));
    drawRings();
  }

  async function askElsewhere() {
    shunned = [...shunned, ...chosen().map((colour) => teaching.pawns[colour])];
    const reply = await teaching.act(messages, "mark", { spots: marked.spots, shunned });
    if (!reply) return;
    teaching.pawns = reply.pawns;
    messages.tell("");
    draw();
  }

  const live = new Live(teaching, "look", onPicture, () => ({ colours: chosen() }));
  live.frame(Object.values(marked.spots));
  draw();
  return {
    elements: [
      html("p", {}, words("camera.pawns.how")),
      live.photo.element,
      live.status,
      list,
      html(
        "div",
        { class: "with-aside" },
        html("p", { class: "hint" }, words("camera.pawns.skip")),
        button(words("camera.pawns.elsewhere"), askElsewhere),
      ),
    ],
    finish: () => teaching.act(messages, "pawns", { colours: chosen() }),
  };
}

export function checkStep(teaching, messages) {
  const list = html("ul", { class: "pawn-list", "aria-label": words("camera.check.seen") });
  // A mill board looks the same from every side, so only pawns can show which way round it is.
  const compass = teaching.kind === "mill" && html("div", { class: "with-aside" });
  const live = new Live(teaching, "check", ({ pawns, hidden, points, trouble }) => {
    const dot = (spot) =>
      at(points[spot], {}, svg("circle", { class: hidden.includes(spot) ? "veiled" : "free", r: 2.5 }));
    const seen = Object.entries(pawns);
    live.photo.marks.replaceChildren(
      ...Object.keys(points).filter((spot) => !pawns[spot]).map(dot),
      ...seen.map(([spot, colours]) => ring(points[spot], colours, spot)),
    );
    list.replaceChildren(
      ...seen.flatMap(([spot, colours]) => colours.map((c) => html("li", {}, pawnAt(c, spot)))),
    );
    if (compass) {
      const stones = seen.map(([spot, [colour]]) => [spot, colour]);
      compass.replaceChildren(html("p", {}, words("camera.check.way-round")), millDiagram(stones));
    }
    if (trouble) return trouble;
    return hidden.length ? words("camera.check.hidden") : !seen.length && words("camera.check.none");
  });
  live.frame(Object.values(teaching.marked.spots));
  return {
    elements: [
      html("p", {}, words("camera.check.how")),
      live.photo.element,
      compass,
      list,
      live.status,
    ].filter(Boolean),
    async finish() {
      // The box ends the teaching before it answers.
      teaching.saving = true;
      const reply = await teaching.act(messages, "save");
      teaching.saving = Boolean(reply);
      return reply;
    },
  };
}

/** A picture that keeps itself fresh, over a line of what `onPicture` has to say of it. */
class Live {
  photo = new Photo(words("camera.live"));
  status = html("p", { class: "status", role: "status" }, words("loading"));
  #framed;

  constructor(teaching, step, onPicture, payload = () => ({})) {
    const refresh = async () => {
      if (teaching.saving) return;
      const reply = await teaching.call(step, payload()).catch((error) => ({ error }));
      this.photo.element.classList.toggle("stale", Boolean(reply.error));
      this.status.classList.toggle("wanting", reply.hint !== "good" || "trouble" in reply);
      if (reply.error) return setText(this.status, reply.error.message);
      await this.photo.show(reply);
      if (this.#framed) this.photo.frame(this.#framed);
      this.#framed = undefined;
      setText(this.status, onPicture(reply) || "");
    };
    repeat(this.status, LIVE_PAUSE_MS, refresh, 0);
  }

  /** Has the first picture zoomed to these points. */
  frame(points) {
    this.#framed = points;
    this.photo.element.classList.add("framed");
  }
}

function spotName(spot) {
  const [field, lane] = spot.split("/");
  if (lane) return say(field === "0" ? "spot.start_lane" : "spot.place", { field, lane });
  return /^\d/.test(field) ? say("spot.field", { field }) : spot;
}

const pawnAt = (colour, spot) =>
  html(
    "span",
    { class: "who" },
    html("span", { class: "badge", "data-colour": colour }),
    html("span", {}, words(`camera.pawn.${colour}`), html("small", {}, ` ${spotName(spot)}`)),
  );

const ring = (point, colours, spot, label = spot) =>
  at(
    point,
    { "data-spot": spot },
    colours.flatMap((colour, index) => [
      svg("circle", { class: "halo", r: 10 + 5 * index }),
      svg("circle", { class: "ring", "data-colour": colour, r: 10 + 5 * index }),
    ]),
    svg("text", { class: "name", y: 16 + 5 * colours.length }, label),
  );
