import pytest

from tests.device.games.mill.players import sensed, skip_to


@pytest.fixture
def after(sit_down):
    """A table at a position. Its `since()` gives the actions recorded from there on."""

    def make(actions, *game_and_rules, **options):
        table = sensed(sit_down, *game_and_rules, **options)
        skip_to(table, actions)
        table.since = lambda: " ".join(table.actions[len(actions.split()) :])
        return table

    return make
