"""Away from the checkout: from a wheel, from a git URL, and as the installer builds it.

It is all one test, so that three ways of installing share one download of the dependencies.
"""

import asyncio
import base64
import json
import os
import re
import shutil
import socket
import subprocess
import tempfile
from contextlib import closing, contextmanager

import aiohttp
import pytest

from device.players import Seat
from device.saves.data_folder import DataFolder
from device.saves.lock import is_in_use
from rules import new_game
from tests.systemd.scratch import REPO, ScratchPi, needs, needs_linux

pytestmark = [pytest.mark.index, needs_linux, needs("git")]

PACKAGES = ("device", "drivers", "rules")
GIVE_UP_S = 120


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture
def clone(tmp_path):
    """A repository of the working tree as it is now, less what git ignores."""
    clone = tmp_path / "clone"
    for folder in (*PACKAGES, "systemd"):
        shutil.copytree(REPO / folder, clone / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in (path for path in REPO.iterdir() if path.is_file() and path.name != ".git"):
        shutil.copy(file, clone)
    git = ("git", "-c", "user.name=test", "-c", "user.email=test@localhost", "-C", clone)
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "-m", "test")
    return clone


def files_of(folder):
    paths = (path for package in PACKAGES for path in (folder / package).rglob("*"))
    return {path.relative_to(folder) for path in paths if path.is_file() and path.suffix != ".pyc"}


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
            process.terminate()
            assert process.wait(GIVE_UP_S) == 0
        finally:
            process.kill()


async def throw_once(address):
    """Load the page, see a Polish turn on the OLED, and press ROLL."""
    async with asyncio.timeout(GIVE_UP_S), aiohttp.ClientSession(raise_for_status=True) as viewer:
        page = await (await viewer.get(address)).text()
        for part in re.findall(r'(?:src|href)="([\w/.-]+\.\w+)"', page):
            assert await (await viewer.get(address + part.lstrip("/"))).read()
        async with viewer.ws_connect(f"{address}socket", origin=address.rstrip("/")) as link:
            heard, lit = "", False
            while "CZERWONY" not in heard or not lit:
                news = await link.receive_json()
                heard += json.dumps(news)
                lit = lit or any(base64.b64decode(news.get("oled", {}).get("pixels", "")))
            await link.send_json({"do": "press", "button": "roll"})
            while not re.search(r"\d ocz", await link.receive_str()):
                pass


def sim_plays(command, folder):
    folder.mkdir()
    (folder / "config.toml").write_text('[sensors]\nkind = "none"\n')
    flags = ("--no-browser", "--port=0", "--game=speedway", "--config=config.toml")
    with running(command, "sim", *flags, "--data-dir=data", cwd=folder) as sim:
        asyncio.run(throw_once(re.search(r"http://\S+/", sim.stdout.readline())[0]))
    game = json.loads(run(command, "export", "--json", "--data-dir=data", cwd=folder))
    assert re.fullmatch(r"roll [1-6]", *game["actions"])


@contextmanager
def the_service(pi):
    """The unit's own command line and variables, on mock pins and with no systemctl to find."""
    unit = (pi.root / "etc/systemd/system/boardside.service").read_text()
    program, *arguments = re.search(r"^ExecStart=/(.*)", unit, re.MULTILINE)[1].split()
    variables = dict(re.findall(r"^Environment=(\w+)=(.*)", unit, re.MULTILINE))
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        systemd.bind(f"{folder}/notify")
        systemd.settimeout(GIVE_UP_S)
        variables |= {"NOTIFY_SOCKET": f"{folder}/notify", "GPIOZERO_PIN_FACTORY": "mock"}
        command = (pi.root / program, *arguments)
        with running(*command, env=os.environ | variables | {"PATH": ""}, cwd=folder):
            assert systemd.recv(99) == b"READY=1"
            yield


@pytest.mark.long
def test_each_way_of_installing_gives_a_box_that_plays(clone, tmp_path):
    pi = ScratchPi(tmp_path, really_builds=True)
    pi.install(clone=clone)
    assert not run("git", "-C", clone, "status", "--porcelain", "--ignored")
    [release] = pi.releases
    [site_packages] = release.glob("lib/python*/site-packages")

    # The owner's commands find the service's files, whether it is running or stopped.
    pi.config.write_text("[buttons]\nroll = 5\n")
    find_config = "import device.files.installed as i; print(i.config_path(None))"
    assert run(release / "bin/python", "-c", find_config, cwd=tmp_path).strip() == str(pi.config)
    with closing(DataFolder(pi.data)) as data:
        data.games.begin(new_game("dakar"), "dakar", [Seat("red"), Seat("blue")])
    with the_service(pi):
        assert is_in_use(pi.data)
        assert "Dakar" in run(pi.command, "export", cwd=tmp_path)
    assert "Dakar" in run(pi.command, "export", cwd=tmp_path)

    pip = (release / "bin/python", "-m", "pip", "--quiet")
    run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, clone)
    [wheel] = tmp_path.glob("boardside-*.whl")
    for name, source in {"wheel": wheel, "git": f"git+{clone.as_uri()}"}.items():
        run(*pip, "uninstall", "--yes", "boardside")
        run(*pip, "install", source)
        assert files_of(site_packages) == files_of(clone)
        sim_plays(pi.command, tmp_path / name)
