"""Closes a team game's rounds, and answers them for the computer."""

from dataclasses import replace

from bot.features.team import store
from bot.features.team.model import TeamGame, TeamJob, tally_of
from bot.features.team.play.results import highest_beaten
from bot.game import gate
from bot.game.gate import Guarded, Question
from bot.game.model.refusals import HELPS_WITH_MATCH, Refusal
from bot.game.modes import ModePlay
from bot.game.services import Services
from bot.rules import likeness
from bot.rules.levels import Level
from bot.storage import jobs
from bot.storage.database import Transaction


class TeamPlay(ModePlay[TeamGame]):
    @property
    def search_ms(self) -> int:
        level = self.game.level
        return self.services.workers.search_ms(self.game.position, level) if level else 0

    async def after_reply(self) -> TeamGame:
        """A crowd cannot be asked to wait, so where the gate objects, medium plays that move."""
        game, level = self.game, self.game.level
        assert level
        if game.needs_engine and not await self._is_fair():
            game, level = replace(game, assisted=True), Level.MEDIUM
        seed, thinks_for = int(game.id, 16), game.board.channel_id
        move = await self.services.workers.choose(game.position, level, seed, thinks_for)
        return game.after_move(move, self.services.now())

    async def out_of_time(self, sql: Transaction) -> TeamGame:
        game, now = self.game, self.services.now()
        if not (tally := tally_of(await store.votes(sql, game))):
            return game.out_of_time(now)
        await jobs.cancel(sql, TeamJob.TALLY, game.id)
        if await store.wanting_pings(sql, game):
            await jobs.enqueue(sql, TeamJob.CALL, game.server_id, game.id, now)
        return game.after_move(tally[0].move, now)

    async def for_showing(self) -> TeamGame:
        services, game = self.services, self.game
        if not game.ending:
            return replace(game, tally=tally_of(await store.votes(services.db.reader, game)))
        highest = await highest_beaten(services, game.server_id, game.position.family)
        voters = await store.voters(services.db.reader, game)
        is_judged = bool(voters) and not await store.unjudged_rounds(services.db.reader, game)
        return replace(game, voters=voters, is_judged=is_judged, highest_beaten=highest)

    async def _is_fair(self) -> bool:
        """Whoever first voted for the team's last move is taken to be asking the engine."""
        game, asker_id = self.game, None
        own = [n for n, side in enumerate(game.position.movers) if side is not game.turn]
        if own:
            asker_id = await store.first_backer(self.services.db.reader, game, own[-1])
        try:
            await gate.require_fair(self.services, game, asker_id or game.board.channel_id)
        except Refusal:
            return False
        return True


async def guarded(services: Services, asked: Question) -> list[Guarded]:
    """A member's team game is kept from the engine as their own match is."""
    return [
        Guarded(game.position, HELPS_WITH_MATCH, likeness.passes_near)
        for game in await store.open_for(services.db.reader, asked.asker_id)
        if game.position.variant == asked.position.variant
        and game.id != (asked.game and asked.game.id)
    ]
