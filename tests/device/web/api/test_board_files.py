"""Uploading, downloading and removing board files."""

import pytest

from device.web.api import RefusalError

ZOO = 'game = "dakar"\nname = "Żubry"\nlength = 20\n[fields]\n3 = { wait = 1, text = "Śpisz" }\n'


@pytest.mark.parametrize(
    "content",
    [
        ZOO.encode(),
        ZOO.replace("\n", "\r\n").encode("cp1250"),
        ZOO.encode("utf-16"),
        ZOO.replace('"Żubry"', "„Żubry”").encode("utf-8-sig"),
    ],
)
def test_a_file_comes_in_however_it_was_saved_and_goes_out_as_utf_8(phone, content):
    key = phone.upload("Nasza gra.toml.txt", content)["key"]
    downloaded = phone("board-download", key=key)
    assert downloaded["name"] == "nasza-gra.toml"
    assert downloaded["text"] == "format = 1\n" + ZOO.replace("[fields]", "\n[fields]")
    assert phone.files() == {"nasza-gra.toml": downloaded["text"]}


@pytest.mark.parametrize("name", ["../zoo.toml", "C:\\Users\\Ala\\zoo.toml", "/boards/zoo.toml"])
def test_a_file_name_is_never_a_path(phone, name):
    phone.upload(name, ZOO)
    assert list(phone.files()) == ["zoo.toml"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('game = "dakar"\nlenght = 9', "a.toml .*\nLine 2: .*Did you mean “length”"),
        ("", "a.toml .*\nI can't tell which game"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not plain text"),
        pytest.param("#" * (256 * 1024 + 1), "over 256 KB", id="too big"),
    ],
)
def test_a_bad_file_is_refused_with_its_entry_and_remedy(phone, content, message):
    with pytest.raises(RefusalError, match=message):
        phone.upload("a.toml", content)
    assert phone.files() == {}


def test_a_game_of_the_same_name_is_replaced_only_when_asked(phone):
    phone.upload("zoo.toml", ZOO)
    before, longer = phone.files(), ZOO.replace("20", "30")
    assert "Replace it" in phone.upload("zoo (1).toml", longer)["question"]
    assert phone.files() == before
    phone.upload("zoo (1).toml", longer, "Replace")
    assert "length = 30" in phone.files()["zoo.toml"]
    assert phone.files()["zoo.toml.set-aside-1"] == before["zoo.toml"]


def test_another_game_in_a_file_of_the_same_name_replaces_nothing(phone):
    phone.upload("zoo.toml", ZOO)
    assert phone.upload("zoo.toml", ZOO.replace("Żubry", "Łosie"))["key"] == "zoo-2.toml"


def test_a_file_without_a_name_is_their_board_or_a_game_of_its_own_as_they_say(phone, table):
    rally = 'game = "rally"\nlength = 80'
    phone.upload("rally.toml", rally, "A separate game")
    phone.upload("rally (1).toml", rally.replace("80", "90"), "It is our board")
    table.restart()
    lengths = [phone.open(key)["form"]["length"] for key in ("rally", "rally-2.toml")]
    assert lengths == ["90", "80"]


def test_removing_asks_first_and_sets_the_file_aside(phone):
    phone.upload("zoo.toml", ZOO)
    before = phone.files()
    reply = phone("board-remove", key="zoo.toml")
    assert "Żubry" in reply["question"]
    assert phone.files() == before
    phone("board-remove", key="zoo.toml", **reply["answers"][0]["add"])
    assert phone.files() == {"zoo.toml.set-aside-1": before["zoo.toml"]}
    with pytest.raises(RefusalError, match="no longer in the box"):
        phone.open("zoo.toml")


@pytest.mark.parametrize(("key", "length"), [("rally", ""), ("snakes-and-ladders.toml", "50")])
def test_removing_their_version_brings_back_what_the_box_came_with(phone, key, length):
    with pytest.raises(RefusalError, match="no file of yours"):
        phone("board-remove", key=key, sure=True)
    phone.save(phone.open(key), length="80")
    phone("board-remove", key=key, sure=True)
    assert phone.open(key)["form"]["length"] == length


def test_a_file_that_cannot_be_read_can_be_set_aside_but_no_other(phone, table):
    (phone.boards_dir / "old.toml").write_text("broken")
    table.restart()
    with pytest.raises(RefusalError, match="no longer"):
        phone("board-fault-remove", file="../preferences.json", sure=True)
    assert "old.toml" in phone("board-fault-remove", file="old.toml")["question"]
    phone("board-fault-remove", file="old.toml", sure=True)
    assert phone.files() == {"old.toml.set-aside-1": "broken"}
    assert phone("boards")["faults"] == []


def test_the_list_says_what_each_board_still_needs(phone):
    phone.save(phone.open("speedway"), learning=True)
    phone.upload("zoo.toml", ZOO)
    assert [(board["key"], board["status"]) for board in phone("boards")["boards"]] == [
        ("speedway", "You call out colours as you play"),
        ("dakar", "As in the rule sheet"),
        ("rally", "Needs the number of the last field"),
        ("mill-cross", "Needs the opening position"),
        ("goose", "Printed boards differ: compare it with yours"),
        ("snakes-and-ladders.toml", "An example to make your own"),
        ("zoo.toml", "Your own game"),
    ]
