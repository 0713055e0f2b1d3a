"""A small, seeded run of tools/kill_test.py."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

TOOL = Path(__file__).parents[3] / "tools" / "kill_test.py"


def test_no_shown_throw_is_lost_and_the_game_goes_on():
    command = [sys.executable, TOOL, "--kills", "8", "--seed", "1"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, ""), result.stdout
    assert int(re.search(r"(\d+) throws shown", result.stdout)[1]) >= 8


@pytest.mark.parametrize(
    ("resumed", "saved", "fault_count"),
    [
        ([1, 1], [6, 2, 3], 0),
        ([1, 1], [6, 2, 3, 5], 0),
        ([1, 1], [6, 2], 1),
        ([1, 1], [6, 2, 4], 1),
        ([1, 1], [2, 3], 1),
        (None, [6, 2, 3], 1),
    ],
)
def test_the_tool_knows_a_loss_when_it_sees_one(resumed, saved, fault_count):
    tool = runpy.run_path(str(TOOL))
    reports = [{"starting": True}, {"resumed": resumed}, {"shown": 2}, {"shown": 3}]
    before, after = tool["Saved"]([6], [1, 1]), tool["Saved"](saved, [1, len(saved)])
    assert len(list(tool["faults"](before, reports, after))) == fault_count
