"""A race for the page: what is where on its board, with no geometry, and how each racer stands.

A special field and a legend entry have a `look`, an `effect`, and an `icon` or a `text`. A track's
field may also name one of its board's `pictures`.
"""

from collections.abc import Sequence
from typing import Any

from device.art.pictures import as_base64, picture
from device.games.race.first_play import is_printed_in_many_ways
from device.games.race.stories import Story, colour_story, field_story
from device.language import Language, Text
from device.play import Json, legend_entry, standing
from rules.place import START
from rules.race import Race, RaceState
from rules.speedway import COLOUR_STEPS, TRACK, Colour, Speedway
from rules.track import SingleTrack, Special, TrackBoard

SPECIAL_COLOURS = (Colour.GREEN, Colour.BLUE, Colour.VIOLET, Colour.YELLOW, Colour.RED)
_TRACK_LOOKS = (
    *("repeat", "forward", "back", "wait", "hold"),
    *("again", "restart", "hospital", "story"),
)


def speedway_board(game: Speedway, colours: Sequence[str], words: Language) -> Json:
    meanings = {colour: _colour_meaning(colour, words) for colour in SPECIAL_COLOURS}
    unknown = [str(place) for place in TRACK if not game.board.knows(place)]
    legend = list(meanings.values())
    if unknown:
        legend.append(legend_entry("unknown", words, look="cinder", text="?"))
    return {
        "kind": "speedway",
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


def track_board(game: SingleTrack, colours: Sequence[str], words: Language) -> Json:
    board = game.board
    specials = {
        str(field): _special(board, field, special, words)
        for field, special in sorted(board.fields.items())
    }
    looks = {special["look"] for special in specials.values()}
    legend = [legend_entry(look, words, look=look, icon=look) for look in _TRACK_LOOKS]
    pictures = {special["picture"] for special in specials.values()} - {None}
    openings = [_opening(*each, words) for each in sorted(game.settings.openings.items())]
    return {
        "kind": "track",
        "length": board.length,
        "dice": game.dice,
        "note": words.say(Text("page.board.differs")) if is_printed_in_many_ways(game) else "",
        "specials": specials,
        "pictures": {name: as_base64(picture(name)) for name in sorted(pictures)},
        "openings": openings,
        "legend": [*(entry for entry in legend if entry["look"] in looks), *openings],
    }


def _opening(faces: str, field: int, words: Language) -> Json:
    dice = [int(pips) for pips in faces.split()]
    throw = Text("log.threw-two", one=dice[0], other=dice[1]) if dice[1:] else faces
    effect = Text("page.legend.opening", throw=throw, field=field)
    return {"look": "opening", "dice": dice, "jump": str(field), "effect": words.say(effect)}


def _special(board: TrackBoard, field: int, special: Special, words: Language) -> Json:
    end = board.sends_to(field)
    kind = special.effect or "story"
    if kind == "goto" and end == START:
        kind = "restart"
    look = kind
    if kind in ("move", "goto"):
        look = "forward" if end > field else "back"
    match kind:
        case "move":
            sign, effect = _steps(end - field)
        case "goto":
            sign, effect = {"text": f"→{end}"}, Text(f"page.effect.{look}_to", field=end)
        case "wait":
            sign = {"icon": "wait", "text": str(special.value)}
            effect = Text("page.effect.wait", n=special.value)
        case _:
            sign, effect = {"icon": look}, Text(f"page.effect.{look}", field=end)
    story = field_story(special, field)
    return {
        "look": look,
        "picture": story.picture if story.has_own_picture else None,
        "jump": str(end) if kind in ("move", "goto", "hospital") else None,
        **sign,
        **_told(story, effect, words),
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


def describe_racer(game: Race, state: RaceState, player: int, words: Language) -> dict[str, Any]:
    count = state.pawn(player).tokens
    facts, penalty = _race_facts(game, state, player), _penalty(game, state, player)
    return {
        "facts": [words.say(fact) for fact in facts],
        "penalty": words.say(penalty) if penalty else None,
        "tokens": {"count": count, "text": words.say(standing("tokens", n=count))}
        if count
        else None,
    }


def _race_facts(game: Race, state: RaceState, player: int) -> list[Text]:
    pawn = state.pawn(player)
    retired = [standing("retired")] if player in state.retired else []
    if player in state.places:
        return [standing(f"place_{state.places.index(player) + 1}"), *retired]
    if pawn.place is None:
        return retired
    if isinstance(game, Speedway):
        return [standing("lap", lap=pawn.score.lap, laps=game.settings.laps)]
    if pawn.in_hospital:
        return [standing("hospital")]
    if isinstance(game, SingleTrack) and pawn.place.field != START:
        drawn = [standing("draw")] if state.turn is None and not state.places else []
        return [*drawn, standing("field", field=pawn.place.field, length=game.board.length)]
    return [standing("at_start")]


def _penalty(game: Race, state: RaceState, player: int) -> Text | None:
    pawn = state.pawn(player)
    if isinstance(game, SingleTrack) and pawn.held and pawn.place and player not in state.places:
        trap = field_story(game.board.fields[pawn.place.field], pawn.place.field).title
        return standing("held" if state.turn else "left_held", trap=trap)
    if state.turn is None or state.throw_off:
        return None
    if state.unclaimed == player:
        return standing("unclaimed")
    if pawn.wait:
        return standing("wait", n=pawn.wait)
    if isinstance(game, SingleTrack) and game.needs_entry(state, player):
        *others, last = map(str, game.settings.entry)
        throws = standing("or", first=", ".join(others), last=last) if others else last
        return standing("needs", throws=throws)
    return None
