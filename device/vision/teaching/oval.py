"""The places of a closed track with lanes, from traces of its inner and its outer lane.

Spots are named field/lane. START is one more slice of the ring, between the last field and 1.
"""

from typing import NamedTuple

import cv2
import numpy as np

from device.vision.photos import Array
from device.vision.teaching import curves
from device.vision.teaching.curves import STEPS
from device.vision.teaching.marks import LEAST_GAP_PX, Marks
from device.vision.teaching.refusal import StepRefusedError

_PER_LANE = 10
_SLIPS = np.arange(-7, 8) / _PER_LANE
"""How far a finger may have been from its lane's middle, in lanes."""
_SKEWS = np.linspace(-0.5, 0.5, 13) * STEPS
"""How far ahead of its middle the outer end of a line between fields may be, at a slant."""
_LEAD = 3 * STEPS
"""The ring is unrolled with this much to spare at each end."""

Pins = dict[tuple[int, int], int]
"""How far along the unrolled ring each dragged field and lane is."""


class Ring(NamedTuple):
    """The middles of the inner and the outer lane, point opposite point, from START onward."""

    inner: Array
    outer: Array

    def across(self, shares: Array) -> Array:
        """The points at these shares of the way from the inner lane to the outer."""
        points: Array = self.inner[:, None] + (self.outer - self.inner)[:, None] * shares[:, None]
        return points

    def unrolled(self) -> "Ring":
        return Ring(*(np.pad(lane, ((_LEAD, _LEAD), (0, 0)), "wrap") for lane in self))


def spread_oval(marks: Marks) -> dict[str, Array]:
    places = {name: [int(part) for part in name.split("/")] for name in marks.names}
    slices, lanes = len({field for field, _ in places.values()}), max(n for _, n in places.values())
    ring = _ring(marks, slices, lanes)
    if marks.print is not None:
        ring = _on_the_lanes(ring, lanes, marks.print)
    ring, shares = ring.unrolled(), np.linspace(0, 1, lanes)
    pins: Pins = {}
    for name, point in marks.pinned.items():
        field, lane = places[name]
        middle = ring.across(shares)[:, lane - 1]
        pins[field, lane] = curves.place_on(middle, point, _LEAD + field * STEPS)
    if marks.print is None:
        along = [curves.between(_anchors(pins, lane, slices), slices) for lane in (1, lanes)]
    else:
        along = _on_the_fields(ring, pins, slices, lanes, marks.print)
    inner, outer = map(curves.at, ring, along)

    def point_of(field: int, lane: int) -> Array:
        start = marks.pinned.get(f"{field}/1", inner[field])
        end = marks.pinned.get(f"{field}/{lanes}", outer[field])
        point: Array = start + (end - start) * shares[lane - 1]
        return point

    return {name: point_of(*place) for name, place in places.items()} | dict(marks.pinned)


def _anchors(pins: Pins, lane: int, slices: int, start: int = _LEAD) -> dict[int, float]:
    """Each pinned slice's place, by its pin that is nearest to that lane. START is at both ends."""
    by_nearness = sorted(pins, key=lambda place: -abs(place[1] - lane))
    anchors: dict[int, float] = {0: start} | {place[0]: pins[place] for place in by_nearness}
    return anchors | {slices: anchors[0] + slices * STEPS}


def _ring(marks: Marks, slices: int, lanes: int) -> Ring:
    if len(marks.traces) != 2:
        raise StepRefusedError("short")
    first, second = (curves.steadied(trace, slices, closed=True) for trace in marks.traces)
    # The lanes may have been traced in either order. The first gives the direction of the race.
    gaps = np.linalg.norm(first[:, None] - second, axis=2)
    opposite = curves.smoothed(second[gaps.argmin(axis=1)], STEPS / 2, closed=True)
    widths = gaps.min(axis=1)
    narrowest = max(np.median(widths) / 3, LEAST_GAP_PX * (lanes - 1))
    if widths.min() < narrowest or gaps.min(axis=0).max() > 2.5 * np.median(widths):
        raise StepRefusedError("lanes")
    middle = (first + opposite) / 2
    middle = curves.evenly(np.vstack([middle, middle[:1]]), len(middle) + 1)[:-1]
    # Both traces begin at START, and two fingers miss it by less than one.
    second_start = curves.place_on(np.roll(middle, _LEAD, axis=0), second[0], _LEAD) - _LEAD
    if abs(second_start) < 1.5 * STEPS:
        middle = np.roll(middle, -round(second_start / 2), axis=0)
    half = np.linalg.norm(middle[:, None] - first, axis=2).min(axis=1)[:, None]
    across = curves.normals(curves.smoothed(middle, STEPS, closed=True), closed=True)
    reach = across * curves.smoothed(half, STEPS / 2, closed=True)
    return Ring(*sorted((middle - reach, middle + reach), key=curves.length_of))


def _strip(ring: Ring, lanes_out: Array, lanes: int, picture: Array) -> Array:
    """The track made straight: a row for each step along it, and a column for each of these."""
    soft = cv2.GaussianBlur(picture, (0, 0), 1).astype(np.float32)
    return curves.sampled(soft, ring.across(lanes_out / (lanes - 1)))


