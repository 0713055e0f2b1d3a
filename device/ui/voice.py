"""Says each new screen aloud, while the voice is switched on."""

import logging
from collections.abc import Callable

from device.language import Text, language
from device.screens import Screen, notice
from device.settings import Settings
from device.ui.scene import Stage
from device.ui.sentences import for_speech, spoken
from drivers.speech import Speaker

log = logging.getLogger(__name__)


class Voice:
    """The voice. A speaker that fails is mentioned once, and tried again with every sentence."""

    def __init__(self, open_speaker: Callable[[], Speaker], settings: Settings) -> None:
        self._settings = settings
        self._open_speaker = open_speaker
        self._speaker: Speaker | None = None
        self._screen: Screen | None = None
        self._said = ""
        self._complained = False

    def follow(self, screen: Screen, stage: Stage, now_ms: int) -> None:
        if not self._settings.voice:
            self.close()
            return
        speech = language(self._settings.language)
        if self._speaker is None:
            self._speaker, self._complained = self._open_speaker(), False
            self._speaker.say(speech.say(Text("voice.hello")), speech.code, now_ms)
        if screen != self._screen:
            self._screen = screen
            text = spoken(screen, speech) if screen.told_aloud else self._said
            if text and text != self._said:
                self._speaker.say(for_speech(text, speech), speech.code, now_ms)
            self._said = text
        self._speaker.poll(now_ms)
        if self._speaker.fault and not self._complained:
            self._complained = True
            log.warning("%s", self._speaker.fault)
            stage.announce(notice("voice.fault", "sound-off"))

    def close(self) -> None:
        if self._speaker:
            self._speaker.close()
            self._speaker = None
