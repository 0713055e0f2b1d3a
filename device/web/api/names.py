"""The family's names, typed on the page and picked on the box."""

from device.box.box import Box
from device.play import Json
from device.saves.names import MOST_NAMES, BadNameError, checked_names
from device.web.api.call import ApiCall, RefusalError


def list_names(call: ApiCall, _payload: Json) -> Json:
    names = call.on_box(lambda box: box.data.preferences.names)
    return {"names": list(names), "most": MOST_NAMES}


def change_name(call: ApiCall, payload: Json) -> Json:
    """Put `new` in place of `old`. With no `old` it adds a name, and with no `new` removes one."""
    # One name at a time, so that two phones never undo each other's typing.
    old = call.take(payload, "old", str, "")
    try:
        new = checked_names([call.take(payload, "new", str, "")])
        call.on_box(lambda box: _change(call, box, old, new))
    except BadNameError as error:
        raise RefusalError(call.language.say(error.words)) from None
    return list_names(call, payload)


def _change(call: ApiCall, box: Box, old: str, new: tuple[str, ...]) -> None:
    preferences = box.data.preferences
    names = list(preferences.names)
    for name in names:
        if name != old and name.casefold() in map(str.casefold, new):
            raise call.refusal("names.taken", name=name)
    at = names.index(old) if old in names else len(names)
    names[at : at + 1] = new
    preferences.choose("names", list(checked_names(names)))
