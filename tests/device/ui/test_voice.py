"""What is said aloud, and that saying it never holds the game up."""

import shutil
import subprocess

import pytest

from device.language import language
from device.ui.sentences import for_speech, spoken
from drivers.speech import Speaker
from tests.device.games.race.steps import PLAIN, stand, turn
from tests.device.table import BACK
from tests.device.ui.synthesiser import Synthesiser
from tests.device.waiting import eventually


@pytest.fixture
def synthesiser(tmp_path, monkeypatch):
    fake = Synthesiser(tmp_path / "bin")
    monkeypatch.setenv("PATH", fake.path)
    monkeypatch.delenv("ALSA_CARD", raising=False)
    return fake


def script(table, code):
    told = (spoken(s, language(code)) for s in table.screens if s.told_aloud)
    return [for_speech(text, language(code)) for text in dict.fromkeys(told) if text]


def switch_voice_on(table, synthesiser):
    table.press(BACK)
    table.choose("Settings", "Voice")
    eventually(lambda: synthesiser.said)


def test_a_throw_and_its_penalty_in_polish(sit_down):
    table = sit_down("--game", "dakar")
    stand(table, "27")
    turn(table, 1)
    assert script(table, "pl") == [
        "jedno oczko.",
        "czerwony. jedź o jedno pole. na pole 28.",
        "wydma! koła grzęzną na wielkiej wydmie. bierz łopatę!",
        "postój! czerwony czeka dwie kolejki.",
        "niebieski. rzuć kostką!",
    ]


def test_a_crash_and_a_token_in_english(sit_down):
    table = sit_down("--game", "speedway", "--rule", "tokens=claim", board=PLAIN)
    stand(table, "47/1", "2/1")
    turn(table, 2)
    assert script(table, "en")[1:] == [
        "red. move 2 fields. to field 2. lane 1.",
        "lap done! red claim your token: press right.",
        "crash! red and blue.",
        "red. back to start. lane 1.",
        "blue. back to start. lane 2.",
        "blue. throw the die! red, token: right.",
    ]


def test_it_is_silent_until_switched_on_and_then_follows_the_game(sit_down, synthesiser):
    table = sit_down("--game", "dakar")
    turn(table, 1)
    assert synthesiser.said == []
    switch_voice_on(table, synthesiser)
    table.press(BACK, BACK)
    eventually(lambda: ["en", "", "blue. throw the die!"] in synthesiser.calls)


def test_a_speaker_that_hangs_is_waited_for_only_once(sit_down, synthesiser):
    def race(table):
        began_ms = table.now_ms
        for pips in (1, 2, 3):
            turn(table, pips)
        return table.now_ms - began_ms

    silent, speaking = sit_down("--game", "dakar"), sit_down("--game", "dakar")
    synthesiser.become("blocked")
    switch_voice_on(speaking, synthesiser)
    speaking.press(BACK, BACK)
    speaking.wait_until("I can't speak", limit_ms=30_000)
    speaking.read_notices()
    assert race(speaking) == race(silent)


def test_only_the_latest_sentence_waits(synthesiser):
    speaker = Speaker()
    synthesiser.become("blocked")
    speaker.say("first", "pl")
    eventually(lambda: synthesiser.said)
    speaker.say("stale", "pl")
    speaker.say("latest", "pl")
    synthesiser.recover("blocked")
    eventually(lambda: not speaker.busy)
    speaker.close()
    assert synthesiser.said == ["first", "latest"]


def test_a_missing_speaker_is_mentioned_once_and_the_game_goes_on(sit_down, synthesiser):
    table = sit_down("--game", "dakar")
    synthesiser.become("broken")
    switch_voice_on(table, synthesiser)
    eventually(lambda: table.wait(25) or "I can't speak" in table.says)
    table.wait(4000)
    table.press(BACK, BACK)
    table.screens.clear()
    turn(table, 3)
    assert table.actions == ["roll 3"]
    assert not any(getattr(screen, "picture", "") == "sound-off" for screen in table.screens)


def test_a_missing_program_names_the_remedy(tmp_path):
    speaker = Speaker([str(tmp_path / "espeak-ng")])
    speaker.say("hello", "en")
    eventually(lambda: speaker.fault)
    speaker.close()
    assert "apt install espeak-ng" in speaker.fault


def test_a_usb_speaker_is_preferred_to_the_pis_own_sound(synthesiser, tmp_path):
    (cards := tmp_path / "cards").write_text(
        " 0 [Headphones     ]: bcm2835_headpho - bcm2835 Headphones\n"
        "                      bcm2835 Headphones\n"
        " 2 [UACDemoV10     ]: USB-Audio - UACDemoV1.0\n"
    )
    speaker = Speaker(sound_cards=cards)
    speaker.say("hello", "en")
    eventually(lambda: synthesiser.said)
    speaker.close()
    assert synthesiser.calls == [["en", "2", "hello"]]


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")
@pytest.mark.parametrize("code", ["pl", "en"])
def test_the_real_espeak_ng_reads_options_and_phoneme_marks_as_plain_text(code, tmp_path):
    def phonemes(name):
        return ["espeak-ng", "-q", "-x", f"--phonout={tmp_path / name}"]

    speaker = Speaker(phonemes("said"))
    speaker.say("--help [[Łucja]]", code)
    subprocess.run([*phonemes("plain"), "-v", code], input="--help Łucja".encode(), check=True)
    plain = (tmp_path / "plain").read_text()
    eventually(lambda: (tmp_path / "said").exists() and (tmp_path / "said").read_text())
    speaker.close()
    assert (tmp_path / "said").read_text().split() == plain.split()
