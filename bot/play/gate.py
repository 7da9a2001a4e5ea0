"""The one check between a member and the engine, which keeps it out of games that count.

It reads the asker's own games and looks up the rest, so its cost does not grow with the bot.
"""

from datetime import UTC, timedelta

from bot import ai
from bot.ai.puzzles import shipped_problems
from bot.model import days, likeness
from bot.model.daily_rules import DAILY_RULES
from bot.model.modes import Daily, Match, Puzzle
from bot.model.refusals import Refusal, Why
from bot.model.review import Studied
from bot.play.services import Services
from bot.rules import Position, history, read_record
from bot.store import contests, daily, games, puzzles

_FIRST_ZONE = timedelta(hours=14)
_MOST_COUNTED = 1000
"""A stage with room for more matches than this is never taken to be crowded."""


async def require_fair(
    services: Services, asked: Studied, asker_id: int, *, whole_game: bool = False
) -> None:
    """Refuse if the engine's view of this game would help in a match, a Daily or a rated puzzle.

    The engine is to judge the game's last position, or with `whole_game` every one.
    """
    openings = await _current_openings(services, asked)
    own = await _own_contests(services, asked, asker_id)

    def compare() -> dict[str, Position]:
        positions = list(history(asked.position))
        if any(likeness.passes_through(positions, opening) for opening in openings):
            raise Refusal(Why.HELPS_WITH_DAILY)
        for contest, why in own:
            if likeness.passes_near(positions, contest):
                raise Refusal(why)
        judged = positions if whole_game else positions[-1:]
        return {key: each for each in judged if (key := likeness.guarded_key(each))}

    await _require_no_match_at(services, await services.workers.quick(compare))


async def _require_no_match_at(services: Services, by_key: dict[str, Position]) -> None:
    """Where many matches are at the same stage, meeting a stranger's is only chance."""
    sql = services.db.reader
    for key in await contests.keys_in_play(sql, by_key):
        stage, room = likeness.stage_of(by_key[key]), likeness.room_at_stage(by_key[key])
        if room > _MOST_COUNTED or not await contests.has_more_at_stage(sql, stage, room):
            raise Refusal(Why.HELPS_WITH_MATCH)


async def _own_contests(
    services: Services, asked: Studied, asker_id: int
) -> list[tuple[Position, Why]]:
    sql, variant, family = services.db.reader, asked.position.variant, asked.position.family
    playing = await games.open_for(sql, asker_id, variant)
    found = [(game.position, Why.HELPS_WITH_MATCH) for game in playing if isinstance(game, Match)]
    found += [(game.position, Why.HELPS_WITH_DAILY) for game in playing if isinstance(game, Daily)]
    if isinstance(asked, Puzzle) and not asked.ending:
        return found  # It is their one puzzle under way, and has its own defence and hints.
    unsolved = [game.position for game in playing if isinstance(game, Puzzle) and game.is_rated]
    # One that has expired comes back, and is still rated.
    owed = map(shipped_problems(family).get, await puzzles.owed_to(sql, asker_id, family))
    unsolved += [read_record(problem.record) for problem in owed if problem]
    return found + [(each, Why.HELPS_WITH_PUZZLE) for each in unsolved if each.variant == variant]


async def _current_openings(services: Services, asked: Studied) -> list[Position]:
    """Return the openings of the Dailies that anyone may be playing, as they bear on this game."""
    sql, now = services.db.reader, services.now()
    family, variant = asked.position.family, asked.position.variant
    # The bot chose how these begin. A player may review their own Daily at once.
    if isinstance(asked, Daily | Puzzle) or variant != DAILY_RULES[family].variant:
        return []
    first = days.earliest_current(now)
    current = days.between(first, (now.astimezone(UTC) + _FIRST_ZONE).date())
    # An outage can keep an attempt open past the end of its date.
    stored = await daily.openings_since(
        sql, family, min(first, await contests.earliest_open_daily(sql, variant) or first)
    )
    unbegun = (ai.daily_opening(day, family) for day in current if day not in stored)
    return [*map(read_record, stored.values()), *unbegun]
