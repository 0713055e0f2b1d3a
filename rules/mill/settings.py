"""How the mill games differ from each other, and their house rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

KNIGHT_READINGS = ("lines", "grid")


@dataclass(frozen=True)
class Variant:
    pawns_each: int
    gait: str = "step"
    moves_with_pawns_in_hand: bool = False
    first_mill_wins: bool = False


VARIANTS = {
    "mill": Variant(9),
    "mill-knight": Variant(9, gait="knight"),
    "mill-rook": Variant(9, gait="rook"),
    "mill-cross": Variant(6, first_mill_wins=True),
    "mill-lasker": Variant(10, moves_with_pawns_in_hand=True),
    "mill-ten": Variant(10),
}


@dataclass(frozen=True)
class MillSettings:
    """The defaults are the rules as printed."""

    first: int = 1
    double_capture: bool = True
    protect_mills: bool = False
    flying: bool = False
    double_mill_wins: bool = True
    repetitions: int = 3
    quiet_turns: int = 100
    knight: str = "lines"


def gait_of(name: str, settings: MillSettings) -> str:
    """How that game's pawns move, flying aside, as `routes` names it."""
    gait = VARIANTS[name].gait
    return f"knight-{settings.knight}" if gait == "knight" else gait


STANDARD: Mapping[str, Any] = MappingProxyType(
    {"double_capture": False, "protect_mills": True, "flying": True, "double_mill_wins": False}
)
"""Where the international game differs from the rules as printed."""
PRESETS: Mapping[str, Mapping[str, Any]] = {"printed": {}, "standard": STANDARD}


@dataclass(frozen=True)
class MillOpening:
    white: frozenset[str]
    black: frozenset[str]
    example: bool = False
    """Whether the position is invented, and not read off a real board."""


EXAMPLE_OPENING = MillOpening(
    frozenset({"d7", "d5", "d3", "d1", "b4", "f4"}),
    frozenset({"d6", "d2", "a4", "c4", "e4", "g4"}),
    example=True,
)
