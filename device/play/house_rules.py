"""The last step of set-up: start, or change a house rule first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from device.box.context import Context
from device.language import Text, Words
from device.play.draft import Draft
from device.play.seats import Seats, seats_option
from device.ui.menu import Option, ask
from rules import SetupError


@dataclass(frozen=True)
class HouseRule:
    """A setting that ROLL steps through. Its texts are under `house.<name>`."""

    name: str
    picture: str
    values: Sequence[Any] = (True, False)
    describe: Callable[[Any], Words] | None = None


class HouseRules:
    def __init__(self, context: Context, draft: Draft) -> None:
        self._context = context
        self.draft = draft

    def ask(self, options: Callable[[], Sequence[Option]], levels: tuple[int, ...]) -> None:
        """`levels` are those at which the computer can play this game."""

        def reseat(seats: Seats) -> None:
            self.draft = replace(self.draft, seats=seats)

        def with_start() -> list[Option]:
            start = Option(
                Text("setup.start.label"),
                "play",
                lambda: self.draft.begin(self._context),
                Text("setup.start.note"),
                position=self.draft.position(self._context),
            )
            who = seats_option(self._context, lambda: self.draft.seats, levels, reseat)
            return [start, who, *options()]

        ask(self._context.stage, Text("setup.house-rules"), with_start)

    def setting(self, name: str) -> Any:
        return self.draft.game(self._context).to_data()["settings"][name]

    def option(self, rule: HouseRule) -> Option:
        value = self.setting(rule.name)
        note = rule.describe(value) if rule.describe else Text(f"house.{rule.name}.{value}".lower())
        change = partial(self._step, rule, value)
        return Option(Text(f"house.{rule.name}.label"), rule.picture, change, note)

    def _step(self, rule: HouseRule, value: Any) -> None:
        """Go to the next value under which the board can still be finished."""
        values = list(rule.values)
        after = values.index(value) + 1 if value in values else 0
        for candidate in values[after:] + values[:after]:
            changed = self.draft.with_rules(**{rule.name: candidate})
            try:
                changed.game(self._context)
            except SetupError:
                continue
            self.draft = changed
            return
