"""How well stills are read: real photos, if they are at hand, and simulated ones."""

import json
import os
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median

import cv2

from benchmarks.plain_difference import THRESHOLDS, Pawns, PlainDifference, wrong_spots
from benchmarks.row import Row
from device.games.cardboards import Cardboard
from device.players import COLOURS
from device.saves.camera_views import write_view
from device.simulator.tabletop import DUSK, Tabletop
from device.vision.photos import Picture, from_jpeg, read_photo, to_jpeg
from device.vision.recogniser import Recogniser, Unseen
from device.vision.view import View, load_view
from drivers.simulated.filming import Film
from rules import new_game

REAL_PHOTOS = Path(__file__).parents[2] / "shared/photos"
"""Folders that each hold a view.json, photos, and their pawns in expected.json.

The variable PHOTOS names another place.
"""
_LIGHTS = ((1, False), (1, True), (DUSK, False), (DUSK, True))

Labelled = tuple[str, Picture, Pawns]


@dataclass
class _Score:
    photos: int = 0
    spots: int = 0
    wrong: int = 0
    hidden: int = 0
    missed: list[str] = field(default_factory=list)
    plain_missed: int = 0
    plain_wrong: int = 0

    def add(self, view: View, photos: Iterable[Labelled]) -> None:
        """A pawn on a hidden spot spoils its photo. The baseline gets its best threshold."""
        recogniser, plain = Recogniser(view), PlainDifference(view)
        plain_faults: dict[int, list[int]] = {least: [] for least in THRESHOLDS}
        for name, picture, true in photos:
            recogniser.forget()
            try:
                reading = recogniser.read(picture)
                read = {spot: "+".join(on) for spot, on in reading.pawns.items()}
                hidden = set(reading.hidden)
            except Unseen:
                read, hidden = {}, set(view.spots)
            self.photos, self.spots = self.photos + 1, self.spots + len(view.spots)
            self.wrong += wrong_spots(read, {s: true[s] for s in true.keys() - hidden})
            self.hidden += len(hidden)
            self.missed += [name] * (read != true)
            for least, pawns in plain.read(picture).items():
                plain_faults[least].append(wrong_spots(pawns, true))
        self.plain_missed += min(sum(map(bool, each)) for each in plain_faults.values())
        self.plain_wrong += min(map(sum, plain_faults.values()))

    def rows(self, name: str) -> Iterator[Row]:
        name, per_photo, per_spot = f"{self.photos} {name}", 100 / self.photos, 100 / self.spots
        plain = f"plain difference: {100 - self.plain_missed * per_photo:.0f} %"
        missed = f"; not {', '.join(self.missed[:4])}" if self.missed else ""
        right = 100 - len(self.missed) * per_photo
        yield Row(f"{name}, exactly right ({plain}{missed})", right, 95, "%", 1, at_least=True)
        plain = f"plain difference: {self.plain_wrong * per_spot:.2f} %"
        yield Row(f"{name}, spots wrong ({plain})", self.wrong * per_spot, 0.05, "%", 1)
        yield Row(f"{name}, spots called hidden", self.hidden * per_spot, 5, "%", 1)


def measure(folder: Path, *, quick: bool) -> Iterator[Row]:
    cv2.setNumThreads(1)
    real = _Score()
    for labels in sorted(Path(os.environ.get("PHOTOS") or REAL_PHOTOS).glob("*/expected.json")):
        expected = list(json.loads(labels.read_text()).items())[: 1 if quick else None]
        photos = ((name, read_photo(labels.parent / name), pawns) for name, pawns in expected)
        real.add(load_view(labels.parent / "view.json"), photos)
    if real.photos:
        yield from real.rows("real photos")
    simulated = _Score()
    for seed, game in enumerate(("mill",) if quick else ("speedway", "dakar", "rally", "mill") * 2):
        tabletop, view = _taught(folder, game, seed)
        simulated.add(view, _evenings(tabletop, view, f"{game} {seed}", 2 if quick else 12))
    yield from simulated.rows("simulated photos")
    yield _frame_time(folder, 2 if quick else 40)


def _taught(folder: Path, game: str, seed: int) -> tuple[Tabletop, View]:
    tabletop = Tabletop(seed)
    tabletop.lay(Cardboard(new_game(game), game))
    taught = tabletop.taught(COLOURS[4:] if game == "mill" else COLOURS[:4])
    return tabletop, load_view(write_view(folder / f"{game}-{seed}", taught).path)


def _deal(tabletop: Tabletop, view: View, chance: Random) -> Pawns:
    colours = [sample.colour for sample in view.samples]
    colours *= chance.randint(1, 9) if len(colours) == 2 else 1
    pawns = dict(zip(chance.sample(list(view.spots), len(colours)), colours, strict=True))
    tabletop.stand(pawns.items())
    return pawns


def _evenings(tabletop: Tabletop, view: View, name: str, count: int) -> Iterator[Labelled]:
    """A third as taught, a third after a nudge, and a third on another evening, in four lights."""
    film, chance = Film(), Random(name)
    for number in range(count):
        if number in (4, 8):
            (tabletop.nudge if number == 4 else tabletop.set_down_anew)()
        tabletop.light(*_LIGHTS[number % len(_LIGHTS)])
        pawns = _deal(tabletop, view, chance)
        yield f"{name}.{number}", film.picture(tabletop.scene, 0), pawns


def _frame_time(folder: Path, frames: int) -> Row:
    tabletop, view = _taught(folder, "speedway", 0)
    recogniser, film, chance, times_ms = Recogniser(view), Film(), Random(1), []
    for _ in range(frames):
        _deal(tabletop, view, chance)
        jpeg = to_jpeg(film.picture(tabletop.scene, 0))
        began_s = time.process_time()
        recogniser.read(from_jpeg(jpeg))
        times_ms.append((time.process_time() - began_s) * 1000)
    name = f"CPU to decode and read a 1280x720 frame with {len(view.spots)} spots"
    return Row(name, median(times_ms), 40, "ms", 1)
