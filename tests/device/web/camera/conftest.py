import pytest

from tests.device.camera_tables import CameraTable
from tests.device.simulator.conftest import browser
from tests.device.web.camera.parent import Parent

__all__ = ["browser"]


@pytest.fixture
def table(sit_down):
    return sit_down(kind=CameraTable, taught=False)


@pytest.fixture
def parent(table):
    return Parent(table)
