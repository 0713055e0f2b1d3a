"""A stand-in for the espeak-ng program, which notes what it is asked to say."""

import os
import stat

SCRIPT = """#!/bin/sh
here=$(dirname "$0")
printf '%s|%s|%s\\n' "$2" "${ALSA_CARD:-}" "$(tr '\\n' ' ')" >> "$here/said"
if [ -e "$here/broken" ]; then echo 'error: No such file or directory' >&2; fi
while [ -e "$here/blocked" ]; do sleep 0.05 2>&-; done
"""


class Synthesiser:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(parents=True)
        (folder / "said").touch()
        self.program = folder / "espeak-ng"
        self.program.write_text(SCRIPT)
        self.program.chmod(stat.S_IRWXU)
        self.path = f"{folder}{os.pathsep}{os.environ['PATH']}"

    def become(self, state):
        (self.folder / state).touch()

    def recover(self, state):
        (self.folder / state).unlink()

    @property
    def calls(self):
        """Language, sound card and text."""
        return [line.split("|", 2) for line in (self.folder / "said").read_text().splitlines()]

    @property
    def said(self):
        return [text for _, _, text in self.calls]
