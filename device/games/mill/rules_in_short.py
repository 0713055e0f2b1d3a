"""The rules of the mill game in hand, under its own settings, a passage to a page."""

from device.games.mill.labels import is_example
from device.language import Text, Words
from rules.mill.game import Mill
from rules.mill.settings import VARIANTS


def mill_rules(game: Mill) -> list[Words]:
    variant, settings = VARIANTS[game.name], game.settings
    gait = f"knight-{settings.knight}" if variant.gait == "knight" else variant.gait
    if variant.first_mill_wins:
        keys = ["mill", gait, "first-mill", "example" if is_example(game) else None]
    else:
        keys = [
            "place-or-move" if variant.moves_with_pawns_in_hand else "place",
            gait,
            "mill",
            "capture-protected" if settings.protect_mills else "capture-any",
            "two-captures" if settings.double_capture else "one-capture",
            "flying" if settings.flying else None,
            "lose",
            "double-mill" if settings.double_mill_wins else None,
        ]
    draws = {"repetitions": settings.repetitions, "quiet": settings.quiet_turns}
    return [
        *(Text(f"mill.rules.{key}", pawns=game.pawns_each) for key in keys if key),
        *(Text(f"mill.rules.{key}", n=n) for key, n in draws.items() if n),
    ]
