"""Rates players with openskill, on a scale that chess players will know."""

from dataclasses import dataclass

from openskill.models import ThurstoneMostellerFull

from bot.rules import Side


@dataclass(frozen=True, slots=True)
class Rating:
    mu: float
    sigma: float
    games: int = 0


@dataclass(frozen=True, slots=True)
class RatingChange:
    mu_before: float
    mu: float
    sigma: float


NEWCOMER = Rating(mu=1500, sigma=300)
PROVISIONAL_ABOVE = 170
_MODEL = ThurstoneMostellerFull(mu=NEWCOMER.mu, sigma=NEWCOMER.sigma, beta=200, tau=10)


def is_provisional(sigma: float) -> bool:
    return sigma > PROVISIONAL_ABOVE


def after_game(x: Rating, o: Rating, winner: Side | None) -> list[Rating]:
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in (x, o)]
    rated = _MODEL.rate(teams, scores=[float(winner is side) for side in Side])
    return [
        Rating(new.mu, new.sigma, old.games + 1) for old, (new,) in zip((x, o), rated, strict=True)
    ]


def for_puzzles(family: str) -> str:
    """Return what a family's puzzle ratings are stored under.

    Its match ratings have its own name.
    """
    return f"{family} puzzles"
