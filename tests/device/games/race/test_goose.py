"""What the box says and shows in the Game of the Goose. Positions follow from docs/rules.md."""

from dataclasses import replace

import pytest

from device.cli.readable_record import readable_record
from device.games.race.commentary import race_replay
from device.language import Text, language
from device.play.ending import EndingScene
from device.saves.results import tally
from device.screens.canvas import Cell
from device.ui import Wish, sounds
from tests.device.games.race.steps import places, stand, turn, watch_result
from tests.device.table import BACK, NEXT, PREVIOUS, ROLL, TableWithSpeaker

GOOSE = ("--game", "goose")


@pytest.fixture
def table(sit_down):
    return sit_down(*GOOSE)


def headings(steps):
    return [step.split(" | ")[0] for step in steps]


def use_real_dice(table):
    table.press(BACK)
    table.choose("Settings", "Die")
    table.press(BACK, BACK)


def test_two_dice_are_thrown_shown_and_added(table):
    assert "Throw the dice!" in table.says
    assert turn(table, 4, 3) == ["3 and 4 make 7 pips", "Move 7 fields | START → 7"]
    assert table.actions == ["roll 3 4"]
    assert "♥ ⚂⚃ START→7" in table.says


def test_a_chain_of_geese_is_told_one_hop_at_a_time_and_the_story_once(table):
    stand(table, "10")
    assert turn(table, 1, 3)[1:] == [
        "Move 4 fields | 10 → 14",
        "A goose! | Honk! A goose gives you a ride on her back.",
        "Again: 4 on | 14 → 18",
        "A goose!",
        "Again: 4 on | 18 → 22",
    ]
    assert "10→…→22" in table.says


def test_the_turning_round_is_told_before_the_pawn_reaches_the_finish(table):
    stand(table, "61")
    steps = turn(table, 2, 4)
    assert headings(steps)[1] == "Too many pips!"
    assert steps[2:4] == ["Move 2 fields | 61 → 63", "4 fields back | 63 → 59"]
    assert steps[5] == "Again: 6 back | 59 → 53"


@pytest.mark.parametrize(
    ("field", "word", "then"),
    [
        (6, "bridge", "Jump ahead | 6 → 12"),
        (19, "inn", "Miss 1 turn | 1 | RED"),
        (31, "well", "Wait for help | RED"),
        (42, "maze", "Go back | 42 → 30"),
        (52, "prison", "Wait for help | RED"),
        (58, "skeleton", "Back to START | 58 → START"),
    ],
)
def test_each_field_has_its_story_its_picture_and_its_own_tune(table, field, word, then):
    stand(table, str(field - 2))
    steps = turn(table, 1, 1)
    assert (word in steps[2], steps[3]) == (True, then)
    assert word in {getattr(screen, "picture", "") for screen in table.screens}
    assert list(sounds.FIELD_TUNES.values()).count(sounds.FIELD_TUNES[word]) == 1


def test_a_repeat_that_turns_round_is_not_called_the_same_again(table):
    stand(table, "53")
    assert turn(table, 3, 3)[4:] == ["4 fields on | 59 → 63", "2 fields back | 63 → 61"]


def test_an_opening_leaps_from_start(table):
    assert turn(table, 5, 4)[1:] == [
        "A special throw! | ♥ RED leaps straight from START.",
        "Jump ahead | START → 53",
    ]


def test_a_taken_field_sends_the_mover_back(table):
    stand(table, "10", "13")
    assert turn(table, 1, 2)[2:] == ["That field is taken!", "Back where you were | 13 → 10"]


def test_a_swap_asks_for_the_other_pawn(sit_down):
    table = sit_down(*GOOSE, "--rule", "meeting=swap")
    stand(table, "10", "13")
    assert turn(table, 1, 2)[1:] == ["Swap!", "Change places | 13 → 10", "Move 3 fields | 10 → 13"]
    assert next(screen.asks.colour for screen in table.screens if screen.asks) == "blue"


def test_the_well_holds_a_pawn_until_another_takes_its_place(table):
    stand(table, "29", "26")
    turn(table, 1, 1)
    assert table.screen.strip[0] == Cell("♥", "padlock", "")
    assert turn(table, 1, 1)[2:] == ["Still waiting for help | RED"]
    assert turn(table, 1, 2)[3:] == ["Wait for help | BLUE", "You are free! | RED"]
    assert [cell.icon for cell in table.screen.strip] == ["", "padlock"]
    assert table.says.startswith("RED")


