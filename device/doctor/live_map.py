"""The sensor test's map and request, as lines of text."""

from device.games.cardboards import Cardboard
from device.sensing.sensing import spot_name
from device.sensing.sensor_test import Mark, SensorTest, Task

_SIGNS = {Mark.NONE: " ", Mark.UNTRIED: ".", Mark.WORKS: "-", Mark.PAWN: "O", Mark.FAULTY: "X"}
_WANTED = "?"
_LEGEND = "O pawn   - works   . not tried   X faulty   ? wanted"


def live_map(board: Cardboard, test: SensorTest) -> list[str]:
    wanted = test.wanted
    signs = [
        _WANTED if spot in wanted and mark is not Mark.PAWN else _SIGNS[mark]
        for spot, mark in zip(board.spots, test.marks(), strict=True)
    ]
    names = ", ".join(map(spot_name, wanted))
    request = {
        Task.CLEAR: "Take every pawn off. If the board is empty already, press Enter.",
        Task.VISIT: f"Set a pawn on {names}. If it is there and not seen, press Enter.",
        Task.DIODES: f"Set pawns on {names}, one by one. If nothing happens, press Enter.",
        Task.DONE: "",
    }[test.task]
    seen = f"Seen now: {', '.join(test.pawns[:8]) or 'nothing'}"
    return [
        *board.map.as_text(board.spots, signs),
        _LEGEND,
        seen,
        request,
        "To stop, type q and Enter.",
    ]
