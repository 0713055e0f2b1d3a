"""The settings that belong to the box, and not to one game."""

from functools import partial

from device.box.context import Context
from device.language import LANGUAGES, Text
from device.menus.phones.menu import phones_option
from device.menus.screen_test import ScreenTest
from device.menus.sensors.menu import sensors_option
from device.ui.menu import Option, ask


def settings_option(context: Context) -> Option:
    def options() -> list[Option]:
        return [
            language_option(context),
            _sound_option(context),
            _voice_option(context),
            die_option(context),
            sensors_option(context),
            phones_option(context),
            _screen_option(context),
        ]

    title = Text("menu.settings")
    return Option(title, "settings", lambda: ask(context.stage, title, options))


def language_option(context: Context) -> Option:
    """It names the next language in that language, for a reader who is lost in this one."""
    preferences = context.data.preferences
    other = LANGUAGES[(LANGUAGES.index(preferences.language) + 1) % len(LANGUAGES)]
    return Option(
        Text(f"menu.language.{other}.label"),
        "language",
        lambda: preferences.choose("language", other),
        Text(f"menu.language.{other}.note"),
    )


def die_option(context: Context) -> Option:
    preferences = context.data.preferences
    real = preferences.real_die
    return Option(
        Text("menu.die.label"),
        "hand-die" if real else "die",
        lambda: preferences.choose("real_die", not real),
        Text("menu.die.real" if real else "menu.die.box"),
    )


def _sound_option(context: Context) -> Option:
    preferences = context.data.preferences
    state = "on" if preferences.sound else "off"
    return Option(
        Text("menu.sound.label"),
        f"sound-{state}",
        lambda: preferences.choose("sound", state == "off"),
        Text(f"menu.sound.{state}"),
    )


def _voice_option(context: Context) -> Option:
    preferences = context.data.preferences
    on = preferences.voice
    switch = partial(preferences.choose, "voice", not on)
    return Option(Text("voice.label"), "language", switch, Text("voice.on" if on else "voice.off"))


def _screen_option(context: Context) -> Option:
    return Option(
        Text("sensors.screen.label"),
        "screen",
        lambda: context.stage.push(ScreenTest(context)),
        Text("sensors.screen.note"),
    )
