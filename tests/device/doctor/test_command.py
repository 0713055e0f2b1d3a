"""`boardside doctor` as it is typed: exit statuses, and a real pseudo-terminal."""

import os
import select
import subprocess
from contextlib import closing

import pytest

from device.cli import doctor
from device.cli.main import main
from device.doctor.check_tools import PersonLeftError, Terminal
from device.saves.lock import Lock
from tests.device.cli.test_main import COMMAND


@pytest.fixture
def pi(visit, monkeypatch):
    """The command examines this Pi, and no file of this machine's."""
    pi, examine = visit(), doctor.examine
    monkeypatch.setattr(doctor, "Host", lambda *_: pi.host)
    monkeypatch.setattr(doctor.installed, "_root", lambda: pi.root)
    monkeypatch.setattr(doctor.installed, "_users_own", lambda name: pi.root / name)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(pi.root))
    monkeypatch.setattr(
        doctor,
        "examine",
        lambda *args, **options: examine(*args, **options, wire=lambda _: pi.wiring),
    )
    return pi


def test_status_0_when_all_is_well_and_1_when_a_check_fails(pi):
    assert main(["doctor", "--data-dir", str(pi.data_dir)]) == 0
    pi.bench.oled.unplug()
    assert main(["doctor", "--data-dir", str(pi.data_dir)]) == 1


def test_status_2_for_a_bad_config_or_folder(pi, capsys):
    pi.write("config.toml", b"[buzzer]\npin = 17\n")
    for flag, fault in (("--config", "both use GPIO 17"), ("--data-dir", "not a folder")):
        assert main(["doctor", flag, str(pi.root / "config.toml")]) == 2
        assert fault in capsys.readouterr().err


def test_the_installed_service_is_found_whichever_folder_is_named(pi, capsys):
    pi.write("var/lib/boardside/preferences.json", b'{"format": 1}')
    pi.write("etc/boardside/config.toml", b"[lamp]\npins = [4, 21, 24]\n")
    with closing(Lock(pi.root / "var/lib/boardside")):
        assert main(["doctor", "--data-dir", str(pi.data_dir)]) == 0
    said = capsys.readouterr().out
    assert "sudo systemctl stop boardside" in said
    assert "Left out: Display, Buttons, Buzzer, Lamp." in said


def test_an_open_pipe_on_stdin_does_not_hold_it_up(tmp_path):
    (tmp_path / "config.toml").touch()
    flags = ["--config", tmp_path / "config.toml", "--data-dir", tmp_path / "data"]
    environment = os.environ | {"GPIOZERO_PIN_FACTORY": "none-such"}
    with subprocess.Popen(
        [*COMMAND, "doctor", *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
    ) as process:
        assert process.wait(60) == 1
        assert b"No GPIO pins" in process.stdout.read()
    assert not (tmp_path / "data").exists()


def test_a_terminal_redraws_in_place_and_hands_over_a_line_at_a_time(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    persons_end, programs_end = os.openpty()
    with os.fdopen(persons_end, "r+b", 0) as person, os.fdopen(programs_end, "w") as line:
        terminal = Terminal(line, line)

        def typed():
            assert select.select([line], [], [], 30)[0]
            return terminal.typed()

        terminal.show(["one", "two"])
        assert terminal.typed() is None
        person.write(b" Y\n\n\x04")
        assert (typed(), typed()) == ("y", "")
        with pytest.raises(PersonLeftError):
            typed()
        terminal.show(["three"])
        seen = b""
        while b"three" not in seen:
            seen += person.read(100)
    # Up over two shown lines and two typed ones, then erase downwards.
    assert b"\x1b[4F\x1b[Jthree" in seen
