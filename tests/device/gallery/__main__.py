"""`make gallery`: every screen, in both languages, as sheets in build/gallery/."""

import logging
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from device.language import LANGUAGES, language
from tests.device.gallery.collect import JOURNEYS, is_unstaged_bug, one_of_each, play, sheets

parser = ArgumentParser(prog="make gallery", description="Draw every screen into build/gallery/.")
parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(JOURNEYS))
parts = parser.parse_args().parts
if unknown := [part for part in parts if part not in JOURNEYS]:
    parser.error(f"there is no part {unknown[0]!r}: choose from {', '.join(JOURNEYS)}")

terminal = logging.StreamHandler()
terminal.addFilter(is_unstaged_bug)
logging.basicConfig(format="%(message)s", handlers=[terminal])

folder = Path("build/gallery")
folder.mkdir(parents=True, exist_ok=True)
for part in parts or JOURNEYS:
    for code in LANGUAGES:
        with TemporaryDirectory() as scratch:
            screens, _ = play(part, code, scratch)
        for number, sheet in enumerate(sheets(one_of_each(screens, language(code))), 1):
            sheet.save(path := folder / f"{part}-{code}-{number}.png")
            print(path)
