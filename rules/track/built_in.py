"""The boards and settings of Dakar, Rajd and the Game of the Goose."""

from rules.place import START
from rules.track.board import Special, TrackBoard
from rules.track.settings import BUMP, RETURN, TrackSettings

GOOSE = "goose"

_DAKAR = TrackBoard(
    115,
    {
        7: Special("wait", 1, "clutch"),
        19: Special("move", -4, "head"),
        **dict.fromkeys((28, 29), Special("wait", 2, "dune")),
        **dict.fromkeys((35, 36), Special("again", 0, "gas")),
        40: Special("restart", 0, "rollover"),
        **dict.fromkeys((53, 54), Special("wait", 2, "gearbox")),
        **dict.fromkeys((66, 67), Special("move", 7, "downhill")),
        78: Special("again", 0, "momentum"),
        83: Special("wait", 1, "tyre"),
        89: Special("move", 5, "speed-up"),
        **dict.fromkeys((96, 97), Special("wait", 2, "overheat")),
        104: Special("wait", 3, "sand"),
    },
)

_RALLY = TrackBoard(
    75,
    {
        3: Special("goto", 14, "speed-up"),
        17: Special("goto", 1, "wrong-way"),
        18: Special("goto", 22, "stage-prize"),
        20: Special("wait", 1, "ball"),
        24: Special("wait", 1, "cow"),
        27: Special("hospital", 5, "hospital"),
        30: Special("goto", 48, "shortcut"),
        32: Special("goto", 38, "smooth-road"),
        42: Special("wait", 1, "puddle"),
        46: Special("wait", 1, "tyre"),
        55: Special("wait", 1, "verge"),
        58: Special("goto", 67, "shortcut"),
        64: Special("goto", 53, "cat"),
        70: Special("goto", 10, "off-road"),
        72: Special("wait", 1, "engine-repair"),
    },
    example=True,
)

_GEESE = (5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59)
_GOOSE = TrackBoard(
    63,
    {
        **dict.fromkeys(_GEESE, Special("repeat", 0, "goose")),
        6: Special("goto", 12, "bridge"),
        19: Special("wait", 1, "inn"),
        31: Special("hold", 0, "well"),
        42: Special("goto", 30, "maze"),
        52: Special("hold", 0, "prison"),
        58: Special("goto", START, "skeleton"),
    },
)

BOARDS = {"dakar": _DAKAR, "rally": _RALLY, GOOSE: _GOOSE}
SETTINGS = {
    "dakar": TrackSettings(),
    "rally": TrackSettings(throw_off=True, entry=(1, 6), exact_finish=True, meeting=BUMP),
    GOOSE: TrackSettings(
        six_repeats=False,
        dice=2,
        bounce=True,
        chain=True,
        meeting=RETURN,
        openings={"3 6": 26, "4 5": 53},
    ),
}
