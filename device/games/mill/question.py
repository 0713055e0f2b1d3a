"""Asks the players how the board stands, where the sensors can't tell."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from device.games.mill.diagrams import mill_of, plain
from device.games.mill.labels import hands, notation
from device.games.mill.play import MillPlay
from device.games.mill.screens import MillScreen
from device.games.mill.tracking.readings import Amendment
from device.games.mill.tracking.verdict import TELLING_ACTIONS
from device.language import Text
from device.ui import Option, Question
from rules.actions import Action
from rules.mill import POINTS, MillState


class WhichBoard(Question):
    """A question with a picture of each reading. It closes once the board no longer raises it."""

    def __init__(
        self,
        play: MillPlay,
        choices: Sequence[Amendment],
        chosen: Callable[[Amendment], None],
        none_of_them: Callable[[], None],
    ) -> None:
        self._play, self._verdict = play, play.watch.tracker.verdict
        stage, none = play.stage, Text("mill.ask.none.heading")
        states = [play.match.state, *(choice.state for choice in choices)]
        self._in_question = frozenset(
            point
            for point in POINTS
            if len({(point in state.white, point in state.black) for state in states}) > 1
        )

        self._histories = {choice: self._history(choice) for choice in choices}

        def decline() -> None:
            stage.pop()
            none_of_them()

        options = [
            Option(
                " ".join(map(notation, choice.actions)),
                "question",
                partial(chosen, choice),
                screen=self._show(choice),
            )
            for choice in choices
        ]
        body, keys = Text("mill.ask.none.body"), (Text("mill.ask.other"), Text("mill.ask.yes"))
        neither = MillScreen(plain(play.match.state), "", none, body, *keys)
        options.append(Option(none, "no", decline, screen=neither))
        super().__init__(stage, Text("mill.ask.heading"), options, back=play.menu_option())

    def tick(self) -> None:
        self._play.watch.tick()
        if self._play.watch.tracker.verdict != self._verdict:
            self._stage.pop()
            self._stage.top.tick()

    def _show(self, choice: Amendment) -> MillScreen:
        diagram = replace(plain(choice.state), framed=self._in_question)
        alike = [
            other
            for other in self._histories
            if other != choice and plain(other.state) == plain(choice.state)
        ]
        detail = Text("mill.ask.other")
        if any(other.state.hand != choice.state.hand for other in alike):
            detail = Text("mill.ask.hands", hands=hands(self._play.match, choice.state))
        caption = self._caption(choice, [o for o in alike if o.state.hand == choice.state.hand])
        return MillScreen(
            diagram, "", Text("mill.ask.heading"), caption, detail, Text("mill.ask.yes")
        )

    def _caption(self, choice: Amendment, alike: Sequence[Amendment]) -> Text:
        """A reading's last action, or as many as tell it from those that look alike."""
        history = self._histories[choice]
        if not history:
            return Text("mill.ask.no-move")
        others, count = [self._histories[other] for other in alike], 1
        while count < TELLING_ACTIONS and any(o[-count:] == history[-count:] for o in others):
            count += 1
        actions = " ".join(notation(action) for _, action in history[-count:])
        if count > 1:
            return Text("mill.ask.last-few", actions=actions)
        who = self._play.match.seat(history[-1][0]).symbol
        return Text("mill.ask.last", who=who, actions=actions)

    def _history(self, choice: Amendment) -> list[tuple[int, Action]]:
        """The game's actions if this is the answer, each with the player who took it."""
        match, game = self._play.match, mill_of(self._play.match)
        kept = match.entries[: len(match.entries) - choice.takes_back]
        if not choice.actions and kept and kept[-1].state != choice.state:
            kept.pop()  # the computer's, which no hand has made yet
        history = [(entry.player, entry.action) for entry in kept]
        state: MillState = kept[-1].state if kept else game.start()
        for action in choice.actions:
            assert state.turn is not None
            history.append((state.turn, action))
            state, _ = game.apply(state, action)
        return history
