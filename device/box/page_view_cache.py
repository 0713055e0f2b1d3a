"""Makes the view for the page, only when it asks and something has changed."""

from device.box.box import Box
from device.box.page_view import PageView
from device.games.catalogue import comment_on, title
from device.language import language
from device.screens.canvas import Canvas
from device.ui.sentences import spoken

LOG_LINES = 12


class PageViewCache:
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
        seen = (canvas, position, offer, prompt, moment, waits_for)
        if self._view is None or seen != self._seen:
            code = box.settings.language
            # The OLED shows whose pawn it means only by a picture.
            move = box.screen.asks
            owners = [seat.title for seat in position.seats if move and seat.colour == move.colour]
            view = PageView(
                language=code,
                caption=" · ".join([*map(say, owners), *canvas.words]),
                title=say(title(position.game, position.board_key)),
                game=position.game,
                state=position.state,
                seats=position.seats,
                wanted=position.wanted,
                log=self._last_moves(position.entries_told, code),
                spoken=spoken(box.screen, language(code)),
                offer=offer,
                prompt=prompt,
                moment=moment,
                waits_for=waits_for,
                by_hand=position.by_hand,
            )
            self._seen = seen
            if view != self._view:
                self._view = view
        assert self._view is not None
        return self._view

    def _last_moves(self, entries_told: int, code: str) -> tuple[str, ...]:
        """Kept, since a tumbling die makes many frames and no new move."""
        match, say = self._box.current.match, self._box.settings.say
        if match is None:
            return ()
        if (logged := (match, match.record_count, entries_told, code)) != self._logged:
            told = match.entries[:entries_told][-LOG_LINES:]
            self._log = tuple(comment_on(match, entry, say) for entry in told)
            self._logged = logged
        return self._log
