"""The command line as a whole: flags, exit statuses, and never a traceback."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from device.cli.flags import rules_from
from device.cli.main import build_parser, main

COMMAND = [sys.executable, "-c", "import sys, device.cli.main as cli; sys.exit(cli.main())"]
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def parsed(line):
    return build_parser().parse_args(line.split())


@pytest.mark.parametrize("command", ["run", "sim"])
def test_the_box_takes_its_flags(command):
    args = parsed(
        f"{command} --data-dir d --config c.toml --game Rajd --players 3 --board b.toml "
        "--rule entry=1,6 --rule Exact-Finish=yes --rule exact_finish=no"
    )
    assert (args.data_dir, args.config, args.board) == (Path("d"), Path("c.toml"), Path("b.toml"))
    assert (args.game, args.players) == ("rally", 3)
    assert rules_from(args) == {"entry": "1,6", "exact_finish": "no"}


def test_flags_left_out_are_none():
    args = parsed("sim")
    assert {args.data_dir, args.config, args.game, args.players, args.board, args.port} == {None}
    assert (args.no_browser, rules_from(args)) == (False, {})
    assert (parsed("export").id, parsed("export 7 --json").id) == (None, 7)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "required: command (see boardside --help)"),
        ("play", "invalid choice: 'play'"),
        ("referee", "required: GAME (see boardside referee --help)"),
        ("referee dakr", "did you mean dakar?"),
        ("run --game dakr", "did you mean dakar?"),
        ("referee dakar --players two", "--players"),
        ("referee dakar --players 0", "players: 0 won't do"),
        ("referee dakar --rule bump", "--rule 'bump': write NAME=VALUE"),
        ("referee dakar --rule =1", "write NAME=VALUE"),
        ("referee dakar --rule bmp=1", "did you mean bump?"),
        ("referee dakar --board nowhere.toml", "nowhere.toml: there is no such file"),
        ("referee dakar --play 3", "unrecognized arguments: --play"),
        ("sim --port 70000", "'70000' is not a port"),
    ],
)
def test_a_bad_argument_gives_status_2_and_one_line(capsys, line, message):
    assert main(line.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert message in err


@pytest.mark.parametrize(
    ("line", "shown"), [("--version", r"boardside \d+\.\d+"), ("referee --help", "usage: ")]
)
def test_help_and_version_succeed(capsys, line, shown):
    assert main(line.split()) == 0
    assert re.match(shown, capsys.readouterr().out)


@pytest.fixture
def referee():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*COMMAND, "referee", "żużel"],
        env=os.environ | ASCII_LOCALE,
        bufsize=0,
        # A test run in the background would pass on its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as process:
        assert json.loads(process.stdout.readline())["turn"] == 1
        yield process


def test_each_answer_comes_before_the_next_line_is_sent(referee):
    referee.stdin.write(b"roll 4\n")
    assert json.loads(referee.stdout.readline())["turn"] == 2
    referee.stdin.close()
    assert (referee.wait(), referee.stderr.read()) == (0, b"")


def test_ctrl_c_ends_it_quietly(referee):
    referee.send_signal(signal.SIGINT)
    assert (referee.wait(), referee.stderr.read()) == (130, b"")


def test_a_closed_pipe_ends_it_quietly(referee):
    referee.stdout.close()
    referee.stdin.write(b"roll 4\n")
    assert (referee.wait(), referee.stderr.read()) == (141, b"")


def test_polish_is_escaped_under_an_ascii_locale(tmp_path):
    def check(text):
        path = tmp_path / "board.toml"
        path.write_text(text, encoding="utf-8")
        return subprocess.run(
            [*COMMAND, "check", path], env=os.environ | ASCII_LOCALE, capture_output=True
        )

    assert rb'name = "G\u00f3ra \U0001f40d"' in check('game = "dakar"\nname = "Góra 🐍"').stdout
    refused = check('game = "gąsienica"')
    assert (refused.returncode, refused.stderr.count(b"\n")) == (2, 1)
