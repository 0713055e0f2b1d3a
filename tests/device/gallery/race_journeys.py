"""Short plays that between them show every screen of the menus and the races."""

from device.games.race.result import ResultScene
from device.language import Text
from device.ui.slides import Slides
from rules.actions import Put
from rules.place import Place
from rules.track.built_in import BOARDS
from tests.device.games.race.steps import stand
from tests.device.table import BACK, NEXT, PREVIOUS, ROLL, SENSORS, TableWithSpeaker

LONGEST_BOARD = """
game = "dakar"
name = "Wielka wyprawa dookoła świata i do domu"
length = 1000
[rules]
entry = [1, 2, 3, 4, 6]
exact_finish = true
[fields]
990 = { wait = 9, text = "WWWWWWWWWWWWWWWWWWWWWWWW Zażółć gęślą jaźń, Žofie i Jürgen, bo droga jest długa, kręta i bardzo wyboista!" }
991 = { move = -888 }
992 = { goto = 999 }
993 = { restart = true }
994 = { hospital = 888 }
995 = { again = true, text = "Hura!" }
996 = { move = 4 }
"""  # noqa: E501


def journeys(sit_down, config):
    for journey in (
        _first_start,
        _stacked_throws,
        _setting_up,
        _listing_colours,
        _speedway,
        _tokens,
        _game_menu,
        _sensors,
        _doubts,
        _special_fields,
        _rally,
        _longest_board,
    ):
        yield from journey(sit_down, config)


def leaf(table):
    """Look at every option of the open menu, or every page."""
    is_slides = isinstance(table.scene, Slides)
    table.press(*[NEXT] * (12 if is_slides else min(len(table.scene.options), 12)))


def pick(table, *keys):
    for key in keys:
        table.choose(Text(key))


def cycle(table, key, times):
    table.show(Text(key))
    table.press(*[ROLL] * times)


def play(table, *dice, **places):
    """Stand pawns where a screen needs them (`p1="12/2"`), throw, and watch every step."""
    for name, place in places.items():
        table.match.play(Put(int(name[1]), Place.parse(place)))
    table.box.current.show()
    table.throw(*dice)
    table.wait_until(lambda: not isinstance(table.scene, ResultScene))
    table.rest_hand()


def _first_start(sit_down, config):
    table = sit_down(config=config, pace=None, kind=TableWithSpeaker)
    for _ in range(2):
        leaf(table)
        table.press(ROLL)
    table.press(ROLL, ROLL, ROLL)
    table.wait(25_000)
    table.press(BACK, ROLL)
    yield table


def _stacked_throws(sit_down, config):
    board = "length = 90\n[fields]\n6 = { again = true }\n7 = { again = true, picture = 'cow' }"
    table = sit_down("--game", "dakar", config=config, board=board)
    for pips in (6, 1, 2):
        play(table, pips)
    yield table


def _setting_up(sit_down, config):
    table = sit_down(config=config + '[sensors]\nkind = "none"\n', simulated=True)
    leaf(table)
    pick(table, "menu.settings")
    cycle(table, "menu.sound.label", 2)
    cycle(table, "menu.die.label", 2)
    cycle(table, "pace.label", 3)
    cycle(table, "voice.volume.label", 3)
    cycle(table, "menu.buttons.label", 3)
    cycle(table, "menu.lamp.label", 2)
    cycle(table, "menu.auto-off.label", 5)
    pick(table, "menu.screen.label")
    cycle(table, "menu.upside-down.label", 2)
    cycle(table, "menu.brightness.label", 3)
    table.press(BACK)
    table.press(BACK)
    pick(table, "menu.new.label")
    leaf(table)
    pick(table, "common.game.speedway")
    table.choose("4")
    pick(table, "setup.pawns")
    leaf(table)
    table.press(*[ROLL] * 8)
    for key in ("setup.first", "setup.laps-label", "colour.title"):
        pick(table, key)
        leaf(table)
        table.press(BACK)
    cycle(table, "house.tokens.label", 3)
    leaf(table)
    table.restart()
    pick(table, "menu.new.label")
    pick(table, "common.game.rally")
    table.press(ROLL, NEXT, PREVIOUS, ROLL)
    for rule in ("throw_off", "six_repeats", "entry_six_repeats", "extra_throws_stack"):
        cycle(table, f"house.{rule}.label", 2)
    cycle(table, "house.finish.label", 3)
    cycle(table, "house.entry.label", 3)
    leaf(table)
    pick(table, "setup.start.label")
    table.restart()
    pick(table, "menu.continue.label")
    table.restart()
    pick(table, "menu.new.label")
    table.press(NEXT, BACK)
    pick(table, "menu.off.label", "common.yes")
    yield table


