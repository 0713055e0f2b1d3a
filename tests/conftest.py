import os

import pytest
from hypothesis import settings

# Each core has a worker already, and the image libraries' threads would spin on the others.
os.environ.update(OPENBLAS_NUM_THREADS="1", OPENCV_FOR_THREADS_NUM="1")

# Seeded, and blind to the wall clock, so that a failure repeats on any machine.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--fail-on-skip", action="store_true", help="count a skipped test as a failed one"
    )
    parser.addoption(
        "--long", action="store_true", help="add the long tests, and play all 1,800 family games"
    )
    parser.addoption(
        "--camera-games",
        type=int,
        metavar="N",
        help="with --long, how many games are filmed, spread over nine; the Goose adds a tenth",
    )


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--long"):
        long = [item for item in items if item.get_closest_marker("long")]
        config.hook.pytest_deselected(items=long)
        items[:] = [item for item in items if item not in long]


def _fail_if_skipped(report, config):
    if report.skipped and config.getoption("--fail-on-skip"):
        report.outcome = "failed"
        report.longrepr = f"skipped under --fail-on-skip: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _fail_if_skipped((yield), collector.config)


@pytest.fixture
def report(record_property):
    """Adds a measured figure to the end of the run's output."""
    return lambda line: record_property("figure", line)


def pytest_terminal_summary(terminalreporter):
    for test in terminalreporter.getreports("passed"):
        for name, line in test.user_properties:
            if name == "figure":
                terminalreporter.write_line(line)
