// The simulator's page: the game as onlookers see it, with the box and the pawns at hand.

import { byId } from "../dom.js";
import { connect } from "../link.js";
import { Tabs } from "../tabs.js";
import { GameView } from "../view/game.js";
import { Buttons } from "./buttons.js";
import { CameraSwitches } from "./camera.js";
import { Hand } from "./hand.js";
import { darken, showLamp, showOled } from "./lights.js";
import { moveByKeyboard } from "./pawn-keys.js";
import { moveByPointer } from "./pawn-pointer.js";
import { Piezo } from "./piezo.js";
import { SelfMovingSwitch, setUpSwitch } from "./switches.js";
import { Table } from "./table.js";

const send = connect({ onNews, onLost, lostText: "link.off" });
const game = new GameView();
const tabs = new Tabs();
const table = new Table(send);
const hand = new Hand(game, table);
const buttons = new Buttons(send);
const piezo = new Piezo(setUpSwitch(byId("sound")));
const selfMoving = new SelfMovingSwitch(byId("self-moving"), table);
const camera = new CameraSwitches(send);

moveByPointer(hand);
moveByKeyboard(hand);
addEventListener("blur", letGo);

function onNews(news) {
  if (news.oled) showOled(news.oled);
  if (news.lamp) showLamp(news.lamp);
  if (news.piezo) piezo.play(news.piezo);
  if (news.table) {
    table.hear(news.table);
    selfMoving.show(news.table);
  }
  if (news.texts || news.board || news.play || news.table) hand.show(news);
  if (news.camera) camera.hear(news.camera);
  if (news.camera || news.board) camera.showCovers(hand.drawing);
  if (news.texts) tabs.translate(news.texts.language);
}

function onLost() {
  letGo();
  selfMoving.loseLink();
  darken();
  piezo.stop();
}

function letGo() {
  buttons.releaseAll();
  hand.putBack();
}
