"""What is rehearsed. Each story has a Pi of its own, and yields the name of each step passed."""

import json
from collections.abc import Iterator

from rehearsal.family import THROW, Family
from rehearsal.phone import Phone
from rehearsal.pi import VirtualPi
from rehearsal.table import BUTTON_PINS
from rehearsal.waiting import wait_until
from rehearsal.wifi import wifi_steps

_INSTALL = "/home/pi/boardside/systemd/install.sh"
_DATA = "/var/lib/boardside"
_LOG = "/var/log/boardside/boardside.log"
_UNIT = "/etc/systemd/system/boardside.service"
_COPY_THE_DATA = f"runuser -u pi -- cp -RT {_DATA} /home/pi/copy"
_WAV_HEADER = 44
# A second's, where polling would take 200.
_IDLE_READS = 30
_GROUPS = {"gpio", "i2c", "spi", "dialout", "audio", "video"}


def a_new_box(pi: VirtualPi, family: Family) -> Iterator[str]:
    pi.begin_with("blank")
    report = pi.run(_INSTALL)
    assert "Pins: working" in report, report
    assert "Screen: NOT WORKING. I2C is switched off" in report, report
    assert "Ekran: Złącze ekranu jest wyłączone" in report, report
    groups = pi.run("ps -o supgrp:200= -p $(systemctl show -P MainPID boardside)")
    assert not _GROUPS - set(groups.split(",")), f"The box is only in the groups {groups}."
    yield "installed, and told that I2C needs a restart"

    pi.restart()
    # Which question comes first depends on how soon the USB speaker is found.
    family.wait_for("?")
    family.choose("English")
    family.press_until("back", "Boardside")
    family.choose("Settings")
    family.press_until("next", "Pace")
    family.press_until("roll", "Quick")
    _start_dakar(family)
    _play_through_spi(pi, family, 3)
    assert pi.table.wires.buzzer_edges, "The piezo never sounded."
    yield "set up in the menus, and raced over the shift registers"

    interrupts = pi.run("awk '$NF == \"boardside\" { print $2 }' /proc/interrupts").split()
    assert len(interrupts) == len(BUTTON_PINS), f"The kernel watches {len(interrupts)} buttons."
    assert any(map(int, interrupts)), "No press has raised an interrupt."
    wait_until(lambda: pi.table.reads_in_a_second("roll") <= _IDLE_READS, "the box to idle")
    yield "slept until the buttons' edges"

    pi.pull_the_plug()
    pi.table.wires.spi_held_back = True
    pi.plug_in()
    family.wait_for("Continue")
    pi.table.wires.spi_held_back = False
    _carry_on(pi, family)
    yield "killed in mid-game, and continued, with SPI appearing late"

    pi.run("systemctl kill --kill-whom=main --signal=STOP boardside")
    family.wait_for("Continue")
    assert "Watchdog timeout" in pi.run("journalctl -u boardside")
    _carry_on(pi, family)
    yield "hung, and restarted by the watchdog"

    family.press_until("back", "Menu")
    family.choose("Settings", "Sensors")
    _connect(family, "GPIO pins")
    _connect(family, "74HC165")
    family.press_until("back", THROW)
    family.play(1)
    yield "switched to GPIO pins and back, and played on"

    _hear_the_voice(pi, family)
    pi.run(_COPY_THE_DATA)
    yield "spoke, and left a data folder that anyone can copy"

    family.choose("Switch off", "Yes")
    family.wait_for("See you soon!", "wait 20")
    wait_until(lambda: not pi.is_on, "the Pi to switch off")
    assert not pi.table.glass().getbbox(), "The screen is still lit."
    pi.pull_the_plug()
    yield "switched off from the menu"

    pi.plug_in()
    family.wait_for("Continue")
    _check_the_record(pi, family)
    assert "Watchdog" not in pi.run("journalctl -u boardside")
    assert "Fatal Python error: Aborted" in pi.run(f"cat {_LOG}")
    yield "kept the log of the hang through a restart"

    pi.run(f"{_INSTALL} --uninstall")
    assert not pi.table.glass().getbbox(), "The screen is still lit."
    left = pi.run("find /etc /opt /usr/local /var/lib /var/log -iname '*boardside*' | sort")
    assert left.split() == ["/etc/boardside", _DATA], left
    pi.run(f"diff -r {_DATA}/games /home/pi/copy/games")
    assert pi.run("cat /boot/firmware/config.txt") == "dtparam=audio=on"
    yield "uninstalled, with the games kept"


