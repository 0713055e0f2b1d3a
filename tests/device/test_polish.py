"""Polish that fits a girl as well as a boy."""

import re

from device.language import language
from tests.device.gallery.test_gallery import SECTIONS

# Nouns and adjectives for a player, and the second person's past tense, that have a gender.
MASCULINE = re.compile(
    r"\b(rywal\w*|gracz(a|em|owi)?|zwycięzc\w+|najmłodszy|jego|sami|ten, (kto|komu)|kto pierwszy"
    r"|gotowy|\w+łeś|\w+ł(by)?ś|(wy|prze)grał|poddał|rzucił|wyrzucił|dojechał|stracił|wycofał)\b",
    re.IGNORECASE,
)


def test_no_message_speaks_of_a_player_in_the_masculine():
    messages = (each for name in SECTIONS for each in language("pl").section(name).values())
    assert [found[0] for each in messages if (found := MASCULINE.search(str(each)))] == []
