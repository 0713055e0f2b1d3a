"""The games, as pure values and functions. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from rules.errors import IllegalActionError, SetupError

__all__ = ["GAMES", "Game", "IllegalActionError", "SetupError", "new_game", "parse_action"]

if TYPE_CHECKING:
    from rules.actions import parse_action
    from rules.catalogue import GAMES, new_game
    from rules.game import Game
else:
    # The games load on first use: the box reads its config, for the logo, before it needs them.
    _HOMES = {
        "GAMES": "catalogue",
        "new_game": "catalogue",
        "Game": "game",
        "parse_action": "actions",
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'rules' has no attribute {name!r}")
        return getattr(import_module(f"rules.{_HOMES[name]}"), name)

    def __dir__():
        return sorted({*globals(), *__all__})
