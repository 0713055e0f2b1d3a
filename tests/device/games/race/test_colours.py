"""The box never enforces invented colours on a family's real board."""

import tomllib

import pytest

from device.screens import Choice
from tests.device.games.race.steps import PLAIN, places, play_to_the_end, stand, turn, watch_result
from tests.device.table import BACK, NEXT, PREVIOUS, ROLL


def at_the_colours_question(table):
    table.choose("New game", "Speedway", "2", "Board colours")
    return table


def learning(sit_down, *flags):
    table = sit_down(*flags)
    table.choose("New game", "Speedway", "2", "Let's play!")
    return table


def call_out(table, colour):
    """Call out the colour of the last throw's place, and watch what comes of it."""
    table.read_notices()
    table.press(PREVIOUS)
    table.choose(colour)
    return watch_result(table)


def board_file(table):
    return tomllib.loads((table.data_dir / "boards" / "speedway.toml").read_text())


def test_the_real_box_never_offers_the_example(sit_down):
    table = at_the_colours_question(sit_down())
    table.press(NEXT, NEXT, NEXT)
    assert not any("Example" in table.box.settings.say(o.label) for o in table.scene.options)


def test_going_straight_to_a_game_plays_every_place_as_plain(sit_down):
    table = sit_down("--game", "speedway")
    turn(table, 6)  # 6/1 is green in the example
    assert (places(table)[0], table.says[:4]) == ("6/1", "BLUE")


def test_the_simulator_plays_the_example_and_labels_it(sit_down):
    table = sit_down("--game", "speedway", config='[sensors]\nkind = "none"', simulated=True)
    turn(table, 6)
    assert places(table)[0] == "11/1"
    assert table.says.endswith("example")
    table.press(NEXT)
    assert table.says.startswith("example")


def test_a_first_race_offers_the_phone_first_and_can_begin_without(sit_down):
    table = sit_down()
    table.choose("New game", "Speedway", "2")
    assert "▶ Paint them on a phone" in table.says
    table.press(NEXT)
    assert "On a phone" in table.says
    table.press(PREVIOUS, ROLL)
    assert table.says.startswith("RED")
    assert not table.box.settings.phones


def test_a_first_race_by_roll_alone_stops_nowhere_and_learns_nothing(sit_down):
    table = learning(sit_down, "--rule", "laps=1")
    table.screens.clear()
    play_to_the_end(table)
    assert not any(isinstance(screen, Choice) for screen in table.screens)
    assert board_file(table) == {"format": 1, "game": "speedway", "learning": True, "colours": {}}


def test_each_player_is_told_once_how_to_call_out_a_colour(sit_down):
    table = learning(sit_down)
    how = "A coloured place? | When a pawn stops on a colour, press ◀."
    assert [how in turn(table, 1) for _ in range(4)] == [True, True, False, False]


def test_a_colour_called_out_at_the_move_acts_at_once(sit_down):
    table = learning(sit_down)
    table.throw(4)
    table.wait_until("START → 4 | lane 1 | ◀ it has a colour")
    said = call_out(table, "Green")
    assert (said[0][:14], said[1:]) == ("Full throttle!", ["5 fields on | 4 → 9 | lane 1"])
    assert board_file(table)["colours"] == {"green": ["4/1"]}


def test_a_colour_called_out_before_the_next_throw_acts_and_is_known_from_then_on(sit_down):
    table = learning(sit_down)
    turn(table, 4)
    assert table.says.endswith("◀ colour?")
    assert call_out(table, "Green")[1:] == ["5 fields on | 4 → 9 | lane 1"]
    assert "colour?" not in table.says  # 9/1 was reached by a colour, so its own would not act
    table.restart()
    table.choose("New game", "Yes", "Speedway", "2", "Let's play!")
    turn(table, 4)
    assert (places(table)[0], table.actions) == ("9/1", ["roll 4"])


def test_a_colour_called_out_from_the_menu_before_the_move_was_shown_skips_no_step(sit_down):
    table = learning(sit_down)
    table.throw(4)
    table.wait_until("4 pips")
    table.press(BACK)
    table.choose("Call a colour", "Green")
    said = watch_result(table)
    assert (said[0], said[-1]) == (
        "Move 4 fields | START → 4 | lane 1",
        "5 fields on | 4 → 9 | lane 1",
    )


def test_a_careless_roll_in_the_question_stores_nothing(sit_down):
    table = learning(sit_down)
    turn(table, 6)
    table.press(PREVIOUS)
    assert table.says.startswith("Field 6, lane 1: colour? | No colour")
    table.press(ROLL)
    assert table.says.startswith("BLUE")
    assert (table.actions, board_file(table)["colours"]) == (["roll 6"], {})


def test_the_next_player_picks_a_lane_with_the_other_arrow(sit_down):
    table = learning(sit_down)
    stand(table, "8/1", "20/2")
    turn(table, 1)
    assert "field 20, lane 2 ▶" in table.says
    table.press(NEXT, PREVIOUS, PREVIOUS)
    table.throw(1)
    assert table.actions[-2:] == ["lane 1", "roll 1"]


def test_a_colour_can_still_be_called_out_after_a_power_cut(sit_down):
    table = learning(sit_down)
    turn(table, 3)
    table.restart()
    table.choose("Continue")
    call_out(table, "Red")
    assert (places(table)[0], table.actions) == ("0/1", ["roll 3"])


def test_a_crash_offers_nothing_since_the_colour_would_not_act(sit_down):
    table = learning(sit_down)
    stand(table, "8/1", "10/1")
    assert "colour" not in " ".join([*turn(table, 2), table.says])


