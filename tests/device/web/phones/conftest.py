import pytest

from tests.device.simulator.conftest import browser  # noqa: F401 (a fixture)
from tests.device.web.phones.home import ANY_PORT, paired
from tests.device.web.phones.visitor import Visitor


@pytest.fixture
def begin(sit_down):
    """A game with its pawns in place, and a paired phone."""

    def begin(game, *flags, config="", **options):
        table = sit_down("--game", game, *flags, config=config + ANY_PORT, **options)
        table.obey()
        table.wait(4000)
        return table, paired(table)[0]

    return begin


@pytest.fixture
def visit(browser):  # noqa: F811
    """Opens the family's page. No script of it may fail."""
    visitors = []

    def open_page(table, address, viewport):
        visitors.append(Visitor(browser, table, address, viewport))
        return visitors[-1]

    yield open_page
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.page.close()
    assert errors == []
