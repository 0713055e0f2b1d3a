"""Values as people write them in files and flags, read kindly or refused by name."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sized
from dataclasses import dataclass, replace
from typing import NoReturn

from rules.errors import SetupError
from rules.faults import LONGEST_SHOWN, Fault, Kind, Mistake, Typed
from rules.spelling import DASHES, LONGEST_WORD, Names, fold, nearest, proper, spellings, spelt

MOST_ENTRIES = 1000
"""In one list or table."""
TOP = ""
"""The name of the section above all others."""

_YES = ("true", "yes", "on", "1", "tak", "prawda")
_NO = ("false", "no", "off", "0", "nie", "falsz")
_MOVE_IT = {TOP: Mistake.BELONGS_ON_TOP, "rules": Mistake.BELONGS_UNDER_RULES}


def label(key: object) -> str:
    """A key as it stands in an entry's name."""
    text = str(key).strip()
    return text if re.fullmatch(rf"[\w /-]{{1,{LONGEST_SHOWN}}}", text) else str(Typed(key))


@dataclass(frozen=True)
class Entry:
    """A value, and where it was written. Every reader raises SetupError with that name."""

    name: str
    value: object
    keys: tuple[str, ...] = ()
    """The way to it, in proper spelling as far as that is known."""

    @classmethod
    def called(cls, *keys: str) -> "Entry":
        """An entry to blame, whether or not the file has it."""
        return cls(".".join(keys), None, keys)

    def refuse(self, kind: Kind, /, *, spots: Iterable[object] = (), **values: object) -> NoReturn:
        values = {"typed": Typed(self.value), **values}
        raise SetupError(Fault(kind, values, self.name, self.keys, tuple(map(str, spots))))

    @property
    def written(self) -> str:
        """A string or a number as trimmed text; empty for anything else."""
        if isinstance(self.value, str):
            return self.value.translate(DASHES).strip()
        return str(Typed(self.value)) if isinstance(self.value, int | float) else ""

    def holding(self, value: object) -> "Entry":
        """A part of this entry's value."""
        return Entry(self.name, value, self.keys)

    def number(self, lowest: int, highest: int, kind: Kind = Mistake.NUMBER, **values: int) -> int:
        match = re.fullmatch(r"([+-]?) *([0-9]{1,9})(?:\.0+)?", self.written)
        if not match or not lowest <= int(match[1] + match[2]) <= highest:
            self.refuse(kind, spots=(), lowest=lowest, highest=highest, **values)
        return int(match[1] + match[2])

    def flag(self) -> bool:
        word = self.written if self.written.startswith("-") else fold(self.written)
        if word not in _YES + _NO:
            self.refuse(Mistake.FLAG)
        return word in _YES

    def choice(self, names: Names) -> str:
        name = spellings(names).get(fold(self.written))
        if name is None:
            self._refuse_as_unknown(names, Mistake.CHOICE, Mistake.MISSPELT_CHOICE)
        return name

    def text(self, most_letters: int) -> str:
        """Plain text on one line."""
        is_number = type(self.value) is int and self.value.bit_length() <= 64
        if not (is_number or isinstance(self.value, str)):
            self.refuse(Mistake.NOT_TEXT)
        text = " ".join(self.value.split()) if isinstance(self.value, str) else self.written
        if len(text) <= LONGEST_WORD:
            text = unicodedata.normalize("NFC", text)
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in set(text)):
            self.refuse(Mistake.CONTROL_CHARACTER)
        if len(text) > most_letters:
            self.refuse(Mistake.LONG_TEXT, n=len(text), most=most_letters)
        return text

    def items(self) -> list["Entry"]:
        """A list, one value alone, or a string such as `1,6`."""
        values: list[object] = [self.value]
        if isinstance(self.value, list | tuple | set | frozenset):
            values = list(self.value)
        elif isinstance(self.value, str):
            inner = re.sub(r" ?/ ?", "/", " ".join(self.value.split())).strip("[]")
            values = re.findall(r"[^ ,;]+", inner)
        self._limit(values)
        return [self.holding(value) for value in values]

    def pairs(self) -> list[tuple["Entry", "Entry"]]:
        """A table's keys and values, both named after the key."""
        if not isinstance(self.value, Mapping):
            self.refuse(Mistake.NOT_A_TABLE)
        self._limit(self.value)
        pairs = []
        for key, value in self.value.items():
            name = f"{self.name}.{label(key)}" if self.name else label(key)
            keys = (*self.keys, str(key).strip()[:LONGEST_SHOWN])
            pairs.append((Entry(name, key, keys), Entry(name, value, keys)))
        return pairs

    def refuse_as_misplaced(self, section: str) -> NoReturn:
        self.refuse(_MOVE_IT.get(section, Mistake.BELONGS_UNDER), section=section)

    def table(self, keys: Names, misplaced: Mapping[str, str] | None = None) -> dict[str, "Entry"]:
        """A table by its proper keys. `misplaced` gives the sections of other tables' keys."""
        known = spellings(keys)
        entries: dict[str, Entry] = {}
        for key, entry in self.pairs():
            name = known.get(fold(key.written))
            if name is None:
                if misplaced and proper(key.written) in misplaced:
                    key.refuse_as_misplaced(misplaced[proper(key.written)])
                key._refuse_as_unknown(keys, Mistake.KEY, Mistake.MISSPELT_KEY)
            if name in entries:
                key.refuse(Mistake.KEY_TWICE, other=entries[name].name)
            entries[name] = replace(entry, keys=(*self.keys, name))
        return entries

    def _limit(self, values: Sized) -> None:
        if len(values) > MOST_ENTRIES:
            self.refuse(Mistake.LONG_LIST, most=MOST_ENTRIES)

    def _refuse_as_unknown(self, names: Names, unknown: Kind, misspelt: Kind) -> NoReturn:
        known = spellings(names)
        choices = spelt(known.values(), names)
        if guess := nearest(self.written, known):
            self.refuse(misspelt, guess=spelt([guess], names), choices=choices)
        self.refuse(unknown, choices=choices)