def _listing_colours(sit_down, config):
    table = sit_down(config=config)
    table.press(*[ROLL] * 3)
    pick(table, "colour.title", "colour.list.label")
    table.press(ROLL)
    for field in range(1, 7):
        table.choose(str(field))
        leaf(table)
        pick(table, "colour.all-lanes")
        leaf(table)
        pick(table, "colour.name.red")
    table.press(ROLL, BACK, BACK)
    table.choose("47", Text("colour.lane", lane=4), Text("colour.name.violet"))
    table.press(ROLL, PREVIOUS, PREVIOUS, BACK)
    pick(table, "colour.done.label", "colour.title", "colour.forget.label", "common.yes")
    pick(table, "setup.start.label")
    play(table, 5)
    play(table, 5, p1="38/1")
    table.press(BACK)
    leaf(table)
    table.press(BACK, PREVIOUS)
    pick(table, "colour.name.green")
    table.wait(8000)
    table.press(NEXT)
    yield table


def _speedway(sit_down, config):
    table = sit_down(
        "--game",
        "speedway",
        "--players",
        "4",
        config=config + '[sensors]\nkind = "none"\n',
        simulated=True,
    )
    play(table, 6)
    play(table, 6, p2="6/2")
    play(table, 6, p3="3/3")
    play(table, 1, p3="41/3")
    play(table, 2, p4="28/4")
    table.press(NEXT, NEXT, BACK)
    play(table, 1, p1="40/2", p2="41/2")
    table.press(NEXT, BACK)
    play(table, 6, p2="44/1")
    play(table, 1, p3="46/3", p4="27/3")
    play(table, 1)
    play(table, 1)
    play(table, 1, p2="40/1")
    yield table
    table = sit_down("--game", "speedway", "--players", "4", "--rule", "laps=1", config=config)
    play(table, 1, p1="44/1", p2="47/2", p3="47/3", p4="47/4")
    table.press(NEXT, BACK)
    play(table, 6)
    leaf(table)
    table.press(ROLL, BACK)
    pick(table, "race.menu.leave", "common.player.red", "common.yes")
    table.wait(3000)
    play(table, 6)
    table.wait(9000)
    table.press(BACK)
    leaf(table)
    pick(table, "menu.other-game")
    yield table


def _tokens(sit_down, config):
    for mode in ("claim", "strict"):
        rules = ("--rule", f"tokens={mode}", "--rule", "laps=9")
        table = sit_down("--game", "speedway", *rules, config=config, board="[colours]\nred = [9]")
        play(table, 1, p1="47/1")
        play(table, 1, p2="47/2")
        for _ in range(7):
            table.press(NEXT)
            table.wait(4000)
            play(table, 1, p1="20/1")
            play(table, 1, p2="47/2")
        table.press(NEXT)
        table.read_notices()
        table.press(BACK)
        leaf(table)
        pick(table, "menu.rules")
        leaf(table)
        play(table, 1)
        play(table, 1, p2="8/2")
        yield table


def _game_menu(sit_down, config):
    table = sit_down(
        "--game",
        "speedway",
        "--players",
        "4",
        config=config + '[sensors]\nkind = "none"\n',
        simulated=True,
    )
    play(table, 3, p1="44/1")
    table.press(BACK)
    leaf(table)
    for key in ("race.standings", "race.menu.where", "menu.rules"):
        pick(table, key)
        leaf(table)
        table.press(BACK)
    pick(table, "race.menu.put", "common.player.blue")
    table.choose("47", Text("colour.lane", lane=4), "1", "0")
    table.press(BACK, NEXT)
    pick(table, "menu.settings", "menu.die.label")
    table.press(BACK, BACK, NEXT, ROLL, PREVIOUS, ROLL)
    table.wait(9000)
    table.press(BACK)
    pick(table, "menu.undo")
    table.read_notices()
    table.press(BACK, NEXT)
    pick(table, "menu.end.label")
    leaf(table)
    yield table


