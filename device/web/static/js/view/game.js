// Everything that an onlooker sees of the game. It knows nothing of the simulator.

import { sign } from "../boards/signs.js";
import { byId, html, setText, svg } from "../dom.js";
import { say, setTexts } from "../texts.js";
import { narrowScreen, showBoard } from "./board.js";
import { Pawns } from "./pawns.js";
import { showStandings } from "./standings.js";

export class GameView {
  pawns = new Pawns();
  #board;
  #drawing;
  #players = [];
  #placed = [];

  constructor() {
    narrowScreen.addEventListener("change", () => this.show({ board: this.#board }));
  }

  /** Takes the topics that changed, and where the pawns stand if that did. */
  show({ texts, board, play }, placed = this.#placed) {
    if (texts) setTexts(texts);
    if (board) {
      this.#board = board;
      this.#drawing = showBoard(board);
      showLegend(board.legend);
    }
    if (play) {
      this.#players = play.players;
      setText(byId("title"), play.title);
      // The OLED's own signs make sense only beside the simulated box and its buttons.
      if (byId("caption")) setText(byId("caption"), play.caption);
      setText(byId("spoken"), play.spoken);
      document.title = `${play.title} · Boardside`;
      byId("damaged").hidden = !play.damaged;
      showStandings(play.players);
      showLog(play.log);
    }
    this.#placed = placed;
    if (this.#drawing) this.pawns.show(this.#drawing, this.#players, placed);
  }
}

function showLegend(entries) {
  const swatch = (entry) =>
    svg(
      "svg",
      { viewBox: "-15 -11 30 22", "data-look": entry.look, "aria-hidden": "true" },
      svg("rect", { class: "ground", x: -15, y: -11, width: 30, height: 22, rx: 5 }),
      sign(entry),
    );
  byId("legend").replaceChildren(
    ...entries.map((entry) => html("li", {}, swatch(entry), entry.effect)),
  );
}

function showLog(lines) {
  const items = lines.map((line) => html("li", {}, line)).reverse();
  if (!items.length) items.push(html("li", { class: "empty" }, say("log.empty")));
  byId("log").replaceChildren(...items);
}
