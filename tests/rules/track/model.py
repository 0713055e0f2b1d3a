"""The single-track rules a second time, in plain numbers, to hold the engine against.

It is written from the rules' text and imports nothing from `rules`: keep it so.
"""

from dataclasses import dataclass, field
from itertools import product

# A chain that ends meets no field twice in one direction, and these boards are short.
MOST_HOPS = 200


class EndlessChainError(Exception):
    pass


@dataclass
class Track:
    """A board file's contents. The defaults are Dakar's."""

    length: int
    fields: dict = field(default_factory=dict)
    first: int = 1
    throw_off: bool = False
    entry: tuple = ()
    entry_six_repeats: bool = False
    six_repeats: bool = True
    extra_throws_stack: bool = True
    exact_finish: bool = False
    dice: int = 1
    bounce: bool = False
    chain: bool = False
    meeting: str = "share"
    openings: dict = field(default_factory=dict)

    def throws(self):
        """Every way that the dice can fall, each as likely as the next."""
        return list(product(range(1, 7), repeat=self.dice))

    def needs_entry(self, at, in_hospital):
        return bool(self.entry) and (at == 0 or in_hospital)

    def count(self, at, steps):
        """Where counting ends and in which direction, or None if the pawn must stay."""
        beyond = at + steps - self.length
        if beyond > 0 and self.exact_finish:
            return None
        if beyond > 0 and self.bounce:
            return max(self.length - beyond, 0), -1
        return min(max(at + steps, 0), self.length), 1 if steps > 0 else -1

    def travel(self, at, dice, in_hospital=False):
        """Where a lone pawn rests and what befell it on the way, or None if it stays."""
        if self.needs_entry(at, in_hospital) and not set(dice) & set(self.entry):
            return None
        opening = self.openings.get(" ".join(map(str, sorted(dice)))) if at == 0 else None
        landing = (opening, 1) if opening else self.count(at, sum(dice))
        if landing is None:
            return None
        (at, direction), befell = landing, {}
        for _ in range(MOST_HOPS):
            here = self.fields.get(at, {})
            befell |= here
            landing = self._sent(at, direction * sum(dice), here)
            if landing is None:
                return at, befell
            # A later field can take the pawn out of the hospital, but its turn is still over.
            befell["in_hospital"] = "hospital" in here
            stays_in_hospital = here.get("hospital") == at
            at, direction = landing
            if stays_in_hospital or not self.chain:
                return at, befell
        raise EndlessChainError

    def outcomes(self):
        """For each (field, in hospital) that a lone pawn can reach, where each throw leaves it.

        None is the finish.
        """
        onward, to_visit = {}, [(0, False)]
        while to_visit:
            if (spot := to_visit.pop()) and spot not in onward:
                onward[spot] = [self._outcome(*spot, dice) for dice in self.throws()]
                to_visit += onward[spot]
        return onward

    def _outcome(self, at, in_hospital, dice):
        end, befell = self.travel(at, dice, in_hospital) or (at, {"in_hospital": in_hospital})
        return None if end == self.length else (end, befell.get("in_hospital", False))

    def _sent(self, at, throw, here):
        if "repeat" in here:
            return self.count(at, throw)
        if "move" in here:
            to = min(max(at + here["move"], 0), self.length)
        else:
            to = 0 if "restart" in here else here.get("goto", here.get("hospital"))
        return None if to is None else (to, 1 if to > at else -1)


def track_of(board):
    return Track(board["length"], board["fields"], **board["rules"])


class Race:
    def __init__(self, track, players):
        self.track, self.players = track, range(1, players + 1)
        self.at = dict.fromkeys(self.players, 0)
        self.wait = dict.fromkeys(self.players, 0)
        self.held, self.in_hospital = set(), set()
        self.places, self.retired, self.due = [], [], 0
        self.throw_off = dict.fromkeys(self.players) if track.throw_off else {}
        self.turn = 1 if track.throw_off else track.first

    def throw(self, dice):
        if self.throw_off:
            self.throw_off[self.turn] = sum(dice)
            self._go_on_with_throw_off()
            return
        track, player = self.track, self.turn
        began, in_hospital = self.at[player], player in self.in_hospital
        entering = track.needs_entry(began, in_hospital)
        if entering and not set(dice) & set(track.entry):
            self._pass_turn()
            return
        rest, befell = track.travel(began, dice, in_hospital) or (None, {})
        freed = entering and rest is not None
        six = track.six_repeats and 6 in dice and (not freed or track.entry_six_repeats)
        if rest == track.length:
            self.places.append(player)
            self._take_off(player)
            self._pass_turn()
            return
        if rest is not None:
            befell = self._come_to_rest(player, began, rest, befell)
        if befell.keys() & {"wait", "restart", "hospital", "hold"}:
            self._pass_turn()
            return
        earned = six + ("again" in befell)
        self.due += earned if track.extra_throws_stack else min(earned, 1)
        if self.due:
            self.due -= 1
        else:
            self._pass_turn()

    def _come_to_rest(self, player, began, rest, befell):
        """Settle the meeting, and give what still counts after it."""
        self._send(player, rest)
        others = [other for other, at in self.at.items() if at == rest and other != player]
        meeting = self.track.meeting
        if "hold" in self.track.fields.get(rest, {}):
            self.held -= set(others)
        elif rest == 0 or not others or meeting == "share":
            pass
        elif meeting == "bump":
            for other in others:
                self._send(other, 0)
        elif meeting == "swap" and rest != began:
            for other in others:
                self._send(other, began)
        elif meeting == "return" and rest != began:
            self._send(player, began)
            return {name: befell[name] for name in befell.keys() & {"hospital"}}
        self.wait[player] = befell.get("wait", 0)
        if "hold" in befell:
            self.held.add(player)
        if befell.get("in_hospital"):
            self.in_hospital.add(player)
        return befell

    def put(self, player, at):
        if at != self.at[player]:
            self._send(player, at)

    def retire(self, player):
        self.retired.append(player)
        self._take_off(player)
        if self.throw_off and len(self.at) > 1:
            self.throw_off.pop(player, None)
            self._go_on_with_throw_off()
        elif player == self.turn or len(self.at) == 1:
            self._pass_turn()

    def _send(self, player, at):
        self.at[player], self.wait[player] = at, 0
        self.held.discard(player)
        self.in_hospital.discard(player)

    def _take_off(self, player):
        self._send(player, None)
        del self.at[player]

    def _go_on_with_throw_off(self):
        throws = self.throw_off or dict.fromkeys(self.at)
        if None in throws.values():
            self.throw_off = throws
            self.turn = min(player for player, pips in throws.items() if pips is None)
        else:
            best = [player for player, pips in throws.items() if pips == max(throws.values())]
            self.throw_off = dict.fromkeys(best) if len(best) > 1 else {}
            self.turn = best[0]

    def _pass_turn(self):
        self.due = 0
        if len(self.at) == 1:
            self.turn, self.places = None, [*self.places, *self.at, *reversed(self.retired)]
        elif self.held == set(self.at):
            self.turn = None
        while self.turn:
            self.turn = self.turn % len(self.players) + 1
            if self.wait[self.turn]:
                self.wait[self.turn] -= 1
            elif self.turn in self.at and self.turn not in self.held:
                return
