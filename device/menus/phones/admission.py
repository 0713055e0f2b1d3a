"""Pairs a phone that has sent a code."""

from device.box.context import Context
from device.language import Text
from device.menus.phones.pairing import Outcome
from device.screens.values import Notice
from device.ui import sounds


def admit(context: Context, code: str) -> tuple[Outcome, str]:
    """The outcome, and for the right code the phone's token. The table sees every pairing."""
    stage = context.stage
    outcome = context.phones.pairing.attempt(code, stage.now_ms)
    if outcome != "right":
        return outcome, ""
    welcome = Notice(Text("phones.paired.heading"), "phone", Text("phones.paired.body"))
    if welcome not in stage.announcements:
        stage.announce(welcome)
    stage.play(sounds.ARRIVED)
    return outcome, context.data.paired_phones.add()
