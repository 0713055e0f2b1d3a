"""The page's editors for the boards of races."""

from collections.abc import Mapping
from typing import Any

from device.art.pictures import as_base64, picture
from device.games.race.page import SPECIAL_COLOURS
from device.games.race.stories import field_story
from device.language import LANGUAGES, Language, Text, language
from device.play import Editor, Json, Take
from rules.entry import MOST_ENTRIES
from rules.speedway import Speedway
from rules.track import EFFECTS, SingleTrack, Special, TrackBoard
from rules.track.setup import SINGLE_TRACK

_WITHOUT_VALUE = ("again", "restart")


class SpeedwayForm(Editor[Speedway]):
    kind = "speedway"

    def form_of(self, game: Speedway) -> Json:
        colours = {} if game.board.example else game.board.places_by_colour()
        return {"colours": colours, "learning": game.board.learning}

    def table_of(
        self, take: Take, built_in: Speedway, form: Json, old_rules: Mapping[str, Any]
    ) -> Json:
        learning, colours = take(form, "learning", bool), take(form, "colours", dict)
        return {"rules": dict(old_rules), "colours": colours, "learning": learning}

    def choices(self, game: Speedway, words: Language) -> Json:
        names = {each.value: words.say(Text(f"colour.name.{each}")) for each in SPECIAL_COLOURS}
        return {"colours": names}


class TrackForm(Editor[SingleTrack]):
    kind = "track"
    names_games = True

    def form_of(self, game: SingleTrack) -> Json:
        return {
            "name": dict(game.board.title),
            "length": "" if game.board.example else str(game.board.length),
            "rules": _settings(game),
            "fields": _rows(game.board),
        }

    def table_of(
        self, take: Take, built_in: SingleTrack, form: Json, old_rules: Mapping[str, Any]
    ) -> Json:
        usual, chosen = _settings(built_in), take(form, "rules", dict)
        rules = {name: value for name, value in old_rules.items() if name not in usual}
        rules |= {name: value for name, value in chosen.items() if value != usual.get(name)}
        table: Json = {"name": take(form, "name", dict), "rules": rules}
        length = take(form, "length", str)
        if length.strip() or not built_in.board.example:
            table["length"] = length
        # Untouched built-in fields keep their headings, which a file has no way to give.
        rows = take(form, "fields", list)
        if rows != _rows(built_in.board):
            table["fields"] = _fields_table(take, rows)
        return table

    def choices(self, game: SingleTrack, words: Language) -> Json:
        def house(name: str, part: str) -> str:
            return words.say(Text(f"house.{name}.{part}"))

        section = words.section("desk")
        pictures = [key.removeprefix("picture.") for key in section if key.startswith("picture.")]
        return {
            "effects": EFFECTS,
            "switches": {
                name: {part: house(name, part) for part in ("label", "true", "false")}
                for name in SINGLE_TRACK.settings
                if name in ("throw_off", "entry_six_repeats", "six_repeats", "extra_throws_stack")
            },
            "pictures": {name: as_base64(picture(name)) for name in pictures},
        }


def _fields_table(take: Take, rows: list[object]) -> Json:
    fields: Json = {}
    for index, row in enumerate(rows[: MOST_ENTRIES + 1]):
        number, effect = take(row, "field", str).strip(), take(row, "effect", str)
        # The reader trims a key, so it sees a repeated field and refuses it in its own words.
        fields[number + " " * index if number in fields else number] = {
            effect: effect in _WITHOUT_VALUE or take(row, "value", str),
            "text": take(row, "text", dict),
            "picture": take(row, "picture", str),
        }
    return fields


def _settings(game: SingleTrack) -> Json:
    settings = {name: getattr(game.settings, name) for name in SINGLE_TRACK.settings}
    return settings | {"entry": list(game.settings.entry)}


def _rows(board: TrackBoard) -> list[Json]:
    return [_row(field, special) for field, special in sorted(board.fields.items())]


def _row(field: int, special: Special) -> Json:
    text, picture = dict(special.text), special.picture
    if special.story:
        story = field_story(special, field)
        text, picture = {code: language(code).say(story.text) for code in LANGUAGES}, story.picture
    return {
        "field": str(field),
        "effect": special.effect,
        "value": "" if special.effect in _WITHOUT_VALUE else str(special.value),
        "text": text,
        "picture": picture,
    }
