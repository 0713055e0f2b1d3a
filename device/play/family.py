"""What the box needs to know to play one family of games."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic

from device.language import Language, Words
from device.play.board_map import BoardMap
from device.play.length import Length
from device.play.page import Editor, G, Json
from device.play.play import Play
from device.play.setup import Draft, Setup
from device.players import Seats
from device.saves.match import Entry, Match
from device.screens import Screen
from device.ui import Spots


@dataclass(frozen=True, kw_only=True)
class Family(Generic[G]):
    """One family's record. `games/catalogue.py` lists them."""

    game_type: type[G]

    # Setting up.
    seats: Callable[[Seats, int], Seats]
    """The seats to offer, from last time's and the number of players that is wished for."""
    levels: tuple[int, ...]
    """Those at which the computer plays."""
    set_up: Callable[[Setup, Draft], None]
    for_real_board: Callable[[G], G] = lambda game: game
    """The game without anything invented that only suits the simulator."""
    draw_lots: Callable[[G, Random], G] | None = None
    """Chooses who starts, where that is left to chance."""
    terms: Callable[[G], Json] = lambda game: dict(game.to_data()["settings"])
    """The settings in which a saved game must agree with the flags, to be continued."""
    linked_settings: tuple[set[str], ...] = ()
    """Those that answer one question together, so that a change of one overrules them all."""
    house_rules: Callable[[G], Json] = lambda game: game.all_settings()
    """The settings by the questions that they answer, for a record in words."""

    # Playing.
    play: type[Play]
    spots_of: Callable[[Any], Spots]
    commentary: Callable[[Match, Entry], list[Words]]
    """One action in a few phrases."""
    why_ended: Callable[[Match], Words]
    """Why it was won, to follow the winner's name, or why it was drawn."""
    replay: Callable[[Match, Callable[[Words], str]], list[Screen]]
    own_title: Callable[[G], Mapping[str, str]] = lambda game: {}
    """The name that its board file gives it, by language."""
    pictures: Mapping[str, str] = field(default_factory=dict)
    """For games whose picture is not named after them."""

    # The cardboard and its sensors.
    board_map: BoardMap
    shared_board: str = ""
    """If all its games lie on one cardboard: the name of its sensor map, picture and title."""
    pawns_each: Callable[[G], int] = lambda game: 1
    all_spots: Callable[[G], tuple[str, ...]] = lambda game: game.spots()
    """With those that can have no sensor."""
    reopens_after_sensor_menu: bool = False
    """For a game that would read a pawn left by the builder as a move."""

    # The page and the files.
    page_board: Callable[[G, Sequence[str], Language], Json]
    """A `legend`, and what is where for the drawing named `kind` in static/js/view/board.js."""
    page_player: Callable[[G, Any, int, Language], Json]
    """How a player stands: lines of `facts`, and whatever that drawing needs."""
    editor: Editor[G] | None = None
    expected_length: Callable[[G], Length] | None = None
    """It can take a second or more, so the box's thread must not ask."""
    may_differ: Callable[[G], bool] = lambda game: False
    """Whether the board is ours for a game that is printed in many ways."""
    invented: str = ""
    """What an example board invents: a key under [example] in page.toml."""
    example_note: str = ""
    """What `boardside check` says of an example board."""

    def not_overruled(self, rules: Mapping[str, Any], changed: Set[str]) -> dict[str, Any]:
        """Those of the rules that still stand when the named settings are given anew."""
        overruled = {*changed}.union(*(names for names in self.linked_settings if names & changed))
        return {name: value for name, value in rules.items() if name not in overruled}
