"""The simulated cardboard: pawns that stand on spots, and so close reeds."""

from dataclasses import dataclass

from device.box.page_view import PageView
from device.games.catalogue import family_of
from device.ui import Awaited, Position

SELF_MOVE_DELAY_MS = 200
# Longer than a slow hand takes between two fields, and than the box takes to see a move.
HAND_PAUSE_MS = 4000
# A sensor can't tell colours apart, so it must be seen empty between two players' pawns.
MAKE_WAY_MS = 600


@dataclass
class Pawn:
    id: str
    player: int
    spot: str | None = None
    """None is off the board. A lifted pawn keeps the spot that it was lifted from."""
    lifted_by: int | None = None


class PagePawns:
    """The page's pawns. Self-moving ones go to newly wanted spots, unless a hand has them.

    A hand that touches one pawn has all of that player's, so none is fetched in its stead. After
    a pause it gives them up, if they stand as wanted or the box has finished telling the move.
    If play stands for a pause with nothing moving, every pawn goes where it is wanted.
    """

    def __init__(self) -> None:
        self.pawns: list[Pawn] = []
        """Those off the board are in the order in which they came off it."""
        self.self_moving = True
        self.version = 0
        """Grows with every change."""
        self._view: PageView | None = None
        self._layout: object = None
        self._sensed: tuple[str, ...] = ()
        self._spots: set[str] = set()
        self._wanted: dict[int, set[str]] = {}
        self._due_ms: dict[int, int] = {}
        """When to move the players whose pawns have yet to go where they were last asked to."""
        self._touched_ms: dict[int, int] = {}
        """When a hand last held a pawn of each player that it still has."""
        self._stirred_ms = self._now_ms = 0

    def step(self, view: PageView, now_ms: int, *, under_camera: bool = False) -> None:
        self._now_ms = now_ms
        if view is not self._view:
            self._view = view
            self._follow(view.position)
        held = {pawn.player for pawn in self.pawns if pawn.lifted_by is not None}
        self._touched_ms |= dict.fromkeys(held, now_ms)
        if held or view.waits_for is not Awaited.MOVE:
            self._stirred_ms = now_ms
        # The camera is taught on another tab, out of reach of the pawns, so they help.
        if not self.self_moving or (view.position.by_hand and not under_camera):
            return
        if now_ms - self._stirred_ms >= HAND_PAUSE_MS:
            self._call_everyone()
        self._take_from_hands(told=view.waits_for not in (None, Awaited.MOVE))
        for player in self._due_ms.keys() - held:
            if self._stands_as_wanted(player):
                del self._due_ms[player]
        movers = sorted(self._due_ms.keys() - self._touched_ms)
        if any(self._due_ms[player] <= now_ms for player in movers):
            self._move(movers)

    def closed_reeds(self, count: int) -> set[int]:
        """The reeds with a pawn on top, of that many laid under the spots in natural order."""
        covered = {pawn.spot for pawn in self.pawns if pawn.lifted_by is None}
        return {reed for reed, spot in enumerate(self._sensed[:count]) if spot in covered}

    def set_self_moving(self, on: bool) -> None:
        self.self_moving = on
        self._call_everyone()
        self.version += 1

    def lift(self, viewer: int, pawn_id: str) -> None:
        # A pawn that is not on this table is ignored: the page may be a board behind.
        if pawn := self._find(pawn_id):
            pawn.lifted_by = viewer
            self.version += 1

    def drop(self, pawn_id: str, spot: str | None) -> None:
        # On a spot that this board lacks, the pawn goes back to where it was.
        if pawn := self._find(pawn_id):
            pawn.lifted_by = None
            self._touched_ms[pawn.player] = self._stirred_ms = self._now_ms
            if spot is None or spot in self._spots:
                self._put(pawn, spot)
            self.version += 1

    def let_go(self, viewer: int) -> None:
        for pawn in [pawn for pawn in self.pawns if pawn.lifted_by == viewer]:
            self.drop(pawn.id, pawn.spot)

    def _follow(self, position: Position) -> None:
        before = self._wanted
        self._wanted = {player: set(spots) for player, spots in enumerate(position.wanted, 1)}
        layout = (position.game.name, position.game.spots(), position.colours, position.by_hand)
        if layout != self._layout:
            self._layout = layout
            self._lay_out(position)
            return
        for player, spots in self._wanted.items():
            if spots != before[player]:
                self._due_ms.setdefault(player, self._now_ms + SELF_MOVE_DELAY_MS)

    def _lay_out(self, position: Position) -> None:
        game = position.game
        self._sensed = game.spots()
        self._spots = set(family_of(game).all_spots(game))
        pawns_each = family_of(game).pawns_each(game)
        self.pawns = [
            Pawn(f"{player}-{number}", player)
            for player in self._wanted
            for number in range(1, pawns_each + 1)
        ]
        self._due_ms.clear()
        self._touched_ms.clear()
        self.version += 1
        if position.by_hand:
            self._call_everyone()
        else:
            for player in self._wanted:
                self._go_where_wanted(player)

    def _call_everyone(self) -> None:
        self._touched_ms.clear()
        self._due_ms = dict.fromkeys(self._wanted, self._now_ms + SELF_MOVE_DELAY_MS)
        self._stirred_ms = self._now_ms

    def _take_from_hands(self, *, told: bool) -> None:
        # Until the move is `told`, a pawn that seems astray may only be ahead of the box.
        for player, touched_ms in list(self._touched_ms.items()):
            paused = self._now_ms - touched_ms >= HAND_PAUSE_MS
            if paused and (told or self._stands_as_wanted(player)):
                del self._touched_ms[player]

    def _stands_as_wanted(self, player: int) -> bool:
        spots = [pawn.spot for pawn in self.pawns if pawn.player == player and pawn.spot]
        return sorted(spots) == sorted(self._wanted[player])

    def _move(self, movers: list[int]) -> None:
        self._stirred_ms = self._now_ms
        goals = {spot for player in movers for spot in self._wanted[player]}
        in_the_way = [
            pawn
            for pawn in self.pawns
            if pawn.player in movers and pawn.spot in goals - self._wanted[pawn.player]
        ]
        for pawn in in_the_way:
            self._put(pawn, None)
        for player in movers:
            if in_the_way:
                self._due_ms[player] = self._now_ms + MAKE_WAY_MS
            else:
                self._go_where_wanted(player)
        self.version += 1

    def _go_where_wanted(self, player: int) -> None:
        vacant = set(self._wanted[player])
        spare = []
        for pawn in self.pawns:
            if pawn.player != player:
                continue
            if pawn.spot in vacant:
                vacant.remove(pawn.spot)
            else:
                spare.append(pawn)
        # A move is made with a pawn on the board before one is fetched from beside it.
        spare.sort(key=lambda pawn: pawn.spot is None)
        spots = iter(sorted(vacant))
        for pawn in spare:
            self._put(pawn, next(spots, None))

    def _put(self, pawn: Pawn, spot: str | None) -> None:
        if spot is None and pawn.spot is not None:
            self.pawns.remove(pawn)
            self.pawns.append(pawn)
        pawn.spot = spot

    def _find(self, pawn_id: str) -> Pawn | None:
        return next((pawn for pawn in self.pawns if pawn.id == pawn_id), None)
