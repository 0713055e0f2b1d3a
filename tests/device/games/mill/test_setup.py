"""Setting a mill game up: house rules, the lot, and the cross mill's opening."""

import tomllib

import pytest

from device.language import Text
from rules.mill.settings import EXAMPLE_OPENING, MillSettings
from tests.device.games.mill.players import point_at
from tests.device.table import BACK, NEXT, ROLL, SENSORS

WHITE = ["a7", "d6", "e5", "g4", "f2", "c3"]
BLACK = ["g7", "b6", "c4", "e3", "d2", "a1"]


def mark(table, points):
    for point in points:
        point_at(table, point)
        table.press(ROLL)


def labels(table):
    return [table.box.settings.say(option.label) for option in table.scene.options]


def new_game(table, title):
    table.choose("New game")
    if table.match and not table.match.over:
        table.choose("Yes")
    table.choose(title, Text("seats.two-people"))


def at_the_editor(sit_down, **options):
    table = sit_down(**options)
    new_game(table, "Cross Mill")
    table.choose("Set it now")
    return table


@pytest.mark.parametrize(("lot", "who"), [(1, "WHITE"), (2, "BLACK")])
def test_the_lot_is_drawn_shown_and_recorded(sit_down, lot, who):
    table = sit_down()
    table.die.next.append(lot)
    new_game(table, "Double Mill")
    table.choose("Let's play")
    assert f"{who} goes first" in table.says
    assert table.match.game.settings.first == lot
    table.press(ROLL)
    assert table.says.startswith(f"{who} | Place a pawn")
    assert table.actions == []


def test_the_international_rules_are_one_choice_and_are_remembered(sit_down):
    table = sit_down()
    table.die.next.append(1)
    new_game(table, "Double Mill")
    table.choose("Rule set")
    assert "international" in table.says
    table.choose("Let's play")
    assert table.match.game.settings == MillSettings(
        double_capture=False, protect_mills=True, flying=True, double_mill_wins=False
    )
    table.restart()
    new_game(table, "Double Mill")
    table.show("Rule set")
    assert "international" in table.says


def test_every_setting_can_be_changed(sit_down):
    table = sit_down()
    table.die.next.append(1)
    new_game(table, "Knight's Mill")
    table.choose(*labels(table)[-7:], "Let's play")
    assert table.match.game.settings == MillSettings(
        knight="grid",
        double_capture=False,
        protect_mills=True,
        flying=True,
        double_mill_wins=False,
        repetitions=5,
        quiet_turns=200,
    )


def test_a_preset_wins_over_earlier_choices_and_the_board_file(sit_down):
    table = sit_down(board='game = "mill"\n[rules]\nflying = true\n')
    table.choose("New game")
    table.press(ROLL)
    table.choose(Text("seats.two-people"), "Two mills")
    table.show("Rule set")
    assert "our own" in table.says
    table.press(ROLL)
    assert "as in the rule sheet" in table.says
    table.choose("Let's play")
    settings = table.match.game.settings
    assert (settings.flying, settings.double_capture) == (False, True)


def test_only_settings_that_matter_are_offered(sit_down):
    table = sit_down()
    new_game(table, "Rook's Mill")
    assert "The jump" not in labels(table)
    table.restart()
    new_game(table, "Cross Mill")
    table.choose("Example")
    assert labels(table)[2:] == ["Opening", "Repeating", "No captures"]


def test_the_example_opening_is_labelled_and_asked_about_again(sit_down):
    table = sit_down()
    new_game(table, "Cross Mill")
    table.press(NEXT)
    assert "Example | not from the rule sheet" in table.says
    table.press(ROLL)
    table.show("Opening")
    assert "an example" in table.says
    table.choose("Let's play")
    table.press(ROLL)
    assert table.state.white == EXAMPLE_OPENING.white
    assert table.says.endswith("example")
    table.restart()
    new_game(table, "Cross Mill")
    assert "Where do the pawns start?" in table.says


def test_the_opening_is_set_by_buttons_kept_and_changed_later(sit_down):
    table = at_the_editor(sit_down)
    mark(table, [*WHITE[:5], "d1"])
    assert table.says.startswith("BLACK")
    table.press(BACK)
    assert table.says.endswith("5 of 6")
    mark(table, WHITE[5:] + BLACK)
    table.press(ROLL)
    table.choose("Let's play")
    table.press(ROLL)
    assert (table.state.white, table.state.black) == (set(WHITE), set(BLACK))
    assert "example" not in table.says
    kept = tomllib.loads((table.data_dir / "boards/mill-cross.toml").read_text(encoding="utf-8"))
    assert (set(kept["white"]), set(kept["black"])) == (set(WHITE), set(BLACK))

    table.restart()
    new_game(table, "Cross Mill")
    table.choose("Opening", "Set it now")
    mark(table, BLACK + WHITE)
    table.press(ROLL)
    table.choose("Let's play")
    assert table.state.white == set(BLACK)


def test_onlookers_see_the_familys_opening_behind_every_menu_once_it_is_kept(sit_down):
    table = at_the_editor(sit_down)
    mark(table, WHITE + BLACK)
    for button in (ROLL, NEXT, NEXT, NEXT, BACK, BACK):
        table.press(button)
        view = table.machine.view
        assert [set(side) for side in view.position.wanted] == [set(WHITE), set(BLACK)], table.says
        assert not view.position.game.opening.example


def test_the_opening_is_set_by_just_setting_the_pawns(sit_down):
    table = at_the_editor(sit_down, config=SENSORS)
    for point in [*WHITE[:5], "d3"]:
        table.set(point)
        table.wait(500)
    table.move("d3", WHITE[5], rest_ms=2500)
    assert table.says.startswith("BLACK")
    table.set(*BLACK)
    table.wait_until("All set?")
    table.press(ROLL)
    table.choose("Let's play")
    table.press(ROLL)
    assert (table.state.white, table.state.black) == (set(WHITE), set(BLACK))
    assert "Move a pawn" in table.says


def test_with_all_twelve_already_standing_the_black_ones_come_off_first(sit_down):
    table = at_the_editor(sit_down, config=SENSORS)
    table.set(*WHITE, *BLACK)
    table.wait(3000)
    assert "Leave six" in table.says
    table.lift(*BLACK)
    table.wait_until("BLACK")
    assert table.screen.diagram.white == set(WHITE)


@pytest.mark.parametrize(
    ("white", "black", "said"),
    [
        ("a7 d7 g7 c4 e4 d2", "b6 f6 c3 e3 a1 g1", "can't start with a mill"),
        ("a7 d7 b6 d6 a4 b4", "g7 f6 d5 c4 b2 a1", "has no move"),
    ],
)
def test_an_opening_that_cant_be_played_is_not_kept(sit_down, white, black, said):
    table = at_the_editor(sit_down)
    mark(table, white.split() + black.split())
    table.press(ROLL)
    assert said in table.says
    assert not (table.data_dir / "boards/mill-cross.toml").exists()
