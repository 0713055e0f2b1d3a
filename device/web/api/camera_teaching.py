"""The steps of teaching the camera a board. Only these give pictures, and only while it is open."""

import base64
from dataclasses import replace
from typing import Any

from device.box.box import Box
from device.games.cardboards import Cardboard
from device.menus.sensors.camera_teaching import CameraTeaching, open_teaching
from device.play import Json
from device.saves.camera_views import Sample, Taught
from device.web.api import saved_boards
from device.web.api.call import ApiCall
from device.web.api.camera import CAMERA, pawn_colours, wanted_cardboard
from device.web.api.camera_jobs import outcome_of
from device.web.topics import describe_board

MOST_TRACES, MOST_TRACE_POINTS = 2, 4000
_FARTHEST_PX = 100_000


def begin(call: ApiCall, payload: Json) -> Json:
    """Open a teaching, whose token every step must bring. It asks before it ends another."""
    anyway = call.take(payload, "anyway", bool, False)

    def begin_on(box: Box) -> Json:
        board = wanted_cardboard(call, box, payload)
        if box.settings.sensors != CAMERA:
            raise call.refusal("camera.refused.not-chosen")
        if box.farewell:
            raise call.refusal("camera.refused.off")
        if other := open_teaching(box.stage):
            if not anyway:
                take_over = (call.say("camera.take-over"), {"anyway": True})
                asking = call.say("camera.ask-take-over", name=other.board.title)
                return saved_boards.question(asking, take_over)
            other.end()
        teaching = CameraTeaching(box.stage, box.current, box.camera, board)
        teaching.open()
        box.wake()
        view = box.data.camera_views.get(board.map_key)
        box.camera.ask("forget")
        usual = view.colours if view and view.spots else board.position(()).colours
        return {
            "teaching": teaching.token,
            "name": call.language.say(board.title),
            "kind": _kind(call, board),
            "spots": board.spots,
            "colours": {colour: colour in usual for colour in pawn_colours(board)},
        }

    return call.on_box(begin_on)


def stay(call: ApiCall, payload: Json) -> Json:
    """Keep the teaching `open`, if it still is."""
    return {"open": call.on_box(lambda box: _hear(call, box, payload) is not None)}


def end(call: ApiCall, payload: Json) -> Json:
    def end_on(box: Box) -> None:
        if teaching := _hear(call, box, payload):
            teaching.end()

    call.on_box(end_on)
    return {}


def look(call: ApiCall, payload: Json) -> Json:
    """A live picture, for a step that wants pawns of just these `colours` on the board."""
    colours = call.take(payload, "colours", list, [])
    call.on_box(lambda box: _teaching(call, box, payload).ask_for(colours))
    return _step(call, payload, "look", follow=bool(colours))


def take_empty(call: ApiCall, payload: Json) -> Json:
    """The empty board's picture, and its `spots` if they are known from an earlier one."""
    board = _board(call, payload)
    view = call.on_box(lambda box: box.data.camera_views.get(board.map_key))
    stored = str(view.path) if view and view.spots else None
    return _step(call, payload, "take_empty", names=board.spots, stored=stored)


def spread(call: ApiCall, payload: Json) -> Json:
    """Every spot's point, from the `traces` of a finger and the spots that it has `pinned`."""
    board = _board(call, payload)
    traces, pinned = call.take(payload, "traces", list), _points(call, payload, "pinned", board)
    if len(traces) > MOST_TRACES or not all(map(_is_trace, traces)):
        raise call.refusal("garbled")
    marks = {"traces": traces, "pinned": pinned, "snap": call.take(payload, "snap", bool, True)}
    return _step(call, payload, "spread", kind=_kind(call, board), names=board.spots, **marks)


