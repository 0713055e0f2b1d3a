"""Short plays that between them show every screen of two dice and the Game of the Goose."""

from device.games.race.result import ResultScene
from device.language import Text
from tests.device.gallery.race_journeys import cycle, leaf, pick, play
from tests.device.games.race.steps import stand
from tests.device.table import BACK, NEXT, ROLL, SENSORS

OWN_BOARD = """
game = "goose"
length = 1000
[rules]
throw_off = true
meeting = "swap"
openings = { "6 6" = 989 }
[fields]
900 = { text = "Hura!" }
901 = { picture = "cat" }
902 = { hold = true, text = "Oj!" }
"976, 988" = { repeat = true, text = "Hop!" }
"""


def journeys(sit_down, config):
    for journey in (_first_play, _fields, _real_dice, _entry, _unseen_swap, _own_board):
        yield from journey(sit_down, config)


def _first_play(sit_down, config):
    table = sit_down(config=config)
    pick(table, "menu.new.label", "common.game.goose")
    table.press(ROLL, NEXT)
    cycle(table, "house.meeting.label", 4)
    cycle(table, "house.finish.label", 2)
    pick(table, "setup.start.label")
    table.press(BACK)
    pick(table, "menu.rules")
    leaf(table)
    table.press(*[NEXT] * 12)
    yield table


def _fields(sit_down, config):
    table = sit_down("--game", "goose", config=config)
    play(table, 3, 6)
    play(table, 2, 4)
    play(table, 1, 3, p1="10")
    play(table, 3, 4)
    play(table, 1, 1, p1="40")
    play(table, 4, 4, p1="51")
    play(table, 2, 2, p2="47")
    play(table, 2, 4, p1="62")
    play(table, 1, 1, p2="29")
    play(table, 1, 1, p1="1")
    play(table, 1, 1, p1="29")
    play(table, 1, 1, p2="50")
    table.wait(9000)
    assert table.state.turn is None
    yield table


def _real_dice(sit_down, config):
    table = sit_down("--game", "goose", config=config)
    table.press(BACK)
    pick(table, "menu.settings")
    table.choose(Text("menu.die.label"))
    table.press(BACK, BACK, ROLL, NEXT, ROLL, NEXT, NEXT, ROLL)
    table.wait_until(lambda: not isinstance(table.scene, ResultScene))
    yield table


def _entry(sit_down, config):
    table = sit_down("--game", "goose", "--rule", "entry=1,6", config=config)
    play(table, 2, 4)
    table.press(BACK)
    pick(table, "menu.rules")
    leaf(table)
    yield table


def _unseen_swap(sit_down, config):
    table = sit_down("--game", "goose", "--rule", "meeting=swap", config=config + SENSORS)
    stand(table, "10", "13")
    table.throw(1, 2)
    table.wait(20_000)
    yield table


def _own_board(sit_down, config):
    table = sit_down("--game", "goose", "--players", "4", config=config, board=OWN_BOARD)
    for dice in ((6, 6), (1, 2), (5, 5), (4, 6), (6, 6)):
        play(table, *dice)
    play(table, 1, 1, p2="898")
    play(table, 1, 1, p3="899")
    play(table, 1, 1, p4="900")
    play(table, 6, 6, p1="964")
    play(table, 1, 1, p2="899")
    play(table, 6, 6, p3="999")
    play(table, 6, 6, p2="994")
    table.press(BACK)
    pick(table, "menu.rules")
    leaf(table)
    yield table
