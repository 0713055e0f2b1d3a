// The family's page, on a phone or a TV.

import { connect } from "../link.js";
import { Tabs } from "../tabs.js";
import { GameView } from "../view/game.js";
import { Controls } from "./controls.js";
import { Menu } from "./menu.js";
import { getPaired } from "./pairing.js";
import { placePawns } from "./placing.js";
import { showWhose } from "./whose.js";

// Three of the box's pulses.
const LONGEST_SILENCE_MS = 15000;

const game = new GameView();
const tabs = new Tabs();
const controls = new Controls(game);
const menu = new Menu((key) => tabs.open("editor", key));
const latest = {};
let pawns = [];

connect({
  onNews,
  onLost: () => {},
  lostText: "link.lost",
  ready: getPaired,
  longestSilenceMs: LONGEST_SILENCE_MS,
});

function onNews(news) {
  Object.assign(latest, news);
  if (news.board) pawns = [];
  if (news.board || news.play) {
    pawns = placePawns(pawns, latest.play.players);
    game.show(news, pawns);
    showWhose(latest.play.headline);
  }
  if (news.texts || news.menu || news.offer) menu.show(latest);
  if (news.board || news.play || news.offer) controls.show(latest);
  if (news.texts) tabs.translate(news.texts.language);
}
