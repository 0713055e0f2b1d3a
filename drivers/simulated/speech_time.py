"""An estimate of how long espeak-ng takes to say a text.

The figures are a least-squares fit to the sound that espeak-ng 1.51 made of the box's sentences.
"""

import re

_FITTED_WORDS_A_MINUTE = 165

# What each occurrence of a pattern adds. Within a line, a full stop makes no pause.
_COST_MS = {
    r"\A": {"pl": 389, "en": 435},  # the silence that ends every text
    "[aeiouyóąę]": {"pl": 53, "en": 44},
    r"[^\W\d_aeiouyóąę]": {"pl": 72, "en": 62},
    r"[^\W\d_]+": {"pl": 60, "en": 41},
    r"\d+": {"pl": 329, "en": 301},
    r"[1-9](?=\d)": {"pl": 635, "en": 502},  # tens and hundreds are words of their own
    "[,:;] ": {"pl": 328, "en": 400},
    "[!?…] ": {"pl": 477, "en": 462},
    r"\.\n": {"pl": 403, "en": 414},
}


def speech_ms(text: str, language: str, words_a_minute: int) -> int:
    """A language that has not been fitted is timed as English."""
    fitted_ms = sum(
        len(re.findall(pattern, text.lower())) * cost_ms.get(language, cost_ms["en"])
        for pattern, cost_ms in _COST_MS.items()
    )
    return fitted_ms * _FITTED_WORDS_A_MINUTE // words_a_minute
