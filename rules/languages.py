"""The table of languages. Board files give texts in them, and the box speaks them."""

from collections.abc import Callable
from typing import NamedTuple


class LanguageFacts(NamedTuple):
    names: tuple[str, ...]
    """What a config file may call it, besides its code."""
    plural_form: Callable[[int], int]
    """Which of a message's forms goes with a number."""


def _polish_plural(n: int) -> int:
    if n == 1:
        return 0
    return 1 if n % 10 in (2, 3, 4) and n % 100 not in (12, 13, 14) else 2


LANGUAGE_FACTS = {
    "pl": LanguageFacts(("polski", "polish"), _polish_plural),
    "en": LanguageFacts(("english",), lambda n: 0 if n == 1 else 1),
}
LANGUAGES = tuple(LANGUAGE_FACTS)
"""The codes, the default first."""
