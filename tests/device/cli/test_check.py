import io
import tomllib

import pytest

from device.cli.main import main


@pytest.fixture
def check(tmp_path, capsys):
    def run(text, status=0):
        path = tmp_path / "mine.toml"
        path.write_text(text, encoding="utf-8")
        assert main(["check", str(path)]) == status
        out, err = capsys.readouterr()
        assert not (out if status else err)
        return err if status else out

    return run


def test_a_board_is_shown_in_proper_spelling_with_every_setting(check):
    assert tomllib.loads(check('Game = "Żużel"\nkolory.czerwone = "8 / 2"\nrules.laps = "2"')) == {
        "game": "speedway",
        "colours": {"red": ["8/2"]},
        "rules": {"first": 1, "laps": 2, "tokens": "auto", "lanes": [1, 2, 3, 4]},
    }


def test_a_config_is_shown_with_its_defaults(check):
    shown = tomllib.loads(check('[sensors]\nkind = "GPIO"'))
    assert (shown["buttons"]["roll"], shown["sensors"]["columns"]) == (17, [9, 11, 25])


@pytest.mark.parametrize(
    "text",
    [
        'game = "rally"\nrules.first = 4',
        'game = "goose"',
        'game = "goose"\nlength = 30\nrules.dice = 1\nfields.3.text = "Look"',
        'game = "dakar"\nrules = {bump = true, dice = 2, openings = {"6 1" = 9}}',
        'game = "mill"\nrules.preset = "standard"',
        'game = "dakar"\nname.en = "Goose"\nfields.3 = {again = true, text = {pl = "a", en = "b"}}',
        'sensors = {kind = "gpio", columns = [5]}',
        'sensors = {kind = "serial", port = "/dev/ttyACM0"}',
        'sensors.kind = "shift"\ndisplay.address = 0x3D',
    ],
)
def test_what_it_prints_is_a_file_of_the_same_meaning(check, text):
    shown = check(text)
    assert check(shown) == shown


@pytest.mark.parametrize(
    ("game", "real"),
    [
        ("speedway", "[colours]"),
        ("rally", "length = 75"),
        ("mill-cross", 'white = "a7 g7 a1 g1 c5 e3"\nblack = "d7 d1 b6 f2 e5 c3"'),
    ],
)
def test_an_example_is_never_passed_off_as_the_publishers(check, game, real):
    assert "invented example" in check(f'game = "{game}"')
    assert "example" not in check(f'game = "{game}"\n{real}')


def test_an_empty_file_is_pointed_out(check):
    assert "sets nothing" in check("")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('game = "speedway"\n[colours]\nred = ["12/5"]', "colours.red: there is no lane 5"),
        ("[colours]\nred = [12]", "game: it is missing"),
        ('gmae = "dakar"', "did you mean game?"),
        ('langauge = "pl"', "did you mean language?"),
        ("[butons]\nroll = 5", "did you mean buttons?"),
        ("[buttons]\nroll = 18", "both use GPIO 18"),
    ],
)
def test_a_mistake_gives_one_line_with_the_file_and_the_entry(check, text, message):
    error = check(text, status=2)
    assert error.count("\n") == 1
    assert "mine.toml: " in error
    assert message in error


def test_a_board_is_known_by_its_polish_keys_too(check):
    assert "length = 50" in check('gra = "dakar"\ndługość = 50\n[pola]\n4 = { czekaj = 1 }')
    assert "game: it is missing" in check("długość = 50\n[pola]", status=2)


def test_warnings_are_comments_in_what_it_prints(check):
    shown = check('game = "dakar"\nname = "Las 🌲"')
    assert "\n# Warning: name: the OLED can't draw 🌲" in shown
    assert check(shown) == shown


def wall(*numbers):
    return "".join(f"{number}.restart = true\n" for number in numbers)


@pytest.mark.parametrize(
    ("board", "comment"),
    [
        # Only a 6 and then a 6 pass: 6 + 36 throws.
        (
            f"length = 12\n[fields]\n{wall('1-5', '7-11')}",
            "About 42 throws to the finish. Two players: about 8 minutes.",
        ),
        # And four of them: 6 + 36 + 216 + 1296.
        (
            f"length = 24\n[fields]\n{wall('1-5', '7-11', '13-17', '19-23')}",
            "About 1554 throws to the finish. Two players: about 4 hours.",
        ),
        (
            f"length = 996\n[fields]\n{wall(*(f'{n}-{n + 4}' for n in range(1, 996, 6)))}",
            "Over a million throws to the finish. Nobody will ever finish this game.",
        ),
        (
            "length = 2\nrules.dice = 2\n[fields]",
            "About 1 throw to the finish. Two players: about a minute.",
        ),
    ],
    ids=["minutes", "hours", "never", "at once"],
)
def test_a_track_has_its_expected_length_in_a_comment(check, board, comment):
    assert f"\n# {comment}\n" in check(f'game = "dakar"\n{board}')


def test_other_games_have_no_expected_length(check):
    assert "Two players" not in check('game = "speedway"') + check('game = "mill"')


HOSPITAL = 'game = "dakar"\nfields.31.hospital = 31\n'


def test_a_typed_hospital_needs_a_word_on_entry_but_the_boxs_own_file_only_a_warning(check):
    assert "holds nobody" in check(HOSPITAL, status=2)
    assert "holds nobody" in check(HOSPITAL + "rules.entry = []")
    assert "holds nobody" in check("format = 1\n" + HOSPITAL)
    assert "holds nobody" not in check(HOSPITAL + "rules.entry = [6]")


def test_a_flag_may_give_the_hospitals_entry(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO()))
    (tmp_path / "a.toml").write_text(HOSPITAL)
    command = ["referee", "dakar", "--board", str(tmp_path / "a.toml")]
    assert [main(command), main([*command, "--rule", "wyjazd=6"])] == [2, 0]
