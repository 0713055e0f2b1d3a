"""A fault of a file, a form or a driver, in the family's language and words."""

import re
from collections.abc import Mapping
from enum import Enum

from device.language.catalogue import Language
from device.language.text import Text, Words, own_words
from drivers.errors import Reason
from rules.faults import LONGEST_SHOWN, Fault, Spelt, Typed
from rules.spelling import OTHER_SPELLINGS, spelt

_PARTS = {"first", "second"}
"""The values of a driver's fault that name a user of a pin."""


def explain(fault: Fault | str, speech: Language) -> str:
    """Where the fault is, what it is and what to do. Mere English is never passed on."""
    where, line = "", 0
    if isinstance(fault, Fault):
        what = _message(fault.kind, fault.values)
        where, line = speech.say(_where(fault.keys, speech)), fault.line
    elif isinstance(fault, Reason):
        parts = {
            name: Text(f"mistake.part.{fault.values[name]}") for name in _PARTS & {*fault.values}
        }
        what = _message(fault.cause, {**fault.values, **parts})
    else:
        what = Text("mistake.unknown")
    layout = "both" if where and line else "place" if where else "line" if line else "neither"
    text = speech.say(Text(f"mistake.layout.{layout}", where=where, line=line, what=what))
    return text[:1].upper() + text[1:]


def key_of(kind: Enum) -> str:
    """The kind's message in mistake.toml."""
    return f"says.{kind.name.lower().replace('_', '-')}"


def _message(kind: Enum, values: Mapping[str, object]) -> Text:
    arguments = {name: _words(value) for name, value in values.items()}
    if typed := arguments.get("typed"):
        # A form's blank is better left unquoted.
        is_blank = typed == Text("mistake.quoted", text="")
        arguments["instead"] = "" if is_blank else Text("mistake.instead", typed=typed)
    return Text(f"mistake.{key_of(kind)}", **arguments)


def _words(value: object) -> Words:
    match value:
        case Text():
            return value
        case Spelt(english, polish):
            return own_words({"en": english, "pl": polish})
        case Typed(Mapping()):
            return "{…}"
        case Typed(list() | tuple()):
            return "[…]"
        case Typed(str(text)):
            cut = text.strip()[:LONGEST_SHOWN]
            return Text("mistake.quoted", text=_printable(cut + "…" * (cut != text.strip())))
        case Typed(int(number)) if number.bit_length() > 64:
            return "…"
    return _printable(str(value))


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _where(keys: tuple[str, ...], speech: Language) -> Words:
    names = speech.section("mistake")
    match keys:
        case ["fields", fields, *rest] if re.fullmatch(r"[0-9][0-9 /,–-]*", fields):
            where = Text(f"mistake.where.{'field' if fields.isdigit() else 'several'}", at=fields)
            if rest and rest[0] in ("text", "picture"):
                return Text(f"mistake.where.of-field.{rest[0]}", field=where)
            return where
        case ["colours", colour] if colour in OTHER_SPELLINGS:
            return Text("mistake.where.colour", colour=_words(spelt([colour])))
        case [top, *_] if f"top.{top}" in names:
            return Text(f"mistake.top.{top}")
    return ""
