"""Finds puzzles in games between our own levels, and grades them by how the levels fare."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from bot import ai
from bot.ai.answers import TooHardError
from bot.ai.dice import Dice
from bot.ai.puzzles import Problem
from bot.rules import Move, Position, Reason, history, start
from bot.rules.levels import LADDERS, Level
from bot.rules.symmetry import images


class Source(NamedTuple):
    share: float
    """This is its fraction of all the puzzles."""
    players: tuple[Level, ...]
    budget: int
    """One puzzle's whole proof may take this many positions.

    It keeps every later move quick to judge.
    """


SOURCES = {
    "ultimate": Source(0.7, (Level.CASUAL, Level.MEDIUM), 40_000),
    "quantum3": Source(0.15, (Level.EASY, Level.MEDIUM), 300_000),
    "quantum4": Source(0.15, (Level.EASY, Level.MEDIUM), 300_000),
}
_POSITIONS_TRIED = 16
"""They are counted from the end of each game."""
_FEWEST_CHOICES = 3
_LONG = 6
_MOST_OF_A_KIND = 0.35
_TRIES_FOR_A_LEVEL = 3
_EASIEST, _FOR_FAILING, _FOR_A_TURN = 700, 1500, 80


class _Candidate(NamedTuple):
    position: Position
    solution: Move
    turns: int
    finished: Position

    @property
    def kind(self) -> tuple[int, bool, bool]:
        outcome = self.finished.outcome
        is_by_numbers = outcome is not None and outcome.reason is Reason.EARLIER_LINE
        return min(self.turns, _LONG), _is_half_a_turn(self.position), is_by_numbers


def find(variant: str, wanted: int) -> Iterator[Problem]:
    """Take one from a game at most, of the scarcest kind, and none on another's line of play."""
    kinds: Counter[tuple[int, bool, bool]] = Counter()
    starts: set[int] = set()
    passed: set[int] = set()
    for seed in count():
        if kinds.total() >= wanted:
            return
        candidates = _candidates(_game(variant, seed), SOURCES[variant].budget)
        for each in sorted(candidates, key=lambda each: kinds[each.kind] * each.turns):
            line = {*map(_key, [*history(each.finished)][-2 * _POSITIONS_TRIED :])}
            is_new = _key(each.position) not in passed and starts.isdisjoint(line)
            if is_new and kinds[each.kind] < _MOST_OF_A_KIND * wanted:
                kinds[each.kind] += 1
                starts.add(_key(each.position))
                passed |= line
                yield Problem(
                    _difficulty(each), each.turns, str(each.solution), each.position.record
                )
                break


def _game(variant: str, seed: int) -> Position:
    dice, position = Dice(seed, "puzzles"), start(variant)
    levels = {side: dice.pick(SOURCES[variant].players) for side in "XO"}
    while position.turn:
        position = position.play(ai.choose(position, levels[position.turn], seed).move)
    return position


def _candidates(game: Position, budget: int) -> list[_Candidate]:
    found = []
    with suppress(TooHardError):  # Earlier positions would be harder still.
        for position in reversed([*history(game)][-_POSITIONS_TRIED - 1 : -1]):
            if candidate := _candidate(position, budget):
                found.append(candidate)
    return found


def _candidate(position: Position, budget: int) -> _Candidate | None:
    assert position.turn
    if len(position.legal_moves) < _FEWEST_CHOICES and not _is_half_a_turn(position):
        return None
    proof = ai.Proof(position, position.turn, budget)
    turns = proof.turns_to_win(position)
    if turns is None or turns < 2:
        return None
    winning = (move for move in position.legal_moves if proof.wins(position.play(move)))
    solution = next(winning)
    if next(winning, None):
        return None
    return _Candidate(position, solution, turns, ai.Proof(position, position.turn).finish(position))


def _is_half_a_turn(position: Position) -> bool:
    return any(position.play(move).turn is position.turn for move in position.legal_moves[:2])


def _difficulty(candidate: _Candidate) -> int:
    position = candidate.position
    assert position.turn
    proof = ai.Proof(position, position.turn)
    solved = [
        _solves(position, proof, level, seed)
        for level in LADDERS[position.family]
        if level not in (Level.MASTER, Level.EXPERT)
        for seed in range(_TRIES_FOR_A_LEVEL)
    ]
    failing = solved.count(False) / len(solved)
    return round(_EASIEST + _FOR_FAILING * failing + _FOR_A_TURN * (candidate.turns - 2))


def _solves(position: Position, proof: ai.Proof, level: Level, seed: int) -> bool:
    side = position.turn
    while position.turn and proof.wins(position):
        if position.turn is side:
            position = position.play(ai.choose(position, level, seed).move)
        else:
            position = proof.after_best_turn(position)
    return proof.wins(position)


def _key(position: Position) -> int:
    return hash(frozenset(images(position)))
