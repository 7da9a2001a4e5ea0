"""Stands between a member and the engine, and keeps it out of games that count.

It reads the asker's own games and looks up the rest, so its cost does not grow with the bot.
"""

from collections.abc import Callable
from functools import partial
from itertools import chain
from typing import NamedTuple

from bot.game.events import Event
from bot.game.model import refusals
from bot.game.model.game import Game
from bot.game.model.refusals import Explanation, Refusal
from bot.game.services import Services
from bot.game.store import contests
from bot.game.store import games as stored_games
from bot.rules import Position, likeness

_MOST_COUNTED = 1000
"""A stage with room for more matches than this is never taken to be crowded."""


class Question(NamedTuple):
    position: Position
    game: Game | None
    """There is none for a record that was pasted."""
    asker_id: int
    playing: list[Game]
    """These are the asker's open games of the same variant."""


class Guarded(NamedTuple):
    """The engine must not be asked about a game that is like this position."""

    position: Position
    reason: Explanation
    is_like: Callable[..., bool]
    """This is `likeness.passes_near`, or the stricter `passes_through`."""


engine_asked = Event[[Services, Question], list[Guarded]]()
"""Each listener answers with the positions that it guards against this question."""


async def require_fair(
    services: Services, asked: Game | Position, asker_id: int, *, whole_game: bool = False
) -> None:
    """Refuse if the engine's view of this game would help in one that counts.

    The engine is to judge the game's last position, or with `whole_game` every one.
    """
    game, position = (asked, asked.position) if isinstance(asked, Game) else (None, asked)
    playing = await stored_games.open_for(services.db.reader, asker_id, position.variant)
    answers = await engine_asked.tell(services, Question(position, game, asker_id, playing))
    reason = refusals.HELPS_WITH_MATCH
    own = [Guarded(g.position, reason, likeness.passes_near) for g in playing if g.is_guarded]
    guarded = [*chain(own, *answers)]
    tests = [partial(each.is_like, target=each.position) for each in guarded]
    failed, by_key = await services.workers.quick(
        partial(likeness.examine, position, tests, whole_game)
    )
    if failed is not None:
        raise Refusal(guarded[failed].reason)
    await _require_no_match_at(services, by_key)


async def _require_no_match_at(services: Services, by_key: dict[str, Position]) -> None:
    """Where many matches are at the same stage, meeting a stranger's is only chance."""
    sql = services.db.reader
    for key in await contests.keys_in_play(sql, by_key):
        stage, room = likeness.stage_of(by_key[key]), likeness.room_at_stage(by_key[key])
        if room > _MOST_COUNTED or not await contests.has_more_at_stage(sql, stage, room):
            raise Refusal(refusals.HELPS_WITH_MATCH)
