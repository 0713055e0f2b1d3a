"""The page's editors for the boards of races."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from device.art.pictures import as_base64, picture
from device.games.race.page import SPECIAL_COLOURS
from device.games.race.stories import field_story
from device.language import LANGUAGES, Language, Text, language
from device.play import Editor, Json, Take
from rules.entry import MOST_ENTRIES, Entry
from rules.speedway import Speedway
from rules.track import EFFECTS, WITHOUT_VALUE, SingleTrack, Special, TrackBoard
from rules.track.named_settings import MOST_DICE, READERS
from rules.track.settings import BUMP, FINISHES, MEETINGS, SHARE

_SWITCHES = ("throw_off", "six_repeats", "extra_throws_stack", "entry_six_repeats")
_IN_EVERY_FORM = (*_SWITCHES, "entry", "exact_finish", "bump")
"""A form from before the Goose has only these. It leaves a board's other settings as they are."""


def _switch(name: str) -> Json:
    return {"true": {name: True}, "false": {name: False}}


_QUESTIONS: Json = {
    "desk.setting.dice": {str(dice): {"dice": dice} for dice in range(1, MOST_DICE + 1)},
    "house.finish": FINISHES,
    "house.meeting": {each: {"meeting": each, "bump": each == BUMP} for each in MEETINGS},
    "desk.setting.chain": _switch("chain"),
    **{f"house.{name}": _switch(name) for name in _SWITCHES},
}
"""By the key of its words: each answer, with the settings that it stands for."""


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
            "openings": _opening_rows(game),
            "fields": _rows(game.board),
        }

    def form_from(self, game: SingleTrack) -> Json:
        # A game of one's own has no cardboard to be true to, so an invented length will do.
        return self.form_of(replace(game, board=replace(game.board, example=False)))

    def table_of(
        self, take: Take, built_in: SingleTrack, form: Json, old_rules: Mapping[str, Any]
    ) -> Json:
        rules = _changed_settings(take(form, "rules", dict), _settings(built_in), old_rules)
        table: Json = {"name": take(form, "name", dict), "rules": rules}
        length = take(form, "length", str)
        if length.strip() or not built_in.board.example:
            table["length"] = length
        if "openings" in form:
            rules.pop("openings", None)
            rows = take(form, "openings", list)
            # Left unnamed, built-in openings that no longer suit would lapse without a word.
            may_lapse = "dice" in rules or length.strip() != str(built_in.board.length)
            if rows != _opening_rows(built_in) or (rows and may_lapse):
                rules["openings"] = _keyed(
                    (take(row, "dice", str), take(row, "field", str))
                    for row in rows[: MOST_ENTRIES + 1]
                )
        # Untouched built-in fields stay out of the file.
        rows = take(form, "fields", list)
        if rows != _rows(built_in.board):
            table["fields"] = _keyed(
                (take(row, "field", str), _field_table(take, row))
                for row in rows[: MOST_ENTRIES + 1]
            )
        return table

    def choices(self, game: SingleTrack, words: Language) -> Json:
        def say(question: str, part: str) -> str:
            return words.say(Text(f"{question}.{part}"))

        def switch(name: str, true: str = "true", false: str = "false") -> Json:
            parts = {"label": "label", "true": true, "false": false}
            return {key: say(f"house.{name}", part) for key, part in parts.items()}

        section = words.section("desk")
        pictures = [key.removeprefix("picture.") for key in section if key.startswith("picture.")]
        return {
            "effects": EFFECTS,
            "questions": [
                {
                    "label": say(question, "label"),
                    "answers": [
                        {"label": say(question, answer), "rules": rules}
                        for answer, rules in answers.items()
                    ],
                }
                for question, answers in _QUESTIONS.items()
            ],
            # What a page from before the Goose shows in place of the questions.
            "switches": {name: switch(name) for name in _SWITCHES}
            | {"exact_finish": switch("finish", "exact", "any")}
            | {"bump": switch("meeting", BUMP, SHARE)},
            "pictures": {name: as_base64(picture(name)) for name in pictures},
        }


def _settings(game: SingleTrack) -> Json:
    settings = {name: getattr(game.settings, name) for name in READERS if name != "openings"}
    return settings | {"entry": list(game.settings.entry)}


def _changed_settings(chosen: Json, usual: Json, old_rules: Mapping[str, Any]) -> Json:
    """A file's `[rules]`: the form's where they are not the usual, and the old ones it lacks."""
    named = {name: value for name, value in old_rules.items() if name not in _IN_EVERY_FORM}
    named |= chosen
    meeting = named.pop("meeting", usual["meeting"])
    if "bump" in named:
        bump = Entry.called("rules", "bump").holding(named.pop("bump")).flag()
        was_bump = old_rules.get("bump", old_rules.get("meeting", usual["meeting"]) == BUMP)
        # The two say the same thing. Where they differ, the one that the form has changed counts.
        if bump != (meeting == BUMP) and (bump != was_bump or "meeting" not in chosen):
            meeting = BUMP if bump else SHARE
    # Where `bump` can say it, the file stays one that every release reads.
    is_plain = meeting in (SHARE, BUMP) and usual["meeting"] in (SHARE, BUMP)
    named |= {"bump": meeting == BUMP} if is_plain else {"meeting": meeting}
    return {name: value for name, value in named.items() if value != usual.get(name)}


def _keyed(pairs: Iterable[tuple[str, object]]) -> Json:
    table: Json = {}
    for index, (typed, value) in enumerate(pairs):
        key = typed.strip()
        # The reader trims a key, so it sees a repeated one and refuses it in its own words.
        table[key + " " * index if key in table else key] = value
    return table


def _field_table(take: Take, row: object) -> Json:
    table: Json = {"text": take(row, "text", dict), "picture": take(row, "picture", str)}
    if effect := take(row, "effect", str):
        table[effect] = effect in WITHOUT_VALUE or take(row, "value", str)
    return table


def _opening_rows(game: SingleTrack) -> list[Json]:
    return [{"dice": dice, "field": str(end)} for dice, end in game.settings.openings.items()]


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
        "value": "" if special.effect in ("", *WITHOUT_VALUE) else str(special.value),
        "text": text,
        "picture": picture,
    }
