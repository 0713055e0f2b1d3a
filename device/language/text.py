"""A message before it has a language."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, init=False)
class Text:
    """A message key and its arguments. The argument `n` chooses among plural forms."""

    key: str
    arguments: tuple[tuple[str, "Words | int"], ...]

    def __init__(self, key: str, /, **arguments: "Words | int") -> None:
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "arguments", tuple(arguments.items()))


@dataclass(frozen=True)
class OwnWords:
    """A family's text, given in one or more languages. It is shown as it is, never formatted."""

    by_language: tuple[tuple[str, str], ...]


Words = Text | OwnWords | str
"""A plain string is shown as it is, in every language."""


def own_words(by_language: Mapping[str, str]) -> OwnWords:
    return OwnWords(tuple(by_language.items()))
