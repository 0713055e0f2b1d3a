import pytest

from tests.device.simulator.conftest import browser, start_sim, visit
from tests.device.table import QuickTable
from tests.device.web.api.phone import Phone

__all__ = ["browser", "start_sim", "visit"]


@pytest.fixture
def table(sit_down):
    return sit_down(kind=QuickTable, config="[buttons]\nroll_lockout_ms = 0\n")


@pytest.fixture
def phone(table):
    return Phone(table)
