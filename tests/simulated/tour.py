"""A visit to every feature in one language. To read it: `python -m tests.simulated.tour de`."""

import asyncio
import sys
import tempfile
from pathlib import Path

from bot.chat import taps
from bot.features.analysis.taps import ChooseComputer, ListMoves
from bot.features.daily.taps import Share
from bot.features.lessons.model import LESSONS
from bot.features.lessons.taps import MoveInLesson, ShowPrivacy
from bot.features.matches.taps import Accept, ChooseOpponent, OfferDraw, Withdraw
from bot.features.playing.taps import ConfirmAbort, ConfirmResignation
from bot.features.practice.taps import ConfirmUndo, Undo
from bot.features.puzzles.taps import OpenSolution
from bot.features.study.taps import TurnReview
from bot.features.team.taps import SwitchPings, TurnVoters
from bot.features.tournaments.taps import Join, Leave
from bot.rules import FAMILIES, read_record
from tests import games
from tests.simulated import dailies
from tests.simulated.world import World, answer, controls, text_of


class Tour:
    def __init__(self, world, locale, names=("Maria", "Kenji")):
        self.world, self.channel = world, world.channel
        world.members_locale = world.servers_locale = locale
        self.one, self.other = (
            world.add_member(f"m{n}", nick=name) for n, name in enumerate(names)
        )
        self.seen = {}
        """Every message, by what it said."""

    async def take(self):
        await self.world.play_in_place()
        for part in (
            self.guides,
            self.practice,
            self.matches,
            self.team,
            self.daily,
            self.arena,
            self.settings,
        ):
            await part()
        return [*self.seen.values()]

    def look(self, *messages):
        for message in (*self.world.posts(self.channel)[-2:], *messages):
            picture = self.world.picture(message) if message.attachments else None
            self.seen.setdefault(text_of(message), (message, picture))

    async def slash(self, member, command, **options):
        message = answer(await member.slash(self.channel, command, **options))
        self.look(message)
        return message

    async def tap(self, member, message, kind, **fields):
        """The first button of that kind, since its label could be anything."""
        message = self.world.reread(message)
        tap = next(
            tap
            for tap in (taps.read(control.custom_id) for control in controls(message))
            if isinstance(tap, kind) and fields.items() <= vars(tap).items()
        )
        return await self.send(member, message, tap)

    async def send(self, member, message, tap):
        result = await self.world.force_tap(member, message, str(tap))
        shown = (
            answer(result) if result.followups or result.response else self.world.reread(message)
        )
        self.look(shown)
        return shown

    async def resign(self, member):
        asked = await self.slash(member, "resign")
        await self.tap(member, asked, (ConfirmResignation, ConfirmAbort))

    async def guides(self):
        helped = await self.slash(self.one, "help")
        await self.tap(self.one, helped, ShowPrivacy)
        lesson = await self.slash(self.one, "learn")
        for family in FAMILIES:
            await self.tap(self.one, helped, taps.ShowRules, family=family)
            for number, step in enumerate(LESSONS[family]):
                by_mistake = {step.judge(move): move for move in step.position.legal_moves}
                for move in by_mistake.values():
                    await self.send(self.one, lesson, MoveInLesson(family, number, str(move)))
        await self.slash(self.one, "preferences", reminder=True, timezone="Tokyo")
        await self.tap(self.one, await self.slash(self.one, "play"), ChooseOpponent)
        await self.slash(self.one, "forget")

    async def practice(self):
        await self.slash(self.one, "ultimate", level="easy")
        for typed in ("5", "д5", "e5", "a1"):
            await self.slash(self.one, "move", at=typed)
        await self.slash(self.one, "board", text=True)
        for tap in (Undo, ConfirmUndo):
            await self.tap(self.one, self.world.board(self.channel), tap)
        await self.slash(self.one, "play")
        await self.slash(self.one, "games")
        await self.resign(self.one)
        puzzle = await self.slash(self.one, "puzzle")
        await self.resign(self.one)
        game_id = taps.read(controls(puzzle)[0].custom_id).game_id
        await self.send(
            self.one, self.channel.history(viewer=self.one)[-1], OpenSolution(game_id, 0)
        )

    async def matches(self):
        offer = await self.slash(self.other, "challenge", pace="live")
        await self.tap(self.other, offer, Withdraw)
        offer = await self.slash(self.other, "challenge", pace="3+3", games=2, anywhere=True)
        await self.tap(self.other, offer, Withdraw)
        await self.slash(self.one, "block", player=self.world.bob)
        await self.slash(self.one, "block")
        offer = await self.slash(
            self.one, "challenge", opponent=self.other, game="quantum", side="X"
        )
        await self.tap(self.other, offer, Accept)
        record = read_record(f"{games.QUANTUM_BOTH_LINES_CYCLE} a1")
        for number, (side, move) in enumerate(zip(record.movers, record.moves, strict=True)):
            mover = self.one if side == "X" else self.other
            if number == len(record.moves) - 1:
                await self.slash(mover, "board", text=True)
                await self.tap(mover, self.world.board(self.channel), taps.ShowGraph)
                await self.tap(self.one, self.world.board(self.channel), OfferDraw)
            await self.slash(mover, "move", at=str(move))
        review = await self.slash(self.one, "review")
        for page in ("moment", "end", "previous"):
            await self.tap(self.one, review, TurnReview, page=page)
        board = await self.tap(self.one, review, taps.OpenAnalysis)
        await self.tap(self.one, review, TurnReview, page="moves")
        for tap in (ChooseComputer, ListMoves):
            await self.tap(self.one, board, tap)
        await self.slash(self.one, "analysis", record="C/C, C/SW")
        await self.slash(self.one, "puzzle", source="mine")
        await self.resign(self.one)

    async def team(self):
        await self.slash(self.one, "team", game="quantum", against="team", pace="hour")
        await self.tap(self.one, self.world.board(self.channel), SwitchPings)
        record = read_record(f"{games.QUANTUM_BOTH_LINES_CYCLE} a1")
        for side, move in zip(record.movers, record.moves, strict=True):
            await self.slash(self.one if side == "X" else self.other, "move", at=str(move))
            await self.world.wait(minutes=61)
        await self.tap(self.one, self.world.board(self.channel), TurnVoters)

    async def daily(self):
        await self.slash(self.world.manager, "settings announce", channel=self.channel)
        board = await self.slash(self.one, "daily", game="quantum")
        board = await dailies.play_on(self.world, self.one, board)
        self.look(board)
        await self.tap(self.one, board, Share)
        for member in (self.one, self.other):
            await dailies.scored(self.world, member, 121)
        for ranking in ("today", "week", "streaks", "quantum"):
            await self.slash(self.one, "leaderboard", board=ranking)
        await self.slash(self.world.manager, "settings audit")
        await self.slash(self.one, "stats")
        await self.slash(self.other, "stats", player=self.one)
        await self.slash(self.one, "history")
        for hours in (22, 6 * 24):
            await self.world.wait(hours=hours)
            self.look(*self.one.user.dm_channel.history()[-1:])

    async def arena(self):
        manager = self.world.manager
        arena = await self.slash(manager, "tournament create", wait=0, minutes=15, pace="hour")
        for member in (self.one, self.other):
            await self.tap(member, arena, Join)
        await self.world.wait(seconds=4)
        self.look()
        await self.tap(self.other, arena, Leave)
        await self.resign(self.other)
        await self.world.wait(minutes=16)
        self.look(self.world.reread(arena))
        options = {"format": "league", "starts": "23:59", "repeat": "weekly", "days": 5}
        league = await self.slash(manager, "tournament create", **options)
        for member in (self.one, self.other):
            await self.tap(member, league, Join)
        await self.slash(manager, "tournament list")
        await self.world.wait(days=1)
        await self.slash(self.one, "tournament standings")
        leave = Leave(taps.read(controls(league)[0].custom_id).tournament_id)
        await self.send(self.one, self.world.posts(self.channel)[-1], leave)

    async def settings(self):
        manager = self.world.manager
        for zone in ("USA", "Berlin"):
            await self.slash(manager, "settings timezone", zone=zone)
        await self.slash(manager, "settings disqualify", player=self.other, date="yesterday")
        for player in (manager, self.other):
            await self.slash(manager, "settings ban", player=player)
        await self.slash(self.other, "help")
        self.world.deny(self.channel, embed_links=True, create_public_threads=True)
        await self.slash(manager, "settings show")


async def read_out(locale):
    folder = Path(tempfile.mkdtemp(prefix=f"ninefold-{locale}-"))
    async with World(folder / "tour.db") as world:
        for number, (message, picture) in enumerate(await Tour(world, locale).take()):
            print(f"{'─' * 40}\n{text_of(message)}")
            for row in message.components:
                print(*(f"[{getattr(c, 'label', None) or c.placeholder}]" for c in row.children))
            if picture:
                (path := folder / f"{number}.png").write_bytes(picture)
                print(f"({path}: {message.attachments[0].description})")


if __name__ == "__main__":
    asyncio.run(read_out(sys.argv[1]))
