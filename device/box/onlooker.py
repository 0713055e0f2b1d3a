"""Makes the view for onlookers, only when one asks and something has changed."""

from device.box.box import Box
from device.box.view import TableView
from device.commentary import comment_on
from device.language import language
from device.screens.canvas import Canvas
from device.titles import title
from device.voice.script import spoken

LOG_LINES = 12


class Onlooker:
    def __init__(self, box: Box) -> None:
        self._box = box
        self._seen: object = None
        self._view: TableView | None = None
        self._logged: object = None
        self._log: tuple[str, ...] = ()

    def look(self, canvas: Canvas) -> TableView:
        box = self._box
        context, tableau = box.context, box.tableau
        assert tableau is not None
        offer, moment = box.remote.offer(), box.remote.moment
        waits_for = box.waits_for
        seen = (canvas, tableau, offer, moment, waits_for)
        if self._view is None or seen != self._seen:
            code = context.store.preferences.language
            # The OLED shows whose pawn it means only by a picture.
            move = box.screen.asks
            owners = [seat.title for seat in tableau.seats if move and seat.colour == move.colour]
            view = TableView(
                language=code,
                caption=" · ".join([*map(context.say, owners), *canvas.words]),
                title=context.say(title(tableau.game, tableau.board_key)),
                game=tableau.game,
                state=tableau.state,
                seats=tableau.seats,
                wanted=tableau.wanted,
                log=self._last_moves(tableau.entries_told, code),
                spoken=spoken(box.screen, language(code)),
                offer=offer,
                moment=moment,
                waits_for=waits_for,
                by_hand=tableau.by_hand,
            )
            self._seen = seen
            if view != self._view:
                self._view = view
        assert self._view is not None
        return self._view

    def _last_moves(self, entries_told: int, code: str) -> tuple[str, ...]:
        """Kept, since a tumbling die makes many frames and no new move."""
        match, say = self._box.context.match, self._box.context.say
        if match is None:
            return ()
        if (logged := (match, match.record_count, entries_told, code)) != self._logged:
            told = match.entries[:entries_told][-LOG_LINES:]
            self._log = tuple(comment_on(match, entry, say) for entry in told)
            self._logged = logged
        return self._log
