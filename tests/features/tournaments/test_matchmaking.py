from datetime import UTC, datetime, timedelta

from bot.features.tournaments.model.entrant import Entrant, ranked
from bot.features.tournaments.model.matchmaking import Matchmaker
from bot.game.model.seat import Player

NOW = datetime(2026, 3, 2, tzinfo=UTC)


def entrant(number, waited=0, **sums):
    return Entrant(Player(number), NOW - timedelta(seconds=waited), **sums)


def couples(free, games=()):
    ranks = {each.player.id: each.player.id for each in free}
    return [(x.player.id, o.player.id) for x, o in Matchmaker(ranks, games).couples(free, 99)]


def test_neighbours_in_the_standings_meet_and_the_latest_to_come_is_left_over():
    free = [entrant(1, 5), entrant(2, 5), entrant(3), entrant(8, 5), entrant(9, 5)]
    assert couples(free) == [(1, 2), (8, 9)]


def test_a_repeat_is_avoided_even_where_those_who_choose_first_must_give_way():
    assert [*map(set, couples([*map(entrant, (1, 2, 3, 4))], [(3, 4)]))] == [{1, 3}, {2, 4}]


def test_x_goes_to_whoever_has_had_it_less_and_then_alternates():
    assert couples([entrant(1, extra_xs=1), entrant(2)]) == [(2, 1)]
    assert couples([entrant(1), entrant(2)], [(1, 2)]) == [(2, 1)]
    assert couples([entrant(1), entrant(2)], [(2, 1)]) == [(1, 2)]


def test_equal_points_go_to_fewer_games_and_then_to_wins_as_o():
    table = ranked(
        [
            entrant(6),
            entrant(5, losses=3),
            entrant(4, draws=2),
            entrant(2, wins=1),
            entrant(3, wins=1),
            entrant(1, wins=1, wins_as_o=1),
        ]
    )
    assert [(rank, each.player.id) for rank, each in table] == [
        *((1, 1), (2, 2), (2, 3)),
        *((4, 4), (5, 5), (6, 6)),
    ]
