"""The rules of the race in hand, under its own settings, a passage to a page or two."""

from typing import Any

from device.games.race.labels import pips_list
from device.language import Text, Words
from rules import Game
from rules.speedway.game import Speedway
from rules.track.game import SingleTrack


def rules_in_short(game: Game[Any]) -> list[Words]:
    if isinstance(game, Speedway):
        return [
            Text("rules.speedway.aim", n=game.settings.laps),
            Text("rules.speedway.lanes"),
            Text(f"rules.speedway.tokens-{game.settings.tokens}"),
            Text("rules.speedway.crash"),
            Text("rules.speedway.colours"),
            *[Text("rules.speedway.example")] * game.board.example,
        ]
    assert isinstance(game, SingleTrack)
    settings = game.settings
    passages: list[Words] = [Text("rules.track.aim", length=game.board.length)]
    if settings.entry:
        passages.append(Text("rules.track.entry", throws=pips_list(settings.entry)))
    named = {
        "throw-off": settings.throw_off,
        "six": settings.six_repeats,
        "exact": settings.exact_finish,
        "bump": settings.bump,
        "share": not settings.bump,
        "fields": bool(game.board.fields),
        "example": game.board.example,
    }
    return passages + [Text(f"rules.track.{key}") for key, applies in named.items() if applies]
