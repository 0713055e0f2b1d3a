"""Short plays that between them show every screen of the mill games."""

from device.language import Text
from device.ui.slides import Slides
from tests.device.games.mill.players import (
    against_the_computer,
    arrange,
    by_buttons,
    by_hand,
    point_at,
    seated,
    sensed,
    skip_to,
    under_a_camera,
)
from tests.device.games.mill.positions import (
    ALL_PLACED,
    BLOCKADE_AHEAD,
    BOTH_HAVE_MILLS,
    CROSS_WIN_AHEAD,
    DOUBLE_MILL_AHEAD,
    MILL_AHEAD,
    THREE_LEFT,
    TWO_MILLS_AHEAD,
)
from tests.device.table import BACK, NEXT, ROLL, SENSORS

TWO_PEOPLE = Text("seats.two-people")


def journeys(sit_down, config):
    for journey in (_house_rules, _opening, _turns, _menu, _endings, _mistakes, _questions):
        yield from journey(sit_down, config)
    for table in _under_a_camera(sit_down, config):
        table.screens.append(table.screen)
        yield table


def _leaf(table):
    pages = getattr(table.screen, "count", 2) if isinstance(table.scene, Slides) else 0
    table.press(*[NEXT] * (pages or len(table.scene.options)))


def _house_rules(sit_down, config):
    table = sit_down(config=config)
    table.choose(Text("menu.new.label"), Text("common.game.mill-knight"), TWO_PEOPLE)
    settings = "preset knight double_capture protect_mills flying double_mill_wins"
    for name in [*settings.split(), "repetitions", "quiet_turns"]:
        table.choose(Text(f"house.{name}.label"))
        table.press(*[ROLL] * (4 if name in ("repetitions", "quiet_turns") else 2))
    table.choose(Text("house.flying.label"))
    table.show(Text("house.preset.label"))
    table.choose(Text("setup.start.label"))
    yield table


def _opening(sit_down, config):
    def mark(points):
        for point in points.split():
            point_at(table, point)
            table.press(ROLL)

    label, set_it = Text("mill.opening.label"), Text("mill.opening.set.label")
    table = sit_down(config=config + SENSORS)
    table.choose(Text("menu.new.label"), Text("common.game.mill-cross"), TWO_PEOPLE)
    table.press(NEXT, ROLL)
    table.choose(label, set_it)
    table.set("a7", "d7", "b6", "d6", "a4", "b4", "g1")
    table.wait(400)
    table.lift("g1")
    table.wait(2000)
    mark("g7 f6 d5 c4 b2 a1")
    table.press(BACK)
    mark("g4")
    table.press(BACK, BACK)
    mark("f4 f2")
    table.press(BACK)
    mark("g1")
    table.press(ROLL)
    table.choose(label)
    yield table


def _turns(sit_down, config):
    table = seated(sit_down, "mill-lasker", config=config)
    by_buttons(table, "a7 d7 a7-a4")
    yield table
    table = seated(sit_down, config=config)
    skip_to(table, TWO_MILLS_AHEAD)
    by_buttons(table, "a7 xf4 xb6")
    yield table
    table = sensed(sit_down, "mill", "double_mill_wins=false", config=config)
    skip_to(table, DOUBLE_MILL_AHEAD)
    table.lift("d7")
    table.wait(400)
    by_hand(table, "d6 xe4")
    yield table


def _menu(sit_down, config):
    for game, *rules in (
        ("mill", "preset=standard"),
        ("mill-knight",),
        ("mill-knight", "knight=grid"),
        ("mill-rook", "repetitions=99", "quiet_turns=9999"),
        ("mill-cross",),
        ("mill-lasker",),
    ):
        table = seated(sit_down, game, *rules, config=config)
        table.press(ROLL, ROLL, BACK)
        for key in ("menu.rules", "mill.standings.title", "mill.where.label"):
            table.choose(Text(key))
            _leaf(table)
            table.press(BACK)
        yield table


