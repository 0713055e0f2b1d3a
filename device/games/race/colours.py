"""Telling the box the colours of a Żużel board's places, before a game or in the middle of one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from device.games.race.colour_file import can_be_finished, keep_colours
from device.games.race.labels import place_name
from device.games.race.stories import COLOUR_PICTURES
from device.language import Text, Words
from device.play import Play
from device.saves.match import BoardChange, Entry, Match
from device.screens import notice
from device.ui import Menu, Option, Stage, ask, sounds
from rules import IllegalActionError
from rules.actions import Put, Retire, Roll
from rules.events import Event
from rules.place import Place
from rules.race import Moved
from rules.speedway import FIELDS, LANES, Colour, Speedway, SpeedwayBoard
from rules.speedway.events import Crashed


def last_landing(match: Match) -> Place | None:
    """The place whose colour decided the last throw, if only corrections have followed it."""
    entries = _since_throw(match)
    return _landing(entries[0].events) if entries else None


def repaint(play: Play, board: SpeedwayBoard, *, asked: bool = False) -> bool:
    """Change the game's board, and the family's file. True if the last throw was played again."""
    match = play.match
    game, landing = match.game, last_landing(match)
    assert isinstance(game, Speedway)
    changed = replace(game, board=board)
    acts = landing is not None and board.colour_at(landing) != game.board.colour_at(landing)
    replay = _replay(match, changed) if acts else []
    unsaved = keep_colours(play.data.boards, match.board_key, game.board, board)
    match.change_game(changed, replay, with_throw=asked and len(_since_throw(match)) == 1)
    if acts and not replay:
        play.stage.announce(notice("colour.too-late", "pawn"))
    if unsaved:
        play.stage.announce(unsaved.notice)
    return bool(replay)


def change_in_two_lines(change: BoardChange) -> Words:
    before, after = change.game_before, change.game_after
    assert isinstance(before, Speedway)
    assert isinstance(after, Speedway)
    places = after.board.differences(before.board)
    if not places:
        return Text("colour.title")
    colour = after.board.colour_at(places[0])
    where = place_name(places[0] if len(places) == 1 else Place(places[0].field))
    return Text("log.two-lines", who=where, what=Text(f"colour.name.{colour}"))


def painted(
    stage: Stage, board: SpeedwayBoard, places: Iterable[Place], colour: Colour
) -> SpeedwayBoard | None:
    """The board with these places in that colour, or None, saying so, if nobody could finish."""
    for place in places:
        board = board.with_colour(place, colour)
    if not can_be_finished(board):
        stage.announce(notice("colour.trap", "warning"), sounds.WRONG)
        return None
    return board


def _since_throw(match: Match) -> list[Entry]:
    """The last throw and the corrections after it. Empty if anything else has happened since."""
    for count, entry in enumerate(reversed(match.unbroken), 1):
        if not isinstance(entry.action, Put | Retire):
            return match.entries[-count:] if isinstance(entry.action, Roll) else []
    return []


def _landing(events: Sequence[Event]) -> Place | None:
    ends = [event.end for event in events if isinstance(event, Moved) and event.cause == "throw"]
    crashes = [event.place for event in events if isinstance(event, Crashed)]
    return ends[0] if ends and ends[0] not in crashes else None


def _replay(match: Match, game: Speedway) -> list[Entry]:
    """The corrections, then the throw, whose colour must meet the pawns where they really stand."""
    throw, *corrections = entries = _since_throw(match)
    # Empty if it can't be played so: no colour acts on a pawn that has itself been corrected.
    if match.state.pawn(throw.player) != throw.state.pawn(throw.player):
        return []
    state = match.state_before(len(entries))
    try:
        for entry in corrections:
            state, _ = game.apply(state, entry.action)
        _, events = game.apply(state, throw.action)
    except IllegalActionError:
        return []
    same_throw = state.turn == throw.player and _landing(events) == _landing(throw.events)
    return [*corrections, throw] if same_throw else []


def colour_options(answer: Callable[[Colour], None]) -> list[Option]:
    """One for each colour, plain first."""
    return [
        Option(
            Text(f"colour.name.{colour}"),
            COLOUR_PICTURES[colour],
            partial(answer, colour),
            Text(f"colour.effect.{colour}"),
        )
        for colour in Colour
    ]


def field_picker(
    stage: Stage,
    board: Callable[[], SpeedwayBoard],
    paint: Callable[[SpeedwayBoard], None],
    begin_at: Place,
    last_option: Option | None = None,
) -> Menu:
    """Asks for a field, its lane and the colour. `paint` gets the changed board."""

    def fields() -> list[Option]:
        options = [
            Option(str(field), "palette", partial(ask_lane, field), _colours_on(board(), field))
            for field in range(1, FIELDS + 1)
        ]
        return [*options, last_option] if last_option else options

    def ask_lane(field: int) -> None:
        places = [Place(field, lane) for lane in LANES]
        options = [
            Option(
                Text("colour.lane", lane=place.lane),
                "lanes",
                partial(ask_colour, [place], Text("colour.question", field=field, lane=place.lane)),
                _lane_note(board(), place),
            )
            for place in places
        ]
        whole = partial(ask_colour, places, Text("colour.question-all", field=field))
        options.append(Option(Text("colour.all-lanes"), "lanes", whole))
        index = begin_at.lane - 1 if field == begin_at.field else 0
        ask(stage, Text("colour.which-lane", field=field), options, index)

    def ask_colour(places: list[Place], title: Words) -> None:
        def answer(colour: Colour) -> None:
            if changed := painted(stage, board(), places, colour):
                paint(changed)

        ask(stage, title, colour_options(answer), list(Colour).index(board().colour_at(places[0])))

    return Menu(stage, Text("colour.which-field"), fields, max(begin_at.field - 1, 0))


def _colours_on(board: SpeedwayBoard, field: int) -> Words:
    lanes = [lane for lane in LANES if board.colour_at(Place(field, lane)) is not Colour.PLAIN]
    if len(lanes) == 1:
        colour = board.colour_at(Place(field, lanes[0]))
        return Text("colour.one-lane", lane=lanes[0], colour=Text(f"colour.name.{colour}"))
    return Text("colour.some-lanes", lanes=" ".join(map(str, lanes))) if lanes else ""


def _lane_note(board: SpeedwayBoard, place: Place) -> Words:
    if (colour := board.colour_at(place)) is not Colour.PLAIN:
        return Text(f"colour.name.{colour}")
    edges = {LANES[0]: Text("colour.inner"), LANES[-1]: Text("colour.outer")}
    return edges.get(place.lane, "")
