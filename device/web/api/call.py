"""What a handler of the API is given, and how it refuses."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, TypeVar

from device.box.box import Box
from device.language import Language, Text, Words
from device.language.mistakes import explain
from rules.faults import Fault

T = TypeVar("T")


class RefusalError(Exception):
    """A refusal, whose text is for the user, in their language. Nothing has been changed."""


class OnBox(Protocol):
    def __call__(self, function: Callable[[Box], T], /) -> T:
        """Run a short function on the box's thread, and wait for its result."""


@dataclass(frozen=True)
class ApiCall:
    language: Language
    data_dir: Path
    on_box: OnBox

    def say(self, key: str, /, **arguments: Words | int) -> str:
        return self.language.say(Text(f"desk.{key}", **arguments))

    def refusal(self, key: str, /, **arguments: Words | int) -> RefusalError:
        return RefusalError(self.say(key, **arguments))

    def explain(self, fault: Fault | str) -> str:
        return explain(fault, self.language)

    def take(self, payload: object, name: str, kind: type[T], default: T | None = None) -> T:
        """A payload's value, which must be of that kind. It may be missing if it has a default."""
        value = payload.get(name, default) if isinstance(payload, dict) else None
        if type(value) is not kind:
            raise self.refusal("garbled")
        return value
