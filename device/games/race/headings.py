"""The heading over each of a throw's moves."""

from device.language import Text
from rules.place import START
from rules.race import Moved

_BY_CAUSE = {"hospital": "to-hospital", "return": "turn-back", "swap": "change-places"}


def heading_of(move: Moved, pips: int) -> Text:
    if move.end is None:
        return Text("step.to-finish")
    if move.cause == "throw":
        return Text("step.go", n=move.steps)
    if move.end.field == START:
        return Text("step.to-start")
    way = "on" if gains(move) else "back"
    if move.steps:
        # A repeat that turns round at the finish has fewer steps before it does.
        is_again = move.cause == "repeat" and abs(move.steps) == pips
        return Text(f"step.again-{way}" if is_again else f"step.{way}", n=abs(move.steps))
    return Text(f"step.{_BY_CAUSE.get(move.cause, f'jump-{way}')}")


def gains(move: Moved) -> bool:
    if move.steps or move.end is None:
        return move.steps >= 0
    return move.end.field > move.start.field
