"""What each level promises, judged by the rules alone."""

import pytest

from bot.ai import Level, choose
from bot.rules import Side
from bot.rules.ultimate import HAS_LINE, board_of, cell_of
from tests.ai.positions import unfinished, won_by


def completes_line(position, side, move):
    return HAS_LINE[position.cells(side, board_of(move)) | 1 << cell_of(move)]


def test_ultimate_easy_takes_a_board_or_else_blocks():
    seen = set()
    for seed, position in enumerate(unfinished("ultimate", 20)):
        move = choose(position, Level.EASY, seed).move
        for side in (position.turn, position.turn.other):
            if any(completes_line(position, side, legal) for legal in position.legal_moves):
                assert completes_line(position, side, move), position.record
                seen.add(side is position.turn)
                break
    assert seen == {True, False}


def wins_at_once(position):
    side = position.turn
    return any(won_by(position.play(move), side) for move in position.legal_moves)


@pytest.mark.parametrize(("level", "games"), [(Level.MEDIUM, 150), (Level.MASTER, 25)])
def test_ultimate_takes_a_win_and_never_needlessly_allows_one(level, games):
    wins = escapes = free_traps = 0
    for seed, position in enumerate(unfinished("ultimate", games)):
        if max(taken.bit_count() for taken in position.taken) < 2:
            continue
        after = position.play(choose(position, level, seed, ms=1).move)
        if wins_at_once(position):
            assert won_by(after, position.turn), after.record
            wins += 1
            continue
        traps = [
            option for option in map(position.play, position.legal_moves) if wins_at_once(option)
        ]
        if 0 < len(traps) < len(position.legal_moves):
            assert after not in traps, after.record
            escapes += 1
            free_traps += any(trap.free_move for trap in traps)
    assert min(wins, escapes, free_traps) > 10


def wins_this_turn(position, side):
    """Whether `side`, to move, can win before the other side places another mark."""
    if position.outcome:
        return won_by(position, side)
    afters = map(position.play, position.legal_moves)
    if position.cycle:
        return any(wins_this_turn(after, side) for after in afters)
    return any(is_won(after, side) for after in afters)


def is_won(position, side):
    """Whether `side` has won, or will however the other side collapses."""
    if position.cycle:
        return all(won_by(position.play(square), side) for square in position.legal_moves)
    return won_by(position, side)


def turn_endings(position):
    for after in map(position.play, position.legal_moves):
        yield from turn_endings(after) if position.cycle and not after.outcome else [after]


def computer_turn(position, level, seed):
    side = position.turn
    while position.turn is side:
        position = position.play(choose(position, level, seed, ms=2).move)
    return position


@pytest.fixture(scope="module", params=[("quantum3", 30, 9), ("quantum4", 40, 8)], ids=str)
def quantum_tactics(request):
    """Positions with a win this turn; and positions with the ways to lose on the next."""
    name, games, most_open = request.param
    wins, dangers = [], []
    for position in unfinished(name, games):
        if position.next_number < 5 or len(position.open_squares) > most_open:
            continue
        if wins_this_turn(position, position.turn):
            wins.append(position)
            continue
        endings = list(turn_endings(position))
        losing = [ending for ending in endings if wins_this_turn(ending, position.turn.other)]
        if 0 < len(losing) < len(endings):
            dangers.append((position, losing))
    assert min(len(wins), len(dangers)) > 5
    return wins, dangers


@pytest.mark.parametrize("level", [Level.MEDIUM, Level.HARD, Level.MASTER])
def test_quantum_takes_a_forced_win_and_avoids_a_loss_next_turn(quantum_tactics, level):
    wins, dangers = quantum_tactics
    for seed in range(3):
        for position in wins:
            assert is_won(computer_turn(position, level, seed), position.turn), position.record
        for position, losing in dangers:
            assert computer_turn(position, level, seed) not in losing, position.record


def test_quantum_easy_takes_a_collapse_that_wins():
    offers = [
        position
        for position in unfinished("quantum3", 60)
        if position.cycle
        and any(won_by(position.play(s), position.turn) for s in position.legal_moves)
    ]
    assert {position.turn for position in offers} == set(Side)
    for position in offers:
        assert won_by(position.play(choose(position, Level.EASY, 0).move), position.turn)
