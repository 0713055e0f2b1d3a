"""What an action caused, as data. Saved games store events by `kind` and field name."""

from dataclasses import dataclass, fields
from functools import cache
from typing import Any, ClassVar, get_args, get_type_hints

from rules.place import Place

_BY_KIND: dict[str, type["Event"]] = {}


@dataclass(frozen=True)
class Event:
    """Subclasses name their `kind`, and hold numbers, strings, tuples of those, and places."""

    kind: ClassVar[str]

    def __init_subclass__(cls, kind: str) -> None:
        if kind in _BY_KIND:
            taken_by = _BY_KIND[kind].__name__
            raise TypeError(f"{taken_by} is of kind {kind!r} already: give {cls.__name__} another")
        cls.kind = kind
        _BY_KIND[kind] = cls

    def to_data(self) -> dict[str, Any]:
        data: dict[str, Any] = {"event": self.kind}
        for field in fields(self):
            value = getattr(self, field.name)
            data[field.name] = str(value) if isinstance(value, Place) else value
        return data


def is_known_event(kind: str) -> bool:
    return kind in _BY_KIND


def event_from_data(data: dict[str, Any]) -> Event:
    """The reverse of `Event.to_data`, after a trip through JSON."""
    event_type = _BY_KIND[data["event"]]
    values = {name: value for name, value in data.items() if name != "event"}
    for name, value in values.items():
        if name in _place_fields(event_type.kind) and value is not None:
            values[name] = Place.parse(value)
        elif isinstance(value, list):
            values[name] = tuple(value)
    return event_type(**values)


@cache
def _place_fields(kind: str) -> frozenset[str]:
    hints = get_type_hints(_BY_KIND[kind])
    return frozenset(name for name, hint in hints.items() if Place in (hint, *get_args(hint)))
