"""Gives everyone the same replies in a Daily, and puts its ending on the leaderboards."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.features.daily import refusals
from bot.features.daily.model import Daily
from bot.features.daily.play import opponent
from bot.features.daily.store import scores
from bot.features.daily.store import terms as stored_terms
from bot.features.league.model.league import Entry, League
from bot.features.league.play import leaderboards
from bot.features.league.store import attempts, entries
from bot.game.model import days
from bot.game.model.game import Ending, Game
from bot.game.model.location import NO_SERVER, Location
from bot.game.model.refusals import Refusal
from bot.game.model.seat import Player
from bot.game.modes import ModePlay
from bot.game.services import Services
from bot.game.store import members, servers
from bot.rules import Move, Side
from bot.rules.daily import TieBreak
from bot.storage.database import Transaction


class DailyPlay(ModePlay[Daily]):
    async def computer_move(self) -> Move:
        return await opponent.reply(self.services, self.game.day, self.game.position)

    async def enter(self, sql: Transaction, server_id: int, player: Player) -> None:
        """It counts in each server where it is opened on that server's date."""
        if server_id == NO_SERVER:
            return
        game, server = self.game, await servers.get(sql, server_id)
        if game.day != server.today(self.services.now()):
            return
        own_zone = await attempts.zone_of_attempt(sql, player.id, game.family, game.day)
        early = days.deadline(own_zone, game.day) - days.deadline(server.zone, game.day)
        await members.remember(sql, server_id, player)
        league = League(server_id, game.family)
        await entries.enter(sql, league, player.id, game.day, max(early, timedelta()))
        await record_ending(self.services, sql, game)

    async def for_study(self, player_id: int, here: Location) -> Daily:
        """It is open to whoever has finished that Daily, and to all once nobody can play it."""
        game, sql = self.game, self.services.db.reader
        if not await attempts.has_finished(sql, player_id, game.family, game.day):
            public = days.public_from(game.day)
            if self.services.now() < public:
                raise Refusal(refusals.secret_until, moment=public)
            if await stored_terms.is_open(sql, game):  # An outage can keep one open for longer.
                raise Refusal(refusals.SECRET_FOR_NOW)
        # A nickname from another server must not be shown in this one.
        name = await members.name_of(sql, here.server_id, game.person.id) or game.person.name
        return replace(game, seats=(Player(game.person.id, name), game.seat(Side.O)))


async def count_score(services: Services, sql: Transaction, game: Game) -> None:
    if isinstance(game, Daily) and game.score is not None:
        await scores.add(sql, game.family, game.day, game.score)


async def record_ending(services: Services, sql: Transaction, game: Game) -> None:
    """Put a finished Daily on the leaderboards of each server where it was entered in time."""
    if not (isinstance(game, Daily) and game.ending):
        return
    player_id, tie_break = game.person.id, TieBreak.of(game.position, game.winner)
    result = Entry(game.day, game.score or 0, game.ending is Ending.PLAYED_OUT, tie_break)
    if game.time_to_spare is not None:
        await entries.delete_late_entries(sql, player_id, game.family, game.day, game.time_to_spare)
    await leaderboards.record_result(services, sql, player_id, game.family, result)


async def closing_in(services: Services, game: Daily, server_id: int) -> datetime | None:
    """Return when an attempt stops counting in that server, if that is before its deadline."""
    league = League(server_id, game.family)
    early = await entries.closes_early_by(services.db.reader, league, game.person.id, game.day)
    return game.clock.deadline - early if game.clock and early else None
