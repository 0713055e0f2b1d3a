"""The records of the two families of races, which play alike on different boards."""

from dataclasses import replace
from typing import Any

from device.games.race.board_maps import LanesMap, TrackMap
from device.games.race.commentary import race_commentary, race_replay
from device.games.race.first_play import is_printed_in_many_ways
from device.games.race.flow import RaceFlow
from device.games.race.forms import SpeedwayForm, TrackForm
from device.games.race.length import expected_length
from device.games.race.page import describe_racer, speedway_board, track_board
from device.games.race.setup import filled, set_up_race
from device.games.race.standings import why_ended
from device.play import Family, Json
from device.ui import Spots
from rules.race import RaceState
from rules.speedway import Speedway, SpeedwayBoard
from rules.track import SingleTrack


def _spots_of(state: RaceState) -> Spots:
    return tuple((str(pawn.place),) if pawn.place else () for pawn in state.pawns)


def _without_example_colours(game: Speedway) -> Speedway:
    return replace(game, board=SpeedwayBoard(learning=True)) if game.board.example else game


def _speedway_terms(game: Speedway) -> Json:
    # The lanes of players who are not there don't count.
    settings: Json = game.to_data()["settings"]
    return settings | {"lanes": tuple(settings["lanes"][: game.players])}


def _track_house_rules(game: SingleTrack) -> Json:
    stored: Json = game.to_data()["settings"]
    finish, meeting = ("finish", game.settings.finish), ("meeting", game.settings.meeting)
    asked_as = {"exact_finish": finish, "bounce": finish, "bump": meeting}
    return dict(asked_as.get(name, (name, value)) for name, value in stored.items())


# A race has at most a lane to choose, so one level will do: the one that saved races have.
_ONLY_LEVEL = 4

_RACE: dict[str, Any] = {
    "seats": filled,
    "levels": (_ONLY_LEVEL,),
    "set_up": set_up_race,
    "play": RaceFlow,
    "spots_of": _spots_of,
    "commentary": race_commentary,
    "why_ended": why_ended,
    "replay": race_replay,
    "page_player": describe_racer,
}

SPEEDWAY = Family(
    **_RACE,
    game_type=Speedway,
    for_real_board=_without_example_colours,
    terms=_speedway_terms,
    board_map=LanesMap(),
    page_board=speedway_board,
    editor=SpeedwayForm(),
    invented="colours",
    example_note="The colours are an invented example: list your board's under [colours].",
)

SINGLE_TRACK = Family(
    **_RACE,
    game_type=SingleTrack,
    linked_settings=({"meeting", "bump"}, {"bounce", "exact_finish"}),
    house_rules=_track_house_rules,
    own_title=lambda game: game.board.title,
    pictures={"dakar": "jeep", "rally": "car"},
    board_map=TrackMap(),
    all_spots=lambda game: (str(game.start_place(1)), *game.spots()),
    page_board=track_board,
    editor=TrackForm(),
    expected_length=expected_length,
    may_differ=is_printed_in_many_ways,
    invented="length",
    example_note="The length is an invented example: give your board's last field as length.",
)
