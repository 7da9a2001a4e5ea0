"""Opens and changes an analysis board, and asks the engine about it through the gate."""

from dataclasses import replace
from functools import reduce

from bot.ai import Valuation
from bot.ai.values import USUAL_MS
from bot.features.analysis import refusals, store
from bot.features.analysis.model import Analysis
from bot.game import gate
from bot.game.model.refusals import Refusal
from bot.game.services import Services, new_id
from bot.rules import Position, Square

_LONGER_MS = 1200


async def begin(
    services: Services, player_id: int, position: Position, *, is_public: bool = False
) -> Analysis:
    analysis = Analysis(new_id(), player_id, position, position, is_public)
    async with services.db.transaction() as sql:
        await store.add(sql, analysis, services.now())
    return analysis


async def load(services: Services, analysis_id: str, player_id: int) -> Analysis:
    analysis = await store.get(services.db.reader, analysis_id)
    if analysis is None:
        raise Refusal(refusals.GONE)
    if analysis.owner_id != player_id:
        raise Refusal(refusals.NOT_YOURS)
    return analysis


async def save(services: Services, analysis: Analysis) -> Analysis:
    async with services.db.transaction() as sql:
        await store.save(sql, analysis, services.now())
    return analysis


async def values(
    services: Services, position: Position, selected: Square | None, player_id: int, *, longer: bool
) -> Valuation:
    """Refuse if they would help in a game that counts. A line that would help is cut short."""
    await gate.require_fair(services, position, player_id, whole_game=True)
    ms = _LONGER_MS if longer else USUAL_MS
    found = await services.workers.value_moves(position, selected, ms, player_id)
    end = reduce(lambda reached, move: reached.play(move), found.line, position)
    try:
        await gate.require_fair(services, end, player_id, whole_game=True)
    except Refusal:
        return replace(found, line=found.line[:1])
    return found
