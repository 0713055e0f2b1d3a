"""A mill game in words: its actions, its footers, its commentary, its ending and its replay."""

from collections.abc import Callable

from device.games.mill.diagrams import is_double_mill, mill_of, mills_closed, proposal
from device.games.mill.screens import Diagram, MillScreen
from device.language import Text, Words
from device.players import Seat
from device.saves.match import Entry, Match
from device.screens import Screen
from rules.actions import Action, AgreeDraw, Capture, Drop, Move
from rules.mill import BLACK, WHITE, Mill, MillState


def player_screen(
    seat: Seat, diagram: Diagram, message: Words, detail: Words = "", footer: Words = ""
) -> MillScreen:
    return MillScreen(diagram, seat.symbol, seat.title, message, detail, footer)


def is_example(game: Mill) -> bool:
    return game.opening is not None and game.opening.example


def footer(match: Match) -> Words:
    """The pawns in hand. The cross mill has none, and says here if its opening is invented."""
    state: MillState = match.state
    if is_example(mill_of(match)):
        return Text("common.example")
    return hands(match, state) if any(state.hand) else ""


def hands(match: Match, state: MillState) -> str:
    white, black = (f"{match.seat(p).symbol}{state.in_hand(p)}" for p in (WHITE, BLACK))
    return f"{white}  {black}"


def notation(action: Action) -> str:
    """An action in short, such as "d2", "d2→d1" or "×b2"."""
    return str(action).replace("-", "→").replace("x", "×")


def mill_label(entry: Entry) -> Words:
    """What to call the mills that an action closed, if it closed any."""
    if is_double_mill(entry):
        return Text("mill.closed.double")
    count = len(mills_closed(entry))
    return Text("mill.closed.one" if count == 1 else "mill.closed.two") if count else ""


def mill_commentary(match: Match, entry: Entry) -> list[Words]:
    state: MillState = entry.state
    remarks = [
        Text("log.line", who=match.seat(entry.player).badge, what=what_was_done(entry.action)),
        mill_label(entry),
    ]
    if state.places:
        remarks.append(Text("mill.log.won", who=match.seat(state.places[0]).badge))
    elif state.turn is None:
        remarks.append(Text("common.draw"))
    return list(filter(None, remarks))


def why_ended(match: Match) -> Words:
    ending, settings = match.state.ending, mill_of(match).settings
    count = settings.quiet_turns if ending == "quiet" else settings.repetitions
    return Text(f"mill.ending.{ending}", n=count)


def what_was_done(action: Action) -> Words:
    match action:
        case Drop(point):
            return Text("mill.log.drop", point=point)
        case Move(start, end):
            return Text("mill.log.move", start=start, end=end)
        case Capture(point):
            return Text("mill.log.capture", point=point)
    return Text("mill.log.draw" if isinstance(action, AgreeDraw) else "mill.log.resign")


def mill_replay(match: Match, say: Callable[[Words], str]) -> list[Screen]:
    count = len(match.entries)
    return [_replay_step(match, entry, f"{n}/{count}") for n, entry in enumerate(match.entries, 1)]


def _replay_step(match: Match, entry: Entry, position: str) -> Screen:
    diagram, seat = proposal(entry.state, entry.action), match.seat(entry.player)
    what, cheer = what_was_done(entry.action), mill_label(entry)
    if cheer:
        return player_screen(seat, diagram, cheer, notation(entry.action), position)
    return player_screen(seat, diagram, what, "", position)
