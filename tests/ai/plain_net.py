"""Master's net in plain NumPy, straight from its description."""

from types import SimpleNamespace

import numpy as np

from bot.ai.ultimate import looks, net, weights
from bot.ai.ultimate.boards import mover_first
from bot.rules.ultimate import LINES, board_of, cell_of


def codes_of(position):
    mine, theirs, _, _ = mover_first(position)
    return looks.TERNARY[mine] + 2 * looks.TERNARY[theirs]


def lit_of(position):
    return net.FREE if position.free_move else position.lit_boards[0]


def outputs(trained, position, moves):
    """As `net.evaluate` writes them, but the priors start at the first move."""
    w = {name: trained[name][0].astype(float) for name in weights.SHAPES}
    codes, lit = codes_of(position), lit_of(position)
    kinds = looks.LOOKS[codes]
    is_open = kinds[:, looks.WHOLE] < looks.OPEN_KINDS
    links = kinds[:, :9] + looks.CELL_KINDS * np.eye(9, dtype=int)

    def or_free(rows, bias=0):
        return np.where(is_open[:, None], rows, rows[is_open].max(axis=0) + bias)

    lights = [2 if lit == net.FREE else int(board == lit) for board in range(9)]
    boards = (w["looks"][range(10), kinds].sum(axis=1) + w["places"] + w["lit"][lights]).clip(0)
    for turn in range(weights.ROUNDS):
        ahead, behind, along = np.split(boards @ w["say"][turn] + w["say_bias"][turn], 3, axis=1)
        scale, shift, back = np.split(w["links"][turn][links], 3, axis=2)
        heard = [
            (or_free(ahead, w["free_bias"][turn]) * scale + shift).max(axis=1),
            (behind[:, None] * back).sum(axis=0),
            [
                sum(along[[*set(line) - {board}]].prod(axis=0) for line in LINES if board in line)
                for board in range(9)
            ],
        ]
        change = boards @ w["keep"][turn] + np.hstack(heard) @ w["hear"][turn]
        boards = (boards + change + w["hear_bias"][turn]).clip(0)

    summary = [net.POOLING * boards.sum(axis=0), boards[[*position.lit_boards]].max(axis=0)]
    whole, shared = np.split(np.hstack(summary) @ w["overall"] + w["overall_bias"], 2)
    targets, sources = np.split(boards @ w["roles"], 2, axis=1)
    rows = [whole]
    for move in moves:
        board, cell = board_of(move), cell_of(move)
        look = w["looks_after"][range(10), looks.LOOKS[codes[board] + 3**cell]].sum(axis=0)
        kind = w["moves"][position.play(move).closed >> cell & 1, links[board, cell]]
        rows.append(shared + sources[board] + or_free(targets)[cell] + look + kind)
    first = np.clip(rows, 0, None)
    results = (first + first @ w["second"] + w["second_bias"]).clip(0) @ w["outputs"].T
    return SimpleNamespace(
        values=np.append(results[0, net.POSITION], results[1:, net.MOVE]),
        doubts=np.append(results[0, net.POSITION_DOUBT], results[1:, net.MOVE_DOUBT]),
        priors=results[1:, net.PRIOR],
        suspense=results[0, net.SUSPENSE],
    )
