"""What a new box asks once: whether to speak, and how fast to play."""

from collections.abc import Callable, Container
from functools import partial

from device.language import Text
from device.settings import PACE_PICTURES, SETTINGS, Settings
from device.ui import Menu, Option, Stage, back_option, option_for, setting_option


class FirstStart:
    """Asks whatever is neither chosen already, nor among the keys `given` in the config file."""

    def __init__(self, stage: Stage, settings: Settings, given: Container[str]) -> None:
        self._stage, self._settings, self._given = stage, settings, given

    def ask(self, choose_game: Callable[[], None], *, has_speaker: bool) -> None:
        """Ask over the first menu. After both questions, the games come next, to save a press."""
        asks_voice = has_speaker and self._is_open("voice")
        if self._is_open("pace"):
            self._ask_pace(choose_game if asks_voice else lambda: None)
        if asks_voice:
            self._ask_voice()

    def _is_open(self, name: str) -> bool:
        is_chosen = self._settings.preferences.get(name) is not None
        return not (is_chosen or SETTINGS[name].config_key in self._given)

    def _ask_pace(self, then: Callable[[], None]) -> None:
        def choose(pace: str) -> None:
            self._settings.pace = pace
            self._stage.pop()
            then()

        paces = [
            option_for(f"pace.{pace}", PACE_PICTURES[pace], partial(choose, pace))
            for pace in ("slow", "normal", "quick")
        ]
        self._push(Text("pace.question"), paces, 1, self._stage.pop)

    def _ask_voice(self) -> None:
        settings = self._settings

        def leave() -> None:
            del settings.on_trial["voice"]
            self._stage.pop()

        def choose(*, on: bool) -> None:
            settings.voice = on
            leave()

        # Whoever can't read the question needs to hear it.
        settings.on_trial["voice"] = True
        options = [
            Option(Text("common.yes"), "speech", partial(choose, on=True), Text("voice.offer.yes")),
            Option(Text("common.no"), "sound-off", partial(choose, on=False)),
        ]
        self._push(Text("voice.offer.question"), options, 0, leave)

    def _push(
        self, title: Text, answers: list[Option], index: int, skip: Callable[[], None]
    ) -> None:
        def options() -> list[Option]:
            return [*answers, setting_option(self._settings, "language")]

        self._stage.push(Menu(self._stage, title, options, index, back=back_option(skip)))
