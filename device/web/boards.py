"""Describes a board for the page to draw: what is where and what it means, but no geometry."""

from collections.abc import Sequence
from typing import Any

from device.games.race.stories import Story, colour_story, field_story
from device.language import Language, Text
from rules.game import Game
from rules.mill.board import LINES, POINTS, coordinates, routes
from rules.mill.game import Mill
from rules.speedway.board import COLOUR_STEPS, TRACK, Colour
from rules.speedway.game import Speedway
from rules.track.board import Special, TrackBoard
from rules.track.game import SingleTrack

Json = dict[str, Any]

_COLOURS = (Colour.GREEN, Colour.BLUE, Colour.VIOLET, Colour.YELLOW, Colour.RED)
_TRACK_LOOKS = ("forward", "back", "wait", "again", "restart", "hospital")


def describe_board(game: Game[Any], colours: Sequence[str], words: Language) -> Json:
    """A special field and a legend entry have a `look`, an `effect`, and an `icon` or a `text`."""
    match game:
        case Speedway():
            kind, board = "speedway", _speedway(game, colours, words)
            example = game.board.example and "colours"
        case SingleTrack():
            kind, board = "track", _track(game.board, words)
            example = game.board.example and "length"
        case Mill():
            kind, board = "mill", _mill(game, words)
            example = bool(game.opening and game.opening.example) and "opening"
        case _:
            raise TypeError(f"the page has no drawing for {game.name}")
    label = words.say(Text(f"page.example.{example}")) if example else ""
    return {"kind": kind, "game": game.name, "example": label, **board}


def _speedway(game: Speedway, colours: Sequence[str], words: Language) -> Json:
    meanings = {colour: _colour_meaning(colour, words) for colour in _COLOURS}
    unknown = [str(place) for place in TRACK if not game.board.knows(place)]
    legend = list(meanings.values())
    if unknown:
        legend.append(_legend_entry("unknown", words, look="cinder", text="?"))
    return {
        "starts": [
            {"spot": str(game.start_place(player)), "colour": colour}
            for player, colour in enumerate(colours, 1)
        ],
        "specials": {
            str(place): meanings[colour]
            for place in TRACK
            if (colour := game.board.colour_at(place)) in meanings
        },
        "unknown": unknown,
        "legend": legend,
    }


def _colour_meaning(colour: Colour, words: Language) -> Json:
    if colour in COLOUR_STEPS:
        sign, effect = _steps(COLOUR_STEPS[colour])
    elif colour is Colour.BLUE:
        sign, effect = {"icon": "again"}, Text("page.effect.again")
    else:
        sign, effect = {"icon": "restart"}, Text("page.effect.accident")
    return {"look": colour.value, **sign, **_told(colour_story(colour), effect, words)}


def _track(board: TrackBoard, words: Language) -> Json:
    specials = {
        str(field): _special(board, field, special, words)
        for field, special in sorted(board.fields.items())
    }
    looks = {special["look"] for special in specials.values()}
    legend = [_legend_entry(look, words, look=look, icon=look) for look in _TRACK_LOOKS]
    return {
        "length": board.length,
        "specials": specials,
        "legend": [entry for entry in legend if entry["look"] in looks],
    }


def _special(board: TrackBoard, field: int, special: Special, words: Language) -> Json:
    end = board.sends_to(field)
    jumps = special.effect in ("move", "goto", "hospital")
    look = special.effect
    if look in ("move", "goto"):
        look = "forward" if end > field else "back"
    match special.effect:
        case "move":
            sign, effect = _steps(end - field)
        case "goto":
            sign = {"text": f"→{end}"}
            effect = Text(f"page.effect.{look}_to" if end else "page.effect.restart", field=end)
        case "wait":
            sign = {"icon": "wait", "text": str(special.value)}
            effect = Text("page.effect.wait", n=special.value)
        case _:
            sign, effect = {"icon": look}, Text(f"page.effect.{look}", field=end)
    return {
        "look": look,
        "jump": str(end) if jumps else None,
        **sign,
        **_told(field_story(special, field), effect, words),
    }


def _mill(game: Mill, words: Language) -> Json:
    legend = [_legend_entry("mill", words, look="wood", text="•••")]
    diagonals = []
    if game.name == "mill-rook":
        legend.append(_legend_entry("diagonal", words, look="wood", text="⋰"))
        diagonals = [
            (start, end)
            for start, ends in routes("rook").items()
            for end, between in ends.items()
            if between and start < end and not any({start, end} < set(line) for line in LINES)
        ]
    return {
        "points": {point: coordinates(point) for point in POINTS},
        "lines": LINES,
        "diagonals": diagonals,
        "legend": legend,
    }


def _told(story: Story, effect: Text, words: Language) -> Json:
    return {
        "title": words.say(story.title),
        "story": words.say(story.text),
        "effect": words.say(effect),
    }


def _steps(steps: int) -> tuple[Json, Text]:
    sign, way = ("+", "forward") if steps > 0 else ("−", "back")
    return {"text": f"{sign}{abs(steps)}"}, Text(f"page.effect.{way}", n=abs(steps))


def _legend_entry(key: str, words: Language, **sign: str) -> Json:
    return {"effect": words.say(Text(f"page.legend.{key}")), **sign}
