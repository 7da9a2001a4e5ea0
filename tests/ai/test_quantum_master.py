import pytest

from bot.ai import Level, appraise, choose
from bot.ai.quantum import perfect
from bot.rules import Quantum, read_record
from tests.ai import exhaustive
from tests.ai.positions import exhaustive_value, unfinished

AFTER_TWO_MARKS = [position for position in unfinished("quantum3", 16) if position.next_number > 2]


def test_the_second_solver_agrees_with_minimax_over_the_rules():
    late = [position for position in unfinished("quantum3", 20) if position.next_number > 6]
    assert {exhaustive.value(position) for position in late} == {-1, 0, 1}
    for position in late:
        assert exhaustive.value(position) == exhaustive_value(position), position.record


@pytest.mark.parametrize("ms", [None, 1])
def test_master_never_gives_up_a_win_or_a_draw(ms):
    for seed, position in enumerate(AFTER_TWO_MARKS):
        after = position.play(choose(position, Level.MASTER, seed, ms=ms).move)
        assert exhaustive.value(after) == exhaustive.value(position), after.record


def test_appraisals_are_exact():
    for position in AFTER_TWO_MARKS:
        appraisal = appraise(position, ms=1)
        assert appraisal.exact
        assert appraisal.value == exhaustive.value(position), position.record
        assert appraisal.value == exhaustive.value(position.play(appraisal.best))


def test_only_the_long_diagonals_win():
    empty = Quantum.start(3)
    values = {str(move): appraise(empty.play(move), ms=1).value for move in empty.legal_moves}
    assert {move: value for move, value in values.items() if value} == {"a1-c3": 1, "c1-a3": 1}
    assert {str(choose(empty, Level.MASTER, seed).move) for seed in range(12)} == {"a1-c3", "c1-a3"}


def share_of_wrong_replies(position):
    """A collapse and the move after it are one reply."""
    if position.outcome:
        return 0
    value = exhaustive.value(position)
    afters = [position.play(move) for move in position.legal_moves]
    return sum(
        exhaustive.value(after) != value or (bool(position.cycle) and share_of_wrong_replies(after))
        for after in afters
    ) / len(afters)


@pytest.mark.parametrize("record", ["a1-b1 b2-c3 a2-c1", "a1-b1 b2-c3"])
def test_among_equal_moves_master_leaves_most_room_to_go_wrong(record):
    position = read_record(f"quantum3 {record}")
    afters = {move: position.play(move) for move in position.legal_moves}
    room = {
        move: share_of_wrong_replies(after)
        for move, after in afters.items()
        if exhaustive.value(after) == exhaustive.value(position)
    }
    assert min(room.values()) < max(room.values())
    assert room[choose(position, Level.MASTER, 0).move] == pytest.approx(max(room.values()))


def test_the_shipped_table_is_what_the_solver_finds():
    solver, table = perfect.Solver({}), perfect.shipped_table()
    for position in unfinished("quantum3", 8):
        if position.next_number == perfect.TABLE_MARKS + 1 and not position.cycle:
            assert table[perfect.key(position)] == solver.solve(position)


@pytest.mark.parametrize("name", ["quantum4", "quantum5"])
def test_proofs_on_larger_grids_agree_with_minimax(name):
    late = [position for position in unfinished(name, 150) if len(position.open_squares) <= 4]
    assert len(late) > 10
    for position in late:
        appraisal = appraise(position, ms=60_000)
        assert (appraisal.value, appraisal.exact) == (exhaustive_value(position), True)
