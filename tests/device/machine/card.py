"""A failing SD card. The kernel refuses for real; nothing of the box's is replaced."""

import ctypes
import os
import resource
import sqlite3
import zlib
from contextlib import ExitStack, closing, contextmanager

COPIES = ("games", "games-copy")
FORMAT_1 = "games.sqlite3"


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


def unreadable(folder, pattern="games*"):
    return _without(list(folder.glob(pattern)), 0o777)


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
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def pull_the_plug(table):
    """Leave the files as they are while the box runs."""
    files = contents(table.data_dir)
    table.close()
    for name, content in files.items():
        (table.data_dir / name).write_bytes(content)


def spoil(folder, game, record, copies=COPIES):
    """Flip a bit in the middle of that record's line."""
    for copy in copies:
        path = folder / copy / f"{game}.log"
        lines = path.read_bytes().splitlines(keepends=True)
        at = len(b"".join(lines[:record])) + len(lines[record]) // 2
        overwrite(path, at, bytes([path.read_bytes()[at] ^ 1]))


def rewrite(folder, game, old, new):
    """Change the text as another program would, with checksums as docs/saved-data.md gives them."""
    for copy in COPIES:
        path = folder / copy / f"{game}.log"
        assert old.encode() in path.read_bytes()
        lines = [line[9:].replace(old, new).encode() for line in path.read_text().splitlines()]
        path.write_bytes(b"".join(b"%08x %s\n" % (zlib.crc32(line), line) for line in lines))


def sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / FORMAT_1)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def overwrite(path, offset, content):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(content)
