"""A recording of what the box does, to show that a rearrangement of its code changed nothing.

    python tools/same_behaviour.py record FOLDER --tree OLD_CHECKOUT
    python tools/same_behaviour.py compare FOLDER

It plays the scripts of same_behaviour.toml through the command line, and draws the gallery. It
imports nothing of the box's, so any module may move. `headless` tells nothing of the buzzer or
the lamp, so neither is compared. To get through a game it reads the whole of `headless`'s answer,
the state included, so a recording does not show that the screens are enough to play by.
"""

import difflib
import json
import os
import re
import shlex
import shutil
import sys
import tomllib
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from itertools import islice
from pathlib import Path
from random import Random
from subprocess import PIPE, STDOUT, Popen, run
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image

DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
BOARDSIDE = (sys.executable, "-c", "import sys, device.cli.main as cli; sys.exit(cli.main())")
STUCK = "!! stuck:"
MOST_STEPS = 1500
MOST_OPTIONS = 60
LINES_SHOWN = 14
# Two screens on the phones' sheet show a random pairing code or port, and are painted out.
RANDOM_SCREENS = ((808, 148, 1064, 276), (1074, 424, 1330, 552))


class StuckError(Exception):
    """The box did not do what the script counts on."""


class Recorder:
    """Drives a `headless` box. Each answer's changes go into the transcript."""

    def __init__(self, box: Popen[str], folder: Path, transcript: list[str], seed: str) -> None:
        self._box, self._shot, self._transcript = box, folder / "shot.png", transcript
        self._chance = Random(seed)
        self._standing: list[str] = []
        self._spot_of: dict[str, str | None] = {}
        self._seen: dict[str, Any] = {}
        self._look("(start)")

    def obey(self, line: str) -> None:
        match line.split():
            case ["choose", *labels]:
                for label in " ".join(labels).split(" > "):
                    self._choose(label)
            case ["tap", *buttons]:
                for button in buttons:
                    self._do(f"press {button}", "wait 800")
            case ["touch", *spots]:
                for spot in spots:
                    self._do(f"set {spot}", "wait 1200", f"lift {spot}", "wait 200")
            case ["play", "buttons" | "pawns" as means]:
                self._finish(means == "pawns")
            case ["play", "buttons" | "pawns" as means, steps, *blind]:
                for _ in range(int(steps)):
                    is_blind = blind and self._chance.random() < float(blind[0])
                    (self._fumble if is_blind else self._play)(means == "pawns")
            case _:
                self._do(line)

    def _choose(self, label: str) -> None:
        for _ in range(MOST_OPTIONS):
            if self._seen["waits_for"] is None:
                self._do("wait 500")
            elif any(words.startswith(label) for words in self._seen["says"][1:3]):
                return self._do("press roll", "wait 800")
            else:
                self._do("press next")
        raise StuckError(f"no option is called {label!r}")

    def _finish(self, pawns: bool) -> None:
        for _ in range(MOST_STEPS):
            if self._seen["state"] and self._seen["state"]["over"]:
                break
            if self._seen["waits_for"] == "answer":
                self._do("press roll", "wait 700")
            else:
                self._play(pawns)
        else:
            raise StuckError("the game does not end")
        for _ in range(MOST_OPTIONS):
            if self._seen["waits_for"] == "answer":
                return
            self._play(pawns)

    def _play(self, pawns: bool) -> None:
        """One step that moves the game on."""
        asks, awaited, state = (self._seen[key] for key in ("asks", "waits_for", "state"))
        mill_pawns = Counter(state["white"] + state["black"] if state and "white" in state else ())
        standing = Counter(self._standing)
        if not self._seen["says"] and awaited is None:
            # A tumbling die has no words either.
            self._do("wait 700")
            if not self._seen["says"]:
                self._do("restart")
        elif pawns and asks and self._spot_of.get(asks["pawn"]) != asks["to"]:
            self._move(self._spot_of.get(asks["pawn"]), asks["to"])
            self._spot_of[asks["pawn"]] = asks["to"]
        elif pawns and awaited in ("move", "turn") and mill_pawns and mill_pawns != standing:
            self._move(
                next(iter(standing - mill_pawns), None), next(iter(mill_pawns - standing), None)
            )
        elif pawns and awaited == "turn":
            action = self._chance.choice(sorted(state["legal"]))
            start, _, end = action.rpartition("-")
            self._move(*(action[1:], None) if action[0] == "x" else (start, end))
            # The box takes longer over a pawn that may yet slide on.
            for _ in range(8):
                if self._seen["state"] == state:
                    self._do("wait 500")
        elif awaited == "move":
            self._do(self._chance.choice(["wait 700"] * 5 + ["press roll", "press roll 1600"]))
        elif awaited:
            leafing = self._chance.choice([0, 1, 2, 5] if awaited == "turn" else [0, 0, 0, 1])
            self._do(*["press next"] * leafing, "press roll", "wait 500")
        else:
            self._do("wait 700")

    def _fumble(self, pawns: bool) -> None:
        """One step at random."""
        if pawns and self._standing and self._chance.random() < 0.25:
            spot = self._chance.choice(self._standing)
            beside = re.sub(r"\d+", lambda n: str(int(n[0]) + self._chance.randint(0, 3)), spot)
            self._move(spot, beside)
            self._do(f"wait {self._chance.choice([100, 1000, 4000])}")
            self._move(beside, spot)
        else:
            self._do(*self._chance.choices(list(DATA["fumbles"]), DATA["fumbles"].values()))

    def _move(self, start: str | None, end: str | None) -> None:
        if start in self._standing:
            self._do(f"lift {start}", "wait 300")
        if end:
            self._do(f"set {end}")
        self._do("wait 500")

    def _do(self, *lines: str) -> None:
        for line in lines:
            self._look(line, send=f"{line}\n")
            match line.split():
                case ["set", spot, *_] if self._seen["ok"]:
                    self._standing.append(spot)
                case ["lift", spot, *_] if spot in self._standing:
                    self._standing.remove(spot)

    def _look(self, line: str, send: str = "") -> None:
        assert self._box.stdin
        self._transcript.append(f"> {line}")
        # Pawns and dice take no time, so they can't change the picture.
        shot = "" if line.startswith(("set", "lift", "die")) else f"shot {self._shot.name}\n"
        self._box.stdin.write(send + shot)
        self._box.stdin.flush()
        seen = self._answer()
        if shot:
            self._answer()
        seen["pixels"] = sha256(self._shot.read_bytes()).hexdigest()[:12]
        news = {key: value for key, value in seen.items() if self._seen.get(key) != value}
        if "actions" in news:
            news["actions"] = [len(seen["actions"]), *seen["actions"][-3:]]
        self._transcript[-1] += f"  {json.dumps(news, ensure_ascii=False)}"
        self._seen = seen

    def _answer(self) -> dict[str, Any]:
        assert self._box.stdout
        for line in self._box.stdout:
            if line.startswith("{"):
                return dict(json.loads(line))
            self._transcript.insert(-1, f"log: {line.rstrip()}")
        raise StuckError("the box has ended")


