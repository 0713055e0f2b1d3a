"""Every benchmark still runs. No time is judged here."""

import re

import pytest

from benchmarks.__main__ import GROUPS, main
from benchmarks.oled import glass_changes
from benchmarks.row import Row

FIGURE = r" [\d,.]+ ?\S* \|"


@pytest.mark.filterwarnings("ignore:.*getdata:DeprecationWarning")
@pytest.mark.parametrize("group", GROUPS)
@pytest.mark.long
def test_a_group_prints_its_rows(group, capsys):
    if group == "mill":
        pytest.importorskip("pyspiel", reason="OpenSpiel has no wheel for this machine")
    main(["--quick", group])
    _heading, _rule, *rows, _gap, machine = capsys.readouterr().out.splitlines()
    assert rows
    assert all(re.search(rf"\|({FIGURE}){{3}} [≤≥] ", row) for row in rows), rows
    assert "Load average" in machine


@pytest.mark.parametrize(
    ("ours", "at_least", "verdict"),
    [(5, False, "holds"), (6, False, "misses"), (5, True, "holds"), (4, True, "misses")],
)
def test_the_verdict_follows_the_target(ours, at_least, verdict):
    assert verdict in str(Row("Half of ten", ours, 10, "ms", 0.5, at_least))


def test_pixels_change_when_their_own_byte_has_crossed_the_bus():
    top_left = b"\x00\xb0\x00\x10"
    lit = [(0, b"\x00\x8d\x14\xaf"), (1, top_left), (2, b"\x40" + bytes(4)), (3, top_left)]
    *_, before, last = glass_changes([*lit, (4, b"\x40\x00\x00\xff\x00")])
    # The address, the control byte and three columns, of nine clocks each.
    assert (before < 3, last) == (True, pytest.approx(4 + 5 * 9 / 400_000, abs=1e-7))


def test_an_unknown_group_is_refused_with_the_known_ones(capsys):
    with pytest.raises(SystemExit):
        main(["speed"])
    assert "choose from press, bus" in capsys.readouterr().err
