"""A failing SD card. The kernel refuses for real; nothing of the box's is replaced."""

import ctypes
import os
import resource
import sqlite3
from contextlib import ExitStack, closing, contextmanager

GAMES = "games.sqlite3"


@contextmanager
def full(folder=None):
    """No byte can be written to any file."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only(folder):
    """As after a remount: files that are open already can't be written either."""
    with write_protected(folder), full():
        yield


def write_protected(folder):
    """As the service's folder is to its owner."""
    return _without([folder, *folder.rglob("*")], 0o222)


def unreadable(folder):
    return _without(list(folder.glob(f"{GAMES}*")), 0o666)


@contextmanager
def _without(paths, permissions):
    with ExitStack() as undo:
        for path in paths:
            mode = path.stat().st_mode
            undo.callback(lambda path=path, mode=mode: path.exists() and path.chmod(mode))
            path.chmod(mode & ~permissions)
        if os.geteuid() == 0:
            undo.enter_context(_root_obeying_permissions())
        yield


@contextmanager
def _root_obeying_permissions():
    """Put down CAP_DAC_OVERRIDE and CAP_DAC_READ_SEARCH in this thread: see capset(2)."""
    libc = ctypes.CDLL(None)
    header, sets = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
    assert libc.capget(header, sets) == 0
    effective = sets[0]
    sets[0] &= ~0b110
    assert libc.capset(header, sets) == 0
    try:
        yield
    finally:
        sets[0] = effective
        assert libc.capset(header, sets) == 0


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def pull_the_plug(table):
    """Leave the files as they are while the box runs: the latest games are only in the log."""
    files = contents(table.data_dir)
    table.close()
    for name, content in files.items():
        (table.data_dir / name).write_bytes(content)


def sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / GAMES)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def overwrite(path, offset, content):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(content)
