"""What the box lets the page see."""

import re
from dataclasses import dataclass, field

from device.box.box import Box
from device.games.catalogue import comment_on, title
from device.language import language
from device.play import PawnScreen
from device.screens import Canvas
from device.ui import Awaited, Offer, Position, Prompt, spoken

LOG_LINES = 12


@dataclass(frozen=True)
class PageView:
    """A frozen snapshot of the box, safe to hand to another thread, and never ahead of the OLED."""

    language: str
    caption: str
    """The OLED's screen, in words."""
    title: str
    """The game's name."""
    position: Position
    """The game being played, or else the one on offer, as far as it has been told."""
    log: tuple[str, ...] = ()
    """The last moves in words, oldest first."""
    spoken: str = ""
    """The OLED's screen as sentences with no signs in them, for a screen reader."""
    offer: Offer = field(default_factory=Offer)
    prompt: Prompt = field(default_factory=Prompt)
    moment: str = ""
    """A phone's request must name this, or it is stale."""
    waits_for: Awaited | None = None
    """None while the box will go on by itself."""
    damaged: bool = False
    """Whether the game on show has lost some of its records."""


class PageViewCache:
    """Makes the view, only when the page asks and something has changed."""

    def __init__(self, box: Box) -> None:
        self._box = box
        self._seen: object = None
        self._view: PageView | None = None
        self._logged: object = None
        self._log: tuple[str, ...] = ()

    def look(self, canvas: Canvas) -> PageView:
        box = self._box
        say, position = box.settings.say, box.position
        assert position is not None
        moment, offer, prompt = box.phone_control.look()
        waits_for = box.waits_for
        match = box.current.match
        damaged = bool(match and match.damaged and (position.outcome or not match.over))
        seen = (canvas, position, offer, prompt, moment, waits_for, damaged)
        if self._view is None or seen != self._seen:
            code = box.settings.language
            portraits = box.screen.portraits if isinstance(box.screen, PawnScreen) else ()
            names = {seat.portrait: say(seat.title) for seat in position.seats}
            owners = [names[portrait] for portrait in portraits if portrait in names]
            sentences = spoken(box.screen, language(code))
            view = PageView(
                language=code,
                caption=_naming(owners, " · ", " · ".join(canvas.words)),
                title=say(title(position.game, position.board_key)),
                position=position,
                log=self._last_moves(position.entries_told, code),
                spoken=_naming(owners, ". ", sentences),
                offer=offer,
                prompt=prompt,
                moment=moment,
                waits_for=waits_for,
                damaged=damaged,
            )
            self._seen = seen
            if view != self._view:
                self._view = view
        assert self._view is not None
        return self._view

    def _last_moves(self, entries_told: int, code: str) -> tuple[str, ...]:
        """The last moves in words. Cached, as a tumbling die makes many frames and no move."""
        match, say = self._box.current.match, self._box.settings.say
        if match is None:
            return ()
        if (logged := (match, match.record_count, match.seats, entries_told, code)) != self._logged:
            told = match.entries[:entries_told][-LOG_LINES:]
            self._log = tuple(comment_on(match, entry, say) for entry in told)
            self._logged = logged
        return self._log


def _naming(owners: list[str], joint: str, words: str) -> str:
    """The words, after the names of those owners whom they leave out."""
    missing = [name for name in owners if not re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words)]
    return joint.join([*missing, words]) if words else ""
