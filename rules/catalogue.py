"""The ten games by name, and setting one up from a board file and settings."""

from collections.abc import Mapping
from typing import Any

from rules.entry import TOP, Entry
from rules.errors import SetupError
from rules.family import Entries, Family
from rules.faults import Fault, Mistake
from rules.game import Game
from rules.mill.setup import CROSS_MILL, MILL
from rules.speedway.setup import SPEEDWAY
from rules.spelling import nearest, proper, spellings, spelt
from rules.track.setup import SINGLE_TRACK

BOARD_FORMAT = 1

_CATALOGUE: dict[str, tuple[Family, tuple[str, ...]]] = {
    "speedway": (SPEEDWAY, ("Żużel",)),
    "dakar": (SINGLE_TRACK, ("Dakar",)),
    "rally": (SINGLE_TRACK, ("Rajd", "Rajd samochodowy")),
    "mill": (MILL, ("Młynek", "Młynek podwójny")),
    "mill-knight": (MILL, ("Młynek 2", "Młynek2")),
    "mill-rook": (MILL, ("Młynek 3", "Młynek3")),
    "mill-cross": (CROSS_MILL, ("Młynek krzyżowy",)),
    "mill-lasker": (MILL, ("Młynek Laskera",)),
    "mill-ten": (MILL, ("Młynek dziesiątkowy", "Młynek dziesiątkowy zwykły")),
    "goose": (SINGLE_TRACK, ("Gra w gęś", "Gęś", "Gąska")),
}
GAMES = tuple(_CATALOGUE)
_NAMES = {name: game for game, (_, polish) in _CATALOGUE.items() for name in (game, *polish)}
_COMMON_KEYS = ("game", "format", "rules")
BOARD_KEYS = frozenset(_COMMON_KEYS).union(*(kind.board_keys for kind, _ in _CATALOGUE.values()))
"""Every top-level key that some board file may have."""


def game_id(text: str) -> str:
    """The id of a game named in English or Polish, in any case, with or without accents."""
    return Entry("game", text).choice(_NAMES)


def new_game(
    name: str,
    *,
    players: int = 2,
    board: Mapping[str, Any] | None = None,
    rules: Mapping[str, object] | None = None,
) -> Game[Any]:
    """Set up a game, or raise SetupError naming the entry, the fault and the remedy.

    `board` is a parsed board file. `rules` holds settings, typed or as strings. They win over
    the board's `[rules]`, and a named setting in either wins over a preset.
    """
    name = game_id(name)
    family = _family(name)
    count = _read_players(Entry("players", players), name)
    entries = _read_board(board or {}, name)
    in_file = _read_rules(entries.get("rules"), family)
    named = family.overlay(in_file, _read_rules(Entry("", rules or {}), family))
    if named.get("first", 1) > count:
        Entry.called("first").refuse(Mistake.FIRST, first=named["first"], players=count)
    return family.build(name, count, entries, named)


def game_from_data(data: Mapping[str, Any]) -> Game[Any]:
    """The reverse of `Game.to_data`. It checks nothing, so that old saves always open."""
    return _family(data["game"]).from_data(data)


def board_table(game: Game[Any]) -> dict[str, Any]:
    """The game's board as a board file holds it, without `[rules]`."""
    return {"game": game.name} | _family(game.name).board_table(game)


def tidy_board(board: Mapping[str, Any], name: str | None = None) -> dict[str, Any]:
    """A parsed board file, checked and in proper spelling, or SetupError.

    The file must name its game, or be for the game `name`.
    """
    name = game_id(name) if name else _game_named_in(board)
    named = _read_rules(_read_board(board, name).get("rules"), _family(name))
    game = new_game(name, players=fewest_players(named), board=board)
    listed = {key: list(value) if type(value) is tuple else value for key, value in named.items()}
    return board_table(game) | ({"rules": listed} if listed else {})


def fewest_players(settings: Mapping[str, Any]) -> int:
    """How many players the `[rules]` of a tidy board need."""
    return max(2, int(settings.get("first", 1)))


def _family(name: str) -> Family:
    return _CATALOGUE[name][0]


def _game_named_in(board: Mapping[str, Any]) -> str:
    pairs = Entry("", board).pairs()
    for key, entry in pairs:
        if proper(key.written) == "game":
            return entry.choice(_NAMES)
    known = spellings(BOARD_KEYS)
    for key, _ in pairs:
        if nearest(key.written, known) == "game":
            key.refuse(Mistake.MISSPELT_GAME)
    raise SetupError(Fault(Mistake.NO_GAME, {"choices": spelt(GAMES, _NAMES)}, "game"))


def _read_players(entry: Entry, name: str) -> int:
    allowed = _family(name).players
    if len(allowed) == 1 and entry.written != str(allowed[0]):
        entry.refuse(Mistake.PLAYERS, game=spelt([name], _NAMES), players=allowed[0])
    return entry.number(allowed[0], allowed[-1])


def _read_board(board: Mapping[str, Any], name: str) -> Entries:
    family, whole = _family(name), Entry("", board)
    # These two come first, since either fault would also make other keys look wrong.
    for key, entry in whole.pairs():
        if proper(key.written) == "format" and entry.number(1, 999) > BOARD_FORMAT:
            entry.refuse(Mistake.LATER_FORMAT)
        if proper(key.written) == "game" and (other := entry.choice(_NAMES)) != name:
            entry.refuse(
                Mistake.OTHER_GAME, other=spelt([other], _NAMES), game=spelt([name], _NAMES)
            )
    settings = dict.fromkeys(("first", *family.settings), "rules")
    return whole.table(_COMMON_KEYS + family.board_keys, misplaced=settings)


def _read_rules(table: Entry | None, family: Family) -> dict[str, Any]:
    if table is None:
        return {}
    readers = {"first": lambda entry: entry.number(1, family.players[-1]), **family.settings}
    top_level = dict.fromkeys(family.board_keys, TOP)
    entries = table.table(tuple(readers), misplaced=top_level)
    return {name: readers[name](entry) for name, entry in entries.items()}
