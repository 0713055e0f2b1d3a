import pytest

from tests.device.simulator.conftest import browser  # noqa: F401 (a fixture)
from tests.device.simulator.session import PHONE
from tests.device.web.phones.home import ANY_PORT, back_to_the_game, invite, paired
from tests.device.web.phones.visitor import Visitor, address_of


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


@pytest.fixture
def join(sit_down, visit):
    """A game, and a visitor who has scanned the box's QR code."""

    def join(game, *flags, viewport=PHONE, config=ANY_PORT, **options):
        table = sit_down("--game", game, *flags, config=config, **options)
        visitor = visit(table, address_of(invite(table)), viewport)
        visitor.reads("#spoken", "Paired!")
        back_to_the_game(table)
        visitor.catches_up()
        return table, visitor

    return join
