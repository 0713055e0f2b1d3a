from contextlib import ExitStack, closing

import pytest

from device.cli.launch import launch_from
from device.cli.main import build_parser
from device.machine.machine import Machine
from device.simulator.bench import Bench
from device.simulator.loaded_die import LoadedDie
from tests.device.simulator.player import Player
from tests.device.simulator.session import CHROMIUM, Sim, User, chromium


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("needs Chromium: none of chromium, chromium-browser, google-chrome is on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture
def start_sim(tmp_path):
    """Starts `boardside sim` with some flags. It must end cleanly, having complained of nothing."""
    started = []

    def start(*flags, **options):
        started.append(Sim(tmp_path, *flags, **options))
        return started[-1]

    yield start
    assert [sim.stop() for sim in started] == [(0, "")] * len(started)


@pytest.fixture
def visit(browser, start_sim):
    """Opens a simulator's page. Nothing may appear in its console."""
    users = []

    def open_page(sim, **options):
        users.append(User(browser, sim.address, **options))
        return users[-1]

    yield open_page
    complaints = [complaint for user in users for complaint in user.complaints]
    for user in users:
        user.page.close()
    assert complaints == []


@pytest.fixture
def start(tmp_path):
    with ExitStack() as parts:

        def start(*flags, board=None, config="", seed=1):
            (tmp_path / "config.toml").write_text('language = "en"\npace = "quick"\n' + config)
            flags = [*flags, "--data-dir", tmp_path / "data", "--config", tmp_path / "config.toml"]
            if board:
                (tmp_path / "board.toml").write_text(board)
                flags += ["--board", tmp_path / "board.toml"]
            launch = launch_from(
                build_parser().parse_args(["sim", *map(str, flags)]), simulated=True
            )
            bench, die = parts.enter_context(closing(Bench(launch.config))), LoadedDie(seed)
            machine = Machine(launch, bench.wiring, chance=die, threaded=False, forgiving=False)
            return Player(parts.enter_context(machine), bench, die)

        yield start
