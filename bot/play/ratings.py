"""Ratings with openskill, on a scale that chess players will know."""

from openskill.models import ThurstoneMostellerFull

from bot.model.game import Game
from bot.rules import Side
from bot.store import ratings
from bot.store.database import Transaction
from bot.store.ratings import Rating

NEWCOMER = Rating(mu=1500, sigma=300)
_PROVISIONAL_ABOVE = 170
_MODEL = ThurstoneMostellerFull(mu=NEWCOMER.mu, sigma=NEWCOMER.sigma, beta=200, tau=10)


def is_provisional(sigma: float) -> bool:
    return sigma > _PROVISIONAL_ABOVE


def after_game(x: Rating, o: Rating, winner: Side | None) -> list[Rating]:
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in (x, o)]
    rated = _MODEL.rate(teams, scores=[float(winner is side) for side in Side])
    return [
        Rating(new.mu, new.sigma, old.games + 1) for old, (new,) in zip((x, o), rated, strict=True)
    ]


async def rate(sql: Transaction, game: Game) -> None:
    x, o = [
        await ratings.get(sql, game.server_id, game.family, player.id) or NEWCOMER
        for player in game.people
    ]
    for player, before, after in zip(
        game.people, (x, o), after_game(x, o, game.winner), strict=True
    ):
        await ratings.save(sql, game, player.id, before, after)
