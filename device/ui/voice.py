"""Says each new screen aloud, while the voice is switched on."""

import logging
from collections.abc import Callable

from device.box.box import Box
from device.language import Text, language
from device.screens.values import Notice, Screen
from device.ui.sentences import for_the_ear, is_told_aloud, spoken
from drivers.speech import Speaker

log = logging.getLogger(__name__)


class Voice:
    """A speaker that fails is mentioned once, and tried again with every sentence."""

    def __init__(self, open_speaker: Callable[[], Speaker]) -> None:
        self._open_speaker = open_speaker
        self._speaker: Speaker | None = None
        self._screen: Screen | None = None
        self._said = ""
        self._complained = False

    def follow(self, box: Box, now_ms: int) -> None:
        preferences = box.context.data.preferences
        if not preferences.voice:
            self.close()
            return
        speech = language(preferences.language)
        if self._speaker is None:
            self._speaker, self._complained = self._open_speaker(), False
            self._speaker.say(speech.say(Text("voice.hello")), speech.code, now_ms)
        if box.screen != self._screen:
            self._screen = box.screen
            text = spoken(box.screen, speech) if is_told_aloud(box.screen) else self._said
            if text and text != self._said:
                self._speaker.say(for_the_ear(text, speech), speech.code, now_ms)
            self._said = text
        self._speaker.poll(now_ms)
        if self._speaker.fault and not self._complained:
            self._complained = True
            log.warning("%s", self._speaker.fault)
            notice = Notice(Text("voice.fault.heading"), "sound-off", Text("voice.fault.body"))
            box.context.stage.announce(notice)

    def close(self) -> None:
        if self._speaker:
            self._speaker.close()
            self._speaker = None
