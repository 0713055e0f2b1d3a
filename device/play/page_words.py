"""Words that every family's part of the page uses."""

from device.language import Language, Text, Words


def standing(key: str, **arguments: Words | int) -> Text:
    return Text(f"page.standings.{key}", **arguments)


def legend_entry(key: str, words: Language, **sign: str) -> dict[str, str]:
    return {"effect": words.say(Text(f"page.legend.{key}")), **sign}
