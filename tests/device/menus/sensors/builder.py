"""What a builder does at the table, in any language."""

from functools import partial
from random import Random

from device.language import Text
from device.ui.menu import Menu
from drivers.simulated import SimulatedMatrix, SimulatedShiftBoard
from tests.device.table import BACK, NEXT

MILLS = Text("sensors.board.mill")
DAKAR = Text("common.game.dakar")
SPEEDWAY = Text("common.game.speedway")
GPIO = '[sensors]\nkind = "gpio"\n'
PLAIN_CHAIN = '[sensors]\nkind = "shift"\nrows = []\nchips = 1\n'
REST_MS = 1200


def open_settings(table):
    dismiss(table)
    if not isinstance(table.scene, Menu):
        table.press(BACK)
    table.choose(Text("menu.settings"))


def open_sensors(table, *labels):
    open_settings(table)
    table.choose(Text("sensors.title"), *labels)


def teach(table, board):
    open_sensors(table, board, Text("sensors.teach.label"))


def open_test(table, board):
    open_sensors(table, board, Text("sensors.test.label"))


def back_to_the_game(table):
    scenes = table.box.stage.scenes
    for _ in scenes[1:]:
        if len(scenes) > 1:
            dismiss(table)
            table.press(BACK)


def dismiss(table):
    table.wait_until(lambda: not table.box.stage.announcements)


def visit(table, *spots, rest_ms=REST_MS):
    """Set one pawn on each spot in turn, and take it away."""
    for spot in spots:
        table.set(spot)
        table.wait(rest_ms)
        table.lift(spot)
        table.wait(50)


def flicker(table, spot, hz, duration_ms):
    half_ms = round(500 / hz)
    for _ in range(duration_ms // (2 * half_ms)):
        for closed in (True, False):
            table.forced[spot] = closed
            table.feel()
            table.wait(half_ms)
    del table.forced[spot]


def tangled(spots, reeds, seed=7):
    """A reed for each spot, in no order."""
    return dict(zip(spots, Random(seed).sample(range(reeds), len(spots)), strict=True))


def leave_out_the_diodes(monkeypatch):
    for part in (SimulatedMatrix, SimulatedShiftBoard):
        monkeypatch.setattr(f"drivers.simulated.{part.__name__}", partial(part, diodes=False))


def read_all(table):
    """The words of every page of what is being read."""
    dismiss(table)
    texts = [table.screen.text]
    while table.screen.index + 1 < table.screen.count:
        table.press(NEXT)
        texts.append(table.screen.text)
    return " ".join(texts).replace("\n", " ")
