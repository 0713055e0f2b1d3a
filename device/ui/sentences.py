"""A screen as sentences, for the voice and for screen readers."""

import re

from device.language import Language, Text
from device.players import LOOKS, Seat
from device.screens import DIE_FACES, Screen, render
from device.ui.prompt import SIGNS

_SIGNS = {sign: button.value for button, sign in SIGNS.items()} | {"→": "to", "×": "cross"}
_COLOUR_OF = {look.symbol: colour for colour, look in LOOKS.items()}
_SYMBOLS = "".join(_COLOUR_OF)
_AS_DIGITS = str.maketrans(DIE_FACES, "123456")
_BUTTONS = "".join(SIGNS.values())
_CAPITAL = r"[^\W\d_a-ząćęłńóśźż]"
# A button's hint, such as "▶ change the rules", is a sentence of its own.
_BEFORE_A_HINT = re.compile(rf"(?:\n| {{2,}})(?=[{_BUTTONS}] )")


def spoken(screen: Screen, language: Language) -> str:
    """Plain sentences, with every sign put into words. Empty while the die tumbles."""
    parts = screen.sentences()
    texts = render(screen, language).words if parts is None else map(language.say, parts)
    pieces = (piece for text in texts for piece in _BEFORE_A_HINT.split(text))
    sentences = (in_words(piece, language).strip(" ,:") for piece in pieces)
    return " ".join(each if each[-1] in ".!?…" else f"{each}." for each in sentences if each)


def for_speech(text: str, language: Language) -> str:
    """The text mended for a synthesiser, which spells capitals out and inflects no number."""
    for written, said in language.section("said-as").items():
        text = re.sub(rf"(?<!\w){re.escape(written)}(?!\w)", str(said), text)
    return text.lower()


def in_words(text: str, language: Language) -> str:
    def colour(found: re.Match[str]) -> str:
        return language.say(Seat(_COLOUR_OF[found[0]]).title)

    text = text.translate(_AS_DIGITS).replace("\n", " ")
    # A sign that only decorates the words after it is dropped. Stars also mark a level.
    text = re.sub(rf"^◉ (?={_CAPITAL})|[{_SYMBOLS}]+ (?={_CAPITAL})|★+ (?=[^\W\d_])", "", text)
    text = re.sub(rf"^([{_BUTTONS}]) (?=[^\W\d_])", r"\1: ", text)
    text = re.sub(f"[{_SYMBOLS}]", colour, text)
    for sign, key in _SIGNS.items():
        if sign in text:
            text = text.replace(sign, f" {language.say(Text(f'voice.sign.{key}'))} ")
    return re.sub(r" ([.,:!?])", r"\1", " ".join(text.replace(" ·", ",").split()))
