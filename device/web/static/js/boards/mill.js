// The mill board, between the two players' trays.

import { svg } from "../dom.js";
import { say } from "../texts.js";
import { pathThrough, range, spotTowards, translate } from "./geometry.js";

const SIDE = 560;
const GRID = 74;
const EDGE = (SIDE - 6 * GRID) / 2;
const PAWN_SIZE = 46;
const BAY = 50;
const TRAY_GAP = 14;
const TRAY_HEADING = 32;

export function drawMill(board, upright) {
  // Upright, a player's two trays lie side by side, above or below the board.
  const baysAcross = upright ? 5 : 3;
  const tray = upright
    ? { width: (SIDE - TRAY_GAP) / 2, height: 2 * BAY + TRAY_HEADING + 10 }
    : { width: 3 * BAY + 40, height: (SIDE - TRAY_GAP) / 2 };
  const corner = upright
    ? { x: 0, y: tray.height + TRAY_GAP }
    : { x: tray.width + TRAY_GAP, y: 0 };
  const onGrid = (column, row) => ({
    x: corner.x + EDGE + column * GRID,
    y: corner.y + EDGE + row * GRID,
  });
  const spots = new Map(Object.entries(board.points).map(([point, xy]) => [point, onGrid(...xy)]));

  function trayCorner(player, lost) {
    const far = player === 2 ? SIDE + TRAY_GAP : null;
    const second = lost ? (SIDE + TRAY_GAP) / 2 : 0;
    return upright
      ? { x: second, y: far ? corner.y + far : 0 }
      : { x: far ? corner.x + far : 0, y: second };
  }

  function drawTray(player, lost) {
    return svg(
      "g",
      { class: "tray large", transform: translate(trayCorner(player, lost)) },
      svg("rect", { ...tray, rx: 16 }),
      svg("text", { x: tray.width / 2, y: 20 }, say(lost ? "board.lost" : "board.hand")),
    );
  }

  const lines = (kind, all) =>
    svg("path", {
      class: kind,
      d: all.map((line) => pathThrough(line.map((point) => spots.get(point)))).join(""),
    });
  const label = (text, point) => svg("text", { class: "rank", transform: translate(point) }, text);

  return {
    width: SIDE + 2 * corner.x,
    height: SIDE + 2 * corner.y,
    spots,
    pawnSize: PAWN_SIZE,
    elements: [
      ...[1, 2].flatMap((player) => [drawTray(player, false), drawTray(player, true)]),
      svg("rect", { class: "wood", ...corner, width: SIDE, height: SIDE, rx: 18 }),
      svg("rect", { class: "inlay", ...onGrid(0, 0), width: 6 * GRID, height: 6 * GRID }),
      svg("rect", { class: "inlay", ...onGrid(2, 2), width: 2 * GRID, height: 2 * GRID }),
      lines("diagonals", board.diagonals),
      lines("grooves", board.lines),
      ...[...spots.values()].map(({ x, y }) => svg("circle", { class: "point", cx: x, cy: y, r: 11 })),
      ...range(7).flatMap((index) => [
        label("abcdefg"[index], onGrid(index, 6.52)),
        label(`${7 - index}`, onGrid(-0.52, index)),
      ]),
    ],
    firstSpot: () => spots.keys().next().value,
    name: (spot) => spot,
    step: (spot, direction) => spotTowards(spots, spot, direction),
    route: () => [],

    /** Pawns come off the board in order, so those beyond the hand are the captured ones. */
    aside(player, index, count, { hand, lost, by_hand: settingUp }) {
      const inHand = settingUp ? count : Math.max(Math.min(hand, count - lost), 0);
      const bay = index < inHand ? inHand - 1 - index : index - inHand;
      const { x, y } = trayCorner(player, index >= inHand);
      return {
        x: x + tray.width / 2 + ((bay % baysAcross) - (baysAcross - 1) / 2) * BAY,
        y: y + TRAY_HEADING + (upright ? 0 : 14) + (Math.floor(bay / baysAcross) + 0.5) * BAY,
      };
    },
  };
}