def _endings(sit_down, config):
    for key in ("resign", "agree"):
        table = seated(sit_down, config=config)
        table.press(ROLL, BACK)
        table.choose(Text(f"mill.{key}.label"), Text("common.yes"))
        table.press(NEXT, BACK, NEXT)
        yield table
    shuffle = "d5-e5 b4-a4 e5-d5 a4-b4"
    for position, last, *game in (
        (ALL_PLACED, shuffle, "mill", "repetitions=2"),
        (ALL_PLACED, shuffle, "mill", "quiet_turns=4"),
        (DOUBLE_MILL_AHEAD, "d7-d6", "mill"),
        (CROSS_WIN_AHEAD, "f2-d2", "mill-cross"),
        (THREE_LEFT, "c4-b6 d5-e5 xb6", "mill", "preset=standard"),
        (BLOCKADE_AHEAD, "f6-f4", "mill", "preset=standard"),
    ):
        table = sensed(sit_down, *game, config=config)
        skip_to(table, position)
        by_hand(table, last)
        table.wait(3000)
        table.press(NEXT, BACK, NEXT)
        yield table


def _mistakes(sit_down, config):
    for position, game, mistakes in (
        (ALL_PLACED, "mill", "a7-e5"),
        (ALL_PLACED, "mill", "b4-a4"),
        (ALL_PLACED, "mill-rook", "a7-g7"),
        (ALL_PLACED, "mill-knight", "d6"),
        (MILL_AHEAD, "mill", "a7-a4"),
        (BOTH_HAVE_MILLS + " g7", "mill", "c3 xc3 xa7 a7 xd1"),
    ):
        table = sensed(sit_down, game, "protect_mills=true", config=config)
        skip_to(table, position)
        by_hand(table, mistakes, rest_ms=4000)
        table.press(ROLL)
        yield table
    table = sensed(sit_down, config=config)
    skip_to(table, ALL_PLACED)
    by_buttons(table, "d5-e5")
    table.obey()
    table.wait(400)
    table.lift(*list(table.pawns))
    table.set("d6", "a4")
    table.wait(5000)
    table.press(NEXT, NEXT, ROLL)
    table.lift("d6")
    table.wait(400)
    yield table


def _questions(sit_down, config):
    table = sensed(sit_down, config=config)
    table.set("d7", "d6")
    table.wait(4000)
    _leaf(table)
    table.choose("d6")
    yield table
    for position, actions in (
        (MILL_AHEAD + " g7", "xa1 a1"),
        (MILL_AHEAD + " g7", "xa1 a1 xd2 d2 e5"),
    ):
        table = sensed(sit_down, config=config)
        skip_to(table, position)
        by_hand(table, actions, rest_ms=600)
        table.wait(4000)
        _leaf(table)
        yield table
    table = sensed(sit_down, config=config)
    skip_to(table, ALL_PLACED)
    table.forced["e5"] = False
    by_hand(table, "d5-e5")
    table.hold(ROLL)
    table.choose("d5→e5")
    table.wait(4000)
    yield table
    for position, astray in (
        ("a7 b6 d7", "b2"),
        ("g1 a7 c3 d7 g4", "b2"),
        (ALL_PLACED + " d5-e5", "c3-d6"),
    ):
        table = sensed(sit_down, config=config)
        skip_to(table, position)
        against_the_computer(table)
        table.wait(2000)
        by_hand(table, astray)
        yield table


def _under_a_camera(sit_down, config):
    for changes in ("○a7 ●b6", "○a7"):
        table = under_a_camera(sit_down, ALL_PLACED, config=config)
        arrange(table, changes)
        yield table
    table = under_a_camera(sit_down, ALL_PLACED, config=config)
    table.cover("hand", "e5")
    table.wait(8000)
    yield table
    table = under_a_camera(sit_down, "a7", config=config)
    against_the_computer(table)
    table.wait(4000)
    table.press(ROLL)
    yield table
