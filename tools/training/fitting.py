"""Fits one network to its lessons, by Adam, with each lesson turned or mirrored at random."""

from itertools import product

import numpy as np
from numba import njit

from rules.computer.mill_networks import MILL_TO_CLOSE, MY_HAND, NEURONS, UNIT, YOUR_HAND, ZERO
from rules.computer.mill_shapes import BIT, paths
from rules.mill.board import POINTS, coordinates
from tools.training.inputs import LINES, by_bytes, compiled, list_rows

BATCH = 1024

_SIGNS = np.resize(np.float32([1, -1]), NEURONS)


def symmetries(gait: str) -> np.ndarray:
    """Each way to turn, mirror or invert the board that keeps the moves, `by_bytes`."""
    places = [tuple(part - 3 for part in coordinates(point)) for point in POINTS]
    moves = {(start, end) for start, ends in paths(gait).items() for end in ends}
    found = []
    for across, down, swapped, inverted in product((1, -1), (1, -1), (0, 1), (0, 1)):
        images = []
        for x, y in places:
            ring = max(abs(x), abs(y))
            new_ring = 4 - ring if inverted else ring
            image = across * x // ring * new_ring, down * y // ring * new_ring
            images.append(places.index(image[::-1] if swapped else image))
        to = {bit: 1 << image for bit, image in zip(BIT.values(), images, strict=True)}
        if {(to[start], to[end]) for start, end in moves} == moves:
            found.append(by_bytes(list(to.values())))
    return np.array(found)


@njit(fastmath=True)
def fit(weights, momentum, spread, lessons, images, batches, rate, seed):
    """Change the three arrays in place, and give the mean squared error met on the way.

    The weights are judged as they will be stored, rounded. The rate falls as it goes.
    """
    np.random.seed(seed)
    slopes, levels = np.zeros_like(weights), np.zeros(NEURONS, np.float32)
    rounded, rows, squared_error = np.rint(weights), np.zeros(LINES, np.uint16), 0.0
    for batch in range(batches):
        for _ in range(BATCH):
            drawn = np.random.random() * len(lessons)
            lesson, image = lessons[int(drawn)], int(drawn % 1 * len(images))
            list_rows(rows, _seen(images, image, lesson.mine), _seen(images, image, lesson.yours))
            squared_error += _add_slopes(slopes, rounded, levels, rows, lesson) ** 2
        now = np.float32(rate * (1 - 0.9 * batch / batches))
        _step(
            weights.ravel(), rounded.ravel(), momentum.ravel(), spread.ravel(), slopes.ravel(), now
        )
    return squared_error / batches / BATCH


@compiled
def _seen(images, image, pawns):
    low, middle, high = pawns & 255, pawns >> 8 & 255, pawns >> 16
    return images[image, 0, low] | images[image, 1, middle] | images[image, 2, high]


@compiled
def _add_slopes(slopes, weights, levels, rows, lesson):
    my_hand, your_hand = np.float32(lesson.my_hand), np.float32(lesson.your_hand)
    mill_to_close, score = np.float32(lesson.mill_to_close), np.float32(0)
    for neuron in range(NEURONS):
        levels[neuron] = (
            my_hand * weights[MY_HAND, neuron]
            + your_hand * weights[YOUR_HAND, neuron]
            + mill_to_close * weights[MILL_TO_CLOSE, neuron]
        )
    for row in rows:
        for neuron in range(NEURONS):
            levels[neuron] += weights[row, neuron]
    for neuron in range(NEURONS):
        score += (levels[neuron] if levels[neuron] > 0 else np.float32(0)) * _SIGNS[neuron]
    error = np.float32(2 / (1 + np.exp(-score / UNIT)) - 1 - lesson.worth)
    for neuron in range(NEURONS):
        levels[neuron] = error * _SIGNS[neuron] if levels[neuron] > 0 else np.float32(0)
        slopes[MY_HAND, neuron] += my_hand * levels[neuron]
        slopes[YOUR_HAND, neuron] += your_hand * levels[neuron]
        slopes[MILL_TO_CLOSE, neuron] += mill_to_close * levels[neuron]
    for row in rows:
        for neuron in range(NEURONS):
            slopes[row, neuron] += levels[neuron]
    return error


@compiled
def _step(weights, rounded, momentum, spread, slopes, rate):
    heaviest = np.float32(ZERO - 1)
    for index in range(len(weights)):
        slope, slopes[index] = slopes[index], 0
        # The small sums keep rows that no lesson uses away from slow, denormal numbers.
        momentum[index] += np.float32(0.1) * (slope + np.float32(1e-9) - momentum[index])
        spread[index] += np.float32(0.01) * (slope * slope + np.float32(0.01) - spread[index])
        moved = weights[index] - rate * momentum[index] / np.sqrt(spread[index])
        weights[index] = min(max(moved, -heaviest), heaviest)
        rounded[index] = np.rint(weights[index])
