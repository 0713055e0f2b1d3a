"""What is wrong with a board or a setting, as data: its kind, its values and its place.

`str` gives the command line's English, which is released. The box words a fault for the family.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Self

LONGEST_SHOWN = 40


class Kind(Enum):
    """A kind of fault, whose value is the command line's message. Subclasses list them."""


class Mistake(Kind):
    # Any entry.
    NUMBER = "{typed} won't do: give a whole number from {lowest} to {highest}"
    FLAG = "{typed} won't do: write true or false"
    CHOICE = "{typed} is not known: use one of {choices}"
    MISSPELT_CHOICE = "{typed} is not known: did you mean {guess}? The choices are {choices}"
    NOT_TEXT = "{typed} is not text: write it in quotation marks"
    CONTROL_CHARACTER = "{typed} holds a control character: use plain text"
    LONG_TEXT = "the text has {n} characters: shorten it to {most}"
    LONG_LIST = "it has over {most} entries: keep only those that the game needs"
    NOT_A_TABLE = "{typed} is not a table: write a [section], or {{ key = value }}"
    KEY = "there is no such key: use one of {choices}"
    MISSPELT_KEY = "there is no such key: did you mean {guess}? The choices are {choices}"
    KEY_TWICE = "it is also given as {other}: keep only one"
    BELONGS_ON_TOP = (
        "this key is in the wrong place: move it to the top of the file, above any [section]"
    )
    BELONGS_UNDER_RULES = "this key is in the wrong place: move it under a [rules] line"
    BELONGS_UNDER = "this key is in the wrong place: move it under [{section}]"

    # Any game.
    NO_GAME = (
        'it is missing: begin the file with a line such as game = "speedway", '
        "naming one of {choices}"
    )
    MISSPELT_GAME = "there is no such key: did you mean game?"
    OTHER_GAME = "the board is for {other}, not {game}: play {other}, or change this line"
    LATER_FORMAT = "the file is for a later Boardside: update the program"
    PLAYERS = "{typed} won't do: {game} is for exactly {players}"
    FIRST = (
        "there is no player {first} in a game for {players}: "
        "name one from 1 to {players}, or play with more"
    )

    # Żużel.
    START_LANE = "{typed} won't do: give a lane from {lowest} to {highest}"
    FEW_LANES = (
        "{players} players need {players} start lanes, not {given}: give one for each player"
    )
    SHARED_LANE = "two players can't start in one lane: give each a lane of their own"
    PLACE = (
        '{typed} is not a place: write a field, such as 12, or a field and a lane, such as "12/2"'
    )
    LANE_OR_FIELD = (
        "the {number} after {place} could be a lane or a field: "
        "write {field}/{number} for the lane, or list field {number} first"
    )
    NO_FIELD = "there is no field {field}: give one from 1 to {highest}"
    NO_LANE = "there is no lane {lane} in {typed}: give one from 1 to 4"
    TWO_COLOURS = "{place} is {colour} too: give each place one colour"
    COLOUR_TRAP = (
        "a pawn that starts in lane {lane} can't get past {place} to the finish: "
        "take a red, yellow or violet place out of the six fields after it"
    )

    # Single tracks.
    LENGTH = "{typed} won't do: give a number of fields from {lowest} to {highest}"
    SHORT_TRACK = (
        "{length} is too short for the built-in field {field}: "
        "give {lowest} or more, or list your own [fields]"
    )
    THROW = "{typed} won't do: give a throw from {lowest} to {highest}"
    FIELD = (
        "{typed} won't do: give a field short of the finish (length = {length}), "
        "from {lowest} to {highest}"
    )
    FIELD_TWICE = "field {field} is listed twice: keep only one"
    NOT_AN_EFFECT = "{typed} names no effect: write one such as {field} = {{ wait = 1 }}"
    NO_EFFECT = "the field has no effect: give it one of {choices}, or a text, or remove it"
    TWO_EFFECTS = "a field has one effect, not {effects}: keep only one"
    TURNS = "{typed} won't do: give a number of turns from {lowest} to {highest}"
    STEPS = "{typed} won't do: give a number of steps from {lowest} to {highest}"
    NO_STEPS = "a move of 0 goes nowhere: give steps on, or back such as -4"
    GOTO = "{typed} won't do: give a field on the board, from {lowest} to {highest}"
    GOTO_ITSELF = "field {field} leads to itself: name another field"
    HOSPITAL = "{typed} won't do: give a field short of the finish, from {lowest} to {highest}"
    TRAP = "a pawn on field {field} could never reach the finish: change the fields just after it"
    START_TRAP = (
        "a pawn on START could never reach the finish: change the fields just after it, "
        "or add throws to the setting entry"
    )
    HOSPITAL_TRAP = (
        "a pawn held in hospital on field {field} could never reach the finish: "
        "change the fields just after it, or add throws to the setting entry"
    )
    FREE_START_TRAP = (
        "a pawn on START could never reach the finish: change the fields just after it"
    )
    FREE_HOSPITAL_TRAP = (
        "a pawn held in hospital on field {field} could never reach the finish: "
        "change the fields just after it"
    )
    LAST_FIELD_TRAP = (
        "a pawn on field {field} could never reach the finish, as two dice can't throw 1: "
        "use bounce in place of exact_finish, or have field {field} move the pawn"
    )
    ENDLESS_CHAIN = (
        "a throw of {pips} from field {start} would go round {way} for ever: "
        "change field {field}, or set chain = false"
    )
    DICE = "{typed} won't do: give {lowest} or {highest} dice"
    TWO_FINISHES = (
        "a throw past the finish can't both count back and leave the pawn where it is: "
        "set bounce or exact_finish to false"
    )
    TWO_MEETINGS = "bump = {bump} and meeting = {meeting} clash: keep only meeting"
    OPENING = '{typed} won\'t do: give the pips of each die and a field, such as "3 6" = 26'
    OPENING_TWICE = "the throw {throw} is listed twice: keep only one"
    OPENING_DICE = (
        "the throw {throw} can't be made with dice = {dice}: "
        "give one number for each die, or remove it"
    )
    OPENING_FIELD = (
        "the throw {throw} leads to {typed}, which is not on the board: "
        "give a field from {lowest} to {highest}"
    )

    # Mill games.
    POINT = "{typed} is not a point: use those of {points}"
    POINT_TWICE = "{point} is listed twice: give each pawn its own point"
    PAWNS = "each side has {wanted} pawns, not {given}: list {wanted} points"
    STANDING_MILL = "{points} is a mill already: move one of those pawns"
    SHARED_POINT = "both have a pawn on {point}: list both sides, with each point only once"
    HEMMED_IN = "no pawn can move: leave a free point next to one of them"
    REPETITIONS = "1 would draw every game at once: give 2 or more, or 0 for no such draw"


