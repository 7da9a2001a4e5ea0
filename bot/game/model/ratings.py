"""Rates players with openskill, on a scale that chess players will know."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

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
XS_EDGE = {
    "ultimate": 33,
    "quantum3": 88,
    "quantum4": 35,
    "quantum5": 14,
    "quantum6": 9,
    "quantum7": 14,
    "quantum8": 0,
}
"""Moving first is worth this many points. `ninefold bench sides` measures it."""
_MODEL = ThurstoneMostellerFull(mu=NEWCOMER.mu, sigma=NEWCOMER.sigma, beta=200, tau=10)


def is_provisional(sigma: float) -> bool:
    return sigma > PROVISIONAL_ABOVE


def worth_of(score: float) -> float:
    """Return the lead in rating at which the model expects that mean score."""
    return NormalDist(sigma=sqrt(2) * _MODEL.beta).inv_cdf(score)


def after_game(x: Rating, o: Rating, winner: Side | None, xs_edge: float = 0) -> list[Rating]:
    """X is taken to have played `xs_edge` above their rating."""
    teams = [_MODEL.rating(x.mu + xs_edge, x.sigma)], [_MODEL.rating(o.mu, o.sigma)]
    (new_x,), (new_o,) = _MODEL.rate([*teams], scores=[float(winner is side) for side in Side])
    return [
        Rating(new_x.mu - xs_edge, new_x.sigma, x.games + 1),
        Rating(new_o.mu, new_o.sigma, o.games + 1),
    ]


def for_puzzles(family: str) -> str:
    """Return what a family's puzzle ratings are stored under.

    Its match ratings have its own name.
    """
    return f"{family} puzzles"


def for_strangers(family: str) -> str:
    """Return what a family's ratings across the whole bot are stored under."""
    return f"{family} anywhere"
