"""Each special field's name, story and picture."""

from dataclasses import dataclass
from functools import cache

from device.art.pictures import picture_names
from device.language import LANGUAGES, Text, Words, language
from device.language.text import own_words
from rules.speedway import Colour
from rules.track import Special

COLOUR_PICTURES = {
    Colour.PLAIN: "plain",
    Colour.GREEN: "boost",
    Colour.RED: "accident",
    Colour.VIOLET: "dust",
    Colour.YELLOW: "engine",
    Colour.BLUE: "attack",
}
"""Each but plain is an icon too."""

_STORY_PICTURES = {
    "clutch": "spanner",
    "head": "doctor",
    "gas": "speed",
    "momentum": "rocket",
    "speed-up": "speed",
    "stage-prize": "prize",
    "smooth-road": "car",
    "engine-repair": "spanner",
}
_EFFECT_PICTURES = {
    "wait": "hourglass",
    "again": "die",
    "restart": "start",
    "hospital": "hospital",
    "repeat": "again",
    "hold": "padlock",
    "story": "story",
    "on": "forward",
    "back": "backward",
}


@dataclass(frozen=True)
class Story:
    title: Words
    text: Words
    picture: str
    has_own_picture: bool = True


def colour_story(colour: Colour) -> Story:
    return Story(Text(f"story.title.{colour}"), Text(f"story.{colour}"), COLOUR_PICTURES[colour])


def story_of(special: Special) -> Words:
    """A special field's story, which is empty for a family's field that has no text."""
    if special.story:
        return Text(f"story.{special.story}")
    return own_words(special.text) if special.text else ""


def field_story(special: Special, field: int) -> Story:
    if special.story:
        picture = _STORY_PICTURES.get(special.story, special.story)
        return Story(Text(f"story.title.{special.story}"), story_of(special), picture)
    kind = special.effect or "story"
    if kind in ("move", "goto"):
        kind = "on" if special.value > (field if kind == "goto" else 0) else "back"
    is_own = special.picture in picture_names()
    picture = special.picture if is_own else _EFFECT_PICTURES[kind]
    # A board that was edited from one of ours has our stories as its own texts.
    ours = _story_keys().get(special.text.get(LANGUAGES[0], ""))
    title = Text(f"story.title.{ours}" if ours else f"story.effect.{kind}")
    return Story(title, story_of(special), picture, is_own or not special.effect)


@cache
def _story_keys() -> dict[str, str]:
    """Each built-in story's key, by its text in the first language."""
    stories = language(LANGUAGES[0]).section("story").items()
    return {str(text): key for key, text in stories if "." not in key}