def test_a_race_in_which_all_are_held_is_a_draw_that_can_be_undone(table):
    stand(table, "29", "50")
    turn(table, 1, 1)
    assert headings(turn(table, 1, 1))[-1] == "Nobody can move"
    assert table.says.startswith("A draw | All the pawns are stuck")
    assert "Result: A draw." in readable_record(table.match, language("en"))
    assert [(each.games, each.wins) for each in tally(table.data_dir)] == [(1, 0), (1, 0)]
    table.press(BACK)
    table.choose("Undo")
    assert (table.state.turn, places(table)) == (2, ["31", "50"])


def test_whoever_finished_before_the_rest_were_held_has_won(sit_down):
    table = sit_down(*GOOSE, "--players", "3")
    stand(table, "29", "50", "61")
    for _ in range(3):
        turn(table, 1, 1)
    assert isinstance(table.scene, EndingScene)
    assert table.says.startswith("♣ GREEN | wins!")
    table.press(NEXT)
    assert "1. ♣ GREEN" in table.says
    assert "2." not in table.says


def test_an_undone_throw_comes_back_with_both_dice_even_after_a_restart(table):
    turn(table, 2, 6)
    table.press(BACK)
    table.choose("Undo")
    table.restart(*GOOSE)
    turn(table, 1, 1)
    assert table.actions == ["roll 2 6"]


def test_the_tally_counts_each_die(table):
    turn(table, 2, 6)
    turn(table, 2, 2)
    throws = {each.who.colour: each.throws for each in tally(table.data_dir)}
    assert throws == {"red": (0, 1, 0, 0, 0, 1), "blue": (0, 2, 0, 0, 0, 0)}


def test_real_dice_are_entered_one_by_one_and_the_first_can_be_changed(table):
    use_real_dice(table)
    table.press(ROLL, NEXT, NEXT)
    assert table.says == "First die: 3 pips"
    table.press(ROLL, PREVIOUS)
    assert (table.says, table.actions) == ("Second die: 6 pips", [])
    table.press(BACK, PREVIOUS, ROLL, NEXT, ROLL)
    assert table.actions == ["roll 2 2"]


def test_a_double_tap_on_the_first_die_does_not_enter_the_second(table):
    use_real_dice(table)
    table.press(ROLL, ROLL)
    table.tap(ROLL)
    assert (table.says, table.actions) == ("Second die: 1 pip", [])


@pytest.mark.parametrize(
    ("dice", "allowed"), [((3, 4), True), ((3,), False), ((3, 7), False), ((1, 1, 1), False)]
)
def test_a_phone_must_give_both_real_dice(table, dice, allowed):
    use_real_dice(table)
    assert table.scene.offer().allows(Wish("throw", dice=dice)) == allowed


def test_an_entry_throw_is_asked_of_one_die_and_not_of_their_sum(sit_down):
    table = sit_down(*GOOSE, "--rule", "entry=6")
    assert "needs 6 on one die" in table.says
    assert turn(table, 2, 4)[1] == "One die must show | 6 | RED"


def test_the_replay_says_what_each_throw_came_to(table):
    stand(table, "29", "62")
    turn(table, 1, 1)
    turn(table, 6, 6)
    *_, well, prison, last = race_replay(table.match, language("en").say)
    assert well.body == "1 and 1\n29 → 31\nThe well!"
    assert prison.body == "6 and 6\n62 → 63 → 52\nNobody can move"
    assert last.title == Text("common.draw")


def test_the_throw_off_goes_by_the_sum(sit_down):
    table = sit_down(*GOOSE, "--rule", "throw_off=true", "--players", "3")
    turn(table, 6, 1)
    turn(table, 5, 5)
    assert [cell.figure for cell in table.screen.strip] == ["7", "10", "?"]


def test_a_field_with_only_a_story_tells_it_and_does_nothing(sit_down):
    table = sit_down("--game", "dakar", board='game = "dakar"\nfields.3.text = "A rainbow."')
    assert turn(table, 3)[2:] == ["Look! | A rainbow."]
    assert (places(table), table.state.turn) == (["3", "0"], 2)


def test_a_board_that_was_edited_from_ours_keeps_the_headings(sit_down):
    story = language("pl").say(Text("story.maze"))
    table = sit_down(*GOOSE, board=f'game = "goose"\nfields.42 = {{goto = 39, text = "{story}"}}')
    stand(table, "40")
    assert headings(turn(table, 1, 1))[2:] == ["The maze!", "Go back"]


def test_the_longest_chain_is_told_and_written_down(sit_down):
    board = 'game = "goose"\nlength = 1000\nfields.2-997.move = 1\nfields.998.text = "Phew"'
    table = sit_down(*GOOSE, board=board)
    table.throw(1, 1)
    table.wait_until("2 → 3")
    assert "996 → 997 → 998" in readable_record(table.match, language("en"))


