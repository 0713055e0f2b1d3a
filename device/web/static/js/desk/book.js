// The results tab: wins, each player's throws, and the list of past games.

import { call } from "../api.js";
import { html } from "../dom.js";
import { say } from "../texts.js";
import { act, button, heading, Messages, show } from "./parts.js";
import { badge, replay } from "./replay.js";

// It outlives a change of tab or of language: {number, step}.
let watching = null;

export function mount(container) {
  const turnTo = (next) => ((watching = next), mount(container));
  if (watching) {
    const back = button(say("book.replay.back"), () => turnTo(null));
    return show(container, () => replay(watching, back), () => turnTo(null));
  }
  return show(container, async () => {
    const [{ players }, page] = await Promise.all([call("tally", {}), call("past-games", {})]);
    const throwers = players.filter((player) => player.throws.some(Boolean));
    const winners = players.filter((player) => player.games);
    if (!players.length && !page.games.length) {
      return [heading(say("book.heading")), html("p", { class: "hint" }, say("book.empty"))];
    }
    return [
      heading(say("book.heading")),
      html(
        "div",
        { class: "beside book" },
        html(
          "div",
          { class: "entries" },
          winners.length > 0 && wins(winners),
          throwers.length > 0 && dice(throwers),
        ),
        page.games.length > 0 && pastGames(page, (number) => turnTo({ number, step: 0 })),
      ),
    ];
  });
}

const named = (player) => html("span", { class: "who" }, badge(player), player.name);

function wins(players) {
  const columns = ["player", "wins", "games"].map((key) =>
    html("th", { scope: "col" }, say(`book.${key}`)),
  );
  const rows = players.map((player) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, named(player)),
      html("td", {}, `${player.wins}`),
      html("td", {}, `${player.games}`),
    ),
  );
  return [
    html("h2", {}, say("book.wins")),
    html(
      "table",
      { class: "wins" },
      html("thead", {}, html("tr", {}, columns)),
      html("tbody", {}, rows),
    ),
  ];
}

function dice(players) {
  return [
    html("h2", {}, say("book.dice")),
    html("p", { class: "hint" }, say("book.dice-note")),
    html("div", { class: "cards" }, players.map(chart)),
  ];
}

function chart(player) {
  const { throws } = player;
  const highest = Math.max(...throws);
  const bars = throws.map((n, index) => {
    const bar = html(
      "li",
      {},
      html("span", { class: "unseen" }, say("book.bar", { pips: index + 1, n })),
      html("b", { "aria-hidden": "true" }, `${n}`),
      html("i"),
      html("span", { class: "face", "aria-hidden": "true" }, `${index + 1}`),
    );
    bar.style.setProperty("--share", n / highest);
    return bar;
  });
  const list = html("ol", { class: "bars" }, bars);
  list.style.setProperty("--fair", throws.reduce((sum, n) => sum + n) / throws.length / highest);
  const caption = html(
    "figcaption",
    {},
    named(player),
    html("span", { class: "hint" }, player.fair),
  );
  return html("figure", { class: "card chart", "data-colour": player.colour }, caption, list);
}

function pastGames(firstPage, watch) {
  const messages = new Messages();
  const list = html("ol", { class: "games" });
  let oldest;
  const more = button(say("book.more"), async () => {
    const page = await act(messages, "past-games", { before: oldest });
    if (page) add(page)[0]?.firstChild.focus();
  });

  function add(page) {
    const items = page.games.map(({ number, name, result, players, damaged }) => {
      const content = [
        html("strong", {}, name),
        html("span", { class: "hint" }, say("book.number", { number })),
        html("span", {}, result),
        damaged && html("span", { class: "hint" }, say("book.damaged")),
        html("span", { class: "company" }, players.map(named)),
      ];
      return html(
        "li",
        {},
        button(content, () => watch(number), { class: "card" }),
      );
    });
    list.append(...items);
    oldest = page.games.at(-1)?.number;
    more.hidden = !page.more;
    return items;
  }

  add(firstPage);
  return html(
    "div",
    { class: "entries" },
    html("h2", {}, say("book.past")),
    list,
    messages.element,
    more,
  );
}
