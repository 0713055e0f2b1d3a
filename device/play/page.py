"""What every family's part of the page is made with: its words, and its board editor."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, Protocol, TypeVar

from device.language import Language, Text, Words
from device.screens import Screen
from rules import Game

T = TypeVar("T")
G = TypeVar("G", bound=Game[Any])
Json = dict[str, Any]


class Take(Protocol):
    def __call__(self, form: object, name: str, kind: type[T], /) -> T:
        """A form's value. One of another kind is refused."""


class PawnScreen(Screen):
    """A screen that shows whose pawn it means only by a picture. The page puts that in words."""

    @property
    def portraits(self) -> tuple[str, ...]:
        raise NotImplementedError


class Editor(ABC, Generic[G]):
    """A board as the page's form. It judges no value: that is left to the reader of board files."""

    kind: str
    """Its name in the page's code."""
    names_games = False
    """Whether a form can be a game of its own, with a name."""

    def suits(self, game: G) -> bool:
        return True

    @abstractmethod
    def form_of(self, game: G) -> Json:
        """The form for a game's board. Whatever is only our invented example is left blank."""

    def form_from(self, game: G) -> Json:
        """The form for a new game that starts as a copy of this one."""
        return self.form_of(game)

    @abstractmethod
    def table_of(self, take: Take, built_in: G, form: Json, old_rules: Mapping[str, Any]) -> Json:
        """A board file's keys. Those of `old_rules` that the form doesn't show stay as they are."""

    @abstractmethod
    def choices(self, game: G, words: Language) -> Json:
        """Whatever else the form needs, such as the values to pick from."""


def standing(key: str, **arguments: Words | int) -> Text:
    return Text(f"page.standings.{key}", **arguments)


def legend_entry(key: str, words: Language, **sign: str) -> dict[str, str]:
    return {"effect": words.say(Text(f"page.legend.{key}")), **sign}
