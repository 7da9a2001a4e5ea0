"""Taps on a fixed schedule, each timed from when it was due, and the moves that came of them."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field
from itertools import cycle, islice
from typing import NamedTuple

from bot.game.model.refusals import TOO_BUSY
from tests.loopback.hub import until
from tests.loopback.table import answered, claim_of

DISCORDS_DEADLINE = 3
_PATIENCE = 2 * DISCORDS_DEADLINE
_PATIENCE_FOR_A_NEW_GAME = 9
"""Just short of the table's next turn."""
_SECOND_TAP_AFTER = 1.0
_LOOK_EVERY = 0.2


class Move(NamedTuple):
    """One that Discord took an answer to in time, and then showed."""

    game_id: str
    record: str
    due: float


@dataclass
class Play:
    began: float = field(default_factory=time.perf_counter)
    waits: list = field(default_factory=list)
    """For each tap, until the bot's answer left it."""
    late: int = 0
    """Taps that Discord took no answer to."""
    missed: int = 0
    """Turns at which a table had no board to tap."""
    refused: Counter = field(default_factory=Counter)
    """Taps that the bot was too busy for, by their games' commands."""
    tapped_moves: int = 0
    shown: list = field(default_factory=list)

    def wait_ms(self, share):
        return round(1000 * sorted(self.waits)[int(share * len(self.waits))], 1)

    def stored(self, bot):
        """The moves that count: answered in time, shown, and in the database."""
        records = dict(bot.sql("SELECT id, record FROM games"))
        return [m for m in self.shown if f"{records.get(m.game_id)} ".startswith(f"{m.record} ")]


async def generate(tables, rate, seconds, *, whole_moves=True):
    """`rate` is in whole moves a second, or else in taps."""
    play = Play()
    async with asyncio.TaskGroup() as turns:
        for number, table in enumerate(islice(cycle(tables), int(rate * seconds))):
            due = play.began + number / rate
            await asyncio.sleep(due - time.perf_counter())
            turns.create_task(_turn(play, table, due) if whole_moves else _tap(play, table, due))
    return play


async def _turn(play, table, due):
    """A move in one tap or two. A table whose game is over starts another first."""
    for _ in range(4):
        if table.board and not table.pad:
            break
        is_starting = not table.board
        waiting = table.challenge
        if await _tap(play, table, due, whole=True):
            return
        if is_starting and not await until(
            lambda: table.pad or table.challenge not in (None, waiting),  # noqa: B023
            _PATIENCE_FOR_A_NEW_GAME,
            _LOOK_EVERY,
        ):
            break
        # Nobody taps a board before seeing it.
        due = max(due + _SECOND_TAP_AFTER, time.perf_counter())
        await asyncio.sleep(due - time.perf_counter())
    play.missed += 1


async def _tap(play, table, due, *, whole=False):
    """True if it was refused, or was a move. That is watched for, as part of a `whole` turn."""
    is_move, is_on_a_board = False, bool(table.pad)
    if is_on_a_board:
        game_id = claim_of(table.board)[0]
        earlier = set(table.tapped[game_id])
        asked, is_move = await table.tap_pad()
    else:
        asked = await table.begin()
    await answered(asked, _PATIENCE)
    play.waits.append(min((asked.answered_at or float("inf")) - due, _PATIENCE))
    play.late += asked.acknowledged_at is None
    if asked.said == TOO_BUSY.english:
        play.refused[table.command if is_on_a_board else "new game"] += 1
        if is_move:
            table.tapped[game_id] = earlier
        return True
    play.tapped_moves += is_move
    if is_move and asked.acknowledged_at and whole:
        for record in table.tapped[game_id] - earlier:
            if await until(lambda: _has_shown(table, game_id, record), _PATIENCE, _LOOK_EVERY):  # noqa: B023
                play.shown.append(Move(game_id, record, due))
    return is_move


def _has_shown(table, game_id, record):
    return any(f"{shown} ".startswith(f"{record} ") for shown in table.shown[game_id])
