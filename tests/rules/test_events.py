"""Events are stored by kind, so a kind must mean one thing."""

import pytest

from rules.events import Event, event_from_data
from rules.race.events import Threw


def test_a_second_event_of_one_kind_is_refused_and_the_first_stands():
    with pytest.raises(TypeError, match=r"Threw is of kind .* already: give Copy another"):

        class Copy(Event, kind=Threw.kind):
            pass

    assert event_from_data(Threw(1, 4).to_data()) == Threw(1, 4)