@dataclass(frozen=True)
class Typed:
    """A value as it was written. `str` gives it short, and on one line."""

    value: object

    def __str__(self) -> str:
        match self.value:
            case bool():
                return str(self.value).lower()
            case Mapping():
                return "a table"
            case list() | tuple():
                return "a list"
            case int() if self.value.bit_length() > 64:
                return "a huge number"
            case str():
                cut = self.value[:LONGEST_SHOWN]
                return repr(cut if cut == self.value else cut + "...")
        return str(self.value)[:LONGEST_SHOWN]


@dataclass(frozen=True)
class Spelt:
    """Words of a file, in English and as a Polish file may have them."""

    english: str
    polish: str

    def __str__(self) -> str:
        return self.english


@dataclass(frozen=True)
class Fault:
    kind: Kind
    values: Mapping[str, object] = field(default_factory=dict, hash=False)
    entry: str = ""
    """The entry's name as it was typed, such as `pola.4.Goto`."""
    keys: tuple[str, ...] = ()
    """The same by its proper keys: fields, 4, goto."""
    spots: tuple[str, ...] = ()
    """The fields or points of the board that are to blame, where no one entry is."""
    line: int = 0
    """The line of the file, where that is known."""

    @classmethod
    def at(cls, kind: Kind, values: Mapping[str, object], *keys: str) -> Self:
        return cls(kind, values, ".".join(keys), keys)

    def __str__(self) -> str:
        message: str = self.kind.value.format_map(self.values)
        return f"{self.entry}: {message}" if self.entry else message
