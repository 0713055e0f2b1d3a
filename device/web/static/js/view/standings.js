// Each player's card.

import { range } from "../boards/geometry.js";
import { byId, html } from "../dom.js";

export function showStandings(players) {
  byId("standings").replaceChildren(...players.map(card));
}

function card(player) {
  return html(
    "li",
    { "data-colour": player.colour, "data-place": player.place ?? "", "aria-current": player.turn },
    html("span", { class: "badge", "data-symbol": player.symbol, "aria-hidden": "true" }),
    html("strong", {}, player.name),
    player.tokens && tokens(player.tokens),
    player.computer && html("span", { class: "computer" }, player.computer),
    html("span", { class: "facts" }, player.facts.map((fact) => html("span", {}, fact))),
    player.penalty && html("span", { class: "penalty" }, player.penalty),
  );
}

function tokens({ count, text }) {
  const coins = range(count).map(() => html("i"));
  return html("span", { class: "tokens", role: "img", "aria-label": text, title: text }, coins);
}
