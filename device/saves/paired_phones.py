"""The phones that have been paired. Each holds a token, and the card only the token's hash."""

from pathlib import Path

from device.saves.json_files import JsonFiles
from device.saves.preferences import as_list

MOST_PHONES = 100


class PairedPhones:
    """The paired phones. Any thread may ask `knows`; only the box's thread changes anything."""

    def __init__(self, path: Path, files: JsonFiles) -> None:
        self._path, self._files = path, files
        listed = as_list(files.read(path).get("sha256"))
        self.hashes = tuple(each for each in listed if isinstance(each, str))
        """Oldest first."""

    def knows(self, token: str) -> bool:
        return _hash(token) in self.hashes

    def add(self) -> str:
        """Pair a phone, and return its token. Beyond MOST_PHONES, the oldest is forgotten."""
        import secrets

        token = secrets.token_urlsafe(32)
        self._keep((*self.hashes, _hash(token))[-MOST_PHONES:])
        return token

    def forget_all(self) -> None:
        self._keep(())

    def _keep(self, hashes: tuple[str, ...]) -> None:
        self.hashes = hashes
        self._files.write(self._path, {"sha256": hashes})


def _hash(token: str) -> str:
    import hashlib  # with OpenSSL, 3 MB that a box without phones is spared

    # A token is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