def surroundings(tree: Path, folder: Path) -> dict[str, Any]:
    """Arguments for a process that runs the tree's code, and finds no pins and no user's files."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    own = {"PYTHONPATH": str(tree), "HOME": str(folder), "GPIOZERO_PIN_FACTORY": "none"}
    env = inherited | own | {"COLUMNS": "80", "PYTHONUTF8": "1"}
    return {"cwd": folder, "env": env, "stdout": PIPE, "stderr": STDOUT, "encoding": "utf-8"}


def run_command(tree: Path, folder: Path, command: str, lines: list[str], seed: str) -> list[str]:
    transcript, words = [f"$ {command}"], shlex.split(command)
    if words[:1] == ["write"]:
        (folder / words[1]).parent.mkdir(parents=True, exist_ok=True)
        (folder / words[1]).write_text("\n".join(lines) + "\n", encoding="utf-8")
    elif words[:1] == ["released"]:
        (released,) = tree.glob(f"tests/**/released/{words[1]}")
        shutil.copytree(released, folder / words[2])
    else:
        with Popen([*BOARDSIDE, *words], stdin=PIPE, **surroundings(tree, folder)) as process:
            if words[:1] == ["headless"] and lines:
                try:
                    recorder = Recorder(process, folder, transcript, seed)
                    while lines:
                        recorder.obey(lines.pop(0))
                except (StuckError, BrokenPipeError) as error:
                    transcript.append(f"{STUCK} {error}")
                    lines.clear()
            transcript += process.communicate("\n".join(lines))[0].splitlines()
        transcript.append(f"status {process.returncode}")
    return transcript


def play_script(tree: Path, name: str, into: Path) -> None:
    transcript = []
    with TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        for file_name, content in DATA["files"].items():
            (folder / file_name).write_text(content.replace("; ", "\n"), encoding="utf-8")
        for part in re.split(r"^\$ ", DATA["scripts"][name], flags=re.MULTILINE)[1:]:
            command, *lines = filter(None, re.split("\n|; ", part))
            transcript += run_command(tree, folder, command, lines, seed=name)
    text = "\n".join(transcript).replace(str(folder), "<here>").replace(str(tree), "<tree>")
    text = re.sub(r"[\d,]+\s+MB\s+free", "<some> MB free", text)
    (into / f"{name}.txt").write_text(f"{text}\n", encoding="utf-8")


def draw_gallery(tree: Path, into: Path) -> None:
    with TemporaryDirectory() as scratch:
        done = run(
            [sys.executable, "-m", "tests.device.gallery"], **surroundings(tree, Path(scratch))
        )
        ending = f"{STUCK} status {done.returncode}\n" if done.returncode else ""
        (into / "gallery.log").write_text(done.stdout + ending, encoding="utf-8")
        for picture in Path(scratch).glob("build/gallery/*.png"):
            with Image.open(picture) as sheet:
                for area in RANDOM_SCREENS if picture.match("phones-*-1.png") else ():
                    sheet.paste(0, area)
                sheet.save(into / picture.name)


def record(tree: Path, into: Path, *, gallery: bool) -> list[str]:
    """Returns a line for each script that could not be played to its end."""
    into.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [pool.submit(draw_gallery, tree, into)] if gallery else []
        for job in jobs + [pool.submit(play_script, tree, name, into) for name in DATA["scripts"]]:
            job.result()
    texts = sorted([*into.glob("*.txt"), *into.glob("*.log")])
    return [f"{path}: {line}" for path in texts for line in lines_of(path) if STUCK in line]


def differences(old: Path, new: Path, *, gallery: bool) -> list[str]:
    found = []
    patterns = ["*.txt", "*.png"] if gallery else ["*.txt"]
    names = {path.name for side in (old, new) for each in patterns for path in side.glob(each)}
    for name in sorted(names):
        before, after = old / name, new / name
        if not (before.exists() and after.exists()):
            found.append(f"{name} is {'missing' if before.exists() else 'not in the recording'}")
        elif before.read_bytes() != after.read_bytes():
            diff = name.endswith(".txt") and difflib.unified_diff(lines_of(before), lines_of(after))
            shown = [line.rstrip()[:300] for line in islice(diff or (), 2, 2 + LINES_SHOWN)]
            found.append("\n    ".join([f"{name} differs", *shown]))
    return found


def lines_of(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def main() -> int:
    parser = ArgumentParser(description="Record what the box does, or compare it with a recording.")
    parser.add_argument("action", choices=["record", "compare"])
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="the recording")
    parser.add_argument("--tree", type=Path, metavar="DIR", help="a checkout (default: this one)")
    parser.add_argument("--no-gallery", action="store_true", help="leave the pictures out")
    args = parser.parse_args()
    tree, gallery = (args.tree or Path(__file__).parents[1]).resolve(), not args.no_gallery
    # Python would quietly run an installed copy in its place.
    if not (tree / "device" / "__init__.py").exists():
        parser.error(f"{tree} is not a checkout of Boardside")
    if args.action == "record":
        if any(args.folder.glob("*")):
            parser.error(f"{args.folder} is not empty: remove it, or name another")
        faults = record(tree, args.folder, gallery=gallery)
        print("\n".join(faults) or f"Recorded in {args.folder}.")
        return 1 if faults else 0
    if not any(args.folder.glob("*.txt")):
        parser.error(f"{args.folder} holds no recording: make one with record")
    latest = args.folder / "latest"
    shutil.rmtree(latest, ignore_errors=True)
    faults = record(tree, latest, gallery=gallery)
    faults += differences(args.folder, latest, gallery=gallery)
    print("\n".join([*faults, f"This run is in {latest}."]) if faults else "The same.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
