from collections import Counter, defaultdict
from functools import partial

import numpy as np
import pytest

from bot.ai import Level, appraise, choose
from bot.ai.dice import Dice
from bot.ai.ultimate import master, net, player, search, tree, weights
from bot.ai.ultimate.boards import winning_move
from bot.ai.ultimate.state import square_of
from bot.lab.arena.contestants import OurLevel, RandomMover
from bot.lab.arena.match import ArenaSetup, play_games, points
from bot.rules import history, read_record
from tests.ai.endgames import check, endgames, playable_squares
from tests.ai.positions import exhaustive_value, unfinished
from tests.games import ULTIMATE_X_WINS

ENDGAMES = [position for position in unfinished("ultimate", 80) if playable_squares(position) <= 8]


def test_masters_proofs_agree_with_minimax():
    values = [exhaustive_value(position) for position in ENDGAMES]
    assert set(values) == {-1, 0, 1}
    for position, value in zip(ENDGAMES, values, strict=True):
        appraisal = appraise(position, ms=60_000)
        assert (appraisal.value, appraisal.exact) == (value, True), position.record
        assert exhaustive_value(position.play(appraisal.best)) == value, position.record


def test_hard_converts_won_endgames():
    won = [p for p in ENDGAMES if exhaustive_value(p) == (1 if p.turn == "X" else -1)]
    assert len(won) > 10
    for position in won:
        after = position.play(choose(position, Level.HARD, 0).move)
        assert exhaustive_value(after) == exhaustive_value(position), after.record


def test_a_decided_game_is_appraised_as_decided():
    *_, before_the_blunder, before_the_win, _ = history(read_record(ULTIMATE_X_WINS))
    assert appraise(before_the_win, ms=1).value == 1
    assert appraise(before_the_blunder, ms=20).value > 0.3


def test_masters_proofs_agree_with_a_second_solver_and_its_wins_are_the_shortest():
    results = Counter(check(position, 20_000) for position in endgames(range(60), 17))
    assert results.keys() == {("won", 0), ("drawn", 0), ("lost", 0)}
    assert min(results.values()) >= 5


def test_proofs_survive_a_tree_that_keeps_filling_up(monkeypatch):
    monkeypatch.setattr(master, "_MOST_NODES", 40)
    verdicts = Counter(check(position, 20_000)[0] for position in endgames(range(30), 14))
    assert min(verdicts[verdict] for verdict in ("won", "drawn", "lost")) >= 2


def test_an_assured_draw_is_given_up_only_for_a_chance_to_win():
    seen = 0
    for position in endgames(range(60), 22):
        growing = master.plant(position.moves, 2000)
        for _ in range(0 if winning_move(position) else 100):
            if not search.grow(growing, weights.shipped(), 5):
                break
            moves = growing.edges[1:][: growing.nodes[0]["edges"]]
            assert all((moves["least"] <= moves["score"]) & (moves["score"] <= moves["most"]))
            if moves["least"].max() == 0:
                best, seen = growing.edges[search.best_edge(growing)], seen + 1
                assert best["least"] == 0 or best["most"] == 1, position.record
    assert seen > 50


def test_ambition_raises_the_hopes_of_either_side_and_changes_no_proof():
    def value(position, ambition):
        return master.think(position, Dice(0, ""), None, 300, hurry=False, ambition=ambition).value

    for position in history(read_record("ultimate e5 d4 a2 b4")):
        assert value(position, master.AMBITION) > value(position, 0) + 0.02, position.record
    for position in ENDGAMES:
        for_x = value(position, master.AMBITION) * (1 if position.turn == "X" else -1)
        assert for_x == exhaustive_value(position), position.record


def test_master_plays_with_ambition_and_expert_and_hints_without(monkeypatch):
    monkeypatch.setattr(master, "ITERATIONS", 30)
    monkeypatch.setattr(player, "_EXPERT_ITERATIONS", 30)
    monkeypatch.setattr(master, "spend", lambda advance, effort, ms: advance(effort))

    def moves(think):
        return [think(position, Dice(0, "")).move for position in unfinished("ultimate", 3)]

    plain = moves(partial(master.think, ms=None))
    ambitious = moves(partial(master.think, ms=None, ambition=master.AMBITION))
    assert plain != ambitious
    assert moves(lambda at, dice: player.choose(at, Level.MASTER, dice, None)) == ambitious
    assert moves(lambda at, dice: player.choose(at, Level.EXPERT, dice, None)) == plain
    assert moves(partial(player.examine, ms=1)) == plain


