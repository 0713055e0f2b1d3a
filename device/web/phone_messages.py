"""Offers, menus and wishes, as the family's page reads and writes them."""

from contextlib import suppress

from device.art.pictures import as_base64, picture
from device.box.page_view import PageView
from device.language import language
from device.play import Json
from device.screens import Screen, render
from device.ui import Offer, Wish, spoken
from device.web.requests import CallRefusedError
from rules.actions import parse_action
from rules.errors import IllegalActionError


def describe_offer(offer: Offer, moment: str) -> Json:
    return vars(offer) | {"moment": moment, "moves": [str(move) for move in offer.moves]}


def read_wish(message: Json) -> Wish:
    match message:
        case {"do": "throw"}:
            lane, pips = message.get("lane"), message.get("pips")
            dice = tuple(pips) if isinstance(pips, list) else () if pips is None else (pips,)
            if (lane is None or type(lane) is int) and all(type(each) is int for each in dice):
                return Wish("throw", lane, dice)
        case {"do": "choose", "option": index} if type(index) is int:
            return Wish("choose", option=index)
        case {"do": "token" | "confirm" as do}:
            return Wish(do)
        case {"do": "move", "move": str(move)}:
            with suppress(IllegalActionError):
                return Wish("move", action=parse_action(move))
    raise CallRefusedError(400, "garbled")


class MenuTopic:
    def __init__(self) -> None:
        self._last: object = None

    def news(self, view: PageView) -> Json:
        """The topic `menu`, if it has changed. Pictures are one bit a pixel, in base64."""
        prompt, words = view.prompt, language(view.language)
        if self._last == (prompt, words):
            return {}
        self._last = (prompt, words)

        def drawn(screen: Screen | None) -> Json | None:
            if screen is None:
                return None
            return {"pixels": as_base64(render(screen, words).image), "alt": spoken(screen, words)}

        options = [
            {
                "label": words.say(option.label),
                "note": words.say(option.note),
                "picture": option.picture,
                "screen": drawn(option.screen),
            }
            for option in prompt.options
        ]
        names = {option.picture for option in prompt.options if option.picture}
        menu = {
            "title": words.say(prompt.title),
            "screen": drawn(prompt.screen),
            "options": options,
            "pictures": {name: as_base64(picture(name)) for name in sorted(names)},
            "showing": prompt.showing,
            "locked": prompt.locked,
            "edits": prompt.edits,
        }
        return {"menu": menu}
