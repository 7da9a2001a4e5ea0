import numpy as np
import pytest

from bot.ai import Level, appraise, choose
from bot.ai.dice import Dice
from bot.ai.ultimate import master, net, tree
from bot.ai.ultimate.boards import mover_first
from bot.lab.arena.contestants import OurLevel, RandomMover
from bot.lab.arena.match import ArenaSetup, play_games, points
from bot.rules import history, read_record
from bot.rules.ultimate import FULL, MEMBERS, SQUARES
from tests.ai.positions import exhaustive_value, unfinished
from tests.games import ULTIMATE_X_WINS


def playable_squares(position):
    filled = position.marks[0] | position.marks[1]
    return sum(len(MEMBERS[FULL & ~filled >> 9 * b]) for b in MEMBERS[FULL & ~position.closed])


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


def plain_value(weights, position):
    """The net in floating point, straight from its description."""
    theirs, mine, _, _ = mover_first(position)
    pattern_of, inputs = net.patterns()
    lit = net.FREE if position.free_move else position.lit_boards[0]
    first, second, head = (layer.astype(float) for layer in weights)
    sums = first[net.LIT_INPUT + lit].copy()
    for board in range(9):
        active = inputs[pattern_of[net.TERNARY[mine[board]] + 2 * net.TERNARY[theirs[board]]]]
        sums += first[board * net.BOARD_INPUTS + active[active >= 0]].sum(axis=0)
    sums = sums.clip(0, 1)
    units = second[lit] @ (sums[: net.GATES] * sums[net.GATES :]) + head[lit, 0]
    return np.tanh(units @ head[lit, 1] + units.clip(0) @ head[lit, 2] + head[lit, 3, 0])


def test_the_vector_code_computes_the_shipped_net():
    file = net.files(net.__package__) / net.WEIGHTS_FILE
    assert len(file.read_bytes()) <= 2_000_000
    with file.open("rb") as opened:
        weights = net.read_weights(opened)
    errors = []
    for position in unfinished("ultimate", 3):
        if len(position.moves) < 40:
            search = master.plant(position.moves, most_nodes=200)
            tree.grow(search, net.shipped(), 1)
            for child in search.nodes[1 : search.used[0]]:
                after = position.play(SQUARES[child["move"] >> 4][child["move"] & 15])
                if not after.outcome:
                    expected = plain_value(weights, after).clip(child["least"], child["most"])
                    errors.append(abs(child["score"] - expected))
    assert len(errors) > 500
    assert max(errors) < 0.06
    assert np.mean(errors) < 0.015


def test_a_full_tree_is_pruned_and_stays_sound():
    position = read_record("ultimate e5 d4 a2 b4")
    search = master.plant(position.moves, most_nodes=2000)
    assert tree.grow(search, net.shipped(), 10_000)
    assert search.nodes[0]["visits"] == 10_000

    def count_nodes(index, position):
        node = search.nodes[index]
        children = range(node["first"], node["first"] + node["children"])
        assert sum(search.nodes[child]["visits"] for child in children) <= node["visits"]
        moves = (search.nodes[child]["move"] for child in children)
        afters = (position.play(SQUARES[move >> 4][move & 15]) for move in moves)
        return 1 + sum(map(count_nodes, children, afters))

    assert count_nodes(0, position) == search.used[0] <= 2000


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
