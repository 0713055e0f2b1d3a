"""A screen as sentences, for the voice and for screen readers."""

import re

from device.language import Language, Text, Words
from device.players import LOOKS, Seat
from device.screens.mill_values import MillScreen
from device.screens.render import render
from device.screens.values import DIE_FACES, Asked, Die, Lanes, Notice, Pair, Screen, Travel, Turn

_SIGNS = {"◉": "roll", "◀": "previous", "▶": "next", "↩": "back", "→": "to", "×": "cross"}
_COLOUR_OF = {look.symbol: colour for colour, look in LOOKS.items()}
_SYMBOLS = "".join(_COLOUR_OF)
_AS_DIGITS = str.maketrans(DIE_FACES, "123456")
_INFLECTED = {
    "pl": {
        "1 pole": "jedno pole",
        "1 oczko": "jedno oczko",
        "1 kolejkę": "jedną kolejkę",
        "2 kolejki": "dwie kolejki",
        "2. miejsce": "drugie miejsce",
        "3. miejsce": "trzecie miejsce",
        "Na META": "Na metę",
    }
}


def is_told_aloud(screen: Screen) -> bool:
    """Turns, throws and what comes of them. Menus are for those who can read."""
    return isinstance(screen, Turn | Die | Asked | Travel | Notice | Pair | MillScreen)


def spoken(screen: Screen, language: Language) -> str:
    """Plain sentences, with every sign put into words. Empty while the die tumbles."""
    parts = _parts(screen)
    texts = render(screen, language).words if parts is None else map(language.say, parts)
    sentences = (_in_words(text, language).strip(" ,:") for text in texts)
    return " ".join(each if each[-1] in ".!?…" else f"{each}." for each in sentences if each)


def for_the_ear(text: str, language: Language) -> str:
    """Mends what a synthesiser gets wrong: it spells capitals out, and inflects no number."""
    for written, said in _INFLECTED.get(language.code, {}).items():
        text = re.sub(rf"\b{re.escape(written)}\b", said, text)
    return text.lower()


def _parts(screen: Screen) -> list[Words] | None:
    match screen:
        case Turn(_, name, instruction, detail):
            wanted = isinstance(detail, Text) and detail.key in ("race.needs", "race.claim")
            return [name, instruction, detail if wanted else ""]
        case Die(pips=pips):
            return [Text("race.pips", n=pips)] if pips else []
        case Travel(heading=heading, picture=picture, end=end, note=note):
            if isinstance(heading, Text) and heading.key == "fix.more":
                return [heading]
            where: Words = Text("voice.to-field" if isinstance(end, str) else "voice.to", place=end)
            if heading in (Text("step.to-start"), Text("step.to-finish"), Text("fix.take-off")):
                where = ""
            hint = screen.footer if screen.footer == Text("seats.move-for-it") else ""
            return [_owner(picture), heading, where, note, hint]
        case Pair(heading, (one, _, other)):
            return [heading, Text("voice.both", one=_owner(one), other=_owner(other))]
        case Notice(heading, _, body):
            return [heading, body]
        case Lanes(lane=lane):
            return [Text("race.lane", lane=lane)]
        case MillScreen(heading=heading, message=message, detail=detail):
            is_cursor = isinstance(detail, Text) and detail.key.startswith("mill.cursor.")
            return [heading, message, "" if is_cursor else detail]
    return None


def _owner(portrait: str) -> Words:
    return Seat(portrait.removeprefix("player-")).title


def _in_words(text: str, language: Language) -> str:
    def colour(found: re.Match[str]) -> str:
        return language.say(Seat(_COLOUR_OF[found[0]]).title)

    text = text.translate(_AS_DIGITS).replace("\n", " ")
    # A sign that only decorates the words after it is dropped.
    text = re.sub(rf"^◉ (?=[^\W\d_])|[{_SYMBOLS}]+ (?=[^\W\d_a-ząćęłńóśźż])", "", text)
    text = re.sub(f"[{_SYMBOLS}]", colour, text)
    for sign, key in _SIGNS.items():
        if sign in text:
            text = text.replace(sign, f" {language.say(Text(f'voice.sign.{key}'))} ")
    return re.sub(r" ([.,!?])", r"\1", " ".join(text.split()))