def _edges(strip: Array, axis: int) -> Array:
    """From 0 to 1: how plainly a line or a change of ink is crossed in going along that axis."""
    ahead, behind = np.roll(strip, 2, axis), np.roll(strip, -2, axis)
    change = np.abs(strip - ahead).max(axis=2) + np.abs(strip - behind).max(axis=2)
    plainness: Array = np.tanh(change / max(float(np.percentile(change, 90)), 8))
    return plainness


def _on_the_lanes(ring: Ring, lanes: int, picture: Array) -> Ring:
    """The ring, moved sideways to lie between the printed lines."""
    lanes_out = np.arange(-1.5 * _PER_LANE, (lanes + 0.5) * _PER_LANE + 1) / _PER_LANE
    lines = curves.smoothed(_edges(_strip(ring, lanes_out, lanes, picture), 1), 4, closed=True)
    lines = lines[:: STEPS // 2]
    slips = np.array([(inner, outer) for inner in _SLIPS for outer in _SLIPS])
    bounds = np.arange(lanes + 1) - 0.5
    moved = bounds + slips[:, :1] + (slips[:, 1:] - slips[:, :1]) * bounds / (lanes - 1)
    fits = np.array([np.interp(moved, lanes_out, row).mean(axis=1) for row in lines])
    costs = 0.15 * (slips**2).sum(axis=1) - fits
    wandering = 0.8 * ((slips[:, None] - slips) ** 2).sum(axis=2)
    # Round the ring and a little more, so that the two ends agree.
    spare = len(costs) // 8
    path = _cheapest_path(np.pad(costs, ((spare, spare), (0, 0)), "wrap"), wandering)
    found = curves.at(slips[path], spare + np.arange(len(ring.inner)) / (STEPS // 2))
    found = curves.smoothed(found, STEPS / 4, closed=True)
    lane = (ring.outer - ring.inner) / (lanes - 1)
    return Ring(ring.inner + lane * found[:, :1], ring.outer + lane * found[:, 1:])


def _on_the_fields(ring: Ring, pins: Pins, slices: int, lanes: int, picture: Array) -> list[Array]:
    """Where each slice's middle is on the inner and the outer lane, between the printed lines."""
    lanes_out = (np.arange(lanes)[:, None] + (-0.3, -0.15, 0, 0.15, 0.3)).ravel()
    lines = _edges(_strip(ring, lanes_out, lanes, picture), 0)
    steps, outward = np.arange(len(lines)), 2 * lanes_out / (lanes - 1) - 1
    columns = np.arange(len(lanes_out))
    slanted = [np.broadcast_arrays(columns, steps[:, None] + skew * outward) for skew in _SKEWS]
    # A number or a picture crosses a part of the track, and only a line all of it.
    crossing = [curves.sampled(lines, np.stack(points, axis=2)) for points in slanted]
    fits = np.sort(crossing, axis=2)[:, :, : len(columns) * 2 // 3].mean(axis=2)
    evidence = fits.max(axis=0) - np.median(fits)
    evidence /= max(float(np.percentile(evidence, 95)), 0.2)
    # A drag anywhere may mean that the traces began a field away from START.
    slips = (0, -STEPS, STEPS) if pins else (0,)
    rows = {slip: _bounds(evidence, _anchors(pins, 1, slices, _LEAD + slip)) for slip in slips}
    _, bounds = rows[min(rows, key=lambda slip: rows[slip][0] + abs(slip) / STEPS / 2)]
    at_bounds = fits[:, bounds.astype(int).clip(0, len(steps) - 1)].T
    skews = _SKEWS[_cheapest_path(-at_bounds, 0.03 * np.abs(_SKEWS[:, None] - _SKEWS))]
    return [(ends[:-1] + ends[1:]) / 2 for ends in (bounds - skews, bounds + skews)]


def _bounds(evidence: Array, anchors: dict[int, float]) -> tuple[float, Array]:
    """The cost and places of the lines before each slice, with each anchor between its two."""
    slices = max(anchors)
    low, high = np.full(slices + 1, -np.inf), np.full(slices + 1, np.inf)
    for field, place in anchors.items():
        high[field] = place - 1
        low[field + 1 : field + 2] = place + 1
    low[0], low[-1] = anchors[0] - 2 * STEPS, max(low[-1], anchors[slices] - 2 * STEPS)
    return curves.fit_row(evidence, _LEAD - STEPS // 2, low, high)


def _cheapest_path(costs: Array, changes: Array) -> list[int]:
    """A column of `costs` for each row, where a change of column has its cost too."""
    total, choices = costs[0], []
    for row in costs[1:]:
        options = total[:, None] + changes
        choices.append(options.argmin(axis=0))
        total = options.min(axis=0) + row
    path = [int(total.argmin())]
    for choice in reversed(choices):
        path.append(int(choice[path[-1]]))
    return path[::-1]
