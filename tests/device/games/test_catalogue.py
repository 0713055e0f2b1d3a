"""What every family in the table must do, for each of its games."""

import pytest

from device.art.pictures import picture_names
from device.games.catalogue import emblem, family_of, title
from device.language import LANGUAGES, language
from rules import GAMES, new_game


@pytest.mark.parametrize("name", GAMES)
def test_every_game_has_a_family_a_picture_and_a_title(name):
    game = new_game(name)
    assert isinstance(game, family_of(game).game_type)
    assert emblem(game, name) in picture_names()
    assert all(language(code).say(title(game, name)) for code in LANGUAGES)


@pytest.mark.parametrize("name", GAMES)
def test_the_opening_has_a_seat_for_each_player_and_pawns_only_on_the_board(name):
    game = new_game(name)
    family = family_of(game)
    assert len({seat.colour for seat in family.seats((), game.players)}) == game.players
    standing = family.spots_of(game.start())
    assert len(standing) == game.players
    for spots in standing:
        assert len(spots) <= family.pawns_each(game)
        assert set(spots) <= set(family.all_spots(game))


def test_a_game_of_no_listed_family_is_taken_for_none_of_them():
    with pytest.raises(KeyError):
        family_of(object())
