"""`boardside headless` as a process, driven through its standard input and output."""

import json
import os
import subprocess
import sys
from pathlib import Path

COMMAND = (sys.executable, "-c", "import sys; from device.cli.main import main; sys.exit(main())")
ROOT = Path(__file__).parents[3]


def environment(folder, **variables):
    """With a home and a place for scratch files of its own, to see what it leaves there."""
    (folder / "home").mkdir(parents=True, exist_ok=True)
    (folder / "scratch").mkdir(exist_ok=True)
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    own = {"HOME": folder / "home", "TMPDIR": folder / "scratch", "PYTHONPATH": ROOT}
    return inherited | {name: str(value) for name, value in (own | variables).items()}


def run(folder, *arguments, script=b"", **variables):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=script,
        capture_output=True,
        env=environment(folder, **variables),
        cwd=folder,
    )


class Headless:
    """Each line waits for its answer, so an answer that is not flushed would hang the test."""

    def __init__(self, folder, *flags, config="", pace="quick", language="en", **variables):
        self.folder = folder
        env = environment(folder, **variables)
        if config is not None:
            config = f'language = "{language}"\n' + (f'pace = "{pace}"\n' if pace else "") + config
            (folder / "config.toml").write_text(config, encoding="utf-8")
            flags = (*flags, "--config", "config.toml")
        self.process = subprocess.Popen(
            [*COMMAND, "headless", *map(str, flags)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=env,
            cwd=folder,
        )
        self.spoken = []
        self.last = self._read()

    @property
    def says(self):
        return " | ".join(self.last["says"])

    def send(self, line):
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()
        self.last = self._read()
        return self.last

    def do(self, *lines):
        for line in lines:
            assert self.send(line.encode())["ok"], self.last
        return self.last

    def wait_for(self, awaited):
        began_ms = self.last["ms"]
        while self.last["waits_for"] != awaited:
            assert self.do("wait 100")["ms"] - began_ms < 30_000, self.last
        return self.last

    def choose(self, *labels):
        for label in labels:
            for _ in range(30):
                if label in self.wait_for("answer")["says"][1]:
                    break
                self.do("press next")
            assert label in self.last["says"][1], f"{label!r} is not in this menu"
            self.do("press roll")

    def close(self):
        """Ends the input, and gives the exit status."""
        self.process.stdin.close()
        self.process.stdout.close()
        return self.process.wait()

    def _read(self):
        answer = json.loads(self.process.stdout.readline())
        self.spoken += answer["spoken"]
        return answer
