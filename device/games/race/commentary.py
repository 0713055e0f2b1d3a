"""A race's actions in a few words, and its replay."""

from collections.abc import Callable
from dataclasses import replace

from device.games.race.labels import field_name, place_name, strip
from device.games.race.standings import standings
from device.games.race.stories import colour_story, field_story
from device.language import Text, Words
from device.players import Seat
from device.saves.match import Entry, Match
from device.screens import DIE_FACES, Notice, Screen
from device.screens.layout import fit_line
from rules.actions import Put, Roll
from rules.events import Event
from rules.place import Place
from rules.race import ExtraThrow, Finished, Moved, PawnPut, Retired
from rules.speedway import COLOUR_STEPS, Colour
from rules.speedway import events as speedway
from rules.track import EFFECTS, SingleTrack
from rules.track import events as track

_MOST_STOPS_IN_SHORT = 3


def last_throw(match: Match) -> Words:
    """The last throw in short, such as "♥ ⚃ 8→12→17"."""
    entry = next((e for e in reversed(match.entries) if isinstance(e.action, Roll)), None)
    if entry is None or not isinstance(entry.action, Roll):
        return ""
    symbol, stops = match.seat(entry.player).symbol, _stops(entry)
    faces = "".join(DIE_FACES[pips - 1] for pips in entry.action.dice)
    if len(stops) > _MOST_STOPS_IN_SHORT:
        stops[1:-1] = ["…"]
    return Text("log.last", symbol=symbol, face=faces, way=_joined(stops, "log.then-short"))


def race_commentary(match: Match, entry: Entry) -> list[Words]:
    seat, what = who_and_what(match, entry)
    remarks = [
        _joined(_stops(entry), "log.then"),
        *(_remark(match, event) for event in entry.events),
    ]
    first = Text("log.line", who=seat.badge, what=what)
    return [first, *filter(None, remarks)] if isinstance(entry.action, Roll | Put) else [first]


def who_and_what(match: Match, entry: Entry) -> tuple[Seat, Words]:
    what: Words
    player = entry.player
    match entry.action, entry.events:
        case Roll((one, other)), _:
            what = Text("log.threw-two", one=one, other=other)
        case Roll((pips,)), _:
            what = Text("log.threw", n=pips)
        case _, [speedway.ChangedLane(player, place)]:
            what = Text("log.lane", lane=place.lane)
        case _, [speedway.TokenAwarded(player)]:
            what = Text("log.claimed")
        case _, [PawnPut(player, place), *_]:
            what = place_name(place)
        case _, [Retired(player), *_]:
            what = Text("log.retired")
        case _:
            what = str(entry.action)
    return match.seat(player), what


def _stops(entry: Entry) -> list[Words]:
    """The fields of the thrower's way, from where it began."""
    moves = [e for e in entry.events if isinstance(e, Moved) and e.player == entry.player]
    return [*(field_name(move.start) for move in moves[:1]), *(field_name(m.end) for m in moves)]


def _joined(stops: list[Words], joint: str) -> Words:
    # Halving keeps a long chain's words from nesting deeper than they can be said.
    if len(stops) < 2:
        return stops[0] if stops else ""
    half = len(stops) // 2
    return Text(joint, before=_joined(stops[:half], joint), after=_joined(stops[half:], joint))


def _remark(match: Match, event: Event) -> Words:
    def badge(player: int) -> Text:
        return match.seat(player).badge

    def title(field: int) -> Words:
        assert isinstance(match.game, SingleTrack)
        return field_story(match.game.board.fields[field], field).title

    match event:
        case Moved(cause=cause) if cause in COLOUR_STEPS:
            return colour_story(Colour(cause)).title
        case Moved(cause="opening" | "bounce" as cause):
            return Text(f"log.{cause}")
        case Moved(_, Place(field), cause=cause) if cause in EFFECTS:
            return title(field)
        case track.Visited(_, field) | track.Held(_, field):
            return title(field)
        case track.Freed(player):
            return Text("log.freed", who=badge(player))
        case track.TurnedBack(_, other):
            return Text("log.taken", who=badge(other))
        case track.Swapped(_, other):
            return Text("log.swap", who=badge(other))
        case track.AllHeld():
            return Text("step.all-held.heading")
        case speedway.Accident():
            return colour_story(Colour.RED).title
        case speedway.Crashed(_, other):
            return Text("log.crash", who=badge(other))
        case track.Bumped(_, other):
            return Text("log.bump", who=badge(other))
        case speedway.TokenAwarded():
            return Text("log.token")
        case speedway.TokenForfeited(player):
            return Text("log.token-lost", who=badge(player))
        case PawnPut():
            return Text("log.corrected")
        case speedway.ScoreSet(_, lap, tokens):
            return Text("log.score", lap=lap, n=tokens)
        case ExtraThrow():
            return Text("log.again")
        case track.Waits(turns=turns):
            return Text("log.wait", n=turns)
        case track.MissedTurn(player) | track.PassedOver(player):
            return Text("log.missed", who=badge(player))
        case track.StillHeld() | track.Overshot():
            return Text("log.stays")
        case track.ThrowOffWon(player):
            return Text("log.starts", who=badge(player))
        case Finished(_, rank):
            return Text("log.rank", rank=rank)
    return ""


def race_replay(match: Match, say: Callable[[Words], str]) -> list[Screen]:
    steps = (_replay_step(match, entry, n, say) for n, entry in enumerate(match.entries, 1))
    return [*steps, standings(match)]


def _replay_step(match: Match, entry: Entry, number: int, say: Callable[[Words], str]) -> Screen:
    seat, what = who_and_what(match, entry)
    # There is room for the way and one remark. The last says what the action came to.
    own = [e for e in entry.events if not isinstance(e, track.MissedTurn | track.PassedOver)]
    _, *remarks = race_commentary(match, replace(entry, events=tuple(own)))
    lines = map(say, [what, *remarks[:1], *remarks[1:][-1:]])
    body = "\n".join(fit_line(line) for line in lines if line)
    footer = strip(match, entry.state, entry.player)
    return Notice(f"{number}. {say(seat.title)}", seat.portrait, body, footer)
