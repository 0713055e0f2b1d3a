"""The pairing code: whoever can read the OLED may pair, and guessing gets nowhere."""

from typing import Literal

CODE_DIGITS = 6
# Someone may be halfway through typing it when the players go back to their game.
GRACE_MS = 60_000
MOST_WRONG_CODES = 5
PAUSE_MS = 30_000

Outcome = Literal["right", "wrong", "wait"]


class Pairing:
    """The pairing code. Wrong tries count for all phones together: one can take many addresses."""

    def __init__(self) -> None:
        self._code = ""
        self._good_until_ms = self._paused_until_ms = self._wrong = 0

    def new_code(self) -> str:
        """Make a code in place of the last. It is good only once it has been `shown`."""
        import secrets  # with OpenSSL, 3 MB that a box without phones is spared

        self.withdraw()
        self._code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        self._paused_until_ms = self._wrong = 0
        return self._code

    def shown(self, now_ms: int) -> None:
        self._good_until_ms = now_ms + GRACE_MS

    def withdraw(self) -> None:
        self._good_until_ms = 0

    def attempt(self, code: str, now_ms: int) -> Outcome:
        import secrets

        if now_ms < self._paused_until_ms:
            return "wait"
        same = secrets.compare_digest(code.encode(errors="replace"), self._code.encode())
        if same and now_ms < self._good_until_ms:
            return "right"
        self._wrong += 1
        if self._wrong % MOST_WRONG_CODES == 0:
            self._paused_until_ms = now_ms + PAUSE_MS
        return "wrong"
