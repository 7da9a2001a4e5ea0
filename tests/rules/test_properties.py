import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules import IllegalError, Pair, Side, Square, history
from bot.rules.quantum import SIZES
from bot.rules.ultimate import SQUARES, board_of, cell_of
from tests.games import GAME_NAMES, needs_open_spiel, random_game


@given(st.sampled_from(GAME_NAMES), st.integers())
def test_a_game_has_a_turn_and_moves_until_it_has_an_outcome(name, seed):
    *playing, finished = positions = random_game(name, seed)
    assert all(position.turn and position.legal_moves for position in playing)
    assert (finished.turn, finished.legal_moves) == (None, ())
    assert list(history(finished)) == positions


@given(st.integers(), st.data())
def test_ultimate_accepts_exactly_its_legal_moves(seed, data):
    position = data.draw(st.sampled_from(random_game("ultimate", seed)))
    for square in (Square(row, column) for row in range(10) for column in range(10)):
        if square in position.legal_moves:
            assert position.play(square).mark_at(square) is position.turn
        else:
            with pytest.raises(IllegalError):
                position.play(square)


@given(st.sampled_from(SIZES), st.integers())
def test_every_quantum_mark_ends_in_one_of_its_squares(size, seed):
    for before, after in pairwise(random_game(f"quantum{size}", seed)):
        pairs = [move for move in after.moves if isinstance(move, Pair)]
        still_quantum = {mark.number for mark in after.quantum_marks}
        for number, pair in enumerate(pairs, 1):
            held = [after.classical_at(square) for square in pair]
            assert held == [0, 0] if number in still_quantum else held.count(number) == 1
        if before.cycle:
            assert after.classical_at(after.moves[-1]) == before.cycle[-1].number
            assert after.turn in (before.turn, None)
            ends = [square for mark in before.cycle for square in mark.pair]
            assert all(ends.count(square) == 2 for square in ends)


def open_spiel_moves(state, position):
    if not position.free_move:
        return {SQUARES[position.lit_boards[0]][cell] for cell in state.legal_actions()}
    boards = state.legal_actions()
    return {SQUARES[board][cell] for board in boards for cell in state.child(board).legal_actions()}


@needs_open_spiel
def test_ultimate_agrees_with_open_spiel_on_random_games():
    import pyspiel

    game = pyspiel.load_game("ultimate_tic_tac_toe")
    winners = set()
    for seed in range(500):
        state = game.new_initial_state()
        positions = random_game("ultimate", seed)
        for position, following in pairwise(positions):
            assert open_spiel_moves(state, position) == set(position.legal_moves)
            if position.free_move:
                state.apply_action(board_of(following.moves[-1]))
            state.apply_action(cell_of(following.moves[-1]))
        winner = positions[-1].outcome.winner
        # OpenSpiel plays dead draws out, and they must stay draws.
        chance = random.Random(seed)
        while winner is None and not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
        assert state.is_terminal()
        assert state.returns()[0] == {Side.X: 1, Side.O: -1, None: 0}[winner]
        winners.add(winner)
    assert winners == {Side.X, Side.O, None}
