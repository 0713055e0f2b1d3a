"""A mill game for the page: its board, its players, and the editor of the cross mill's opening."""

from collections.abc import Mapping, Sequence
from typing import Any

from device.language import Language
from device.play import Editor, Json, Take, legend_entry, standing
from rules.catalogue import board_table
from rules.mill import LINES, POINTS, Mill, MillState, coordinates, routes

_SIDES = ("white", "black")


def mill_board(game: Mill, colours: Sequence[str], words: Language) -> Json:
    legend = [legend_entry("mill", words, look="wood", text="•••")]
    diagonals = []
    if game.name == "mill-rook":
        legend.append(legend_entry("diagonal", words, look="wood", icon="diagonal"))
        diagonals = [
            (start, end)
            for start, ends in routes("rook").items()
            for end, between in ends.items()
            if between and start < end and not any({start, end} < set(line) for line in LINES)
        ]
    return {
        "kind": "mill",
        "points": {point: coordinates(point) for point in POINTS},
        "lines": LINES,
        "diagonals": diagonals,
        "legend": legend,
    }


def describe_mill_player(
    game: Mill, state: MillState, player: int, words: Language
) -> dict[str, Any]:
    hand, on_board = state.in_hand(player), len(state.pawns_of(player))
    facts = [standing("on_board", n=on_board)]
    if state.turn is None:
        ending = "draw" if not state.places else "won" if state.places[0] == player else "lost"
        facts.insert(0, standing(ending))
    elif hand:
        facts.append(standing("hand", n=hand))
    return {
        "facts": [words.say(fact) for fact in facts],
        "hand": hand,
        "lost": game.pawns_each - hand - on_board,
    }


class OpeningForm(Editor[Mill]):
    kind = "mill"

    def suits(self, game: Mill) -> bool:
        return game.opening is not None

    def form_of(self, game: Mill) -> Json:
        return {side: list(board_table(game).get(side, ())) for side in _SIDES}

    def table_of(
        self, take: Take, built_in: Mill, form: Json, old_rules: Mapping[str, Any]
    ) -> Json:
        return {"rules": dict(old_rules)} | {side: take(form, side, list) for side in _SIDES}

    def choices(self, game: Mill, words: Language) -> Json:
        return {"pawns_each": game.pawns_each}
