"""The rules of the race in hand, under its own settings, a passage to a page or two."""

from device.games.race.labels import pips_list
from device.language import Text, Words
from rules.speedway.game import Speedway
from rules.track.game import SingleTrack


def race_rules(game: Speedway | SingleTrack) -> list[Words]:
    if isinstance(game, Speedway):
        example = [Text("rules.speedway.example")] if game.board.example else []
        return [
            Text("rules.speedway.aim", n=game.settings.laps),
            Text("rules.speedway.lanes"),
            Text(f"rules.speedway.tokens-{game.settings.tokens}"),
            Text("rules.speedway.crash"),
            Text("rules.speedway.colours"),
            *example,
        ]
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
