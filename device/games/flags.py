"""What the command line asks of the games."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class GameFlags:
    game: str | None = None
    """Go straight to this game."""
    players: int | None = None
    board_path: Path | None = None
    board: Mapping[str, Any] | None = None
    rules: dict[str, str] = field(default_factory=dict)
    simulated: bool = False
