"""The family's names, typed on the page and picked on the box."""

from device.box.box import Box
from device.language import Text
from device.play import Json
from device.saves.names import MOST_NAMES, BadNameError, checked_names
from device.saves.preferences import Rename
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
    names = preferences.names
    if old and old not in names:
        raise BadNameError(Text("names.gone", name=old[:30]))
    for name in names:
        if name != old and name.casefold() in map(str.casefold, new):
            raise call.refusal("names.taken", name=name)
    if not (old and new):
        kept = [name for name in names if name != old]
        preferences.choose("names", list(checked_names([*kept, *new])))
    elif new != (old,):
        preferences.rename(Rename(old, new[0], box.data.games.highest_id))
    box.current.follow_names()
