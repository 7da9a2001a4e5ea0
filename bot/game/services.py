"""Holds what every use case needs: the database, the clock, the workers and the secret."""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from cachetools import LRUCache

from bot.game.model import limits, refusals
from bot.game.model.bans import Ban
from bot.game.model.outages import LostTime, Outages
from bot.game.model.refusals import Overloaded, Refusal
from bot.game.model.settings import LanguageSetting, Preferences, Speaker
from bot.game.model.urgency import Urgency
from bot.game.store import bans, opening, outages
from bot.game.workers import Workers
from bot.storage import hashes, meta
from bot.storage.database import Database

_REMEMBERED = 20_000
_MINUTE = timedelta(minutes=1)


def new_id() -> str:
    """Return a random id, because a restored backup would hand out a counter's values again."""
    return secrets.token_hex(7)


class Services:
    def __init__(
        self, database: Database, now: Callable[[], datetime], workers: int | None = None
    ) -> None:
        self.db = database
        self.now = now
        self.workers = Workers(workers)
        self.outages = Outages()
        self.bans: set[Ban] = set()
        self.reading_bans = asyncio.Lock()
        self.lost_time: LostTime | None = None
        self.turned_away = 0
        """This counts the requests that were refused for want of room."""
        self.searches: dict[tuple[str, int], asyncio.Task[None]] = {}
        """These are the computer's searches under way, by game and revision."""
        self.studying: set[int] = set()
        """These players are waiting for a hint, a review or a replay."""
        self.study_turn = asyncio.Lock()
        self.background_search = asyncio.Lock()
        """The bot's own searches, which no member asked for, go one at a time."""
        self._rationed = LRUCache[tuple[int, limits.Ration], list[datetime]](_REMEMBERED)
        self.checked_names = LRUCache[tuple[int, int], str](_REMEMBERED)
        self.languages = LRUCache[Speaker, LanguageSetting](_REMEMBERED)
        self.preferences = LRUCache[int, Preferences](_REMEMBERED)
        self.newcomers = LRUCache[tuple[str, int], bool](_REMEMBERED)
        """This says, by a game's id and a player's, whether that game is their first."""

    async def open(self, *, beside_the_bot: bool = False) -> None:
        db = self.db
        await db.open(beside_the_bot=beside_the_bot)
        if not beside_the_bot:
            async with db.transaction() as sql:
                if await meta.get(sql, meta.Key.SECRET) is None:
                    await meta.put(sql, meta.Key.SECRET, secrets.token_hex(32))
                if db.was_a_backup:
                    await opening.note_restore(sql, self.now())
                if db.upgraded_from:
                    await opening.note_upgrade(sql, db.upgraded_from, self.now())
        self._secret = await meta.get(db.reader, meta.Key.SECRET) or ""
        self.outages.past = await outages.every(db.reader)
        self.bans = await bans.every(db.reader)
        self.lost_time = await opening.lost_time(db.reader)

    async def close(self) -> None:
        for search in self.searches.values():
            search.cancel()  # Its game's job will ask for it again.
        await asyncio.gather(*self.searches.values(), return_exceptions=True)
        self.workers.close()
        await self.db.close()

    def when_due(self, wake: Callable[[datetime], None]) -> None:
        """Have `wake` told of each time at which something stored will need attention."""
        self.db.on_due = wake

    @contextmanager
    def one_at_a_time(self, player_id: int) -> Iterator[None]:
        """Give a member one hint, review or replay at a time."""
        if player_id in self.studying:
            raise Refusal(refusals.STILL_STUDYING)
        self.studying.add(player_id)
        try:
            yield
        finally:
            self.studying.remove(player_id)

    def has_room_for(self, urgency: Urgency) -> bool:
        return self.db.waiting + self.workers.waiting < urgency.longest_queue

    def admit(self, urgency: Urgency) -> None:
        """Refuse new work at once, if too much is waiting for it to be done in good time."""
        if not self.has_room_for(urgency):
            self.turned_away += 1
            raise Overloaded(urgency)

    def ration(self, player_id: int, kind: limits.Ration) -> None:
        """Count a costly or public action, and refuse it if the member has had their share."""
        now, key = self.now(), (player_id, kind)
        recent = [at for at in self._rationed.get(key, ()) if now - _MINUTE < at <= now]
        if len(recent) >= limits.RATIONED_A_MINUTE:
            raise Refusal(refusals.TOO_FAST)
        self._rationed[key] = [*recent, now]

    def keyed_hash(self, text: str) -> str:
        return hashes.keyed_hash(self._secret, text)

    def player_key(self, player_id: int) -> str:
        return hashes.player_key(self._secret, player_id)
