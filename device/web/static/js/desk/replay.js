// A past game, move by move on its board.

import { call } from "../api.js";
import { clamp, range } from "../boards/geometry.js";
import { html, setText, svg } from "../dom.js";
import { say } from "../texts.js";
import { caveat, position } from "../view/board.js";
import { pointOf } from "../view/pawns.js";
import { button, heading, Messages } from "./parts.js";
import { Sketch } from "./sketch.js";

const STEP_MS = 1200;
const ICONS = {
  first: "M-7-7h3v14h-3zM7-7v14l-10-7z",
  previous: "M4-7v14l-11-7z",
  next: "M-4-7v14l11-7z",
  last: "M7-7h-3v14h3zM-7-7v14l10-7z",
};

export const badge = (player) =>
  html("span", {
    class: "badge",
    "data-colour": player.colour,
    "data-symbol": player.symbol,
    "aria-hidden": "true",
  });

/** It keeps `watching.step` up to date. */
export async function replay(watching, back) {
  let game;
  try {
    game = await call("replay", { number: watching.number });
  } catch (error) {
    const messages = new Messages();
    messages.complain(error.message);
    return [back, messages.element];
  }
  const last = game.steps.length - 1;
  const sketch = new Sketch();
  sketch.draw(game.board);
  const pawns = sketch.element.appendChild(html("div"));
  const stage = html("div", { class: "replay-stage" }, sketch.element);
  const [count, line] = [html("span", { class: "hint" }), html("strong")];
  const standings = html("ul", { class: "company" });
  const slider = html("input", {
    type: "range",
    max: last,
    "aria-label": say("book.replay.position"),
  });
  const moves = game.steps.map((step, index) =>
    html(
      "li",
      { value: index },
      button(step.words, () => jump(index), { tabindex: -1 }),
    ),
  );
  const log = html(
    "ol",
    { class: "replay-moves", start: 0, "aria-label": say("book.replay.moves") },
    moves,
  );
  const play = button(say("book.replay.play"), () => (timer ? pause() : start()), { class: "main" });
  let timer = null;

  function turnTo(index) {
    moves[watching.step]?.removeAttribute("aria-current");
    const at = (watching.step = clamp(index, 0, last));
    const { words: told, players } = game.steps[at];
    slider.value = at;
    setText(count, say("book.replay.step", { n: at, of: last }));
    setText(line, at === last ? `${told} — ${game.result}` : told);
    moves[at].setAttribute("aria-current", "step");
    log.scrollTop = moves[at].offsetTop - log.clientHeight / 2;
    standings.replaceChildren(...players.map(standing));
    pawns.replaceChildren(...pawnsOf(sketch.drawing, players, game.steps[at - 1]?.players));
    const moved = pawns.querySelector(".moved") ?? pawns.firstChild;
    stage.scrollTop = moved.offsetTop - stage.clientHeight / 2;
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = say("book.replay.play");
  }

  function start() {
    if (watching.step === last) turnTo(0);
    play.textContent = say("book.replay.pause");
    timer = setInterval(() => {
      const inSight = play.offsetParent !== null;
      if (inSight) turnTo(watching.step + 1);
      if (!inSight || watching.step === last) pause();
    }, STEP_MS);
  }

  const jump = (index) => (pause(), turnTo(index));
  const control = (name, index) =>
    button(
      svg("svg", { viewBox: "-12 -12 24 24" }, svg("path", { d: ICONS[name] })),
      () => jump(index()),
      {
        "aria-label": say(`book.replay.${name}`),
      },
    );
  slider.addEventListener("input", () => jump(Number(slider.value)));
  turnTo(watching.step);

  return [
    html("div", { class: "row" }, back, heading(game.name)),
    game.damaged && html("p", { class: "hint" }, say("book.damaged")),
    html(
      "div",
      { class: "beside replay" },
      html(
        "div",
        { class: "entries" },
        html(
          "div",
          { class: "controls" },
          html("p", { class: "told", "aria-live": "polite", "aria-atomic": "true" }, count, line),
          html(
            "div",
            { class: "row" },
            control("first", () => 0),
            control("previous", () => watching.step - 1),
            play,
            control("next", () => watching.step + 1),
            control("last", () => last),
          ),
          slider,
        ),
        standings,
        log,
      ),
      html(
        "div",
        {},
        stage,
        caveat(game.board) && html("p", { class: "hint" }, caveat(game.board)),
      ),
    ),
  ];
}

function standing(player) {
  const facts = [...player.facts, player.tokens?.text, player.penalty].filter(Boolean).join(" · ");
  return html(
    "li",
    { class: "who" },
    badge(player),
    player.name,
    html("span", { class: "hint" }, facts),
  );
}

function pawnsOf(drawing, players, before = players) {
  const pawns = players.flatMap(({ wanted, hand, lost }, index) => {
    const aside = hand === undefined ? 1 - wanted.length : hand + lost;
    const spots = [...wanted, ...range(aside).map(() => null)];
    return spots.map((spot) => ({ player: index + 1, spot }));
  });
  return pawns.map((pawn) => {
    const player = players[pawn.player - 1];
    const moved = pawn.spot !== null && !before[pawn.player - 1].wanted.includes(pawn.spot);
    const where = pawn.spot === null ? say("spot.off") : drawing.name(pawn.spot);
    const element = html("div", {
      class: moved ? "pawn moved" : "pawn",
      role: "img",
      "aria-label": `${player.name}: ${where}`,
      "data-colour": player.colour,
      "data-symbol": player.symbol,
      "data-spot": pawn.spot ?? "",
    });
    Object.assign(element.style, position(drawing, pointOf(drawing, pawn, pawns, player)));
    return element;
  });
}
