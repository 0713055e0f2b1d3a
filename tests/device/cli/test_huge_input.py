"""Input that is huge, or costly to parse, on a box with a Pi Zero's memory."""

import io
import json
import resource
import subprocess
import sys

import pytest

from device.cli.main import main
from tests.device.cli.headless import COMMAND, environment

MB = 1024 * 1024
SCRIPTS = pytest.mark.parametrize(
    ("command", "line"), [("referee dakar", b"roll 4"), ("headless --game dakar", b"wait 10")]
)


@SCRIPTS
def test_a_line_over_1_mb_is_refused_once_and_the_next_is_obeyed(
    command, line, capsys, monkeypatch
):
    lines = [line.ljust(MB), line.ljust(MB + 1), line.ljust(2 * MB + 1), line, line.ljust(3 * MB)]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"\n".join(lines))))
    assert main(command.split()) == 0
    _, *answers = map(json.loads, capsys.readouterr().out.splitlines())
    assert [answer["ok"] for answer in answers] == [True, False, False, True, False]
    assert "over 1 MB" in answers[1]["error"]


def start_capped(folder, *arguments):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (450 * MB, 450 * MB))
        # Processor time, so a busy machine doesn't matter. Quadratic work takes over 8 s.
        resource.setrlimit(resource.RLIMIT_CPU, (5, 5))

    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        [*COMMAND, *arguments], env=environment(folder), cwd=folder, preexec_fn=cap, **pipes
    )


@pytest.mark.long
@SCRIPTS
def test_a_line_larger_than_the_memory_is_refused_before_it_ends(tmp_path, command, line):
    with start_capped(tmp_path, *command.split()) as process:
        for _ in range(500):
            process.stdin.write(b"a" * MB)
        answers = [json.loads(process.stdout.readline()) for _ in range(2)]
        out, err = process.communicate(b"\n" + line)
    assert [answer["ok"] for answer in (*answers, json.loads(out))] == [True, False, True]
    assert (process.returncode, err) == (0, b"")


COSTLY = {
    "dotted key": "a." * 20_000 + "a = 1",
    "escapes": 'a = "' + '\\"' * 120_000,
    "escaped triple quotes": "a = " + '\\"""' * 60_000,
    "carriage returns": "\r" * 250_000 + "a",
    "accents": 'game = "dakar"\nname = "a' + "\u0301\u0316" * 60_000 + '"',
    "keys": "".join(f"colours{number} = 1\n" for number in range(12_000)),
}


@pytest.mark.long
@pytest.mark.parametrize("kind", COSTLY)
def test_a_costly_file_is_refused_in_a_line(tmp_path, kind):
    (tmp_path / "a.toml").write_bytes(COSTLY[kind].encode())
    with start_capped(tmp_path, "check", "a.toml") as process:
        _, err = process.communicate()
    assert (process.returncode, err.count(b"\n")) == (2, 1)
