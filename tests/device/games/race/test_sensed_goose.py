"""The Goose's chains, bounces, returns and swaps, over reeds and under a camera."""

import pytest

from device.games.race.screens import Turn
from device.play.ending import EndingScene
from rules.actions import Put
from rules.place import Place
from tests.device.camera_tables import IdealCameraTable
from tests.device.games.race.steps import complaints, places
from tests.device.table import BACK, NEXT, ROLL, SENSORS, QuickTable
from tests.device.undoing import undo

both = pytest.mark.parametrize("kind", [QuickTable, IdealCameraTable], ids=["reeds", "camera"])


class Goose:
    """A game with its pawns where a test begins. It keeps every screen in the table's `screens`."""

    def __init__(self, sit_down, kind, standing, meeting):
        flags = ("--game", "goose", "--players", str(len(standing)), "--rule", f"meeting={meeting}")
        self._has_reeds = kind is QuickTable
        self.table = table = sit_down(*flags, kind=kind, config=SENSORS * self._has_reeds)
        for player, field in enumerate(standing, 1):
            table.match.play(Put(player, Place(field)))
        self.pawns = {}
        self.put(**dict(zip(table.match.colours, standing, strict=True)))
        table.box.current.show()
        self.follow()
        table.screens.clear()

    def put(self, **fields):
        """Change the board in no time at all. None is in a hand."""
        self.pawns |= fields
        pawns = [(str(at), colour) for colour, at in self.pawns.items() if at is not None]
        self.table.pawns = [spot for spot, _ in pawns] if self._has_reeds else pawns
        self.table.feel()

    def carry(self, colour, *fields):
        for field in fields:
            for stand in (None, field):
                self.put(**{colour: stand})
                self.wait(600)

    def wait(self, duration_ms):
        table = self.table
        for _ in range(duration_ms // 100):
            table.wait(100)
            if table.screens[-1:] != [table.screen]:
                table.screens.append(table.screen)

    def until(self, words):
        began_ms = self.table.now_ms
        while words not in self.table.says:
            assert self.table.now_ms - began_ms < 30_000, f"stuck at {self.table.says}"
            self.wait(100)

    def follow(self, *, obeying=True):
        """Go on to the next turn or the ending, with no press. Gives the time that it took."""
        table, began_ms = self.table, self.table.now_ms
        self.wait(600)
        while not self._is_at_rest():
            assert table.now_ms - began_ms < 60_000, f"stuck at {table.says}"
            move = table.screen.asks
            if obeying and move and self.pawns[move.colour] != (end := move.end and move.end.field):
                assert move.start in (None, self.pawns[move.colour]), table.says
                self.carry(move.colour, end)
            self.wait(100)
        return table.now_ms - began_ms

    def _is_at_rest(self):
        table = self.table
        is_a_turn = isinstance(table.screen, Turn) and table.box.waits_for != "move"
        return is_a_turn or isinstance(table.scene, EndingScene)

    @property
    def asked(self):
        """Where each pawn has been asked to go, in order."""
        moves = (screen.asks for screen in self.table.screens if screen.asks)
        return list(dict.fromkeys(f"{move.colour} {move.end}" for move in moves))

    def is_right(self, **fields):
        """Whether the board and the record are both so, with nobody corrected or doubted."""
        headings = (getattr(screen, "heading", None) for screen in self.table.screens)
        is_doubted = any(getattr(heading, "key", "") == "fix.belongs" for heading in headings)
        recorded = [str(field) for field in fields.values()]
        is_so = self.pawns == fields and places(self.table) == recorded
        return is_so and not (is_doubted or complaints(self.table))


@pytest.fixture
def goose(sit_down):
    return lambda kind, *standing, meeting="return": Goose(sit_down, kind, standing, meeting)


# Where RED begins, its dice, and every stop of its way.
WAYS = {
    "geese": (1, (1, 3), [5, 9, 13]),
    "bridge": (4, (1, 1), [6, 12]),
    "maze": (38, (1, 3), [42, 30]),
    "maze, back past the start": (33, (4, 5), [42, 30]),
    "bounce": (60, (2, 3), [63, 61]),
    "bounce and goose backwards": (57, (4, 6), [63, 59, 49]),
    "goose and bounce": (53, (3, 3), [59, 63, 61]),
    "opening": (0, (3, 6), [26]),
}
ROUND_TRIPS = {
    "bounce": (60, (3, 3), [63, 60]),
    "maze": (30, (6, 6), [42, 30]),
    "the same goose twice": (51, (4, 4), [59, 63, 59, 51]),
    "return": (17, (1, 2), [20, 17]),
    "goose and return": (8, (3, 3), [14, 20, 8]),
}


def each(ways):
    return pytest.mark.parametrize(("start", "dice", "stops"), ways.values(), ids=ways)


@both
@each(WAYS)
def test_a_way_is_told_one_hop_at_a_time(goose, kind, start, dice, stops):
    game = goose(kind, start, 20)
    game.table.throw(*dice)
    game.follow()
    assert game.asked == [f"red {stop}" for stop in stops]
    assert game.is_right(red=stops[-1], blue=20)


@both
@each(WAYS)
def test_a_pawn_that_goes_straight_to_the_end_is_left_there(goose, kind, start, dice, stops):
    game = goose(kind, start, 20)
    game.table.throw(*dice)
    game.put(red=stops[-1])
    # The dice, at most two stories and a glimpse, and a nod at the last hop.
    assert game.follow(obeying=False) < 9000
    assert game.asked == [f"red {stops[-1]}"]
    assert game.is_right(red=stops[-1], blue=20)


@both
def test_a_leap_to_the_end_ends_the_hop_that_is_being_told(goose, kind):
    game = goose(kind, 56, 20)
    game.table.throw(5, 5)
    game.until("56 → 63")
    game.carry("red", 60)
    assert game.asked == ["red 63", "red 60"]
    assert game.follow(obeying=False) <= 1000
    assert game.is_right(red=60, blue=20)


@both
def test_a_pawn_that_is_counted_past_its_last_stop_is_counted_on(goose, kind):
    game = goose(kind, 60, 20)
    game.table.throw(2, 3)
    game.until("60 → 63")
    game.carry("red", 61)
    assert game.table.says.startswith("2 more fields | 61 → 63")
    game.carry("red", 62, 63, 62)
    assert game.table.says.startswith("1 more field | 62 → 61")
    game.carry("red", 61)
    assert game.follow(obeying=False) <= 1000
    assert game.is_right(red=61, blue=20)


@both
@pytest.mark.parametrize("obeying", [True, False], ids=["made", "not bothered with"])
@each(ROUND_TRIPS)
def test_a_way_that_ends_where_it_began_needs_no_press(goose, kind, start, dice, stops, obeying):
    game = goose(kind, start, 20)
    game.table.throw(*dice)
    took_ms = game.follow(obeying=obeying)
    told = stops if obeying else [stops[0], start]
    assert game.asked == [f"red {stop}" for stop in dict.fromkeys(told)]
    assert obeying or took_ms < 13_000
    assert game.is_right(red=start, blue=20)


@both
def test_a_pawn_that_has_been_there_and_back_is_not_sent_again(goose, kind):
    game = goose(kind, 17, 20)
    game.table.throw(1, 2)
    game.carry("red", 20, 17)
    game.table.screens.clear()
    assert game.follow(obeying=False) < 3500
    assert game.asked == ["red 17"]


@both
def test_a_pawn_that_sets_off_late_on_a_return_is_still_brought_back(goose, kind):
    game = goose(kind, 17, 20)
    game.table.throw(1, 2)
    game.until("That field is taken!")
    game.carry("red", 20)
    game.wait(20_000)
    assert game.table.screen.asks.end == Place(17)
    game.follow()
    assert game.pawns == {"red": 17, "blue": 20}


@both
@pytest.mark.parametrize(("start", "dice"), [(17, (1, 2)), (8, (3, 3))], ids=["throw", "goose"])
def test_in_a_swap_the_other_pawn_makes_way_first(goose, kind, start, dice):
    game = goose(kind, start, 20, meeting="swap")
    game.table.throw(*dice)
    assert game.follow() < 14_000
    assert game.asked[-2:] == [f"blue {start}", "red 20"]
    assert game.is_right(red=20, blue=start)


@both
@pytest.mark.parametrize("order", [("red", "blue"), ("blue", "red")])
def test_a_swap_that_is_made_untold_needs_no_press(goose, kind, order):
    game = goose(kind, 17, 20, meeting="swap")
    game.table.throw(1, 2)
    for colour in order:
        game.carry(colour, {"red": 20, "blue": 17}[colour])
    assert game.follow(obeying=False) < 5000
    assert game.is_right(red=20, blue=17)


@pytest.mark.parametrize("is_swapped", [True, False], ids=["in no time", "not at all"])
def test_reeds_that_feel_nothing_of_a_swap_wait_for_a_hand_or_a_press(goose, is_swapped):
    game = goose(QuickTable, 17, 20, meeting="swap")
    game.table.throw(1, 2)
    if is_swapped:
        game.put(red=20, blue=17)
    game.wait(60_000)
    assert game.table.says == "Change places | → 17 | Done? Press ◉"
    if is_swapped:
        game.table.press(ROLL)
    assert game.follow() < 5000
    assert game.is_right(red=20, blue=17)


def test_a_pawn_that_is_lifted_and_put_back_does_not_hide_the_swap(goose):
    game = goose(QuickTable, 17, 20, meeting="swap")
    game.table.throw(1, 2)
    game.carry("red", 17)
    game.until("Change places | → 17")
    game.wait(2000)
    assert game.table.screen.asks.colour == "blue"
    game.follow()
    assert game.pawns == {"red": 20, "blue": 17}


@both
def test_a_second_pawn_in_the_well_frees_the_first(goose, kind):
    game = goose(kind, 29, 28)
    for dice in ((1, 1), (1, 2)):
        game.table.throw(*dice)
        game.follow()
    game.table.throw(1, 2)
    game.follow()
    assert game.asked == ["red 31", "blue 31", "red 34"]
    assert game.is_right(red=34, blue=31)


@both
@pytest.mark.parametrize("parked", [63, None], ids=["parked", "taken off"])
def test_a_pawn_bounces_off_the_field_where_the_winner_is_left(goose, kind, parked):
    game = goose(kind, 61, 60, 20)
    game.table.throw(1, 1)
    game.carry("red", parked)
    game.until("Play on")
    game.table.press(ROLL)
    game.table.screens.clear()
    game.table.throw(2, 3)
    assert game.follow() < 11_000
    assert (game.asked, complaints(game.table)) == (["blue 63", "blue 61"], [])
    assert game.pawns == {"red": parked, "blue": 61, "green": 20}


@both
@pytest.mark.parametrize("moved_to", [5, 9, 13])
def test_a_pawn_may_go_ahead_of_two_real_dice(goose, kind, moved_to):
    game = goose(kind, 1, 20)
    game.table.box.data.preferences.choose("real_die", True)
    game.table.box.current.show()
    game.carry("red", moved_to)
    game.wait(10_000)
    for pips in (1, 3):
        game.table.press(ROLL)
        while [shown for shown in game.table.screen.dice if shown][-1] != pips:
            game.table.press(NEXT)
    game.table.press(ROLL)
    game.follow()
    assert game.asked == [f"red {stop}" for stop in (5, 9, 13) if stop >= moved_to]
    assert game.is_right(red=13, blue=20)


@both
@pytest.mark.parametrize("stopped_on", [1, 5, 7, 9, 13, None])
@pytest.mark.parametrize("is_undone", [True, False], ids=["undo", "restart"])
def test_a_chain_that_is_interrupted_is_put_right(goose, kind, stopped_on, is_undone):
    game = goose(kind, 1, 20)
    game.table.throw(1, 3)
    game.carry("red", stopped_on)
    if is_undone:
        undo(game.table, 1)
    else:
        game.table.restart(*game.table.flags)
    game.follow()
    assert game.pawns == {"red": 1 if is_undone else 13, "blue": 20}


@both
def test_an_undone_swap_is_swapped_back(goose, kind):
    game = goose(kind, 17, 20, meeting="swap")
    game.table.throw(1, 2)
    game.follow()
    game.table.press(BACK)
    game.table.choose("Undo")
    game.follow()
    assert game.pawns == {"red": 17, "blue": 20}


def test_a_parked_pawn_that_is_in_the_way_is_found_among_the_others(goose):
    game = goose(QuickTable, 61, 60, 59, 20)
    game.table.throw(1, 1)
    game.carry("red", 63)
    game.until("Play on")
    game.table.press(ROLL)
    game.table.throw(1, 2)
    game.follow()
    game.table.throw(1, 3)
    game.until("To the finish!")
    # GREEN joins RED, and BLUE is set beside them just as GREEN passes there.
    game.carry("green", 62)
    game.put(green=63, blue=62)
    game.follow()
    assert game.pawns["blue"] is None