def mark(call: ApiCall, payload: Json) -> Json:
    """Take the `spots` as marked. The answer names a spot for each pawn, but not the `shunned`."""
    board = _board(call, payload)
    spots = _points(call, payload, "spots", board)
    given = call.take(payload, "shunned", list, [])
    if len(spots) != len(board.spots):
        raise call.refusal("garbled")
    in_order = {spot: spots[spot] for spot in board.spots}
    shunned, colours = [spot for spot in board.spots if spot in given], pawn_colours(board)
    answer = _step(call, payload, "mark", spots=in_order, colours=colours, shunned=shunned)

    def note(box: Box) -> None:
        _teaching(call, box, payload).sample_spots = answer["pawns"]

    call.on_box(note)
    return answer


def show_pawns(call: ApiCall, payload: Json) -> Json:
    """Take the samples: a pawn of each of the `colours`, on the spot that was named for it."""
    allowed, given = pawn_colours(_board(call, payload)), call.take(payload, "colours", list)
    colours = [colour for colour in allowed if colour in given]
    if len(colours) != len(given):
        raise call.refusal("garbled")
    if len(colours) < 2:
        raise call.refusal("camera.refused.too-few")
    call.on_box(lambda box: _teaching(call, box, payload).ask_for(colours))
    return _step(call, payload, "take_samples", colours=colours)


def check(call: ApiCall, payload: Json) -> Json:
    """A live picture, and what the recogniser makes of it."""
    return _step(call, payload, "check")


def save(call: ApiCall, payload: Json) -> Json:
    """Store what was taught, in place of what was, and end the teaching."""
    result = _step(call, payload, "result")
    photo = base64.b64decode(result["pawns_photo"])
    samples = [Sample(photo, spot, colour) for colour, spot in result["pawns"].items()]
    taught = Taught(base64.b64decode(result["empty_photo"]), result["spots"], samples)

    def keep(box: Box) -> tuple[Cardboard, object]:
        teaching, maps = _teaching(call, box, payload), box.data.sensor_maps
        key = teaching.board.map_key
        box.data.camera_views.keep(key, taught)
        if not maps.get(key).in_use:
            maps.keep(key, replace(maps.get(key), in_use=True))
        return teaching.board, box.data.camera_views.lane_of(key)

    board, lane = call.on_box(keep)
    saved = saved_boards.outcome(call, "camera.saved", call.language.say(board.title), None, lane)
    # Any sooner, and the game in hand would find its board untaught.
    end(call, payload)
    return saved | {"key": board.map_key}


def _step(call: ApiCall, payload: Json, job: str, /, **arguments: Any) -> Json:
    def ask(box: Box) -> Any:
        _teaching(call, box, payload)
        return box.camera.ask(job, **arguments)

    answer = outcome_of(call, call.on_box(ask))
    # BACK may have been pressed on the box meanwhile.
    call.on_box(lambda box: _teaching(call, box, payload))
    return answer


def _hear(call: ApiCall, box: Box, payload: Json) -> CameraTeaching | None:
    teaching, token = open_teaching(box.stage), call.take(payload, "teaching", str)
    if teaching is None or teaching.token != token:
        return None
    teaching.hear()
    box.wake()
    return teaching


def _teaching(call: ApiCall, box: Box, payload: Json) -> CameraTeaching:
    if teaching := _hear(call, box, payload):
        return teaching
    raise call.refusal("camera.ended")


def _board(call: ApiCall, payload: Json) -> Cardboard:
    return call.on_box(lambda box: _teaching(call, box, payload).board)


def _kind(call: ApiCall, board: Cardboard) -> str:
    """The name of the board's drawing on the page, which also says how it is marked."""
    return str(describe_board(board.game, (), call.language)["kind"])


def _points(call: ApiCall, payload: Json, name: str, board: Cardboard) -> Json:
    points = call.take(payload, name, dict)
    if not (points.keys() <= set(board.spots) and all(map(_is_point, points.values()))):
        raise call.refusal("garbled")
    return points


def _is_trace(trace: object) -> bool:
    return (
        isinstance(trace, list) and len(trace) <= MOST_TRACE_POINTS and all(map(_is_point, trace))
    )


def _is_point(point: object) -> bool:
    """False for NaN too, which Python's JSON lets in."""
    return (
        isinstance(point, list)
        and len(point) == 2
        and all(type(each) in (int, float) and abs(each) < _FARTHEST_PX for each in point)
    )
