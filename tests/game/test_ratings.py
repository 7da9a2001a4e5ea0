import pytest

from bot.game.model.ratings import NEWCOMER, Rating, after_game, is_provisional
from bot.rules import Side


def test_equals_trade_points_evenly():
    x, o = after_game(NEWCOMER, NEWCOMER, Side.O)
    assert o.mu - 1500 == pytest.approx(1500 - x.mu)
    assert 100 < o.mu - 1500 < 200
    assert [r.mu for r in after_game(NEWCOMER, NEWCOMER, None)] == pytest.approx(
        [1500, 1500], abs=1
    )


def test_an_upset_counts_for_more_than_an_expected_win():
    strong, weak = Rating(1800, 80), Rating(1400, 80)
    expected, draw, upset = (
        after_game(strong, weak, w)[0].mu - 1800 for w in (Side.X, None, Side.O)
    )
    assert upset < draw < 0 < expected < -upset


def test_a_rating_stops_being_provisional_after_about_ten_games():
    x = o = NEWCOMER
    while is_provisional(x.sigma) and x.games < 50:
        x, o = after_game(x, o, Side.of_move(x.games + 1))
    assert 8 <= x.games <= 12


@pytest.mark.parametrize(
    ("winner", "expected"),
    [
        (Side.X, (1804.5, 80.5, 1372.5, 194.2)),
        (Side.O, (1770.3, 80.2, 1583.2, 185.1)),
        (None, (1779.5, 80.2, 1526.7, 181.5)),
    ],
)
def test_unequal_players_move_as_the_model_says(winner, expected):
    """Worked out apart from the code and openskill, with Weng and Lin's Thurstone–Mosteller rule.

    Its terms are β = 200, τ = 10 and ε = 0.1.
    """
    x, o = after_game(Rating(1800, 80), Rating(1400, 200), winner)
    assert (x.mu, x.sigma, o.mu, o.sigma) == pytest.approx(expected, abs=0.1)
