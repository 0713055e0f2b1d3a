"""What the box says. Each language is a folder of TOML files; a file's name starts its keys."""

from device.language.catalogue import Language, language
from device.language.text import OwnWords, Text, Words, own_words
from rules.languages import LANGUAGES

__all__ = ["LANGUAGES", "Language", "OwnWords", "Text", "Words", "language", "own_words"]
