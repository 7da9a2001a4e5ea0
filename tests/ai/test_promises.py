"""What each level promises, judged by the rules alone."""

import pytest

from bot.ai import Level, choose
from bot.ai.dice import Dice
from bot.ai.ultimate import hard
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


@pytest.fixture(scope="module")
def ultimate_tactics():
    """Positions with a game win on offer; and positions with the ways to allow one needlessly."""
    wins, dangers = [], []
    for position in unfinished("ultimate", 150):
        if max(taken.bit_count() for taken in position.taken) < 2:
            continue
        if wins_at_once(position):
            wins.append(position)
            continue
        traps = [
            option for option in map(position.play, position.legal_moves) if wins_at_once(option)
        ]
        if 0 < len(traps) < len(position.legal_moves):
            dangers.append((position, traps))
    free_traps = sum(any(trap.free_move for trap in traps) for _, traps in dangers)
    assert min(len(wins), len(dangers), free_traps) > 100
    return wins, dangers


def after_choice(position, level, seed):
    return position.play(choose(position, level, seed, ms=1).move)


@pytest.mark.parametrize("level", list(Level)[1:])
def test_ultimate_takes_a_win_from_casual_up(ultimate_tactics, level):
    wins, _ = ultimate_tactics
    for seed, position in enumerate(wins):
        assert won_by(after_choice(position, level, seed), position.turn), position.record


@pytest.mark.parametrize("level", list(Level)[2:])
def test_ultimate_never_needlessly_allows_a_win_from_medium_up(ultimate_tactics, level):
    _, dangers = ultimate_tactics
    for seed, (position, traps) in enumerate(dangers if level is Level.MEDIUM else dangers[::4]):
        assert after_choice(position, level, seed) not in traps, position.record


def test_playouts_too_few_to_see_the_replies_still_allow_no_win(ultimate_tactics):
    _, dangers = ultimate_tactics
    for position, traps in dangers[::4]:
        move = hard.choose(position, Dice(0, ""), None, iterations=1).move
        assert position.play(move) not in traps, position.record


def test_casual_sometimes_overlooks_a_winning_reply(ultimate_tactics):
    _, dangers = ultimate_tactics
    blunders = sum(
        after_choice(position, Level.CASUAL, seed) in traps
        for seed, (position, traps) in enumerate(dangers)
    )
    assert 0 < blunders < len(dangers) / 3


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
