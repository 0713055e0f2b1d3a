"""One action in a line of words, for the page and the exported record."""

from collections.abc import Callable

from device.games.mill.labels import mill_commentary
from device.games.race.commentary import race_commentary
from device.language import Words
from device.saves.match import Entry, Match
from rules.race.game import Race


def comment_on(match: Match, entry: Entry, say: Callable[[Words], str]) -> str:
    commentary = race_commentary if isinstance(match.game, Race) else mill_commentary
    return " · ".join(map(say, commentary(match, entry)))
