"""The real speaker's queue on the simulated program, and that program against the real one."""

import shutil
import subprocess
import wave

import pytest

from drivers.simulated.espeak import SimulatedEspeak
from drivers.simulated.speech_time import speech_ms
from drivers.speech import GRACE_MS, WORDS_A_MINUTE, Speaker

LONG = "a sentence that goes on and on, " * 5
# Of the box's kind, but not among those that the estimate was fitted to.
SENTENCES = {
    "pl": [
        "sześć oczek.",
        "zosia. rzuć kostką!",
        "antek. jedź o 5 pól. na pole 33. tor 3.",
        "kraksa! babcia i dziadek.",
        "burza piaskowa! nic nie widać, trzeba przeczekać w namiocie.",
        "marysia. postaw pionek.",
    ],
    "en": [
        "six pips.",
        "sophie. throw the die!",
        "anthony. move 5 fields. to field 33. lane 3.",
        "crash! granny and grandad.",
        "a sandstorm! nothing can be seen, so wait it out in the tent.",
        "mary. place a pawn.",
    ],
}


class Listener:
    def __init__(self):
        self.now_ms = 0
        self.espeak = SimulatedEspeak(lambda: self.now_ms)
        self.speaker = Speaker(start=self.espeak.start, threaded=False)

    def say(self, text):
        self.speaker.say(text, "en", self.now_ms)

    def hears_within(self, duration_ms):
        for _ in range(duration_ms // 25):
            self.now_ms += 25
            self.speaker.poll(self.now_ms)
        return self.espeak.take_spoken()


def test_a_sentence_is_reported_once_it_has_ended_and_only_once():
    listener = Listener()
    listener.say("throw the die")
    assert listener.hears_within(300) == []
    assert listener.hears_within(3000) == [("throw the die", True)]
    assert listener.hears_within(3000) == []


def test_a_short_sentence_is_finished_and_only_the_latest_follows():
    listener = Listener()
    for text in ("one", "stale", "latest"):
        listener.say(text)
    assert listener.hears_within(5000) == [("one", True), ("latest", True)]


def test_a_long_sentence_is_cut_off_once_the_next_has_waited():
    listener = Listener()
    listener.say(LONG)
    listener.say("next")
    assert listener.hears_within(GRACE_MS - 25) == []
    assert listener.hears_within(25) == [(LONG, False)]
    assert listener.hears_within(2000) == [("next", True)]


def test_closing_cuts_off_the_sentence_and_drops_the_next():
    listener = Listener()
    listener.say(LONG)
    listener.say("next")
    listener.speaker.close()
    assert listener.hears_within(5000) == [(LONG, False)]


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")
@pytest.mark.parametrize("code", SENTENCES)
def test_it_takes_as_long_as_the_real_espeak_ng(code, tmp_path):
    def real_ms(text):
        options = ["-v", code, "-s", str(WORDS_A_MINUTE), "-b", "1", "-w", tmp_path / "said.wav"]
        subprocess.run(["espeak-ng", *options, "--stdin"], input=text.encode(), check=True)
        with wave.open(str(tmp_path / "said.wav")) as sound:
            return 1000 * sound.getnframes() / sound.getframerate()

    real = [real_ms(text) for text in SENTENCES[code]]
    estimated = [speech_ms(text, code, WORDS_A_MINUTE) for text in SENTENCES[code]]
    assert estimated == pytest.approx(real, rel=0.25)
    assert sum(estimated) == pytest.approx(sum(real), rel=0.1)
