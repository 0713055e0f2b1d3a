"""A language's messages, and saying a text in it."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from device.language.text import OwnWords, Text, Words
from rules.languages import LANGUAGE_FACTS

Message = str | list[str]
"""A `str.format` template, or one for each plural form."""


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self._plural_form = LANGUAGE_FACTS[code].plural_form
        self._sections: dict[str, dict[str, Message]] = {}

    def section(self, name: str) -> Mapping[str, Message]:
        """The messages of one file, read on first use, with nested tables as dotted keys."""
        if name not in self._sections:
            with (Path(__file__).parent / self.code / f"{name}.toml").open("rb") as file:
                self._sections[name] = _flatten(tomllib.load(file))
        return self._sections[name]

    def say(self, words: Words | int) -> str:
        if isinstance(words, OwnWords):
            return dict(words.by_language).get(self.code, words.by_language[0][1])
        if not isinstance(words, Text):
            return str(words)
        section, _, key = words.key.partition(".")
        message = self.section(section)[key]
        arguments = {name: self.say(value) for name, value in words.arguments}
        if isinstance(message, list):
            message = message[self._plural_form(int(arguments["n"]))]
        return message.format_map(arguments)


@cache
def language(code: str) -> Language:
    return Language(code)


def _flatten(table: Mapping[str, Message | dict[str, Message]]) -> dict[str, Message]:
    flat: dict[str, Message] = {}
    for key, value in table.items():
        if isinstance(value, dict):
            flat |= {f"{key}.{inner}": message for inner, message in _flatten(value).items()}
        else:
            flat[key] = value
    return flat
