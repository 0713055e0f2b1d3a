"""Speech through espeak-ng, on a thread of its own, so that nothing ever waits for it."""

import os
import re
import subprocess
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol

WORDS_A_MINUTE = 165
# A sentence may run on this long after the next one is ready, and is then cut off.
GRACE_MS = 2000

_SOUND_CARDS = Path("/proc/asound/cards")
_USB_CARD = re.compile(r"^\s*(\d+) \[.*\]: USB-Audio", re.MULTILINE)
# espeak-ng reads [[ ]] as phonemes, and control characters as commands.
_NOT_PLAIN = re.compile(r"[\[\]\x00-\x1f]")


class Run(Protocol):
    """One run of espeak-ng, which has been given its text."""

    def has_ended(self) -> bool: ...

    def kill(self) -> None: ...

    def outcome(self) -> tuple[int, bytes]:
        """Waits for the end, and gives the exit status and the standard error."""


Start = Callable[[Sequence[str], Mapping[str, str], bytes], Run]
"""Given a command, its environment and its standard input. Raises OSError if it can't be run."""


class _Process:
    def __init__(self, command: Sequence[str], environment: Mapping[str, str], text: bytes) -> None:
        self._process = process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env=environment,
        )
        assert process.stdin is not None
        # A program that has failed already says why in its outcome.
        with suppress(BrokenPipeError), process.stdin:
            process.stdin.write(text)

    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def kill(self) -> None:
        with suppress(OSError):
            self._process.kill()

    def outcome(self) -> tuple[int, bytes]:
        assert self._process.stderr is not None
        with self._process.stderr as stderr:
            complaints = stderr.read()
        return self._process.wait(), complaints


class Speaker:
    """Only the latest thing said is waiting at any time: older ones are out of date.

    With `threaded=False`, `say` and `poll` start the next sentence once the last has ended.
    """

    def __init__(
        self,
        command: Sequence[str] = ("espeak-ng",),
        sound_cards: Path = _SOUND_CARDS,
        *,
        start: Start = _Process,
        threaded: bool = True,
    ) -> None:
        self._command = command
        self._sound_cards = sound_cards
        self._start = start
        self.fault: str | None = None
        """Why the last thing could not be said, and the remedy."""
        self._changed = threading.Condition()
        self._waiting: tuple[str, str] | None = None
        self._waiting_since_ms = 0
        self._speaking: Run | None = None
        self._closed = False
        self._thread = None
        if threaded:
            self._thread = threading.Thread(target=self._work, name="speech", daemon=True)
            self._thread.start()

    def say(self, text: str, language: str, now_ms: int) -> None:
        self._work_without_thread()
        with self._changed:
            if self._waiting is None:
                self._waiting_since_ms = now_ms
            self._waiting = (_NOT_PLAIN.sub(" ", text), language)
            self._changed.notify()
        self._work_without_thread()

    def poll(self, now_ms: int) -> None:
        if self._waiting and now_ms - self._waiting_since_ms >= GRACE_MS:
            self._waiting_since_ms = now_ms
            self._cut_off()
        self._work_without_thread()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._cut_off()
        if self._thread:
            self._thread.join(GRACE_MS / 1000)

    def _cut_off(self) -> None:
        if speaking := self._speaking:
            speaking.kill()

    def _work(self) -> None:
        while not self._closed:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._closed)
            self._begin_sentence()
            self._end_sentence()

    def _work_without_thread(self) -> None:
        if self._thread is None and (self._speaking is None or self._speaking.has_ended()):
            self._end_sentence()
            self._begin_sentence()

    def _begin_sentence(self) -> None:
        with self._changed:
            if self._closed or self._waiting is None:
                return
            (text, language), self._waiting = self._waiting, None
        command = [*self._command, "-v", language, "-s", str(WORDS_A_MINUTE), "-b", "1", "--stdin"]
        environment = self._usb_card() | os.environ
        try:
            self._speaking = self._start(command, environment, text.encode(errors="replace"))
        except OSError as error:
            self.fault = (
                f"espeak-ng can't be started ({error.strerror}). Run `sudo apt install espeak-ng`."
            )
        if self._closed:
            self._cut_off()

    def _end_sentence(self) -> None:
        if self._speaking is None:
            return
        status, complaints = self._speaking.outcome()
        self._speaking = None
        # With no sound device, espeak-ng complains but still exits with 0.
        last_line = complaints.decode(errors="replace").strip().rpartition("\n")[2]
        failed = status > 0 or last_line.startswith("error:")
        self.fault = (
            f"espeak-ng can't play ({last_line}). Plug in the USB speaker." if failed else None
        )

    def _usb_card(self) -> dict[str, str]:
        """ALSA's default is the Pi's own jack or HDMI, so a USB speaker has to be named."""
        with suppress(OSError):
            if found := _USB_CARD.search(self._sound_cards.read_text(errors="replace")):
                return {"ALSA_CARD": found[1]}
        return {}
