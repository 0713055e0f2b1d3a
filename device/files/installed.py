"""Where `systemd/install.sh` puts the service's files, so that every command can find them."""

import sys
from pathlib import Path

from device.files.text import as_notepad_saves

SERVICE = "boardside"
"""The name of the unit, and of its user."""

_ENVIRONMENT = Path("opt/boardside")
_CONFIG = Path("etc/boardside/config.toml")
_DATA = Path("var/lib/boardside")


def config_path(flag: Path | None) -> Path | None:
    """The flag's file, else the installed service's, else the user's own; None if there is none."""
    if flag:
        return flag
    from platformdirs import user_config_path

    places = (_root() / _CONFIG, user_config_path("boardside", appauthor=False) / "config.toml")
    names = (name for path in places for name in (path, as_notepad_saves(path)))
    return next(filter(_exists, names), None)


def data_dir(flag: Path | None) -> Path:
    """The flag's folder, else the installed service's, else the user's own. It may not exist."""
    if flag:
        return flag
    services = _root() / _DATA
    return services if _exists(services) else _users_own("boardside")


def simulator_data_dir(flag: Path | None) -> Path:
    return flag or _users_own("boardside-sim")


def _users_own(name: str) -> Path:
    from platformdirs import user_data_path

    return user_data_path(name, appauthor=False)


def _root() -> Path:
    """The folder that this copy was installed under, or `/` for any other copy."""
    releases = Path(sys.prefix).parent
    return releases.parents[1] if releases.match(str(_ENVIRONMENT)) else Path("/")


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # a folder on the way is closed to this user
        return False
