"""A finger's trace as a smooth curve, and laying a row of fields along one."""

from collections.abc import Mapping

import cv2
import numpy as np

from device.vision.photos import Array
from device.vision.teaching.marks import LEAST_GAP_PX
from device.vision.teaching.refusal import StepRefusedError

STEPS = 12
"""A curve has this many points to a field of average length."""

_GAPS = np.arange(STEPS // 2, 5 * STEPS // 2 + 1)
_FARTHEST_FROM_EVEN = 16 * STEPS
_LOG_GAPS = np.log(_GAPS / STEPS)
# A field is mostly as long as the last one. The cost has a ceiling, for where a bend begins.
_CHANGE_COST = np.minimum(6 * (_LOG_GAPS[:, None] - _LOG_GAPS) ** 2, 0.6) + 0.5 * _LOG_GAPS**2


def length_of(curve: Array) -> float:
    return float(np.linalg.norm(np.diff(curve, axis=0), axis=1).sum())


def evenly(curve: Array, count: int) -> Array:
    """That many points, evenly spaced from the curve's first to its last."""
    along = np.r_[0, np.linalg.norm(np.diff(curve, axis=0), axis=1).cumsum()]
    wanted = np.linspace(0, along[-1], count)
    return np.stack([np.interp(wanted, along, axis) for axis in curve.T], axis=1)


def at(rows: Array, places: Array) -> Array:
    """The rows at fractional indices."""
    return np.stack([np.interp(places, np.arange(len(rows)), axis) for axis in rows.T], axis=-1)


def smoothed(rows: Array, sigma: float, *, closed: bool) -> Array:
    reach = int(3 * sigma) + 1
    if closed:
        padded = np.pad(rows, ((reach, reach), (0, 0)), "wrap")
    else:
        padded = np.pad(rows, ((reach, reach), (0, 0)), "reflect", reflect_type="odd")
    blurred: Array = cv2.GaussianBlur(padded, (1, 2 * reach + 1), sigma)
    return blurred[reach:-reach]


def steadied(trace: Array, fields: int, *, closed: bool) -> Array:
    """The trace without its tremor, and without the steps back where the finger came down again."""
    if closed:
        trace = np.vstack([trace, trace[:1]])
    pitch, kept = _pitch(trace, fields), [trace[0]]
    for point in trace[1:-1]:
        is_back = len(kept) > 1 and (point - kept[-1]) @ (kept[-1] - kept[-2]) < 0
        if np.linalg.norm(point - kept[-1]) > pitch * (0.8 if is_back else 0.3):
            kept.append(point)
    curve = evenly(np.array([*kept, trace[-1]]), fields * STEPS + 1)
    if closed:
        curve = smoothed(curve[:-1], STEPS * 0.5, closed=True)
    else:
        curve = evenly(smoothed(curve, STEPS * 0.25, closed=False), len(curve))
    _pitch(curve, fields)  # little may be left of a scribble
    return curve


def _pitch(curve: Array, fields: int) -> float:
    if (pitch := length_of(curve) / fields) < LEAST_GAP_PX:
        raise StepRefusedError("short")
    return pitch


def normals(curve: Array, *, closed: bool) -> Array:
    """Unit vectors to the right of the way, as the picture shows it."""
    if closed:
        ahead = np.roll(curve, -1, axis=0) - np.roll(curve, 1, axis=0)
    else:
        ahead = np.gradient(curve, axis=0)
    across: Array = ahead[:, ::-1] * (-1, 1) / (np.linalg.norm(ahead, axis=1)[:, None] + 1e-9)
    return across


def place_on(curve: Array, point: Array, expected: float) -> int:
    """The index of the curve's nearest point. Where it crosses itself, the nearer to `expected`."""
    step = length_of(curve) / len(curve)
    detour = 0.02 * step * np.abs(np.arange(len(curve)) - expected)
    return int((np.linalg.norm(curve - point, axis=1) + detour).argmin())


def between(anchors: Mapping[int, float], count: int) -> Array:
    """Places for that many fields, even between the anchors. One out of order is passed over."""
    known = sorted(anchors)
    in_order = [known[0]]
    for field in known[1:-1]:
        if anchors[in_order[-1]] < anchors[field] < anchors[known[-1]]:
            in_order.append(field)
    in_order.append(known[-1])
    return np.interp(np.arange(count), in_order, [anchors[field] for field in in_order])


def fit_row(evidence: Array, first: int, low: Array, high: Array) -> tuple[float, Array]:
    """The cost and places of the row of marks that best meets the `evidence`, at steady gaps.

    Evidence is about 1 where a mark is printed. The row begins near `first`, and each mark keeps
    between its `low` and `high` if it can. This is Viterbi's algorithm, over place and last gap.
    """
    shifts = np.arange(-_FARTHEST_FROM_EVEN, _FARTHEST_FROM_EVEN + 1)
    came_from = np.arange(len(shifts))[:, None] - (_GAPS - STEPS)
    is_reachable = (came_from >= 0) & (came_from < len(shifts))
    came_from, each_gap = came_from.clip(0, len(shifts) - 1), np.arange(len(_GAPS))

    def cost_of(mark: int) -> Array:
        places = first + mark * STEPS + shifts
        astray = np.maximum(np.maximum(low[mark] - places, places - high[mark]), 0)
        found = np.interp(places, np.arange(len(evidence)), evidence, -10, -10)
        cost: Array = (astray - found)[:, None]
        return cost

    total, choices = cost_of(0) + np.zeros(len(_GAPS)), []
    for mark in range(1, len(low)):
        options = total[:, :, None] + _CHANGE_COST
        choices.append(options.argmin(axis=1).astype(np.uint8))
        best = options.min(axis=1)[came_from, each_gap]
        total = np.where(is_reachable, best, np.inf) + cost_of(mark)
    shift, gap = map(int, np.unravel_index(total.argmin(), total.shape))
    path = [shift]
    for choice in reversed(choices):
        shift = came_from[shift, gap]
        gap = choice[shift, gap]
        path.append(shift)
    places: Array = first + np.arange(len(low)) * STEPS + shifts[path[::-1]]
    return float(total.min()), places.astype(float)


def sampled(image: Array, points: Array) -> Array:
    """The image at a two-dimensional array of points."""
    return cv2.remap(
        image, points.astype(np.float32), None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )
