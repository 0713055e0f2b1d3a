"""The box's saved games: what to continue, and where new records go."""

import logging
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Any

from device.players import Seat
from device.saves.background_check import BackgroundCheck
from device.saves.game_store import GameStore
from device.saves.log_lines import HEAD, body_of, head_of
from device.saves.match import Match, Record
from device.saves.opening import ClosedGame, Obstacle
from device.saves.writer import Writer
from rules.game import Game

log = logging.getLogger(__name__)


class Finding(StrEnum):
    """Something about the saved games that the family should be told."""

    DAMAGED = "damaged"
    OLD_GAME_DAMAGED = "old-game-damaged"
    WORN = "worn"
    """The card spoilt or refused one copy, but nothing was lost."""
    NEWER = "newer"
    UNREADABLE = "unreadable"


class SavedGames:
    """The saved games, read only at the start. From then on the writer's thread has the store."""

    def __init__(self, data_dir: Path, writer: Writer, *, threaded: bool = True) -> None:
        self.highest_id = 0
        self._data_dir, self._writer = data_dir, writer
        self._in_hand: list[Match] = []
        self._findings: deque[Finding] = deque()
        self._told: set[Finding] = set()
        self._check = BackgroundCheck(self._mend, threaded=threaded)
        self._over: set[int] = set()
        self._language = ""
        self._games_unseen: int | None = None
        """How many games the box could not see at its start, and so numbered its own without."""
        try:
            with GameStore(data_dir) as store:
                self._take_in_hand(store)
        except OSError as error:
            log.error("The games in %s can't be read for now (%s).", data_dir, error)
            self._tell(Finding.UNREADABLE)
        writer.begin_with(self._open_for_writing, lane=self)

    def latest(self) -> Match | None:
        """The game last played in before this start."""
        return next(iter(self._in_hand), None)

    def unfinished(self, fits: Callable[[Match], bool] = lambda match: True) -> Match | None:
        """The unfinished game last played in before this start, among those that fit."""
        return next((match for match in self._in_hand if not match.over and fits(match)), None)

    def begin(
        self, game: Game[Any], board_key: str, seats: Sequence[Seat], language: str = ""
    ) -> Match:
        self.highest_id, self._language = self.highest_id + 1, language
        return Match.begin(self.highest_id, game, board_key, seats, self._save)

    def take_findings(self) -> list[Finding]:
        return [self._findings.popleft() for _ in range(len(self._findings))]

    def close(self) -> None:
        self._check.close()

    def _take_in_hand(self, store: GameStore) -> None:
        self.highest_id, self._games_unseen = store.highest, 0
        if store.newer_file:
            log.error("%s is of a later release, and is left as it is.", store.newer_file)
            self._tell(Finding.NEWER)
        for number in store.in_hand:
            game, is_latest = store.game(number), number == store.in_hand[0]
            if isinstance(game, ClosedGame):
                log.error("Game %d can't be opened: it is %s.", number, game.obstacle)
                if is_latest:
                    self._tell(Finding(game.obstacle))
                if game.obstacle is Obstacle.DAMAGED:
                    self._over.add(number)
                continue
            game.on_record = self._save
            self._in_hand.append(game)
            if game.over:
                self._over.add(number)
            elif game.damaged:
                self._tell(Finding.DAMAGED)

    def _open_for_writing(self) -> None:
        with GameStore(self._data_dir) as store:
            store.files.try_writing()
            store.migrate()
            if store.old_file_is_damaged:
                self._tell(Finding.DAMAGED)
        self._store = store
        for number in store.in_hand:
            # It is still saved to: a record that is added spoils none before it.
            with suppress(OSError):
                self._mend(number)
        if self._games_unseen is None:
            self._games_unseen = store.highest
        # Nothing else writes to these, so the check needs no lock.
        self._check.begin([n for n in reversed(store.numbers) if n not in store.in_hand])

    def _mend(self, number: int) -> None:
        found = self._store.files.read(number)
        self._store.files.mend(found)
        if found.spoilt:
            log.error("The card has spoilt a file of game %d. Back the data folder up.", number)
            if found.has_records and Finding.DAMAGED not in self._told:
                self._tell(Finding.OLD_GAME_DAMAGED if found.has_losses else Finding.WORN)

    def _tell(self, finding: Finding) -> None:
        if finding not in self._told:
            self._told.add(finding)
            self._findings.append(finding)

    def _save(self, match: Match, record: Record) -> None:
        write = partial(self._write, match.number, match.record_count, body_of(record), match.over)
        self._writer.submit(write, lane=self)

    def _write(self, game: int, number: int, body: bytes, over: bool) -> None:
        store, game = self._store, game + (self._games_unseen or 0)
        store.set_old_files_aside()
        if number == 1:
            started_at = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
            head = head_of(started_at=started_at, language=self._language)
            store.files.write(game, {HEAD: head, number: body})
        else:
            store.files.append(game, number, body)
        (self._over.add if over else self._over.discard)(game)
        store.put_first(game, self._over)
        if store.files.one_copy_failed:
            self._tell(Finding.WORN)