@pytest.mark.parametrize("moment", ["47 → 1", "Claim your token", "RED, token:"])
def test_red_just_past_the_line_leaves_no_token_to_claim(sit_down, moment):
    table = learning(sit_down, "--rule", "tokens=claim")
    stand(table, "47/1")
    table.throw(1)
    table.wait_until(moment)
    assert call_out(table, "Red")[0].startswith("Accident!")
    assert (table.state.unclaimed, table.state.pawn(1).tokens) == (None, 0)


def test_red_called_out_after_the_token_was_taken_asks_for_it_back(sit_down):
    table = learning(sit_down)
    stand(table, "47/1")
    assert "Take a token!" in turn(table, 1)[2]
    assert "Give back 1 token | −1 | RED" in call_out(table, "Red")


def test_the_family_can_say_that_they_have_called_out_every_colour(sit_down):
    table = learning(sit_down)
    turn(table, 4)
    call_out(table, "Green")
    table.restart()
    table.choose("New game", "Yes", "Speedway", "2", "Board colours", "Done", "Let's play!")
    assert "colour" not in " ".join([*turn(table, 1), table.says])


def test_no_way_of_starting_again_brings_in_the_invented_colours(sit_down):
    table = sit_down()
    (table.data_dir / "boards" / "speedway.toml").write_text('game = "speedway"\n[rules]\nlaps = 1')
    table.restart("--game", "speedway")
    table.match.stop()
    table.restart()
    table.choose("Play again")
    turn(table, 6)
    assert places(table)[0] == "6/1"
    assert "colour?" in table.says


def test_one_colour_corrected_after_going_straight_to_a_game_is_not_the_whole_board(sit_down):
    table = sit_down("--game", "speedway")
    table.press(BACK)
    table.choose("Correct a colour", "2", "Lane 1", "Green")
    assert board_file(table)["learning"] is True


def test_the_picker_marks_places_that_are_not_known_yet(sit_down):
    table = learning(sit_down)
    stand(table, "8/1")
    table.press(NEXT)
    assert table.screen.ahead[0] == ("unknown",) * 6


def test_the_places_can_be_listed_with_the_four_buttons(sit_down):
    table = at_the_colours_question(sit_down())
    table.choose("List them")
    table.press(ROLL)
    table.choose("3", "Lane 1", "Green", "40", "All lanes", "Red", "Done", "Let's play!")
    assert board_file(table) == {
        "format": 1,
        "game": "speedway",
        "colours": {"green": ["3/1"], "red": ["40/1", "40/2", "40/3", "40/4"]},
    }
    turn(table, 3)
    turn(table, 3)
    assert places(table) == ["8/1", "3/2"]
    assert table.says.startswith("RED")


def test_a_listing_that_is_cut_short_keeps_its_places_and_learns_the_rest(sit_down):
    table = at_the_colours_question(sit_down())
    table.choose("List them")
    table.press(ROLL)
    table.choose("3", "Lane 1", "Green")
    table.restart()
    table.press(*[ROLL] * 4)
    turn(table, 3)
    turn(table, 3)
    assert places(table)[0] == "8/1"
    assert table.says.endswith("◀ colour?")


def test_colours_that_nobody_could_get_past_are_refused(sit_down):
    table = at_the_colours_question(sit_down())
    table.choose("List them")
    table.press(ROLL)
    for field in range(1, 7):
        table.choose(str(field), "All lanes", "Red")
    assert table.says.startswith("That can't be")
    assert board_file(table)["colours"]["red"][-1] == "5/4"


def test_correcting_the_place_just_landed_on_replays_that_throw(sit_down):
    table = learning(sit_down)
    turn(table, 6)
    table.press(BACK)
    table.choose("Correct a colour")
    table.press(ROLL, ROLL)
    table.choose("Violet")
    assert watch_result(table)[-1] == "4 fields back | 6 → 2 | lane 1"
    assert (places(table)[0], table.actions) == ("2/1", ["roll 6"])
    assert board_file(table)["colours"] == {"violet": ["6/1"]}


def test_correcting_another_place_leaves_the_game_and_the_files_own_rules_alone(sit_down):
    table = sit_down()
    text = PLAIN + 'green = ["4/1"]\n[rules]\nlaps = 5\n'
    (table.data_dir / "boards" / "speedway.toml").write_text(text)
    table.restart("--game", "speedway")
    turn(table, 4)
    table.press(BACK)
    table.choose("Correct a colour", "20", "Lane 3", "Blue")
    assert places(table)[0] == "9/1"
    assert board_file(table)["colours"] == {"green": ["4/1"], "blue": ["20/3"]}
    assert board_file(table)["rules"] == {"laps": 5}


def test_a_board_named_on_the_command_line_is_never_rewritten(sit_down):
    table = sit_down("--game", "speedway", board=PLAIN)
    table.press(BACK)
    table.choose("Correct a colour", "2", "Lane 1", "Green")
    table.restart(*table.flags)
    turn(table, 2)
    assert places(table)[0] == "7/1"
    assert (table.folder / "board.toml").read_text() == PLAIN
    assert not list((table.data_dir / "boards").iterdir())


def test_a_faulty_board_file_is_set_aside_and_not_overwritten(sit_down):
    table = sit_down()
    (table.data_dir / "boards" / "speedway.toml").write_text(PLAIN + "green = [48]")
    table.restart()
    while "Board colours" not in table.says:
        table.press(ROLL)
    table.press(ROLL)
    assert "48" in (table.data_dir / "boards" / "speedway.toml.set-aside-1").read_text()
    assert board_file(table)["learning"] is True
