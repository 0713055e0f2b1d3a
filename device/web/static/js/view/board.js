// The drawn board, fitted to its stage.
//
// A drawing has a `width`, a `height` and SVG `elements`, and says where pawns go:
//   spots                  each spot's point
//   aside(player, index, count, standing)   the point for the index-th of `count` off the board
//   route(from, to)        the points between two spots; null is off the board
//   step(spot, direction), firstSpot(player), name(spot)   for moving by keyboard

import { drawMill } from "../boards/mill.js";
import { drawSpeedway } from "../boards/speedway.js";
import { drawTrack } from "../boards/track.js";
import { byId, svg } from "../dom.js";
import { tellStories } from "./stories.js";

export const DRAW = { speedway: drawSpeedway, track: drawTrack, mill: drawMill };

export const narrowScreen = matchMedia("(max-width: 560px)");

/** Why the family's cardboard may not be like this board, if there is a reason. */
export const caveat = (board) => board.example || board.note || "";

export function showBoard(board) {
  const drawing = DRAW[board.kind](board, narrowScreen.matches);
  const { width, height } = drawing;
  const picture = svg("svg", { viewBox: `0 0 ${width} ${height}` }, drawing.elements);
  for (const text of picture.querySelectorAll("text")) text.setAttribute("aria-hidden", "true");
  tellStories(picture, board.specials ?? {}, drawing);

  const element = byId("board");
  element.querySelector(":scope > svg")?.remove();
  element.prepend(picture);
  element.dataset.kind = board.kind;
  element.dataset.game = board.game;
  element.style.setProperty("--shape", width / height);
  element.style.setProperty("--pawn-share", drawing.pawnSize / width);
  byId("stage").classList.toggle("scrolls", Boolean(drawing.scrolls));
  byId("example").textContent = caveat(board);
  byId("example").hidden = !caveat(board);
  return drawing;
}

/** The CSS that puts an element of the board on a point of the drawing. */
export function position(drawing, { x, y }) {
  return { left: `${(100 * x) / drawing.width}%`, top: `${(100 * y) / drawing.height}%` };
}

/** The point of the drawing that lies at these window coordinates. */
export function pointAt(drawing, clientX, clientY) {
  const frame = byId("board").getBoundingClientRect();
  const scale = drawing.width / frame.width;
  return { x: (clientX - frame.left) * scale, y: (clientY - frame.top) * scale };
}