def test_the_voice_says_the_dice_each_hop_and_the_well(sit_down):
    table = sit_down(*GOOSE, kind=TableWithSpeaker, config="voice = true\n", pace="normal")
    stand(table, "23")
    turn(table, 1, 3)
    said = " ".join(table.said)
    for words in ("1 and 3 make 4 pips", "honk", "again: 4 on. to field 31", "red stays here"):
        assert words in said
    assert all(sentence.whole for sentence in table.heard[-5:])


def test_a_longer_throw_gets_longer_to_be_counted(sit_down):
    def time_to_move_ms(*dice):
        table = sit_down(*GOOSE, pace="normal")
        table.throw(*dice)
        table.wait_until("Move")
        return table.wait_until("BLUE")

    assert time_to_move_ms(5, 6) >= time_to_move_ms(1, 2) + 7000


def test_the_computer_throws_two_dice_and_a_game_ends_by_the_big_button_alone(table):
    table.match.change_seats([table.match.seat(1), replace(table.match.seat(2), level=4)])
    table.box.current.show()
    while not table.match.over:
        assert table.now_ms < 3600_000, f"stuck at {table.says}"
        table.press(ROLL)
        table.wait(1000)
    assert {entry.player for entry in table.match.entries} == {1, 2}
    assert {len(entry.action.dice) for entry in table.match.entries} == {2}


def test_first_play_says_that_boards_differ_and_offers_the_editor(sit_down):
    table = sit_down()
    table.choose("New game", "Game of the Goose", "2")
    assert table.says.startswith("Boards differ")
    table.press(NEXT)
    assert "Our board | change its fields on a phone" in table.says
    table.press(PREVIOUS, ROLL)
    table.throw(1, 1)
    watch_result(table)
    table.restart()
    table.choose("New game", "Yes", "Game of the Goose", "2")
    assert "Let's play!" in table.says
    table.show("Our board")


def test_house_rules_step_over_a_finish_that_two_dice_cannot_make(sit_down):
    table = sit_down()
    table.choose("New game", "Game of the Goose", "2", "A taken field", "The finish")
    assert "a higher throw will do" in table.says
    table.choose("The finish", "Let's play!")
    settings = table.match.game.settings
    assert (settings.meeting, settings.bounce, settings.exact_finish) == ("swap", True, False)


def test_a_house_rule_replaces_a_bump_that_was_remembered(sit_down):
    table = sit_down()
    kept = {"colours": ["red", "blue"], "rules": {"bump": True}}
    table.box.data.preferences.choose("answers.dakar", kept)
    table.choose("New game", "Dakar", "2", "A taken field", "Let's play!")
    assert table.match.game.settings.meeting == "return"


def test_a_flag_overrules_only_its_own_remembered_house_rule(sit_down):
    table = sit_down()
    table.choose("New game", "Dakar", "2", "A taken field", "A six", "Let's play!")
    table.restart("--rule", "bump=false")
    table.choose("New game", "Yes", "Dakar", "2", "Let's play!")
    settings = table.match.game.settings
    assert (settings.meeting, settings.six_repeats) == ("share", False)


def test_a_rematch_keeps_house_rules_that_undo_the_boards_own(sit_down):
    table = sit_down()
    rules = {"meeting": "swap", "bounce": True}
    pond = {"game": "dakar", "name": "Pond", "length": 6, "fields": {}, "rules": rules}
    table.box.data.boards.put("pond.toml", pond)
    table.choose("New game", "Pond", "2", "A taken field", "The finish", "Let's play!")
    first = table.match
    assert (first.game.settings.meeting, first.game.settings.finish) == ("share", "any")
    turn(table, 6)
    table.press(ROLL)
    assert (table.match.number, table.match.game) == (first.number + 1, first.game)


def test_a_familys_own_game_called_goose_is_not_replaced_by_ours(sit_down):
    table = sit_down()
    own = 'game = "dakar"\nname = "Goose"\nlength = 63\n[fields]\n'
    (table.data_dir / "boards").mkdir(exist_ok=True)
    (table.data_dir / "boards" / "goose.toml").write_text(own)
    for maze_end in (39, 37):
        table.restart()
        table.box.data.boards.put("goose", {"game": "goose", "fields": {"42": {"goto": maze_end}}})
    table.restart()
    boards = table.box.data.boards
    assert boards.get("goose").game().board.sends_to(42) == 37
    assert boards.get("goose.toml").path.read_text() == own
