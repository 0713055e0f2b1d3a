"""The sensor test's map and request, as lines of text."""

from device.games.cardboards import Cardboard, spot_name
from device.screens.sensor_values import Mark, Shape
from device.sensing.sensor_test import SensorTest, Task
from rules.mill.board import coordinates
from rules.speedway.board import FIELDS, LANES

_SIGNS = {Mark.NONE: " ", Mark.UNTRIED: ".", Mark.WORKS: "-", Mark.PAWN: "O", Mark.FAULTY: "X"}
_WANTED = "?"
_LEGEND = "O pawn   - works   . not tried   X faulty   ? wanted"
_FIELDS_PER_LINE = 50


def live_map(board: Cardboard, test: SensorTest) -> list[str]:
    wanted = test.wanted
    signs = [
        _WANTED if spot in wanted and mark is not Mark.PAWN else _SIGNS[mark]
        for spot, mark in zip(board.spots, test.marks(), strict=True)
    ]
    draw = {Shape.MILL: _mill, Shape.LANES: _lanes, Shape.TRACK: _track}[board.shape]
    names = ", ".join(map(spot_name, wanted))
    request = {
        Task.CLEAR: "Take every pawn off. If the board is empty already, press Enter.",
        Task.VISIT: f"Set a pawn on {names}. If it is there and not seen, press Enter.",
        Task.DIODES: f"Set pawns on {names}, one by one. If nothing happens, press Enter.",
        Task.DONE: "",
    }[test.task]
    seen = f"Seen now: {', '.join(test.pawns[:8]) or 'nothing'}"
    return [*draw(board.spots, signs), _LEGEND, seen, request, "To stop, type q and Enter."]


def _mill(spots: tuple[str, ...], signs: list[str]) -> list[str]:
    at = dict(zip(map(coordinates, spots), signs, strict=True))
    rows = [" ".join(at.get((x, y), " ") for x in range(7)) for y in range(7)]
    return [*(f"{7 - y}  {row}" for y, row in enumerate(rows)), "   a b c d e f g"]


def _lanes(spots: tuple[str, ...], signs: list[str]) -> list[str]:
    ruler = "".join(f"{first:<11}" for first in range(1, FIELDS, 10))
    lines = [f"field   {ruler[:-2]}START"]
    for lane in LANES:
        *track, start = signs[lane - 1 :: len(LANES)]
        lines.append(f"lane {lane}  {_in_tens(track)}  {start}")
    return lines


def _track(spots: tuple[str, ...], signs: list[str]) -> list[str]:
    return [
        f"{spots[at]:>4}  {_in_tens(signs[at : at + _FIELDS_PER_LINE])}"
        for at in range(0, len(signs), _FIELDS_PER_LINE)
    ]


def _in_tens(signs: list[str]) -> str:
    return " ".join("".join(signs[at : at + 10]) for at in range(0, len(signs), 10))
