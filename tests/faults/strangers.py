"""Members in many places look for opponents anywhere, and play them, while the bot is killed."""

import asyncio
import random
import re
from collections import Counter
from itertools import cycle, product

from tests.loopback.hub import until
from tests.loopback.model import PRIVATE, snowflake, user_payload
from tests.loopback.places import BY_ACCOUNT
from tests.loopback.table import answered, claim_of, pad_on

_TERMS = [
    game | {"pace": pace}
    for game, pace in product(({}, {"size": 3}, {"size": 4}), ("3+3", "live", "day"))
]
_ROOMS_A_SERVER = 3
_BLOCKS_EACH = 2
_MOVES_BEFORE_RESIGNING = 4
_SECONDS_BETWEEN_KILLS = 10, 25
_PATIENCE = 120


class Seeker:
    """One member alone in their room, so that any other's name there has leaked."""

    def __init__(self, hub, room, terms):
        self.hub, self.room, self.terms = hub, room, terms
        self.id, self.channel, self.chance = snowflake(), hub.channels[room.id], random.Random()
        self.waits = 0

    def newest_with(self, *actions):
        public = (m for m in reversed(self.room.messages.values()) if not m.flags & PRIVATE)
        return next((m for m in public if any(map(m.tap_for, actions))), None)

    async def play(self):
        while True:
            await asyncio.sleep(self.chance.uniform(2, 6))
            if asked := await self._act(self.newest_with("resign", "withdraw", "go-on")):
                await answered(asked, 3)

    async def _act(self, shown):
        hub = self.hub
        if shown is None or shown.tap_for("go-on"):
            self.waits += 1
            return await hub.command(
                self.id, self.channel, "challenge", anywhere=True, **self.terms
            )
        if ready := shown.tap_for("ready"):
            return await hub.tap(self.id, shown, ready)
        if not (shown.record and "Your turn" in shown.content):
            return await self.look_again(shown) if self.chance.random() < 0.2 else None
        if len(shown.record.split()) <= _MOVES_BEFORE_RESIGNING:
            return await hub.tap(self.id, shown, self.chance.choice(pad_on(shown)))
        return await hub.tap(self.id, shown, f"1:resigned:{claim_of(shown)[0]}")

    async def look_again(self, shown):
        """Where the bot has only tokens, a kill leaves it waiting to be asked."""
        if not self.room.place.has_bot:
            return await self.hub.command(self.id, shown.channel, "board")
        return None


def lay_out(hub, members):
    """Three in four are in the bot's servers, and the rest in chats that it is not in."""
    hosted, places, rooms = members * 3 // 4, cycle(BY_ACCOUNT), []
    for number in range(members):
        if number >= hosted:
            rooms.append(hub.add_room(place=next(places)))
        else:
            rooms.append(hub.add_room(rooms[-1].server_id if number % _ROOMS_A_SERVER else None))
    return [Seeker(hub, room, terms) for room, terms in zip(rooms, cycle(_TERMS))]


async def run(bot, findings, seekers, kills, seed):
    chance = random.Random(seed)
    blocks = await _block_some(bot, seekers, chance)
    for seeker in seekers:
        _watch_for_leaks(seeker, {each.id for each in seekers}, findings)
    playing = [asyncio.create_task(seeker.play()) for seeker in seekers]
    for _ in range(kills):
        await asyncio.sleep(chance.uniform(*_SECONDS_BETWEEN_KILLS))
        await bot.kill()
        await bot.start(ready=False)
        findings.tried["kills_among_strangers"] += 1
    await asyncio.sleep(_SECONDS_BETWEEN_KILLS[0])
    for task in playing:
        if not task.cancel():
            task.result()
    await _check_boards(bot, seekers, findings)
    _check_pairings(bot, seekers, blocks, findings)


async def _block_some(bot, seekers, chance):
    """Each blocks some who look on the same terms, and who could otherwise be their opponents."""
    blocks = set()

    async def block(seeker):
        rivals = [each for each in seekers if each.terms is seeker.terms and each is not seeker]
        for rival in chance.sample(rivals, min(_BLOCKS_EACH, len(rivals) // 3)):
            await asyncio.sleep(chance.uniform(0, 4))
            asked = await bot.hub.command(seeker.id, seeker.channel, "block", player=rival.id)
            if await until(lambda asked=asked: "Blocked" in asked.said):
                blocks.add(frozenset((seeker.id, rival.id)))

    await asyncio.gather(*map(block, seekers))
    return blocks


def _watch_for_leaks(seeker, every_id, findings):
    own_name = user_payload(seeker.id)["username"]

    def check(request):
        findings.tried["requests_checked_for_leaks"] += 1
        ids = {*map(int, re.findall(r"\d{17,}", request))} & every_id
        if ids - {seeker.id} or {*re.findall(r"member\d+", request)} - {own_name}:
            findings.note("leaked", request[:400])

    seeker.room.on_request = check


async def _check_boards(bot, seekers, findings):
    """Each open game's two boards come to show what is stored."""
    by_id = {each.id: each for each in seekers}

    def behind():
        games = bot.sql("SELECT id, record, x_id, o_id FROM games WHERE ending IS NULL")
        return [
            (seeker, game_id, shown)
            for game_id, record, *players in games
            for seeker in map(by_id.get, players)
            if (shown := _records_of(seeker, game_id))[-1:] != [record]
            or (len(shown) > 1 and seeker.room.place.has_bot)
        ]

    for _try in range(_PATIENCE // 10):
        for seeker, game_id, _shown in behind():
            if not seeker.room.place.has_bot:
                last = next(reversed(seeker.room.messages.values()))
                await bot.hub.tap(seeker.id, last, f"1:resume:{game_id}")
        if await until(lambda: not behind(), 10, every=0.5):
            return
    for seeker, game_id, shown in behind():
        findings.note("stuck", f"{game_id} shows {shown} in {seeker.room.place.value}")


def _records_of(seeker, game_id):
    boards = (m for m in seeker.room.messages.values() if m.tap_for("resign"))
    return [board.record for board in boards if claim_of(board)[0] == game_id]


def _check_pairings(bot, seekers, blocks, findings):
    games = bot.sql("SELECT id, x_id, o_id FROM games")
    accepted = bot.sql("SELECT game_id, challenger_id FROM challenges WHERE state = 'accepted'")
    seats = [(game_id, each) for game_id, *players in games for each in players]
    played = Counter(player_id for _game, player_id in seats)
    if sorted(seats) != sorted(accepted) or any(played[each.id] > each.waits for each in seekers):
        findings.note("in_two_games", f"{len(seats)} seats from {len(accepted)} waits")
    for game_id, *players in games:
        if frozenset(players) in blocks:
            findings.note("mispaired", f"{game_id} crosses a block")
    for (game_id,) in bot.sql("SELECT id FROM games WHERE ending = 'aborted' AND revision > 2"):
        findings.note("unfair", f"{game_id} was aborted in mid-game")
    findings.tried["games_between_strangers"] += len(games)
    findings.tried["blocks"] += len(blocks)
