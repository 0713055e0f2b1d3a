"""A saved game as text for people, which `boardside export` prints."""

from collections.abc import Iterator

from device.games.catalogue import comment_on, family_of, outcome, title
from device.language import Language, Text, Words
from device.saves.match import Match


def readable_record(match: Match, words: Language) -> str:
    return "\n".join(map(words.say, _lines(match, words))).rstrip()


def _lines(match: Match, words: Language) -> Iterator[Words]:
    game, state, say = match.game, match.state, words.say
    name, status = title(game, match.board_key), Text(f"export.status.{match.status}")
    yield Text("export.heading", number=match.number, game=name, status=status)
    players = (f"{n} {say(_player(match, n))}" for n in range(1, game.players + 1))
    yield Text("export.players", players=", ".join(players))
    # Flags and `referee`'s notation are English, so only that record has them.
    has_notation = words.code == "en"
    if has_notation:
        settings = game.to_data()["settings"].items()
        flags = (f" {name}={_flag_value(value)}" for name, value in settings)
        yield say(Text("export.rules")) + "".join(flags)
    else:
        yield Text("export.rules")
        rules = family_of(game).house_rules(game).items()
        yield from (f"  {say(_rule(name, value, words))}" for name, value in rules)
    if match.damaged:
        yield Text("export.damaged")
    yield ""
    for entry in match.entries:
        action = f"{entry.action!s:<11} " if has_notation else ""
        yield f"{entry.number:>4}. {action}{comment_on(match, entry, say)}"
    yield ""
    if ending := outcome(match):
        yield Text("export.result", result=ending.sentence)
    for rank, player in enumerate(state.places, 1):
        yield Text("export.place", rank=rank, who=match.seat(player).title)
    if not match.over:
        yield Text("export.to-move", who=match.seat(state.turn).title)
    elif state.turn is None and not state.places:
        yield Text("common.draw")


def _player(match: Match, player: int) -> Words:
    seat = match.seat(player)
    if seat.level:
        return Text("page.outcome.computer", who=seat.title)
    if match.computers_actions(player):
        return Text("export.partly-computer", who=seat.title)
    return seat.title


def _rule(name: str, value: object, words: Language) -> Words:
    """A setting in the words of the box's own menu, where that has them."""
    written = _flag_value(value)
    key = f"{name}.{written if value or value is False else 'none'}"
    if key in words.section("house"):
        return Text("export.chosen", what=Text(f"house.{name}.label"), how=Text(f"house.{key}"))
    key = key if f"rule.{key}" in words.section("export") else name
    return Text(f"export.rule.{key}", value=written.replace(",", ", ").replace("=", " → "))


def _flag_value(value: object) -> str:
    if isinstance(value, dict):
        value = [f"{key.replace(' ', '+')}={each}" for key, each in value.items()]
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value).lower()
