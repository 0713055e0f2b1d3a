"""Offers and wishes, as the family's page reads and writes them."""

from contextlib import suppress

from device.play.family import Json
from device.ui.offer import Choose, Confirm, MakeMove, Offer, TakeToken, Throw, Wish
from device.web.posts import CallRefusedError
from rules.actions import parse_action
from rules.errors import IllegalActionError


def describe_offer(offer: Offer, moment: str) -> Json:
    return vars(offer) | {"moment": moment, "moves": [str(move) for move in offer.moves]}


def read_wish(message: Json) -> Wish | Choose:
    match message:
        case {"do": "throw"}:
            lane, pips = message.get("lane"), message.get("pips")
            if all(number is None or type(number) is int for number in (lane, pips)):
                return Throw(lane, pips)
        case {"do": "choose", "option": index} if type(index) is int:
            return Choose(index)
        case {"do": "token"}:
            return TakeToken()
        case {"do": "confirm"}:
            return Confirm()
        case {"do": "move", "move": str(move)}:
            with suppress(IllegalActionError):
                return MakeMove(parse_action(move))
    raise CallRefusedError(400, "garbled")
