"""Tells a press that is meant from the second of a double tap, and from drumming."""

from typing import NamedTuple

from device.ui import Awaited, Button, Scene, Stage, sounds

DOUBLE_TAP_MS = 500
# For ROLL in a turn, or after drumming. Longer would lock out whoever presses once a second.
REST_MS = 800
# After so many taps in a row that nothing asked for, a hand is drumming.
_TAPS_OF_DRUMMING = 2

ON_THE_BOX = "buttons"
"""The hand at the box's own buttons. Each phone is a hand of its own."""


class _Tap(NamedTuple):
    button: Button
    meant_for: Scene
    at_ms: int
    was_meant: bool
    unasked: int
    """How many taps in a row, up to this one, nothing asked for."""


class EagerFingers:
    """Judges every tap, on the box and on phones. A first tap always acts at once.

    A choice on a phone counts as ROLL. No wait outlasts `roll_lockout_ms`.
    """

    def __init__(self, stage: Stage) -> None:
        self._stage, self._longest_ms = stage, stage.roll_lockout_ms
        self._last: dict[str, _Tap] = {}
        self._uncovered: Scene | None = None
        self._settled_ms = 0

    def note_shown(self) -> None:
        """Note what is on the screen now."""
        scene = None if self._stage.announcements else self._stage.top
        if scene is not self._uncovered:
            self._uncovered = scene
            wait_ms = min(scene.settle_ms, self._longest_ms) if scene else 0
            self._settled_ms = self._stage.now_ms + wait_ms

    def is_meant(self, hand: str, button: Button) -> bool:
        """Note a tap, and say whether it may act."""
        stage, last = self._stage, self._last.get(hand)
        too_soon = self.is_too_soon(hand, button)
        asked = stage.announcements or stage.top.waits_for() not in (None, Awaited.MOVE)
        unasked = int(too_soon or (button is Button.ROLL and not asked))
        meant_for = stage.top
        if unasked and last and last.button is button and stage.now_ms - last.at_ms < REST_MS:
            unasked += last.unasked
            meant_for = last.meant_for
        self._last[hand] = _Tap(button, meant_for, stage.now_ms, not too_soon, unasked)
        if not too_soon:
            self._settled_ms = 0
        elif asked and unasked > _TAPS_OF_DRUMMING and hand == ON_THE_BOX:
            stage.play(sounds.REFUSE)
        return not too_soon

    def is_too_soon(self, hand: str, button: Button = Button.ROLL) -> bool:
        """Whether a tap would be ignored now."""
        if button is Button.ROLL and self.is_settling():
            return True
        last = self._last.get(hand)
        return last is not None and last.button is button and self._is_recent(last)

    def is_settling(self) -> bool:
        """Whether the scene came up too lately for any hand to have meant it."""
        return self._stage.now_ms < self._settled_ms

    def has_just_answered(self) -> bool:
        """Whether some phone's next tap would be the second of a double one."""
        taps = (tap for hand, tap in self._last.items() if hand != ON_THE_BOX and tap.was_meant)
        return any(tap.button is Button.ROLL and self._is_recent(tap) for tap in taps)

    def _is_recent(self, tap: _Tap) -> bool:
        return self._stage.now_ms - tap.at_ms < min(self._rest_ms(tap), self._longest_ms)

    def _rest_ms(self, tap: _Tap) -> int:
        """How long the tap's button must rest before it counts again."""
        *below, top = self._stage.scenes
        if tap.button is Button.ROLL:
            is_drumming = tap.unasked >= _TAPS_OF_DRUMMING
            return REST_MS if is_drumming or tap.meant_for.is_a_turn else DOUBLE_TAP_MS
        if tap.button is Button.BACK:
            # It may climb out of menus at any speed, but not close the one that it has opened.
            return DOUBLE_TAP_MS if tap.meant_for in below else 0
        return 0 if tap.meant_for is top and top.arrows_may_run else DOUBLE_TAP_MS