def glanced(position, judge):
    """The tree after one iteration."""
    glanced = master.plant(position.moves, 100)
    search.grow(glanced, judge, 1)
    return glanced


def test_a_move_draws_more_thought_the_more_the_net_doubts_it():
    sure = weights.zeroed(weights.shipped().dtype)
    sure[:] = weights.shipped()
    sure["outputs"][0, net.MOVE_DOUBT] = 0
    position = read_record("ultimate e5 d4 a2 b4")
    moves = slice(1, 1 + len(position.legal_moves))
    doubting = glanced(position, weights.shipped())
    gains = doubting.edges["pull"][moves] / glanced(position, sure).edges["pull"][moves]
    assert gains.min() > 1
    assert list(gains.argsort()) == list(doubting.work[0]["doubts"][moves].argsort())


def test_a_value_counts_for_less_the_more_the_net_doubts_it():
    trees = [glanced(at, weights.shipped()) for at in history(read_record("ultimate e5 d4 a2 b4"))]
    trees.sort(key=lambda each: each.work[0]["doubts"][0])
    assert all(np.diff([each.nodes[0]["weight"] for each in trees]) < 0)


def grown(position, most_nodes, iterations):
    """The tree, and by node every position that leads to it."""
    grown = master.plant(position.moves, most_nodes)
    search.grow(grown, weights.shipped(), iterations)
    reached = defaultdict(list)

    def walk(index, position):
        reached[index].append(position)
        node = grown.nodes[index]
        assert node["first"] + node["edges"] <= grown.used[tree.EDGES]
        for edge in grown.edges[node["first"] :][: node["edges"]]:
            after = position.play(square_of(edge["move"]))
            if edge["node"] != tree.UNSEEN:
                walk(edge["node"], after)

    walk(0, position)
    assert max(reached) < grown.used[tree.NODES]
    return grown, reached


def test_a_full_tree_is_pruned_and_stays_sound():
    pruned, reached = grown(read_record("ultimate e5 d4 a2 b4"), 300, 10_000)
    assert pruned.edges[0]["visits"] == 10_000
    assert 30 < len(reached) <= 300


def test_two_orders_of_moves_share_a_node():
    shared = [
        positions
        for position in endgames(range(4), 30)
        for positions in grown(position, 2000, 500)[1].values()
        if len(positions) > 1
    ]
    assert len(shared) > 20
    assert any(len({position.marks for position in positions}) > 1 for positions in shared)
    for positions in shared:
        assert len({(each.turn, each.taken, tuple(each.legal_moves)) for each in positions}) == 1


class BriefMaster:
    def move(self, position, seed):
        return master.think(position, Dice(seed, ""), None, iterations=1000).move


def usual(level):
    return OurLevel(level, None)


@pytest.mark.parametrize(
    ("stronger", "weaker", "games", "least_share"),
    [
        (usual(Level.EASY), RandomMover(), 100, 0.75),
        (usual(Level.CASUAL), usual(Level.EASY), 60, 0.65),
        (usual(Level.MEDIUM), usual(Level.CASUAL), 60, 0.65),
        (usual(Level.SHARP), usual(Level.MEDIUM), 30, 0.6),
        (usual(Level.STRONG), usual(Level.SHARP), 30, 0.6),
        (usual(Level.HARD), usual(Level.MEDIUM), 4, 0.75),
        (usual(Level.EXPERT), usual(Level.STRONG), 10, 0.75),
        (BriefMaster(), usual(Level.HARD), 4, 0.75),
    ],
    ids=list(Level),
)
def test_each_level_beats_a_lower_one(stronger, weaker, games, least_share):
    finished = play_games(ArenaSetup("", "", "ultimate", 4, 0), stronger, weaker, range(games))
    assert np.mean([points(number, game) for number, game in enumerate(finished)]) >= least_share
