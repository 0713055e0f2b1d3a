"""Every turn of a mill position, ranked by how good it looks without looking further.

A *ranked turn* is a turn with its score above bit SCORE, so that ranked turns sort by score.
"""

from functools import lru_cache

from rules.computer.mill_networks import (
    ABOVE_ZERO,
    ALTERNATING,
    CROSS,
    EVEN,
    MINE,
    TOP,
    UNIT,
    YOURS,
    networks_for,
    stage_of,
    weights_name,
)
from rules.computer.mill_shapes import BIT, BOARD
from rules.computer.mill_turns import CAPTURES, WINS, Turns
from rules.mill.game import Mill

SCORE = WINS.bit_length()
TURN = (1 << SCORE) - 1
WON = 32 * UNIT
"""The score of a turn that ends the game. No network gives as much."""

# The networks see a turn from the other side, where the mover's pawns are "yours".
_FLIPS = {point: point << YOURS | point for point in BIT.values()}
_SCORES = [remainder - EVEN << SCORE for remainder in range(ALTERNATING)]


class Ranking:
    def __init__(self, game: Mill) -> None:
        self.turns = Turns(game)
        self._networks = networks_for(weights_name(game))

    def ranked(self, mine: int, yours: int, my_hand: int, your_hand: int) -> list[int]:
        """The best first. Most of a search's time goes here."""
        turns, free, ranked = self.turns, BOARD ^ mine ^ yours, []
        closing = turns.closing_plays(mine, yours, my_hand)
        for play in closing:
            captures = turns.captures_after(play, mine, yours, your_hand)
            hand = my_hand if play & mine else my_hand - 1
            ranked += self.with_captures(mine ^ play, yours, hand, your_hand, play, captures)

        you, view = turns.shapes[yours], free | yours << MINE | mine << YOURS
        anywhere = your_hand or you.count == turns.flying_count
        threats = you.gaps if anywhere else you.strikes
        # A play fills one point, so it can block only a side that has no other to go to.
        is_tight = not anywhere and (you.reach & free).bit_count() < 2
        network = None
        for start, ends in turns.ways(mine, free, my_hand):
            # A placement, which comes last, may lead to another stage than the moves do.
            if not (start and network):
                hand, count = my_hand - (not start), mine.bit_count() + (not start)
                network = self._networks[stage_of(you.count, count, your_hand + hand)]
                pawn_at, before = network.pawn_at, network.neurons(view, your_hand, hand)
            lifted, lifted_view = before, view
            if start:
                lifted_view ^= _FLIPS[start]
                lifted -= pawn_at[lifted_view & CROSS[start]]
            if open_threats := threats & (free | start):
                lifted += network.mill_to_close
            for end in ends:
                if closing and start | end in closing:
                    continue
                if is_tight and not you.reach & (free ^ start ^ end):
                    ranked.append(WON << SCORE | start | end)
                    continue
                neurons = lifted + pawn_at[lifted_view & CROSS[end]]
                if end == open_threats:
                    neurons -= network.mill_to_close
                on = neurons & ABOVE_ZERO
                ranked.append(_SCORES[(neurons & on - (on >> TOP)) % ALTERNATING] | start | end)
        ranked.sort(reverse=True)
        return ranked

    def with_captures(
        self, mine: int, yours: int, my_hand: int, your_hand: int, play: int, captures: list[int]
    ) -> list[int]:
        """The turns of a play that has been made, or of none, with each of `captures`."""
        if captures[0] & WINS:
            return [WON << SCORE | play | capture for capture in captures]
        shapes, free, ranked = self.turns.shapes, BOARD ^ mine ^ yours, []
        you, view = shapes[yours], free | yours << MINE | mine << YOURS
        count = you.count - captures[0].bit_count()
        anywhere = your_hand or count == self.turns.flying_count
        # Most captures need no new shape, as they can leave no threat.
        unsure = BOARD if (you.gaps if anywhere else you.strikes) & free else you.milled
        network = self._networks[stage_of(count, mine.bit_count(), your_hand + my_hand)]
        pawn_at, before = network.pawn_at, network.neurons(view, your_hand, my_hand)
        for capture in captures:
            taken = capture >> CAPTURES
            if taken in CROSS:
                neurons = before - pawn_at[view & CROSS[taken]]
            else:
                neurons = network.neurons(view ^ taken << MINE ^ taken, your_hand, my_hand)
            if taken & unsure:
                left = shapes[yours ^ taken]
                if (left.gaps if anywhere else left.strikes) & (free | taken):
                    neurons += network.mill_to_close
            on = neurons & ABOVE_ZERO
            ranked.append(_SCORES[(neurons & on - (on >> TOP)) % ALTERNATING] | play | capture)
        return ranked


@lru_cache(maxsize=1)
def ranking_for(game: Mill) -> Ranking:
    """Its tables are kept from one turn's search to the next."""
    return Ranking(game)
