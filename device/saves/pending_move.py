"""Whether the computer's last action still awaits a hand, which only the players can know."""

from pathlib import Path

from device.saves.json_files import JsonFiles
from device.saves.match import Match


class PendingMove:
    def __init__(self, path: Path, files: JsonFiles) -> None:
        self._path, self._files = path, files
        self._mark = files.read(path)

    def is_in(self, match: Match) -> bool:
        return self._mark == {"game": match.number, "action": len(match.entries)}

    def mark_the_next(self, match: Match) -> None:
        """Mark an action before it is played, so that no power cut leaves it saved but unmarked."""
        self._mark = {"game": match.number, "action": len(match.entries) + 1}
        self._files.write(self._path, self._mark)

    def clear(self, match: Match) -> None:
        if self._mark.get("game") == match.number:
            self._mark = {}
            self._files.write(self._path, self._mark)
