"""The last step of set-up: start, or change a house rule first."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from device.language import Text, Words
from device.play.setup import Draft, Setup
from device.players import Seats
from device.ui import Menu, Option, option_for
from rules import SetupError


@dataclass(frozen=True)
class HouseRule:
    """A setting that ROLL steps through. Its texts are under `house.<name>`."""

    name: str
    picture: str
    values: Sequence[Any] = (True, False)
    describe: Callable[[Any], Words] | None = None

    def value_in(self, draft: Draft) -> Any:
        return draft.setting(self.name)

    def rules_for(self, value: Any) -> Mapping[str, Any]:
        return {self.name: value}


class HouseRules(Menu):
    """The menu of house rules, which opens on starting. `draft` follows what is chosen in it."""

    def __init__(self, setup: Setup, draft: Draft) -> None:
        super().__init__(setup.stage, Text("setup.house-rules"), self._all_options)
        self._setup, self.draft = setup, draft
        self._rules: Callable[[], Sequence[Option]] = list

    def ask(self, rules: Callable[[], Sequence[Option]]) -> None:
        self._rules = rules
        self._stage.push(self)

    def begin(self) -> None:
        self._setup.begin(self.draft)

    def take(self, draft: Draft) -> None:
        """Come back from a question with its answer."""
        self.draft = draft
        self._stage.pop_to(self)

    def _all_options(self) -> list[Option]:
        def reseat(seats: Seats) -> None:
            self.draft = replace(self.draft, seats=seats)

        start = option_for("setup.start", "play", self.begin)
        seats = self._setup.seating.option(lambda: self.draft.seats, reseat)
        position = self.draft.position()
        return [replace(option, position=position) for option in (start, seats, *self._rules())]

    def option(self, rule: HouseRule) -> Option:
        value = rule.value_in(self.draft)
        note = rule.describe(value) if rule.describe else Text(f"house.{rule.name}.{value}".lower())
        change = partial(self._step, rule, value)
        return Option(Text(f"house.{rule.name}.label"), rule.picture, change, note)

    def _step(self, rule: HouseRule, value: Any) -> None:
        """Go to the next value under which the board can still be finished."""
        values = list(rule.values)
        after = values.index(value) + 1 if value in values else 0
        for candidate in values[after:] + values[:after]:
            changed = self.draft.with_rules(**rule.rules_for(candidate))
            try:
                changed.game()
            except SetupError:
                continue
            self.draft = changed
            return
