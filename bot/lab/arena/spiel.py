"""Runs OpenSpiel's Monte Carlo tree search, as a yardstick for Ultimate."""

from typing import Any

from bot.lab.arena.errors import ArenaError
from bot.rules import Move, Ultimate
from bot.rules.ultimate import SQUARES, board_of, cell_of

_UCT_C = 2.0
_MEMORY_MB = 1000


class OpenSpiel:
    def __init__(self, simulations: int) -> None:
        try:
            import pyspiel
        except ImportError:
            raise ArenaError("OpenSpiel is not installed. Run: pip install open_spiel") from None
        self._pyspiel = pyspiel
        self._game = pyspiel.load_game("ultimate_tic_tac_toe")
        self._simulations = simulations

    def move(self, position: Ultimate, seed: int) -> Move:
        if len(position.legal_moves) == 1:
            return position.legal_moves[0]
        bot, state = self._bot(seed), self._state(position)

        def act() -> int:
            legal = state.legal_actions()
            action: int = legal[0] if len(legal) == 1 else bot.step(state)
            state.apply_action(action)
            return action

        # A free move is two actions: the board, then the cell.
        board = act() if position.free_move else position.lit_boards[0]
        return SQUARES[board][act()]

    def search_empty_board(self, seed: int) -> int:
        """Return the number of simulations run."""
        return int(self._bot(seed).mcts_search(self._game.new_initial_state()).explore_count)

    def _bot(self, seed: int) -> Any:
        seed %= 1 << 31
        return self._pyspiel.MCTSBot(
            self._game,
            self._pyspiel.RandomRolloutEvaluator(1, seed),
            uct_c=_UCT_C,
            max_simulations=self._simulations,
            max_memory_mb=_MEMORY_MB,
            solve=True,
            seed=seed,
            verbose=False,
        )

    def _state(self, position: Ultimate) -> Any:
        state, before = self._game.new_initial_state(), Ultimate.start()
        for square in position.moves:
            if before.free_move:
                state.apply_action(board_of(square))
            state.apply_action(cell_of(square))
            before = before.play(square)
        return state
