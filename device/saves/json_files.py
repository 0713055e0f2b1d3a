"""Small versioned JSON files that the box writes for itself."""

import json
import logging
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from device.files.atomic import write_atomically
from device.saves.writer import Writer

FORMAT_VERSION = 1

log = logging.getLogger(__name__)


def aside_name(path: Path) -> Path:
    """Where a file that can't be read goes. Nothing of the family's is ever deleted."""
    names = (path.with_name(f"{path.name}.set-aside-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


class JsonFiles:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._unreadable: set[Path] = set()

    def read(self, path: Path) -> dict[str, Any]:
        """The file's object; an empty one if it is missing, damaged or from a later release."""
        try:
            content = json.loads(path.read_bytes())
            if not isinstance(content, dict) or content.pop("format", None) != FORMAT_VERSION:
                raise ValueError(f"it is not in format {FORMAT_VERSION}")
        except FileNotFoundError:
            return {}
        except (OSError, ValueError, RecursionError) as error:
            log.warning("%s can't be read (%s): using defaults, and keeping it.", path, error)
            self._unreadable.add(path)
            return {}
        return content

    def write(self, path: Path, content: dict[str, Any]) -> None:
        text = json.dumps({"format": FORMAT_VERSION, **content}, indent=1)
        self._writer.submit(partial(self._write, path, text + "\n"), lane=path)

    def _write(self, path: Path, text: str) -> None:
        if path in self._unreadable and path.exists():
            path.rename(aside_name(path))
        self._unreadable.discard(path)
        write_atomically(path, text)
