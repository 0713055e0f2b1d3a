"""The race boards that the simulated camera films. Their sizes and shapes are invented."""

import math
from itertools import accumulate, pairwise

from drivers.printed import Label, Patch, Plan, Point, Spot, Stroke, circle, towards
from rules.place import START
from rules.speedway.board import EXAMPLE_BOARD, FIELDS, LANES, STARTS, TRACK, Colour, SpeedwayBoard
from rules.track import TrackBoard

_STRAIGHT_FIELDS, _BEND_FIELDS, _START_AT = 10, 14, 4.5
_FIELD_MM, _LANE_MM, _KERB_MM = 20, 20, 70
_START_INKS = ("red", "blue", "green", "yellow")

_RADIUS_MM, _PITCH_MM, _ROW_MM, _START_RADIUS_MM, _MARGIN_MM = 15, 32, 46, 24, 32
_PLAIN_INKS = ("yellow", "white", "white", "orange", "white")
_EFFECT_INKS = {
    "wait": "blue",
    "again": "green",
    "restart": "black",
    "hospital": "red",
    "repeat": "green",
    "hold": "black",
}


def speedway_plan(board: SpeedwayBoard) -> Plan:
    """A board that is still being learnt has the example's colours where it has none."""
    patches, spots = [], []
    for place in TRACK + STARTS:
        field, inner = place.field, _KERB_MM + (place.lane - 1) * _LANE_MM
        colour = board.known_colour(place) or EXAMPLE_BOARD.colour_at(place)
        ink = "cinder" if colour is Colour.PLAIN else colour.value
        edge = [_on_oval(field + step, inner) for step in (-0.5, 0, 0.5)]
        edge += [_on_oval(field + step, inner + _LANE_MM) for step in (0.5, 0, -0.5)]
        ink = _START_INKS[place.lane - 1] if field == START else ink
        patches.append(Patch(tuple(edge), ink, "white"))
        spots.append(Spot(str(place), _on_oval(field, inner + _LANE_MM / 2), _LANE_MM / 2 - 1))
    fence = _KERB_MM + len(LANES) * _LANE_MM
    kerbs = [
        Stroke(tuple(_on_oval(step / 2, radius) for step in range(2 * FIELDS + 3)), ink, 2.5)
        for radius, ink in ((_KERB_MM - 1, "white"), (fence + 1, "red"))
    ]
    line = Stroke((_on_oval(-0.5, _KERB_MM), _on_oval(-0.5, fence)), "black", 2)
    way = Stroke((_on_oval(0, _KERB_MM - 36), _on_oval(3, _KERB_MM - 36)), "white", 3, arrow=True)
    numbers = [
        Label(_on_oval(field, radius), str(field), "black", 5)
        for field in range(1, FIELDS + 1)
        for radius in (_KERB_MM - 9, fence - _LANE_MM / 2)
    ]
    words = [
        Label(_on_oval(field, _KERB_MM - 23), word, "white", 9)
        for field, word in ((-2, "META"), (1, "START"))
    ]
    size = _STRAIGHT_FIELDS * _FIELD_MM + 2 * fence + 30, 2 * fence + 36
    strokes = (*kerbs, line, way)
    return Plan(size, "grass", tuple(spots), tuple(patches), strokes, (*numbers, *words))


def _on_oval(field: float, radius: float) -> Point:
    """Anticlockwise, with START on the near straight. Whole numbers are the fields' middles."""
    half, along = divmod(field + _START_AT, _STRAIGHT_FIELDS + _BEND_FIELDS)
    side = -1 if half % 2 else 1
    bend = max(along - _STRAIGHT_FIELDS, 0) / _BEND_FIELDS * math.pi
    x = (min(along, _STRAIGHT_FIELDS) - _STRAIGHT_FIELDS / 2) * _FIELD_MM
    return towards((side * x, 0), math.pi / 2 - bend, side * radius)


def track_plan(board: TrackBoard) -> Plan:
    """A road that winds to and fro, on a board as large as its length needs."""
    road = _road(board.length)
    xs, ys = zip(*road, strict=True)
    middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    size = max(xs) - min(xs) + 2 * _MARGIN_MM, max(ys) - min(ys) + 2 * _MARGIN_MM
    at = [(round(x - middle[0], 2), round(y - middle[1], 2)) for x, y in road]
    spots = [Spot(str(START), at[START], _START_RADIUS_MM, watched=False)]
    spots += [Spot(str(field), at[field], _RADIUS_MM) for field in range(1, board.length + 1)]
    patches = [Patch(circle(at[START], _START_RADIUS_MM), "white", "red")]
    labels, arrows = [Label(at[START], "START", "red", 8)], []
    for field in range(1, board.length + 1):
        ink, end = _PLAIN_INKS[field % len(_PLAIN_INKS)], board.sends_to(field)
        if effect := board.effect_at(field):
            ink = _EFFECT_INKS.get(effect, "green" if end > field else "red")
        if end not in (field, START):
            arrows.append(_arrow(at[field], at[end], ink))
        patches.append(Patch(circle(at[field], _RADIUS_MM), ink, "black"))
        labels.append(Label(at[field], str(field), "white" if effect else "black", 8))
    return Plan(size, "sand", tuple(spots), tuple(patches), tuple(arrows), tuple(labels))


def _road(length: int) -> list[Point]:
    """START and the fields, evenly spaced along wavy rows that are joined by bends."""
    run = round(math.sqrt((length + 2) * _PITCH_MM * _ROW_MM * 1.3))
    path: list[Point] = []
    for row in range(length * _PITCH_MM // run + 2):
        y, side = -row * _ROW_MM, -1 if row % 2 else 1
        path += [(side * (step - run / 2), y) for step in range(run)]
        bend = side * run / 2, y - _ROW_MM / 2
        turns = (math.pi / 2 - side * math.pi * step / 72 for step in range(72))
        path += [towards(bend, turn, _ROW_MM / 2) for turn in turns]
    path = [(x, y + 7 * math.sin(x / 47 + y / 160)) for x, y in path]
    road, next_mm = [(path[0][0] - 12, path[0][1] + 8)], _PITCH_MM
    steps = (math.dist(*pair) for pair in pairwise(path))
    for point, gone_mm in zip(path[1:], accumulate(steps), strict=True):
        if gone_mm >= next_mm:
            road.append(point)
            next_mm += _PITCH_MM
    return road[: length + 1]


def _arrow(start: Point, end: Point, ink: str) -> Stroke:
    """A bow from one field's rim to another's, over whatever lies between."""
    way = math.atan2(end[1] - start[1], end[0] - start[0])
    start, end = towards(start, way + 1, _RADIUS_MM), towards(end, way - 1, -_RADIUS_MM)
    length = math.dist(start, end)
    path = (
        towards(towards(start, way, length * step / 12), way + math.pi / 2, step * (12 - step) / 3)
        for step in range(13)
    )
    return Stroke(tuple(path), ink, 1.8, arrow=True)
