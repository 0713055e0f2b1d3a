"""What the camera knows of a board: its empty picture, its spots, and a sample of each pawn."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from device.files.errors import FileError
from device.vision.photos import Picture, Point, read_file, read_photo

_FORMAT_VERSION = 1
_MOST_MB = 1
_MOST_SPOTS = 2000
_MOST_SAMPLES = 32
_LEAST_SIDE = 64
_REMEDY = "correct it, or teach the camera again"


class Sample(NamedTuple):
    photo: Picture
    spot: str
    colour: str


@dataclass(frozen=True, eq=False)
class View:
    empty: Picture
    spots: Mapping[str, Point]
    samples: Sequence[Sample]


def load_view(path: Path) -> View:
    table = _read_table(path)
    if not isinstance(table.get("empty"), str):
        raise broken(path, '"empty" must name the photo of the empty board')
    empty = read_photo(path.parent / table["empty"])
    if min(empty.shape[:2]) < _LEAST_SIDE:
        raise broken(path, f"the empty board's photo is only {_size(empty)} pixels")
    spots = _spots(path, table.get("spots"), empty)

    @cache
    def photo(name: str) -> Picture:
        same = name == table["empty"]
        return empty if same else read_photo_like(empty, path.parent / name)

    listed = _samples(path, table.get("samples"), spots)
    return View(empty, spots, [Sample(photo(name), spot, colour) for name, spot, colour in listed])


def read_photo_like(empty: Picture, path: Path) -> Picture:
    photo = read_photo(path)
    if photo.shape != empty.shape:
        raise FileError(
            path,
            f"the photo is {_size(photo)} pixels, but the empty board's is {_size(empty)}: "
            "take both with the same camera, at the same size",
        )
    return photo


def broken(path: Path, fault: str) -> FileError:
    return FileError(path, f"{fault}: {_REMEDY}")


def _size(picture: Picture) -> str:
    return f"{picture.shape[1]}x{picture.shape[0]}"


def _read_table(path: Path) -> dict[str, Any]:
    try:
        table = json.loads(read_file(path, _MOST_MB, "a view.json"))
    except json.JSONDecodeError as error:
        raise broken(path, f"line {error.lineno}: this is not JSON, or is cut off") from None
    except (ValueError, RecursionError):
        raise FileError(path, "this is not a view: name a view.json, then the photos") from None
    version = table.get("format") if isinstance(table, dict) else None
    if type(version) is not int or version < 1:
        raise broken(path, f'this is not a view, as it lacks "format": {_FORMAT_VERSION}')
    if version > _FORMAT_VERSION:
        raise FileError(path, "this view is from a newer Boardside: upgrade this one")
    return dict(table)


def _spots(path: Path, listed: object, empty: Picture) -> dict[str, Point]:
    if not isinstance(listed, dict) or not 0 < len(listed) <= _MOST_SPOTS:
        raise broken(path, f'"spots" must give 1 to {_MOST_SPOTS} spots, such as "12": [412, 230]')
    height, width = empty.shape[:2]
    named: dict[Point, str] = {}
    for spot, point in listed.items():
        is_pair = isinstance(point, list) and len(point) == 2
        if not (is_pair and all(type(value) in (int, float) for value in point)):
            raise broken(path, f"spot {spot[:40]!r} must be two numbers, such as [412, 230]")
        x, y = point
        if not (0 <= x <= width and 0 <= y <= height):
            raise broken(path, f"spot {spot[:40]!r} lies outside the {_size(empty)} photo")
        if (other := named.setdefault((float(x), float(y)), spot)) != spot:
            raise broken(path, f"spots {other[:40]!r} and {spot[:40]!r} lie on one point")
    return {spot: point for point, spot in named.items()}


def _samples(path: Path, listed: object, spots: Mapping[str, Point]) -> list[tuple[str, str, str]]:
    if not isinstance(listed, list) or not 0 < len(listed) <= _MOST_SAMPLES:
        raise broken(path, f'"samples" must list 1 to {_MOST_SAMPLES} pawns')
    samples = []
    for number, sample in enumerate(listed, 1):
        match sample:
            case {"photo": str(photo), "spot": str(spot), "colour": str(colour)} if colour:
                if spot not in spots:
                    raise broken(path, f'sample {number} is on {spot[:40]!r}, which "spots" lacks')
                samples.append((photo, spot, colour))
            case _:
                raise broken(path, f'sample {number} must name a "photo", "spot" and "colour"')
    return samples
