"""Whether each game should have been played: by whom, when, and from which side."""

import time
from collections import Counter
from itertools import pairwise

from tests.faults.arena.waits import LONGEST_WAIT_SECONDS, SECONDS_TO_LEAVE

_SECONDS_TO_SHOW_A_RESULT = 3
"""After a kill, the result of one game and the board of the next are owed together."""
_STORED_OVERLAPS = """
    SELECT one.id, next.id FROM games AS one JOIN games AS next ON one.rowid < next.rowid
    WHERE (next.x_id IN (one.x_id, one.o_id) OR next.o_id IN (one.x_id, one.o_id))
        AND (one.ending IS NULL OR next.started_at < one.changed_at + ?)"""


def judge_pairings(arena):
    _one_game_at_a_time(arena)
    _time_to_leave(arena)
    _none_after_the_end(arena)
    _x_is_shared(arena)
    _only_no_shows_are_paused(arena)


def _one_game_at_a_time(arena):
    overlaps = set(arena.bot.sql(_STORED_OVERLAPS, 0))
    for games in arena.spectator.games_of.values():
        for one, following in pairwise(games):
            both_live = arena.seconds_up(following.shown_at, one.ended_at or time.time())
            if both_live > _SECONDS_TO_SHOW_A_RESULT:
                overlaps.add((one.id, following.id))
    for one, following in overlaps:
        arena.findings.note("in_two_games", f"arena: {following} began during {one}")


def _time_to_leave(arena):
    for one, following in arena.bot.sql(_STORED_OVERLAPS, SECONDS_TO_LEAVE):
        arena.findings.note("mispaired", f"arena: {following} left no time to leave after {one}")


def _none_after_the_end(arena):
    """A board may follow the end by a moment, so only the database can settle a near thing."""
    stored = arena.bot.sql("SELECT id FROM games WHERE started_at >= ?", arena.ends_at)
    seen = [
        game.id
        for game in arena.spectator.games.values()
        if arena.seconds_up(arena.ends_at, game.shown_at) > LONGEST_WAIT_SECONDS
    ]
    for game_id in {*seen, *(row[0] for row in stored)}:
        arena.findings.note("mispaired", f"arena: {game_id} was paired after the end")


def _x_is_shared(arena):
    extra_xs = Counter()
    for game in arena.spectator.games.values():
        if extra_xs[game.x] > extra_xs[game.o]:
            arena.findings.note("mispaired", f"arena: X in {game.id} had had it more than O")
        if game.result != "aborted":
            extra_xs[game.x] += 1
            extra_xs[game.o] -= 1
    arena.findings.tried["arena_widest_gap_in_xs"] = max(map(abs, extra_xs.values()), default=0)


def _only_no_shows_are_paused(arena):
    """That their opponents are paired again is a matter of waiting, and is judged with that."""
    note, crowd, spectator = arena.findings.note, arena.crowd, arena.spectator
    for game in spectator.games.values():
        if game.ran_out and (game.id, game.mover) not in crowd.missed:
            note("unfair", f"arena: {game.id} ran out on a member who was tapping")
        if not (member := game.absentee):
            continue
        arena.findings.tried["arena_no_shows"] += game.ran_out and game.ended_at < arena.ends_at
        back_at = next((at for at in crowd.joined_at[member] if at > game.ended_at), time.time())
        if any(game.shown_at < later.shown_at < back_at for later in spectator.games_of[member]):
            note("mispaired", f"arena: {member} missed {game.id}, and was paired without joining")
    if not arena.findings.tried["arena_no_shows"]:
        note("stuck", "arena: no no-show ran out of time before the end")
