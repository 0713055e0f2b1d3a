"""The menu of the settings that belong to the box, and not to one game."""

from collections.abc import Callable, Mapping
from functools import partial

from device.language import Text
from device.settings import SETTINGS, Settings
from device.ui import Option, Stage, ask, setting_option


def settings_option(
    stage: Stage, settings: Settings, own_menus: Mapping[str, Callable[[], object]]
) -> Option:
    """The settings' entry. `own_menus` opens, by name, those that ROLL does not step through."""

    def options() -> list[Option]:
        return [setting_option(settings, name, own_menus.get(name)) for name in SETTINGS]

    title = Text("menu.settings")
    return Option(title, "settings", partial(ask, stage, title, options))
