"""Members of mixed strength and habits, who play the Daily and note what they did."""

from itertools import count, cycle
from random import Random

from bot import ai
from bot.ai import Level
from bot.features.daily.play import attempts
from bot.game import round
from bot.game.model.location import Location
from bot.game.model.seat import Player
from tests.month import names
from tests.month.ledger import Attempt
from tests.month.local_time import DAY, HOUR, MINUTE, SECOND, at, closing
from tests.month.stage import SERVER

UNCOMPILED = (Level.MEDIUM, Level.CASUAL, Level.EASY)
MIXED = (
    *(Level.EASY, Level.CASUAL, Level.MEDIUM, Level.SHARP, Level.STRONG, Level.EXPERT) * 2,
    *(Level.HARD, Level.EASY, Level.CASUAL, Level.MEDIUM),
)
_FIRST_ID = 1477998909849600101
_ENDINGS = {"play out": 86, "resign": 7, "abandon": 7}
_STARTS = {"by day": 80, "before midnight": 14, "after midnight": 6}
_MOST_MOVES_BEFORE_GIVING_UP = 14


class Member:
    def __init__(self, player, level, seed):
        self.player, self._level, self._dice = player, level, Random(seed)
        self._attendance = self._dice.uniform(0.75, 1)

    async def play(self, stage, ledger, days):
        for day in days:
            if self._dice.random() < self._attendance:
                yield self._start_on(day)
                if self.player.id in ledger.departed:
                    return
                async for moment in self._attempt(stage, ledger, day):
                    yield moment

    def _start_on(self, day):
        match self._pick(_STARTS):
            case "before midnight":
                return at(day + DAY, 0) - self._dice.choice((1, 20, 90)) * SECOND
            case "after midnight":
                return at(day, 0) + self._dice.choice((0, 1, 1800)) * SECOND
        return at(day, 6) + self._dice.random() * 17 * HOUR

    async def _attempt(self, stage, ledger, day):
        services, player, dice = stage.services, self.player, self._dice
        ending, seed = self._pick(_ENDINGS), dice.getrandbits(63)
        patience = dice.randint(0, _MOST_MOVES_BEFORE_GIVING_UP)
        game, _ = await attempts.begin(services, Location(SERVER, 1), player)
        attempt = Attempt(player.id, stage.now, game.position.record)
        ledger.attempts.append(attempt)
        for moves_made in count():
            gives_up = ending != "play out" and moves_made == patience
            if gives_up and ending == "abandon":
                yield closing(day) + MINUTE  # Any sooner, /daily would resume this one.
                return
            # Even a game that fills the grid then ends within the hour's grace.
            yield stage.now + dice.randint(5, 85) * SECOND
            if attempt.is_erased:
                return
            if gives_up:
                await round.resign(services, game, player.id)
            else:
                move = ai.choose(game.position, self._level, seed).move
                game, _ = await round.move(services, game, player.id, str(move), game.revision)
                attempt.record = game.position.record
            if gives_up or game.position.outcome:
                attempt.ended_at = stage.now
                return

    def _pick(self, weights):
        return self._dice.choices(list(weights), list(weights.values()))[0]


def roster(size, levels, dice):
    ids = dice.sample(range(_FIRST_ID, _FIRST_ID + 10 * size), size)
    return [
        Member(Player(member_id, name), level, dice.getrandbits(63))
        for member_id, name, level in zip(ids, names.some(size, dice), cycle(levels))
    ]
