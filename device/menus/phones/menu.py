"""The phones' menu: switch their page on or off, pair one, forget them all."""

from collections.abc import Callable

from device.box.context import Context
from device.language import Text
from device.screens.draw_phones import Invitation
from device.screens.values import Notice, Screen
from device.ui import sounds
from device.ui.menu import Option, ask, confirm
from device.ui.scene import Scene
from drivers.buttons import Button

# Long enough to type an address with a TV's remote, and over before the screen goes blank.
INVITATION_MS = 5 * 60_000

_PICTURES = {
    "starting": "hourglass",
    "no-network": "unplug",
    "port-taken": "warning",
    "failed": "warning",
}


def phones_option(context: Context) -> Option:
    title = Text("phones.title")
    note = Text("phones.on" if context.data.preferences.phones else "phones.off")
    return Option(
        title, "phone", lambda: ask(context.stage, title, lambda: _options(context)), note
    )


def _options(context: Context) -> list[Option]:
    stage, data, pairing = context.stage, context.data, context.phones.pairing

    def option(key: str, picture: str, choose: Callable[[], object], **arguments: int) -> Option:
        note = Text(f"phones.{key}.note", **arguments)
        return Option(Text(f"phones.{key}.label"), picture, choose, note)

    def invite() -> None:
        data.preferences.choose("phones", True)
        stage.push(Inviting(context))

    def switch_off() -> None:
        data.preferences.choose("phones", False)
        pairing.withdraw()
        stage.pop()

    def forget() -> None:
        data.paired_phones.forget_all()
        pairing.withdraw()
        stage.pop(2)
        heading, body = Text("phones.forgotten.heading"), Text("phones.forgotten.body")
        stage.announce(Notice(heading, "broom", body))

    def ask_to_forget() -> None:
        confirm(stage, Text("phones.forget.question"), forget, Text("phones.forget.warning"))

    if data.preferences.phones:
        options = [option("pair", "phone", invite), option("switch-off", "power", switch_off)]
    else:
        options = [option("switch-on", "phone", invite)]
    if count := len(data.paired_phones.hashes):
        options.append(option("forget", "broom", ask_to_forget, n=count))
    return options


class Inviting(Scene):
    """Shows a fresh code once the page is ready, or else what is in the way."""

    def __init__(self, context: Context) -> None:
        self._stage, self._phones = context.stage, context.phones
        self._code = self._phones.pairing.new_code()
        self._until_ms = self._stage.now_ms + INVITATION_MS

    def screen(self) -> Screen:
        status = self._phones.status
        if status.state == "ready":
            return Invitation(status.host, status.port, self._code)
        return Notice(
            Text(f"phones.{status.state}.heading"),
            _PICTURES[status.state],
            Text(f"phones.{status.state}.body", port=status.port),
            Text("phones.back"),
        )

    def tick(self) -> None:
        if self._stage.now_ms >= self._until_ms:
            self._stage.pop()
        elif self._phones.status.state == "ready":
            self._phones.pairing.shown(self._stage.now_ms)

    def press(self, button: Button) -> None:
        if button in (Button.ROLL, Button.BACK):
            self._stage.play(sounds.CLICK)
            self._stage.pop()
