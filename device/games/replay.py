"""A past game, one action to a screen."""

from collections.abc import Callable

from device.games.mill.diagrams import proposal
from device.games.mill.labels import mill_cheer, notation, player_screen, what_was_done
from device.games.race.commentary import race_commentary, who_and_what
from device.games.race.labels import strip
from device.games.race.standings import standings
from device.language import Words
from device.saves.match import Entry, Match
from device.screens.layout import fit_line
from device.screens.values import Notice, Screen
from rules.race.game import Race


def replay(match: Match, say: Callable[[Words], str]) -> list[Screen]:
    numbered = enumerate(match.entries, 1)
    if isinstance(match.game, Race):
        return [*(_race_step(match, entry, n, say) for n, entry in numbered), standings(match)]
    return [_mill_step(match, entry, f"{n}/{len(match.entries)}") for n, entry in numbered]


def _race_step(match: Match, entry: Entry, number: int, say: Callable[[Words], str]) -> Screen:
    seat, what = who_and_what(match, entry)
    _, *remarks = race_commentary(match, entry)
    lines = [say(what), *map(say, remarks[:1]), " ".join(map(say, remarks[1:2]))]
    body = "\n".join(fit_line(line) for line in lines if line)
    footer = strip(match, entry.state, entry.player)
    return Notice(f"{number}. {say(seat.title)}", seat.portrait, body, footer)


def _mill_step(match: Match, entry: Entry, position: str) -> Screen:
    diagram, seat = proposal(entry.state, entry.action), match.seat(entry.player)
    what, cheer = what_was_done(entry.action), mill_cheer(entry)
    if cheer:
        return player_screen(seat, diagram, cheer, notation(entry.action), position)
    return player_screen(seat, diagram, what, "", position)
