"""What to do in any position of any game, and why."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.actions import Action, ChangeLane, ClaimToken, Roll
from rules.errors import IllegalActionError
from rules.game import GAME_OVER, Game
from rules.mill.game import Mill
from rules.speedway.game import Speedway

LEVELS = (1, 2, 3, 4, 5)
"""From the easiest to the strongest. They differ only in the mill games."""

JUST_THROW = Roll(0)
"""There is nothing to choose. No game accepts it: the die gives the pips."""

REASONS = (
    # Any mill action.
    "wins",
    "only-move",
    "avoids-blockade",
    # A placement or a move.
    "closes-mill",
    "blocks-mill",
    "two-threats",
    "opens-mill",
    "prepares-mill",
    "hems-in",
    "keeps-freedom",
    "waiting-move",
    # A capture.
    "stops-their-mill",
    "clears-the-way",
    "breaks-their-mill",
    "takes-pawn",
    # A lane.
    "no-red",
    "no-crash",
    "green-ahead",
    "blue-ahead",
    "fewer-setbacks",
    "best-chances",
    "same-everywhere",
    # The rest of a race.
    "claim-token",
    "just-throw",
)
"""docs/computer.md says what each one promises about the position."""


@dataclass(frozen=True)
class Advice:
    action: Action
    reason: str


def check_question(state: Any, level: int) -> None:
    """Raise IllegalActionError if the game is over, or ValueError if there is no such level."""
    if state.turn is None:
        raise IllegalActionError(GAME_OVER)
    if level not in LEVELS:
        raise ValueError(f"there is no level {level!r}: choose {LEVELS[0]} to {LEVELS[-1]}")


def takes_thought(game: Game[Any], state: Any) -> bool:
    """Whether `advise` has anything to work out, and so may take time."""
    if isinstance(game, Speedway):
        return state.unclaimed != state.turn and len(game.open_lanes(state, state.turn)) > 1
    return isinstance(game, Mill)


def advise(
    game: Game[Any],
    state: Any,
    *,
    level: int,
    seed: int,
    should_stop: Callable[[], bool],
    max_depth: int | None = None,
) -> Advice:
    """One action for the player to move: a legal one, the present lane, or JUST_THROW.

    It answers soon after `should_stop` first says so, even if that is at once. `max_depth`
    bounds a mill search, in turns after its own; without it the top level may run until stopped.
    Unless it is stopped, the same question and seed get the same answer.
    """
    check_question(state, level)
    if not takes_thought(game, state):
        if isinstance(game, Speedway) and state.unclaimed == state.turn:
            return Advice(ClaimToken(), "claim-token")
        return Advice(JUST_THROW, "just-throw")
    # The box imports this module for its names, and leaves the thinking to another process.
    if isinstance(game, Speedway):
        from rules.computer.lanes import choose_lane

        lane, reason = choose_lane(game, state, state.turn, should_stop)
        return Advice(ChangeLane(lane), reason)
    from rules.computer.mill_player import choose_action
    from rules.computer.mill_reasons import reason_for

    assert isinstance(game, Mill)
    action = choose_action(game, state, level, seed, should_stop, max_depth)
    return Advice(action, reason_for(game, state, action))


def hint_for_script(
    game: Game[Any], state: Any, seed: int, should_stop: Callable[[], bool]
) -> Action | None:
    """The best action for a script, which speaks for every player. None if any throw will do."""
    if isinstance(game, Speedway) and state.unclaimed:
        # The turn has usually left the token's earner.
        return ClaimToken()
    action = advise(game, state, level=LEVELS[-1], seed=seed, should_stop=should_stop).action
    if action != JUST_THROW:
        return action
    return ChangeLane(state.racing()[state.turn].lane) if isinstance(game, Speedway) else None
