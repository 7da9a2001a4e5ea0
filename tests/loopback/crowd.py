"""Simulated members of one channel, who vote in its team game."""

import random
from collections import Counter, defaultdict

from bot.rules import read_move
from tests.loopback.hub import until
from tests.loopback.model import snowflake
from tests.loopback.table import answered, claim_of

_EPHEMERAL = 64


class Crowd:
    def __init__(self, hub, members, seed=0, **options):
        self.hub, self.options, self.chance = hub, options, random.Random(seed)
        self.room = hub.add_room()
        self.members = [snowflake() for _ in range(members)]
        self.taps = []
        self.votes = defaultdict(list)
        """By game, round and member: each move that was tapped, and the interaction."""

    @property
    def boards(self):
        public = (m for m in self.room.messages.values() if not m.flags & _EPHEMERAL)
        return [each for each in public if each.tap_for("resign")]

    @property
    def board(self):
        return next(reversed(self.boards), None)

    async def begin(self):
        channel = self.hub.channels[self.room.id]
        await self.hub.command(self.members[0], channel, "team", **self.options)
        return await until(lambda: self.board)

    async def vote(self, member, patience=3):
        """Vote at random, in as many taps as that takes."""
        message = self.board
        while message and (pad := _pad_on(message)):
            tap = self.chance.choice(pad)
            _, action, game_id, _, move = tap.split(":")
            played = len(message.record.split()) - 1
            self.taps.append(asked := await self.hub.tap(member, message, tap))
            if action == "vote":
                self.votes[game_id, played, member].append((str(read_move(move)), asked))
            await answered(asked, patience)
            if action == "vote" or message.flags & _EPHEMERAL:
                return
            message = await until(lambda: asked.replies and asked.replies[-1], patience)

    def miscounts(self, bot):
        """Compare what is stored with what the members tapped, and were told."""
        rows = bot.sql(
            """SELECT game_id, round, player_id, move FROM votes JOIN boards USING (game_id)
            WHERE channel_id = ? ORDER BY id""",
            self.room.id,
        )
        stored = {row[:3]: row[3] for row in rows}
        for key in stored.keys() | self.votes.keys():
            cast = self.votes.get(key, [])
            told = [at for at, (move, asked) in enumerate(cast) if _confirms(asked, move)]
            possible = {move for move, _asked in cast[told[-1] :]} if told else {None, *dict(cast)}
            if stored.get(key) not in possible:
                yield f"{key} is stored as {stored.get(key)}, and could only be {possible}"
        yield from self._wrong_moves(bot, rows)

    def is_current(self, bot):
        """There is one live board, with the stored position and its leading votes."""
        if len(self.boards) != 1:
            return False
        game_id = claim_of(self.board)[0]
        ((record,),) = bot.sql("SELECT record FROM games WHERE id = ?", game_id)
        query = "SELECT move FROM votes WHERE game_id = ? AND round = ? ORDER BY id"
        votes = [row[0] for row in bot.sql(query, game_id, len(record.split()) - 1)]
        leading = f"Votes: {_leader(votes)} ({votes.count(_leader(votes))})" if votes else "starts"
        return self.board.record == record and leading in self.board.content

    def _wrong_moves(self, bot, rows):
        rounds = defaultdict(list)
        for game_id, number, _member, move in rows:
            rounds[game_id, number].append(move)
        for (game_id, number), votes in rounds.items():
            played = bot.sql("SELECT record FROM games WHERE id = ?", game_id)[0][0].split()[1:]
            if played[number : number + 1] not in ([], [_leader(votes)]):
                yield f"{game_id} played {played[number]} on the votes {votes}"


def _pad_on(message):
    return [tap for tap in message.taps if tap.split(":")[1] in ("vote", "vote-select")]


def _confirms(asked, move):
    return asked.acknowledged_at and any(
        f"You voted for **{move}**" in each.content for each in (*asked.replies, asked.original)
    )


def _leader(votes):
    """The first move to have as many votes as any ends with."""
    most = max(Counter(votes).values())
    return next(move for at, move in enumerate(votes, 1) if votes[:at].count(move) == most)
