"""What the rules refuse."""

from rules.faults import Fault


class IllegalActionError(ValueError):
    """An action that can't be read, or can't be taken in this state. The message says why."""


class SetupError(ValueError):
    """A game, setting or board that can't be played. The message names the entry and the remedy."""

    def __init__(self, *args: object) -> None:
        super().__init__(*(str(each) if isinstance(each, Fault) else each for each in args))
        self.fault = args[0] if args and isinstance(args[0], Fault) else str(self)
