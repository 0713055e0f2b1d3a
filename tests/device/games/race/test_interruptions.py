"""Undo and a pulled plug, at any moment of a throw, for players who do just as they are told."""

from collections import Counter
from random import Random

import pytest

from device.games.race.lane_screens import Lanes
from device.games.race.screens import Turn
from device.screens.common import Choice
from rules.place import START, Place
from rules.speedway.events import Crashed
from rules.track.events import Bumped, Swapped, TurnedBack
from tests.device.camera_tables import FilmedTable, IdealCameraTable, UnderACamera
from tests.device.table import NEXT, ROLL, SENSORS, QuickTable
from tests.device.undoing import undo

THROWS = 25
GAMES = {
    "rally": ("--rule", "throw_off=false"),
    "dakar": (),
    "speedway": (),
    "goose": (),
    "goose swap": ("--rule", "meeting=swap"),
}


class Players:
    """They go by the screen. The checks and the loaded die alone look at the game."""

    def __init__(self, table, chance):
        self.table, self.chance, self.counts = table, chance, Counter()
        self._is_under_a_camera = isinstance(table, UnderACamera)
        self.pawns = self._record()
        self._feel()

    def play(self):
        table, thrown_ms = self.table, self.table.now_ms
        while self.counts["throws"] < THROWS:
            table.wait(300)
            assert table.now_ms - thrown_ms < 120_000, f"stall: {table.says}"
            if self.chance.random() < 0.02:
                self._interrupt()
                thrown_ms = table.now_ms
            elif move := table.screen.asks:
                self._obey(move)
            elif isinstance(table.screen, Turn | Lanes):
                self._throw()
                thrown_ms = table.now_ms
            elif isinstance(table.screen, Choice) or "rematch" in table.says:
                break

    def _throw(self):
        table, game = self.table, self.table.match.game
        # No reed tells a pawn that lies beside the board from one on a START with no sensor.
        for colour, home in self._record().items():
            if not self.pawns[colour] and home and str(home) not in game.spots():
                self.pawns[colour] = home
        record = self._record()
        if isinstance(table.screen, Lanes):
            thrower = table.match.seat(table.state.turn).colour
            record[thrower] = Place(record[thrower].field, table.screen.lane)
        assert self.pawns == record, "wrong board"
        outcomes = {roll: game.apply(table.state, roll) for roll in game.rolls}
        meetings = [roll for roll, outcome in outcomes.items() if _is_a_meeting(*outcome)]
        table.die.next.clear()
        first, *_, last = outcomes
        favoured = meetings[:1] * (2 * len(outcomes) // 3)
        table.die.next.extend(self.chance.choice([*favoured, first, last, *outcomes]).dice)
        table.press(*[NEXT] * self.chance.randrange(4), ROLL)
        self.counts["throws"] += 1

    def _obey(self, move):
        table, here = self.table, self.pawns[move.colour]
        if here == move.end:
            return
        if here and move.start is not None:
            assert move.start == here.field, f"false instruction: {table.says}, {self.pawns}"
        self._place(move.colour, None)
        if self.chance.random() < 0.1:
            self.counts["with a pawn in the air"] += 1
            self._interrupt()
        else:
            self._place(move.colour, move.end)

    def _interrupt(self):
        table = self.table
        self.counts["undos"] += undo(table, self.chance.choice([0, 1, 2, 3]))
        if self.chance.random() < 0.4:
            table.restart(*table.flags)
            self.counts["restarts"] += 1

    def _place(self, colour, place):
        self.pawns[colour] = place
        self._feel()
        self.table.wait(1000 if self._is_under_a_camera else 500)

    def _feel(self):
        pawns = [(str(place), colour) for colour, place in self.pawns.items() if place]
        self.table.pawns = pawns if self._is_under_a_camera else [spot for spot, _ in pawns]
        self.table.feel()

    def _record(self):
        places = (pawn.place for pawn in self.table.state.pawns)
        return dict(zip(self.table.match.colours, places, strict=True))


def _is_a_meeting(state, events):
    on_track = [place for place in state.racing().values() if place.field != START]
    is_shared = len(set(on_track)) < len(on_track)
    return is_shared or any(
        isinstance(event, Crashed | Bumped | Swapped | TurnedBack) for event in events
    )


def interrupted_race(sit_down, game, seed, kind=QuickTable):
    flags = ("--game", game.split()[0], "--players", str(2 + seed % 3), *GAMES[game])
    config = SENSORS if kind is QuickTable else ""
    table = sit_down(*flags, kind=kind, config=config, simulated=True, seed=seed)
    players = Players(table, Random(seed))
    players.play()
    table.close()
    return players.counts


@pytest.mark.parametrize("game", GAMES)
def test_every_pawn_finds_its_place_again(sit_down, request, report, game):
    few = 2 if "goose" in game else 6
    seeds = range(10 * few if request.config.getoption("--long") else few)
    totals = sum((interrupted_race(sit_down, game, seed) for seed in seeds), Counter())
    report(f"{game}, interrupted: " + ", ".join(f"{n} {what}" for what, n in totals.items()))
    assert min(totals["undos"], totals["restarts"], totals["with a pawn in the air"]) >= len(seeds)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("kind", "races"),
    [
        (IdealCameraTable, 1),
        pytest.param(IdealCameraTable, 6, marks=pytest.mark.long),
        pytest.param(FilmedTable, 1, marks=pytest.mark.long),
    ],
)
def test_the_same_under_a_camera(sit_down, game, kind, races):
    totals = sum((interrupted_race(sit_down, game, seed, kind) for seed in range(races)), Counter())
    assert min(totals["undos"], totals["restarts"]) >= races
