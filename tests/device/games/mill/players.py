"""Two mill players at a `Table`: they act by buttons, or with the pawns."""

import re
from random import Random

from device.players import Seat
from device.saves.sensor_maps import SensorMap
from rules import parse_action
from rules.actions import Capture, Drop, Move
from rules.mill.board import POINTS, mills_at
from rules.mill.settings import VARIANTS
from tests.device.camera_tables import IdealCameraTable
from tests.device.table import NEXT, PREVIOUS, ROLL, SENSORS

MILLS = tuple(VARIANTS)


def cursor(table):
    """The point or the move under the cursor, as the screen names it."""
    return re.search(r"◀ (?:\w+ )?(\S+) ▶", table.says)[1].replace("→", "-")


def from_the_left(choice):
    """Sorts points and moves by column, and from the top down."""
    return [(point[0], -int(point[1])) for point in choice.split("-")]


def point_at(table, choice):
    """Bring the cursor to a point, or to a move, with ▶ alone."""
    while table.box.stage.announcements or not re.search("◀ .* ▶", table.says):
        table.press(PREVIOUS)
    for _ in range(70):
        if cursor(table) == choice:
            return
        table.press(NEXT)
    raise AssertionError(f"{choice} is not on offer: {table.says}")


def by_buttons(table, actions):
    for action in actions.split():
        point_at(table, action.removeprefix("x"))
        table.press(ROLL)


def by_hand(table, actions, rest_ms=1200):
    for action in map(parse_action, actions.split()):
        match action:
            case Drop(point):
                table.set(point)
            case Move(start, end):
                table.move(start, end, rest_ms=0)
            case Capture(point):
                table.lift(point)
        table.wait(rest_ms)


def keen_action(game, state, rng):
    """A random legal action, but one that closes a mill if any does: such games are short."""
    legal = game.legal(state)
    if not state.captures_due:
        pawns = state.pawns_of(state.turn)
        closing = [action for action in legal if _closes_mill(action, pawns)]
        legal = closing or legal
    return rng.choice(legal)


def whole_game(game, seed, start=None):
    """The actions of a keen game that somebody wins, in notation, and its last state."""
    rng = Random(seed)
    while True:
        state, actions = start or game.start(), []
        while state.turn and len(actions) < 70:
            actions.append(keen_action(game, state, rng))
            state, _ = game.apply(state, actions[-1])
        if state.places:
            return [str(action) for action in actions], state


def _closes_mill(action, pawns):
    if isinstance(action, Move):
        return bool(mills_at(action.end, pawns ^ {action.start, action.end}))
    return bool(mills_at(action.point, pawns | {action.point}))


def sensed(sit_down, game="mill", *rules, config="", **options):
    """A table with sensors, at the start of a game in which White goes first."""
    table = seated(sit_down, game, *rules, config=config + SENSORS, **options)
    table.obey()
    table.wait(500)
    return table


def under_a_camera(sit_down, actions="", *game_and_rules, kind=IdealCameraTable, **options):
    """A table at a position. Its `since()` gives the actions recorded from there on."""
    table = seated(sit_down, *game_and_rules, kind=kind, **options)
    skip_to(table, actions)
    table.since = lambda: " ".join(table.actions[len(actions.split()) :])
    return table


def arrange(table, changes, rest_ms=1000):
    """Change pawns between two pictures: "●a7 ○d7 ×g7" sets a white and a black, and lifts one."""
    for sign, point in ((change[0], change[1:]) for change in changes.split()):
        table.pawns = [pawn for pawn in table.pawns if pawn[0] != point]
        table.pawns += [(point, {"●": "white", "○": "black"}[sign])] if sign != "×" else []
    table.feel()
    table.wait(rest_ms)


def seated(sit_down, game="mill", *rules, **options):
    flags = [word for rule in ("first=1", *rules) for word in ("--rule", rule)]
    return sit_down("--game", game, *flags, **options)


def skip_to(table, actions):
    """Enter these actions without playing them out, and set the pawns to match."""
    for action in actions.split():
        table.match.play(parse_action(action))
    table.box.current.show()
    table.wait(50)
    table.obey()
    # Pawns that were set down only just now might lean over their neighbours.
    table.wait(4000)


def answer(table, last, white=None):
    """Wait for the question, and choose the picture with this last action, and these pawns."""
    table.wait_until("Like this?")
    while not (f" {last} |" in table.says and (not white or table.screen.diagram.white == white)):
        assert table.says.startswith("Like this?"), f"{last} is not on offer"
        table.press(NEXT)
    table.press(ROLL)


def without_sensor_at(table, *points):
    taught = {point: number for number, point in enumerate(POINTS) if point not in points}
    table.box.data.sensor_maps.keep("mill", SensorMap(taught))
    table.box.current.show()
    table.wait(100)


def against_the_computer(table):
    """It plays Black."""
    table.match.change_seats([Seat("white"), Seat("black", level=4)])
    table.box.current.show()
    table.wait(50)
