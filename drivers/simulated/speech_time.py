"""How long espeak-ng takes to say a text."""

_MS_A_LETTER_AT_ONE_WORD_A_MINUTE = 13_000


def speech_ms(text: str, language: str, words_a_minute: int) -> int:
    return len(text) * _MS_A_LETTER_AT_ONE_WORD_A_MINUTE // words_a_minute
