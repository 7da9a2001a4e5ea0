"""Begins a tournament's games, a few at a time."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from bot.features.tournaments.model.pairing import LeagueGame, Pairing
from bot.features.tournaments.model.tournament import Tournament
from bot.features.tournaments.model.view import GameUnderWay
from bot.features.tournaments.play.queueing import enqueue_standings
from bot.game import board_jobs, round
from bot.game.model.game import Game
from bot.game.model.location import Board, Location
from bot.game.model.seat import Player
from bot.game.services import new_id
from bot.rules import start
from bot.storage.database import Transaction

NEXT_WAVE = timedelta(seconds=0.5)
_MOST_WITHOUT_BOARDS = 12
"""A channel's threads are opened one by one, and other games' jobs need room too."""
_TIME_TO_OPEN = timedelta(seconds=30)
"""A game with no board by then is failing, and must not hold up the rest."""


def still_opening(under_way: Iterable[GameUnderWay], now: datetime) -> int:
    return sum(not each.message_id and now - each.started_at < _TIME_TO_OPEN for each in under_way)


def room(under_way: Iterable[GameUnderWay], now: datetime) -> int:
    return max(0, _MOST_WITHOUT_BOARDS - still_opening(under_way, now))


async def begin(
    sql: Transaction, tournament: Tournament, x: Player, o: Player, now: datetime
) -> Game:
    board = Board.at(Location(tournament.server_id, tournament.channel_id))
    game = (LeagueGame if tournament.is_league else Pairing)(
        id=new_id(),
        server_id=tournament.server_id,
        seats=(x, o),
        position=start(tournament.variant),
        boards=(replace(board, wants_thread=tournament.wants_threads),),
        started_at=now,
        changed_at=now,
        pace=tournament.pace,
        tournament_id=tournament.id,
    ).with_fresh_clock(now)
    await round.begin_shown_by(sql, game, None)
    await board_jobs.ping(sql, game, now, now)
    await enqueue_standings(sql, tournament, now)
    return game
