"""Children who can't read play a race through `boardside headless`, with no adult.

Of each answer they get only `spoken`, and of the screen only its pictures. They count at one field
a second, hear and see nothing while they do, and tap twice one time in five.
"""

import re

from PIL import Image

from tests.device.art.pixels import shows

GLANCE_MS = 400
FIELD_MS = 1000
WORDS = {
    "en": {
        "colours": {"red": "red", "blue": "blue", "green": "green"},
        "count": r"(\d+) fields?\b",
        "finish": "to the finish",
        "to": r"to field (\d+)",
        "start": "back to start",
    },
    "pl": {
        "colours": {"czerwony": "red", "niebieski": "blue", "zielony": "green"},
        "count": r"(\d+|jedno) p[oó]l",
        "finish": "jedź do mety",
        "to": r"na pole (\d+)",
        "start": "wróć na start",
    },
}
COLOURS = ("red", "blue", "green")


class Children:
    """`look()` gives the OLED, and `do(line)` what was said. The `on_` calls are the judge's."""

    def __init__(self, look, do, code, chance, on_tap, on_move):
        self._look, self._do, self._chance = look, do, chance
        self._on_tap, self._on_move = on_tap, on_move
        self._words = WORDS[code]
        self.fields = dict.fromkeys(COLOURS, 0)
        """Where each pawn really stands, or None beyond the finish."""

    def play(self):
        while True:
            for sentence in self._do(f"wait {GLANCE_MS}"):
                self._obey(sentence)
                if re.search("rematch|rewanż", sentence):
                    return
            glass = self._look()
            if shows(glass, "podium", (0, 18)) and _is_a_question(glass):
                self._tap(None)
            for colour in COLOURS:
                if shows(glass, f"player-{colour}", (0, 3)):
                    self._tap(colour)

    def _tap(self, colour):
        self._do(f"wait {self._chance.randint(300, 2500)}")
        self._on_tap(colour)
        self._do("press roll")
        if self._chance.random() < 0.2:
            self._do(f"wait {self._chance.randint(10, 600)}")
            self._do("press roll")

    def _obey(self, sentence):
        words = self._words
        name, _, rest = sentence.partition(". ")
        if (colour := words["colours"].get(name)) is None:
            return
        if found := re.search(words["to"], rest):
            field = int(found[1])
        elif words["start"] in rest or words["finish"] in rest:
            field = 0 if words["start"] in rest else None
        else:
            return
        counted = re.search(words["count"], rest)
        count = 2 if not counted else 1 if counted[1] == "jedno" else int(counted[1])
        # Whatever ends while they are bent over the board is lost on them.
        self._do(f"wait {count * FIELD_MS}")
        self.fields[colour] = field
        self._on_move(colour)


def _is_a_question(glass):
    """Its title has a line under it."""
    return glass.crop((0, 12, 128, 13)).getextrema()[0] > 0


def oled_of(box):
    box.do("shot glass.png")
    with Image.open(box.folder / "glass.png") as shot:
        return shot.copy()
