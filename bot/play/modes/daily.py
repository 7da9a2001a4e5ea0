"""The Daily: replies that are the same for all, and an ending that goes on the leaderboards."""

from datetime import datetime, timedelta

from bot import ai
from bot.model import days
from bot.model.league import DailyReport, League
from bot.model.location import NO_SERVER
from bot.model.modes import Daily
from bot.model.refusals import Refusal, Why
from bot.model.seat import Player
from bot.play import leaderboards
from bot.play.modes.mode_play import ModePlay
from bot.rules import Move
from bot.store import daily, games, members, servers
from bot.store.database import Transaction


class DailyPlay(ModePlay[Daily]):
    async def computer_move(self) -> Move:
        services, game = self.services, self.game
        terms = await daily.terms(services.db.reader, game.family, game.day)
        assert terms
        seed = int(services.keyed_hash(f"daily {game.day}")[:16], 16)
        return await services.workers.quick(
            lambda: ai.daily_reply(game.position, seed, terms.medium_version)
        )

    async def enter(self, sql: Transaction, server_id: int, player: Player) -> None:
        """It counts in each server where it is opened on that server's date."""
        if server_id == NO_SERVER:
            return
        game, server = self.game, await servers.get(sql, server_id)
        if game.day != server.today(self.services.now()):
            return
        own_zone = await daily.zone_of_attempt(sql, player.id, game.family, game.day)
        early = days.deadline(own_zone, game.day) - days.deadline(server.zone, game.day)
        await members.remember(sql, server_id, player)
        league = League(server_id, game.family)
        await daily.enter(sql, league, player.id, game.day, max(early, timedelta()))
        if game.ending:
            await self.record_ending(sql)

    async def closing_in(self, server_id: int) -> datetime | None:
        game, league = self.game, League(server_id, self.game.family)
        early = await daily.closes_early_by(
            self.services.db.reader, league, game.person.id, game.day
        )
        return game.clock.deadline - early if game.clock and early else None

    async def record_ending(self, sql: Transaction) -> None:
        await leaderboards.record_result(self.services, sql, self.game)

    async def aftermath(self, server_id: int) -> DailyReport:
        return await leaderboards.report(self.services, self.game, server_id)

    async def require_open_to(self, player_id: int, channel_id: int) -> None:
        """A Daily belongs to no channel. It is anyone's once nobody can still be playing it."""
        if self.game.side_of(player_id):
            return
        public = days.public_from(self.game.day)
        if self.services.now() < public:
            raise Refusal(Why.SECRET_UNTIL, moment=public)
        # An outage can keep an attempt open past the end of its date.
        if await games.is_daily_open(self.services.db.reader, self.game):
            raise Refusal(Why.SECRET_FOR_NOW)
