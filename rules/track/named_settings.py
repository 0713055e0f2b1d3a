"""Reading the settings that a board file or a flag names for a single track, and their clashes."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from rules.actions import PIPS, Roll
from rules.entry import Entry
from rules.faults import Mistake
from rules.spelling import spelt
from rules.track.board import MOST_FIELDS
from rules.track.settings import BUMP, MEETINGS, SHARE, TrackSettings

MOST_DICE = 2


def _read_entry_throws(entry: Entry) -> tuple[int, ...]:
    return tuple(sorted({item.number(PIPS[0], PIPS[-1], Mistake.THROW) for item in entry.items()}))


def _read_openings(entry: Entry) -> dict[str, int]:
    openings: dict[str, int] = {}
    for key, end in _pairs_in_line(entry) if isinstance(entry.value, str) else entry.pairs():
        if not re.fullmatch(r"[1-6](?:[ ,+/-]+[1-6])?", key.written):
            key.refuse(Mistake.OPENING)
        throw = Roll(*map(int, re.findall("[1-6]", key.written))).faces
        if throw in openings:
            key.refuse(Mistake.OPENING_TWICE, throw=throw)
        openings[throw] = end.number(1, MOST_FIELDS, Mistake.OPENING)
    return dict(sorted(openings.items()))


def _pairs_in_line(entry: Entry) -> list[tuple[Entry, Entry]]:
    """A table as a flag gives it: `3 6=26, 4 5=53`, with or without TOML's brackets and quotes."""
    text = re.sub("[{}\"']", "", entry.written).strip(" ,;")
    pair = r"([^=]+)=([^=,;]+)(?:[,;]|$)"
    if not re.fullmatch(f"(?:{pair})*", text):
        entry.refuse(Mistake.OPENING)
    return [(entry.holding(key), entry.holding(end)) for key, end in re.findall(pair, text)]


READERS: dict[str, Callable[[Entry], Any]] = {
    "throw_off": Entry.flag,
    "entry": _read_entry_throws,
    "entry_six_repeats": Entry.flag,
    "six_repeats": Entry.flag,
    "extra_throws_stack": Entry.flag,
    "exact_finish": Entry.flag,
    "bump": Entry.flag,
    "dice": lambda entry: entry.number(1, MOST_DICE, Mistake.DICE),
    "bounce": Entry.flag,
    "chain": Entry.flag,
    "meeting": lambda entry: entry.choice(MEETINGS),
    "openings": _read_openings,
}


def overlaid(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """`bump` and `meeting` say the same thing, so whichever is named on top wins."""
    named = under | over
    if _disagree(named) and not _disagree(under):
        for name in {"bump", "meeting"} & under.keys() - over.keys():
            del named[name]
    return named


def settings_from(named: Mapping[str, Any], usual: TrackSettings, length: int) -> TrackSettings:
    """The usual settings with the named ones changed, or SetupError where they clash."""
    if _disagree(named):
        Entry.called("rules", "meeting").refuse(
            Mistake.TWO_MEETINGS, bump=str(named["bump"]).lower(), meeting=spelt([named["meeting"]])
        )
    changes = dict(named)
    if (bump := changes.pop("bump", usual.bump)) != usual.bump:
        changes.setdefault("meeting", BUMP if bump else SHARE)
    settings = replace(usual, **changes)
    if settings.bounce and settings.exact_finish:
        blamed = "bounce" if "bounce" in named else "exact_finish"
        Entry.called("rules", blamed).refuse(Mistake.TWO_FINISHES)
    return replace(settings, openings=_possible_openings(settings, length, "openings" in named))


def _disagree(named: Mapping[str, Any]) -> bool:
    return {"bump", "meeting"} <= named.keys() and named["bump"] != (named["meeting"] == BUMP)


def _possible_openings(settings: TrackSettings, length: int, are_named: bool) -> dict[str, int]:
    """A built-in opening lapses where the board or dice don't suit it. A named one is refused."""
    possible = {}
    for throw, end in settings.openings.items():
        fits_dice = len(throw.split()) == settings.dice
        blamed = Entry.called("rules", "openings", throw).holding(end)
        if fits_dice and end <= length:
            possible[throw] = end
        elif are_named and fits_dice:
            blamed.refuse(Mistake.OPENING_FIELD, throw=throw, lowest=1, highest=length)
        elif are_named:
            blamed.refuse(Mistake.OPENING_DICE, throw=throw, dice=settings.dice)
    return possible
