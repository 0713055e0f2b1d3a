import pytest

from tests.device.machine.steps import Systemctl


@pytest.fixture
def systemctl(tmp_path, monkeypatch):
    """The only program on PATH. Boxes made from now on take themselves for the service."""
    stand_in = Systemctl(tmp_path / "bin")
    for name, value in stand_in.service_environment.items():
        monkeypatch.setenv(name, value)
    return stand_in