def _sensors(sit_down, config):
    table = sit_down("--game", "speedway", config=config + SENSORS)
    table.match.play(Put(1, Place(38, 1)))
    table.box.current.show()
    table.wait(500)
    table.set("38/1", "0/2")
    table.wait(500)
    table.set("44/4")
    table.wait(1500)
    table.lift("44/4")
    table.wait_until(lambda: table.box.waits_for == "throw")
    table.throw(6)
    table.wait(2000)
    for start, end in (("38/1", "39/1"), ("39/1", "42/1"), ("42/1", "43/1"), ("43/1", "44/2")):
        table.move(start, end)
    table.move("44/2", "45/1", 1500)
    table.move("45/1", "44/1", 2000)
    table.move("44/1", "43/1")
    table.lift("43/1", "0/2")
    table.wait(6000)
    table.set("44/1", "47/4")
    table.wait(500)
    table.hold(ROLL)
    table.wait(8000)
    table.set("10/1", "20/1", "30/1")
    table.wait(500)
    table.hold(ROLL)
    for _ in range(80):
        table.move("10/1", "10/1", 0)
        table.wait(25)
    table.wait(8000)
    table.bench.reeds.set_closed(range(192))
    table.wait(4000)
    table.feel()
    table.wait(500)
    yield table


def _doubts(sit_down, config):
    flags = ("--game", "rally", "--players", "3", "--rule", "throw_off=false")
    table = sit_down(*flags, config=config + SENSORS)
    stand(table, "7", "9", "60")
    table.throw(2)
    table.move("7", "9", 12_000)
    table.press(PREVIOUS, PREVIOUS, NEXT, NEXT, NEXT)
    table.lift("9", "9", "60")
    table.wait(500)
    table.set("60", "9")
    table.wait(4000)
    table.set("61")
    table.wait(2000)
    table.lift("61")
    table.wait(20_000)
    table.press(BACK)
    pick(table, "race.menu.leave", "common.player.green", "common.yes")
    table.wait(4000)
    yield table
    table = sit_down("--game", "speedway", "--players", "3", config=config + SENSORS)
    stand(table, "38/1", "20/2", "30/3")
    table.move("38/1", "38/1")
    table.set("38/2", "37/1")
    table.wait(1500)
    table.lift("38/1", "38/2", "37/1")
    table.wait(500)
    table.set("38/1", "37/1")
    table.wait(1500)
    table.lift("37/1", "38/1", "20/2", "30/3")
    table.wait(6000)
    yield table


def _special_fields(sit_down, config):
    table = sit_down("--game", "dakar", config=config + SENSORS)
    table.set("40")
    table.wait(6000)
    yield table
    for game, board in (("dakar", BOARDS["dakar"]), ("rally", BOARDS["rally"])):
        table = sit_down("--game", game, "--rule", "throw_off=false", config=config)
        for field in board.fields:
            mover = table.state.turn
            play(table, 1, **{f"p{mover}": str(field - 1), f"p{3 - mover}": "60"})
        table.press(BACK)
        pick(table, "menu.rules")
        leaf(table)
        yield table


def _rally(sit_down, config):
    table = sit_down("--game", "rally", "--players", "4", config=config)
    for pips in (5, 5, 5, 5, 1, 6, 2, 3, 2):
        play(table, pips)
    play(table, 1, p3="26")
    play(table, 6, p4="4")
    play(table, 6, p4="73")
    play(table, 2, p4="25")
    play(table, 5, p1="74")
    play(table, 2)
    play(table, 2)
    play(table, 2)
    play(table, 1)
    pick(table, "common.no")
    table.wait(5000)
    table.restart("--game", "rally", "--rule", "throw_off=true")
    table.press(BACK)
    pick(table, "menu.rules")
    leaf(table)
    table.press(BACK)
    pick(table, "race.menu.leave", "common.player.red", "common.yes")
    table.wait(4000)
    table.restart()
    yield table
    table = sit_down("--game", "rally", config=config)
    for pips in (6, 1, 1, 1):
        play(table, pips)
    play(table, 1, p1="19")
    play(table, 1)
    yield table


def _longest_board(sit_down, config):
    table = sit_down("--game", "dakar", "--players", "4", config=config, board=LONGEST_BOARD)
    play(table, 5)
    for field in range(990, 996):
        play(table, 1, **{f"p{table.state.turn}": str(field - 1)})
    play(table, 5, **{f"p{table.state.turn}": "998"})
    play(table, 1, **{f"p{table.state.turn}": "995"})
    table.press(BACK)
    pick(table, "race.standings")
    table.restart()
    pick(table, "menu.new.label", "common.yes")
    table.restart(*table.flags[4:])
    pick(table, "menu.new.label")
    yield table