def an_upgrade(pi: VirtualPi, family: Family) -> Iterator[str]:
    pi.begin_with("first-release")
    family.wait_for("Nowa gra")
    family.choose("English")
    _start_dakar(family)
    _play_through_spi(pi, family, 2)
    _hear_the_voice(pi, family)
    assert ".config" in pi.run(_COPY_THE_DATA, status=1)
    yield "began a race under the first release"

    # As if the box's idle time ran out meanwhile.
    switch_off = "sleep 15; runuser -u boardside -- systemctl poweroff --no-ask-password"
    report = pi.run(f"({switch_off}) & {_INSTALL}")
    for part in ("Pins", "Screen", "Sensors"):
        assert f"{part}: working" in report, report
    _carry_on(pi, family)
    pi.run(_COPY_THE_DATA)
    yield "upgraded, and continued the race"

    installed = f"readlink /opt/boardside/current; ls /opt/boardside; cat {_UNIT}"
    before = pi.run(installed)
    pi.run("sed -i '/^User=/a PrivateDevices=yes' /home/pi/boardside/systemd/boardside.service")
    report = pi.run(_INSTALL, status=1)
    assert "Pins: NOT WORKING" in report, report
    assert pi.run(installed) == before, "The broken release or its unit is still there."
    _carry_on(pi, family)
    yield "refused an upgrade that can open no pins, and continued the race"

    phone = Phone(pi)
    yield from wifi_steps(pi, family, phone)

    phone.send("backup/download", "--json {} --output /run/backup.zip")
    phone.send("backup/upload", "-H Content-Type:application/zip --data-binary @/run/backup.zip")
    family.wait_for("Restore the backup?")
    family.choose("Yes")
    _carry_on(pi, family)
    assert phone.post("backup/state", {}) == {"state": "restored"}
    assert pi.run("systemctl show -P WatchdogUSec boardside") == "30s"
    yield "restored a backup from the phone, and continued the race"


def _start_dakar(family: Family) -> None:
    family.press_until("back", "Boardside")
    family.choose("Settings", "Sensors")
    _connect(family, "74HC165")
    family.press_until("back", "Boardside")
    family.choose("New game", "Dakar")
    family.press_until("roll", THROW)


def _connect(family: Family, kind: str) -> None:
    family.choose("Connection", kind)
    family.wait_for("Connected")
    family.press_until("back", "Connection")


def _hear_the_voice(pi: VirtualPi, family: Family) -> None:
    """From a game, switch the voice on until it has sounded, and go back to the game's menu."""
    family.press_until("back", "Menu")
    family.choose("Settings", "Voice")
    wait_until(lambda: pi.speaker.read_bytes()[_WAV_HEADER:].strip(b"\0"), "the voice", every_s=1)
    family.choose("Voice")
    family.press_until("back", "Menu")


def _play_through_spi(pi: VirtualPi, family: Family, throws: int) -> None:
    before = pi.table.wires.spi_transfers
    family.play(throws)
    assert pi.table.wires.spi_transfers > before, "The chain is not read through the SPI device."


def _carry_on(pi: VirtualPi, family: Family) -> None:
    family.wait_for("Continue")
    family.choose("Continue")
    _play_through_spi(pi, family, 1)
    _check_the_record(pi, family)


def _check_the_record(pi: VirtualPi, family: Family) -> None:
    saved = json.loads(pi.run("runuser -u pi -- /usr/local/bin/boardside export --json"))["actions"]
    assert saved == [f"roll {pips}" for pips in family.throws], (saved, family.throws)


STORIES = (a_new_box, an_upgrade)
