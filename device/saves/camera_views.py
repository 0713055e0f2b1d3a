"""What the camera was taught of each board: a folder with view.json and the photos that it names.

The box only carries the photos as bytes. `vision/view.py` reads them.
"""

import json
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from device.files.atomic import write_atomically
from device.saves.json_files import aside_name
from device.saves.writer import Writer

FORMAT_VERSION = 1
_FILE_NAME = "view.json"


@dataclass(frozen=True, eq=False)
class CameraView:
    """A stored view. One that is damaged, or from a later release, has no spots."""

    path: Path
    spots: frozenset[str] = frozenset()
    colours: frozenset[str] = frozenset()

    def fits(self, spots: Sequence[str]) -> bool:
        """Whether it is sound, and the board has gained no spot since."""
        return self.spots.issuperset(spots)


class Sample(NamedTuple):
    jpeg: bytes
    spot: str
    colour: str


class Taught(NamedTuple):
    empty_jpeg: bytes
    spots: Mapping[str, Sequence[float]]
    samples: Sequence[Sample]


class CameraViews:
    def __init__(self, folder: Path, writer: Writer) -> None:
        self._folder, self._writer = folder, writer
        self._views: dict[str, CameraView | None] = {}

    def get(self, key: str) -> CameraView | None:
        """The same object until the board is taught again, and that is on the card."""
        if key not in self._views:
            self._views.setdefault(key, read_view(self._folder / key / _FILE_NAME))
        return self._views[key]

    def keep(self, key: str, taught: Taught) -> None:
        self._writer.submit(partial(self._write, key, taught), lane=self.lane_of(key))

    def forget(self, key: str) -> None:
        self._writer.submit(partial(self._remove, key), lane=self.lane_of(key))

    def lane_of(self, key: str) -> object:
        """The writer's lane in which that board's changes wait."""
        return self._folder / key

    def lend(self, key: str, view: CameraView) -> None:
        """Use a view from elsewhere until the box stops, and leave the stored one alone."""
        self._views[key] = view

    def _write(self, key: str, taught: Taught) -> None:
        folder = self._folder / key
        if (old := read_view(folder / _FILE_NAME)) and not old.spots:
            folder.rename(aside_name(folder))
        self._views[key] = write_view(folder, taught)

    def _remove(self, key: str) -> None:
        folder = self._folder / key
        (folder / _FILE_NAME).unlink(missing_ok=True)
        self._views[key] = None
        _remove_photos(folder, but=())
        with suppress(OSError):
            folder.rmdir()


def read_view(path: Path) -> CameraView | None:
    try:
        match json.loads(path.read_bytes()):
            case {"format": version, "spots": dict(spots), "samples": list(samples)}:
                if version == FORMAT_VERSION:
                    colours = frozenset(sample["colour"] for sample in samples)
                    return CameraView(path, frozenset(spots), colours)
    except FileNotFoundError:
        return None
    except (OSError, ValueError, RecursionError, LookupError, TypeError):
        pass
    return CameraView(path)


def write_view(folder: Path, taught: Taught) -> CameraView:
    """Photos are named by their content, so the old view is whole until the new one replaces it."""
    names = {jpeg: f"pawns-{zlib.crc32(jpeg):08x}.jpg" for jpeg, _, _ in taught.samples}
    names[taught.empty_jpeg] = f"empty-{zlib.crc32(taught.empty_jpeg):08x}.jpg"
    for jpeg, name in names.items():
        write_atomically(folder / name, jpeg)
    view = {
        "format": FORMAT_VERSION,
        "empty": names[taught.empty_jpeg],
        "spots": {spot: [round(x, 1), round(y, 1)] for spot, (x, y) in taught.spots.items()},
        "samples": [
            {"photo": names[jpeg], "spot": spot, "colour": colour}
            for jpeg, spot, colour in taught.samples
        ],
    }
    write_atomically(folder / _FILE_NAME, json.dumps(view) + "\n")
    _remove_photos(folder, but=tuple(names.values()))
    colours = frozenset(sample.colour for sample in taught.samples)
    return CameraView(folder / _FILE_NAME, frozenset(taught.spots), colours)


def _remove_photos(folder: Path, but: Sequence[str]) -> None:
    # The last are drafts that a power cut left.
    kinds = ("empty-*.jpg", "pawns-*.jpg", ".*.tmp")
    for photo in [path for kind in kinds for path in folder.glob(kind)]:
        if photo.name not in but:
            photo.unlink()
