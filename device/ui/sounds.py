"""The box's tunes, each a few notes for a piezo."""

from drivers.buzzer import Note

Tune = tuple[Note, ...]

_SEMITONES = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}


def _tune(score: str, beat_ms: int) -> Tune:
    """The tune of a score: notes such as `C5`, `-` for a rest and a `+` for each extra beat."""
    notes = []
    for word in score.split():
        hz = 0 if word[0] == "-" else 440 * 2 ** (_SEMITONES[word[0]] / 12 + int(word[1]) - 4)
        notes.append(Note(round(hz), beat_ms * (1 + word.count("+"))))
    return tuple(notes)


CLICK = _tune("A6", 12)
CHOOSE = _tune("E6 A6", 30)
REFUSE = _tune("A3 - A3", 50)
RATTLE = _tune("G5 -+ D6 -+ A5 -++ E6 -++ B5 -+++ F6 -++++ C6", 16)
PIPS = _tune("C6 G6+", 50)
MOVE = _tune("E5 - G5", 45)
ARRIVED = _tune("G6 C7", 35)
GOOD = _tune("C5 E5 G5 C6 E6+", 55)
BAD = _tune("G5 E5 D5 B4+", 90)
CRASH = _tune("B5 F4 A5 D4 F5 B3 C4 F3++", 45)
WAIT = _tune("E5+ - C5++", 100)
TOKEN = _tune("B5 E6+++", 70)
REMIND = _tune("E6 - E6", 70)
WRONG = _tune("D5+ A4++", 90)
FANFARE = _tune("G5 - G5 - G5 - C6++ - G5 C6 E6++++", 70)
FREED = _tune("C5 - G5 C6 E6 G6+", 60)
SWAP = _tune("C6 G5 - G5 C6+", 70)
BOUNCE = _tune("C5 E5 G5 C6 G5 E5+", 45)

FIELD_TUNES = {
    "goose": _tune("A5 G5+ - A5 G5+", 55),
    "bridge": _tune("C5 - E5 - G5 - E5 - C6+", 50),
    "inn": _tune("G5++ E5 F5++ D5 C5+++", 75),
    "well": _tune("E7 C7 A6 F6 D6 B5 G5 E5 -+ C4 G4", 40),
    "maze": _tune("E5 A5 F5 B5 D5 G5 C5+", 70),
    "prison": _tune("D4++ - D4++ - A3+++", 70),
    "skeleton": _tune("A6 - F6 - A6 - F6 - D6 - B5 - F5++", 35),
}
"""By the field's picture, so that a family's own well sounds like ours."""

JINGLES = {
    "red": _tune("C5 E5 G5+", 80),
    "blue": _tune("A5 F5 D5+", 80),
    "green": _tune("E5 B5 E5+", 80),
    "yellow": _tune("C6 - C6 E6+", 60),
    "white": _tune("G5+ D6+", 80),
    "black": _tune("D5+ G4+", 80),
}
"""Each player's own, played when their turn begins."""
