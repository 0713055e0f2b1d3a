"""Short plays that show the computer's seats, hints, names, the voice and the results book."""

import os
from concurrent.futures import Future
from unittest.mock import patch

from device.art.font import SMALL
from device.games.mill import menu as mill_menu
from device.games.race import menu as race_menu
from device.language import Text
from device.menus.home import notice_changed_board
from device.menus.results import Chart
from device.players import Seat, seated
from device.saves.names import WIDEST_NAME_PX, checked_names
from device.screens.common import Choice
from rules import new_game, parse_action
from rules.computer.advice import JUST_THROW, LEVELS, REASONS, Advice
from tests.device.gallery.race_journeys import cycle, leaf, pick, play
from tests.device.machine import card
from tests.device.menus.test_results import play as record
from tests.device.table import BACK, NEXT, ROLL
from tests.device.ui.synthesiser import Synthesiser
from tests.device.waiting import eventually

(WIDEST_NAME,) = checked_names(["Włodzimierz"])
assert SMALL.width(WIDEST_NAME) == WIDEST_NAME_PX


def journeys(sit_down, config):
    for journey in (_racing_the_computer, _a_mill_against_it, _voice, _results, _a_changed_board):
        table = sit_down(config=config)
        table.box.data.preferences.choose("names", ["Łucja", "Žofie", "Jürgen", WIDEST_NAME])
        journey(table)
        yield table


def _racing_the_computer(table):
    pick(table, "menu.new.label", "common.game.speedway")
    table.choose("1")
    leaf(table)
    table.choose(WIDEST_NAME)
    pick(table, "setup.pawns")
    table.press(*[ROLL] * 4)
    pick(table, "seats.label")
    leaf(table)
    table.press(NEXT, ROLL)
    leaf(table)
    table.restart("--game", "speedway", "--rule", "tokens=claim")
    table.match.change_seats([Seat("red", WIDEST_NAME), Seat("blue", level=4)])
    play(table, 1, p1="47/1", p2="3/1")
    table.press(ROLL)
    table.die.next.append(2)
    table.wait(20_000)
    table.press(ROLL)
    table.box.current._thinker.ask = lambda *question, **options: None
    play(table, 2, p1="10/1", p2="12/1")
    table.match.change_seats(seated(["red", "blue"]))
    table.box.current.show()
    table.press(BACK)
    pick(table, "seats.label")
    table.press(ROLL)
    table.box.data.preferences.choose("names", [])
    table.press(BACK, ROLL, BACK, BACK)
    pick(table, "hint.label")
    for reason in REASONS[REASONS.index("no-red") :]:
        action = parse_action("lane 4") if reason in REASONS[:-2] else JUST_THROW
        table.screens.append(race_menu.hint_screen(Advice(action, reason)))


def _a_mill_against_it(table):
    pick(table, "menu.new.label", "common.game.mill-lasker")
    leaf(table)
    table.press(NEXT, ROLL)
    table.choose(WIDEST_NAME)
    pick(table, "seats.label")
    leaf(table)
    table.restart("--game", "mill", "--rule", "first=1")
    seats = [Seat("white", WIDEST_NAME), Seat("black", level=LEVELS[-1])]
    for opening in ("g1 a7 c3 d7 g4", "d7"):
        game = new_game("mill" if " " in opening else "mill-cross")
        record(table, seats, *(opening.split() if " " in opening else ["d7-a7"]), game=game)
        table.box.current.show()
        for _ in range(2):
            table.wait(6000)
            table.press(ROLL)
    record(table, seats, "a1", "a7", "b2", "d7", "c3", "g7", "xa1", game=new_game("mill"))
    table.box.current.show()
    table.press(BACK)
    pick(table, "mill.agree.label", "common.yes")
    table.screens.append(Choice(Text("menu.undo-many", n=999), Text("common.no"), "no", "", 0, 2))
    record(table, seats, game=new_game("mill"))
    for reason in REASONS[: REASONS.index("no-red")]:
        table.screens.append(mill_menu.hint_screen(table.match, Advice(parse_action("d2"), reason)))


def _a_changed_board(table):
    pick(table, "menu.new.label", "common.game.speedway")
    notice_changed_board(table.box.stage, "speedway")
    table.wait(100)


def _voice(table):
    synthesiser = Synthesiser(table.folder / "bin")
    synthesiser.become("broken")
    with patch.dict(os.environ, PATH=synthesiser.path):
        pick(table, "menu.settings", "voice.label")
        eventually(lambda: table.wait(25) or table.box.stage.announcements)
        table.wait(4000)
        cycle(table, "voice.label", 1)


def _results(table):
    table.restart("--game", "dakar")
    table.restart()
    pick(table, "results.label", "results.wins")
    table.press(BACK)
    named = [Seat("red", WIDEST_NAME), Seat("blue", "Łucja")]
    for seats in [
        named,
        [Seat("red", "Žofie"), Seat("blue", level=4)],
        seated(["red", "blue"]),
    ] * 3:
        record(table, seats, "roll 2", "roll 6")
    record(table, named, "put 1 103", "roll 1", "put 2 39", "roll 1", game=new_game("dakar"))
    table.match.stop()
    mill_seats = [Seat("white", WIDEST_NAME), Seat("black")]
    record(table, mill_seats, "a7", "b6", "d7", "d6", "g7", "xb6", "draw", game=new_game("mill"))
    table.restart()
    pick(table, "results.label")
    for key in ("results.wins", "results.dice"):
        pick(table, key)
        leaf(table)
        table.press(BACK)
    pick(table, "results.games")
    for _ in range(2):
        table.press(ROLL)
        leaf(table)
        table.press(BACK, NEXT)
    leaf(table)
    table.press(BACK)
    card.spoil(table.data_dir, 12, 1)
    card.spoil(table.data_dir, 10, 3)
    card.rewrite(table.data_dir, 11, '"dakar"', '"ludo"')
    with card.unreadable(table.data_dir, "games*/9.log"):
        pick(table, "results.games")
    for _ in range(4):
        table.press(ROLL, BACK, NEXT)
    table.press(BACK)
    title = Text("results.throws", who=WIDEST_NAME, n=60_123)
    table.screens.append(Chart(title, (9_999, 10_020, 10_004, 9_900, 10_100, 10_100)))
    with patch.object(table.box.data.reader, "run", lambda work: Future()):
        pick(table, "results.wins")
        table.press(BACK)
    with patch("device.saves.results.GameStore", side_effect=OSError):
        pick(table, "results.wins")
