"""`make bench`: prints the table of docs/performance.md."""

import os
import platform
from argparse import ArgumentParser
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.row import HEADING

GROUPS = (
    "press",
    "bus",
    "sensors",
    "idle",
    "photos",
    "camera",
    "start",
    "mill",
    "saves",
    "headless",
)


def main(argv: list[str] | None = None) -> None:
    parser = ArgumentParser(prog="make bench", description="Measure the box beside its baselines.")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    parser.add_argument("--quick", action="store_true", help="too few repeats to mean anything")
    args = parser.parse_args(argv)
    if unknown := [name for name in args.groups if name not in GROUPS]:
        parser.error(f"there is no group {unknown[0]!r}: choose from {', '.join(GROUPS)}")
    load_before = os.getloadavg()[0]
    print(HEADING, flush=True)
    for name in args.groups or GROUPS:
        with TemporaryDirectory(prefix="boardside-bench-") as folder:
            for row in import_module(f"benchmarks.{name}").measure(Path(folder), quick=args.quick):
                print(row, flush=True)
    print(
        f"\n{_processor()}, {os.cpu_count()} cores, {platform.system()}, "
        f"Python {platform.python_version()}. "
        f"Load average {load_before:.1f} before and {os.getloadavg()[0]:.1f} after."
    )


def _processor() -> str:
    with suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            key, _, value = line.partition(":")
            if key.strip() in ("model name", "Model"):
                return f"{value.strip()} ({platform.machine()})"
    return platform.machine()


if __name__ == "__main__":
    main()
