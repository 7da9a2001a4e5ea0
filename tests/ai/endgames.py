"""Checks master's endgames against the second solver, which shares no code with it.

`python -m tests.ai.endgames` does so at length, at a third of master's usual effort.
"""

from collections import Counter

from bot.ai import Level, Proof, choose
from bot.ai.dice import Dice
from bot.ai.ultimate import master
from bot.rules import start
from bot.rules.ultimate import FULL, MEMBERS
from tests.puzzles.ultimate import winning_moves

ANY_TURNS = 41


def playable_squares(position):
    filled = position.marks[0] | position.marks[1]
    return sum(len(MEMBERS[FULL & ~filled >> 9 * b]) for b in MEMBERS[FULL & ~position.closed])


def endgames(seeds, most_squares):
    """From each game between two of our levels, the first position that small."""
    for seed in seeds:
        position, level = start("ultimate"), (Level.MEDIUM, Level.SHARP)[seed % 2]
        while position.turn and playable_squares(position) > most_squares:
            position = position.play(choose(position, level, seed).move)
        if position.turn:
            yield position


def can_win(position):
    return bool(position.turn and winning_moves(position.record, ANY_TURNS))


def plain_value(position, move):
    """Of a move, for its side."""
    after = position.play(move)
    if after.outcome:
        return int(after.outcome.winner is not None)
    if can_win(after):
        return -1
    replies = map(after.play, after.legal_moves)
    return int(all(map(can_win, replies)))


def fewest_turns(position):
    return next(turns for turns in range(1, ANY_TURNS) if winning_moves(position.record, turns))


def think(position, iterations):
    return master.think(position, Dice(0, position.record), None, iterations, hurry=False)


def check(position, iterations):
    """Raises if a proof is wrong. Returns what it was, and how many turns a win took too many."""
    result = think(position, iterations)
    if not result.exact:
        return "unproved", 0
    assert plain_value(position, result.move) == result.value, position.record
    if result.value == 1:
        return "won", turns_taken(position, iterations) - fewest_turns(position)
    assert not can_win(position), position.record
    if result.value == -1:
        assert {plain_value(position, move) for move in position.legal_moves} == {-1}
    return "lost" if result.value else "drawn", 0


def turns_taken(position, iterations):
    """By master, to win against the most stubborn defence."""
    side, turns = position.turn, 0
    defence = Proof(position, side)
    while position.turn:
        if position.turn is side:
            result, turns = think(position, iterations), turns + 1
            assert (result.value, result.exact) == (1, True), position.record
            position = position.play(result.move)
        else:
            position = position.play(defence.best_move(position))
    assert position.outcome.winner is side, position.record
    return turns


if __name__ == "__main__":
    tally = Counter(check(position, 40_000) for position in endgames(range(300), 22))
    for (verdict, excess), number in sorted(tally.items()):
        print(number, verdict, f"with {excess} turns too many" if verdict == "won" else "")
