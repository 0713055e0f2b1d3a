"""The machine that is examined: its system files and its users."""

import os
import pwd
import shutil
import stat
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from device.files.installed import SERVICE
from drivers.pins import open_pin_factory


@dataclass(frozen=True)
class Account:
    name: str
    uid: int
    gids: frozenset[int]

    def may_write(self, path: Path) -> bool:
        """By the mode bits, as `os.access` can't speak for another user."""
        status = path.stat()
        if status.st_uid == self.uid:
            bit = stat.S_IWUSR
        else:
            bit = stat.S_IWGRP if status.st_gid in self.gids else stat.S_IWOTH
        return self.uid == 0 or bool(status.st_mode & bit)


def own_account() -> Account:
    try:
        name = pwd.getpwuid(os.geteuid()).pw_name
    except KeyError:
        name = str(os.geteuid())
    return Account(name, os.geteuid(), frozenset({os.getegid(), *os.getgroups()}))


def service_account() -> Account | None:
    try:
        user = pwd.getpwnam(SERVICE)
    except KeyError:
        return None
    return Account(SERVICE, user.pw_uid, frozenset(os.getgrouplist(SERVICE, user.pw_gid)))


def _is_read_only(folder: Path) -> bool:
    return bool(os.statvfs(folder).f_flag & os.ST_RDONLY)


@dataclass(frozen=True)
class Host:
    user: Account
    service: Account | None = None
    """Whoever runs the box, if that is not `user`."""
    root: Path = Path("/")
    """Where /proc, /sys and /dev are."""
    open_pins: Callable[[], Any] = open_pin_factory
    free_bytes: Callable[[Path], int] = lambda folder: shutil.disk_usage(folder).free
    is_read_only: Callable[[Path], bool] = _is_read_only

    def read(self, path: str) -> bytes | None:
        try:
            return (self.root / path).read_bytes()
        except OSError:
            return None
