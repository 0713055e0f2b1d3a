"""The heading over each of a throw's moves."""

from device.language import Text
from rules.place import START
from rules.race import Moved

_BY_CAUSE = {"hospital": "to-hospital", "return": "turn-back", "swap": "change-places"}


def heading_of(move: Moved) -> Text:
    if move.end is None:
        return Text("step.to-finish")
    if move.cause == "throw":
        return Text("step.go", n=move.steps)
    if move.end.field == START:
        return Text("step.to-start")
    way = "on" if gains(move) else "back"
    if move.steps:
        return Text(f"step.{'again-' * (move.cause == 'repeat')}{way}", n=abs(move.steps))
    return Text(f"step.{_BY_CAUSE.get(move.cause, f'jump-{way}')}")


def gains(move: Moved) -> bool:
    if move.steps or move.end is None:
        return move.steps >= 0
    return move.end.field > move.start.field
