"""Every ending, side by side: on the OLED, on the page, in both results books and in the export."""

import pytest

from device.cli.main import main
from device.players import Seat
from tests.device.machine.steps import exported
from tests.device.table import BACK, QuickTable
from tests.device.web.api.phone import Phone
from tests.device.web.test_agreement import (
    BLUE_IN_PRISON,
    GREEN_HOME,
    MILL_ENDINGS,
    ONE_LAP,
    RED_HOME,
    RED_IN_THE_WELL,
    headline,
    page,
    skip_to,
)

FIRST = "wins! First to finish the lap."
BOTH_HELD = (*RED_IN_THE_WELL, *BLUE_IN_PRISON)
# The game, its actions, what is then chosen, the places that the rules give, and why.
ENDINGS = {
    "all places": (ONE_LAP, (*RED_HOME, "put 3 47/3", "roll 1", "roll 1"), (), [1, 3, 2], FIRST),
    "stopped at the winner": (ONE_LAP, RED_HOME, ("No",), [1], FIRST),
    "the others leave": (ONE_LAP, ("retire 1", "retire 2"), (), [3, 2, 1], "others have left"),
    "a single track": (("--game", "dakar"), ("roll 1", "put 2 114", "roll 1"), (), [2, 1], "wins!"),
    "all are held": (("--game", "goose"), BOTH_HELD, (), [], "All the pawns are stuck"),
    "the rest are held": (
        ("--game", "goose", "--players", "3"),
        (*BOTH_HELD, *GREEN_HOME),
        (),
        [3],
        "wins!",
    ),
} | {
    name: (
        ("--game", game, *(f"--rule={rule}" for rule in ("first=1", *rules))),
        actions.split(),
        (),
        [] if says.startswith("A draw") else [1, 2],
        says.split(" | ")[1],
    )
    for name, ((game, *rules), actions, says) in MILL_ENDINGS.items()
}
NAMES = ("Ola", "Jaś", "Ewa")


def sit_by_name(sit_down, flags):
    table = sit_down(*flags, kind=QuickTable)
    table.match.change_seats(list(map(Seat, table.match.colours, NAMES)))
    table.read_notices()
    return table


def in_the_oleds_book(table):
    table.restart()
    table.choose("Results book", "Past games")
    return table.says


def readable(table, capsys):
    assert main(["export", "--data-dir", str(table.data_dir)]) == 0
    return capsys.readouterr().out.splitlines()


@pytest.mark.parametrize(
    ("flags", "actions", "answer", "places", "why"), ENDINGS.values(), ids=ENDINGS
)
def test_all_tell_the_same_ending(sit_down, capsys, flags, actions, answer, places, why):
    table = sit_by_name(sit_down, flags)
    skip_to(table, *actions)
    table.choose(*answer)
    winner = NAMES[places[0] - 1] if places else "A draw"

    heading, reason, *_ = table.says.split(" | ")
    assert (heading.endswith(winner), why in reason) == (True, True)

    assert headline(table) == (f"The winner {winner}" if places else winner)
    ranks = {each["name"]: each["place"] for each in page(table)["players"] if each["place"]}
    assert ranks == {NAMES[player - 1]: rank for rank, player in enumerate(places, 1)}

    phone = Phone(table)
    [listed] = phone("past-games")["games"]
    assert (listed["result"].startswith(winner), reason in listed["result"]) == (True, True)
    assert {each["name"]: (each["wins"], each["games"]) for each in phone("tally")["players"]} == {
        seat.name: (int(seat.name == winner), 1) for seat in table.match.seats
    }

    lines, game = readable(table, capsys), exported(table.data_dir)
    assert f"Result: {listed['result']}" in lines
    assert [line for line in lines if line.startswith(("Place", "To move"))] == [
        f"Place {rank}: {name}" for name, rank in sorted(ranks.items(), key=lambda each: each[1])
    ]
    assert (game["status"], game["state"]["places"]) == ("finished", places)

    assert in_the_oleds_book(table).endswith(winner)


def test_all_give_no_result_to_a_game_that_was_given_up(sit_down, capsys):
    table = sit_by_name(sit_down, ONE_LAP)
    skip_to(table, "roll 2")
    table.press(BACK)
    table.choose("End", "Yes")
    phone = Phone(table)
    assert headline(table) is None
    assert [game["result"] for game in phone("past-games")["games"]] == ["Not finished"]
    assert not any(each["games"] for each in phone("tally")["players"])
    assert readable(table, capsys)[-1] == "Result: Not finished"
    assert exported(table.data_dir)["status"] == "abandoned"
    assert in_the_oleds_book(table).endswith("Not finished")
