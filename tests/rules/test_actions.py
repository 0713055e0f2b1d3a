import pytest

from rules import IllegalActionError, parse_action


@pytest.mark.parametrize(
    ("typed", "proper"),
    [
        ("  ROLL   4 ", "roll 4"),
        ("Roll 4  3", "roll 3 4"),
        ("Lane\t3", "lane 3"),
        ("TOKEN\r", "token"),
        ("put 3 12 / 2", "put 3 12/2"),
        ("put 3 012", "put 3 12"),
        ("retire 3", "retire 3"),
        ("D2", "d2"),
        ("d2 - D1", "d2-d1"),
        ("X b2", "xb2"),
        ("Resign", "resign"),
        ("draw", "draw"),
    ],
)
def test_an_action_is_read_in_any_case_and_spacing(typed, proper):
    assert str(parse_action(typed)) == proper


@pytest.mark.parametrize(
    "text",
    [
        "",
        "roll",
        "roll -1",
        "roll 2.5",
        "roll 4 4 4",
        "roll 4,4",
        "roll ٣",
        "d2-",
        "roll " + "9" * 5000,
    ],
)
def test_anything_else_is_refused_briefly_with_examples(text):
    with pytest.raises(IllegalActionError, match=r"^.{2,50} is not an action: write one such as"):
        parse_action(text)
