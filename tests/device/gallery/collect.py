"""Plays every journey in one language, and lays the screens that they showed out on sheets."""

from dataclasses import fields
from importlib import import_module
from itertools import count
from pathlib import Path
from traceback import extract_tb

from PIL import Image

from device.games.catalogue import comment_on
from device.language import Language, Text
from device.screens.screen import render
from tests.device.gallery.company_journeys import WIDEST_NAME
from tests.device.table import Table

JOURNEYS = {
    "races": "tests.device.gallery.race_journeys",
    "goose": "tests.device.gallery.goose_journeys",
    "corrections": "tests.device.gallery.correction_journeys",
    "filmed-races": "tests.device.games.race.camera_gallery",
    "mills": "tests.device.games.mill.gallery",
    "company": "tests.device.gallery.company_journeys",
    "sensors": "tests.device.menus.sensors.gallery",
    "camera": "tests.device.menus.sensors.camera_gallery",
    "phones": "tests.device.web.phones.gallery",
    "restores": "tests.device.web.phones.restores",
    "wifi": "tests.device.web.wifi.gallery",
    "teaching": "tests.device.web.camera.gallery",
    "self-test": "tests.device.machine.self_tests",
    "faults": "tests.device.machine.gallery",
}
COLUMNS, ROWS, SCALE, GAP = 5, 8, 2, 10


class LongestNames(Language):
    """Gives every player the widest name."""

    def say(self, words):
        is_name = isinstance(words, Text) and words.key.startswith("common.player.")
        return WIDEST_NAME if is_name else super().say(words)


def play(part, code, folder):
    """Every distinct screen of one part's journeys, and the lines that comment on their games."""
    numbers, screens, comments = count(), {}, []

    def sit_down(*flags, kind=Table, **options):
        return kind(Path(folder) / f"{part}-{code}-{next(numbers)}", *flags, **options)

    for table in import_module(JOURNEYS[part]).journeys(sit_down, f'language = "{code}"\n'):
        screens |= dict.fromkeys(table.screens)
        for entry in table.match.entries if table.match else ():
            comment_on(table.match, entry, lambda words: comments.append(words) or "")
        table.close()
    return list(screens), comments


def is_unstaged_bug(record):
    """Journeys break parts on purpose, and the box logs each. Only our own exceptions are news."""
    if not record.exc_info:
        return False
    raised_in = Path(extract_tb(record.exc_info[2])[-1].filename)
    return not raised_in.is_relative_to(Path(__file__).parents[2])


def one_of_each(screens, language):
    """Of screens that differ only in their figures, the one with the most lit pixels."""
    fullest = {}
    for screen in screens:
        image = render(screen, language).image
        shape = (type(screen), *(_shape(getattr(screen, f.name), f.name) for f in fields(screen)))
        if shape not in fullest or image.histogram()[255] > fullest[shape].histogram()[255]:
            fullest[shape] = image
    return list(fullest.values())


def _shape(value, name):
    if isinstance(value, Text):
        return "player" if value.key.startswith("common.player") else value.key
    if name in ("picture", "text", "body") and not value.startswith("player-"):
        return value
    return value if name in ("ahead", "choosing") else value is None


def sheets(images):
    width, height = 128 * SCALE + GAP, 64 * SCALE + GAP
    for first in range(0, len(images), COLUMNS * ROWS):
        batch = images[first : first + COLUMNS * ROWS]
        rows = -(-len(batch) // COLUMNS)
        sheet = Image.new("L", (COLUMNS * width + GAP, rows * height + GAP), 90)
        for number, image in enumerate(batch):
            corner = (GAP + number % COLUMNS * width, GAP + number // COLUMNS * height)
            sheet.paste(image.resize((128 * SCALE, 64 * SCALE), Image.Resampling.NEAREST), corner)
        yield sheet
