"""Each part has a hub, a process and a database of its own, so parts can run side by side."""

import asyncio
import sys
import tempfile
import traceback
from contextlib import asynccontextmanager
from typing import NamedTuple

from tests.faults import bad_calls, bad_days, kills, lost_tokens, refusals, strangers, team_kills
from tests.faults.arena import run as arena
from tests.faults.findings import Findings, part_under_way
from tests.faults.outages import OUTAGES
from tests.faults.stage import Stage
from tests.faults.troubles import TROUBLES
from tests.loopback import launcher
from tests.loopback.hub import LATENCY, loopback_discord, until
from tests.loopback.model import TOKEN
from tests.loopback.process import LONGEST_START_SECONDS, BotProcess

PARTS = (
    "outages",
    "tokens",
    "calls",
    "kills",
    "rounds",
    "days",
    "refusals",
    "troubles",
    "thread-limit",
    "strangers",
    "arena",
)
_KILLS_FOR_A_BOT = 34
_STARTS_AT_ONCE = 2
_TROUBLES_AT_ONCE = 3


class Scale(NamedTuple):
    latency: tuple
    seconds_to_answer: float
    kills: int
    failed_calls: int | None
    quiet_seconds: float
    """How long a room must go without a call before the bot is taken to have stopped trying."""
    real_turns: bool


# The bot's queue takes up a failure within 10 s, and its retries are at most 2 minutes apart.
FULL = Scale(LATENCY, 3, kills=100, failed_calls=None, quiet_seconds=130, real_turns=True)
SHORT = Scale((0.02, 0.06), 60, kills=2, failed_calls=24, quiet_seconds=13, real_turns=False)


class Suite:
    def __init__(self, scale, seed, plant=None):
        self.scale, self.seed, self.plant = scale, seed, plant
        self.findings = Findings()
        self._starting = asyncio.Semaphore(_STARTS_AT_ONCE)

    async def run(self, part, *arguments):
        """Whatever goes wrong in a part is noted under its name, and the others go on."""
        part_under_way.set(part)
        print(f"{part}…", file=sys.stderr, flush=True)
        try:
            await getattr(self, part.replace("-", "_"))(*arguments)
        except Exception:
            self.findings.note("misbehaved", traceback.format_exc())
        for figure, least in {} if arguments else self._least_tried(part).items():
            if self.findings.tried[figure] < least:
                self.findings.note("misbehaved", f"it tried under {least} {figure}")

    def _least_tried(self, part):
        """A part that did nothing would find nothing."""
        spared = sum(each.spares_others for each in OUTAGES.values())
        return {
            "outages": {"outages": len(OUTAGES), "losses_on_time_judged": spared},
            "tokens": {"lost_tokens": 24},
            "calls": {"failed_calls": SHORT.failed_calls // 2, "mishaps": 18},
            "kills": {"kills": self.scale.kills, "players_moves_stored": 1},
            "rounds": {"kills_in_rounds": 2, "rounds_among_kills": 3},
            "days": {"unusable_files": 2},
            "refusals": {"rare_refusals": 6},
            "troubles": {"troubles": len(TROUBLES)},
            "thread-limit": {"thread_limit_games": 1},
            "strangers": {"games_between_strangers": 10, "blocks": 10},
            "arena": {"arena_games": 1},
        }[part]

    async def outages(self, names=OUTAGES):
        async def play_out(outage):
            async with self._fresh_bot(outage.name, shards=outage.shards) as bot:
                stage = Stage(bot, self.findings, outage, real_turns=self.scale.real_turns)
                await stage.run(self._start)

        await together(*(play_out(OUTAGES[name]) for name in names))

    async def kills(self):
        async def share(number, count):
            async with self._fresh_bot("kills") as bot:
                await kills.run(bot, self.findings, count, f"{self.seed} {number}")

        firsts = range(0, self.scale.kills, _KILLS_FOR_A_BOT)
        await together(*(share(n, min(_KILLS_FOR_A_BOT, self.scale.kills - n)) for n in firsts))

    async def rounds(self):
        await self._run("rounds", team_kills, max(2, self.scale.kills // 5), self.seed)

    async def calls(self):
        options = {"sample": self.scale.failed_calls, "quiet_seconds": self.scale.quiet_seconds}
        await self._run("calls", bad_calls, self.seed, **options)

    async def tokens(self):
        await self._run("tokens", lost_tokens, real_turns=self.scale.real_turns)

    async def days(self):
        await self._run("days", bad_days)

    async def refusals(self):
        await self._run("refusals", refusals)

    async def troubles(self, names=TROUBLES):
        """These wait for the bot's real pauses, and for Discord's 3 s."""

        async def play_out(name):
            async with at_once, self._fresh_bot(name) as bot:
                bot.hub.seconds_to_answer = FULL.seconds_to_answer
                try:
                    async for fault in TROUBLES[name](bot, self.findings.tried):
                        self.findings.note("misbehaved", f"{name}: {fault}")
                except Exception:  # It must not take the others with it.
                    self.findings.note("misbehaved", f"{name}: {traceback.format_exc()}")
                self.findings.tried["troubles"] += 1

        at_once = asyncio.Semaphore(_TROUBLES_AT_ONCE)
        await together(*map(play_out, names))

    async def strangers(self):
        members, kills = (200, 5) if self.scale.real_turns else (40, 1)
        async with self._fresh_bot("strangers") as bot:
            seekers = strangers.lay_out(bot.hub, members)
            await self._start(bot)
            await strangers.run(bot, self.findings, seekers, kills, self.seed)

    async def arena(self):
        """It is timed, so it runs alone, and always at Discord's real speed."""
        await self._arena(
            "arena", arena.FULL if self.scale.real_turns else arena.SHORT, self.findings
        )

    async def thread_limit(self):
        """Its figures are kept apart from the main arena's."""
        own = Findings()
        await self._arena("thread-limit", arena.SHORT_OF_THREADS, own)
        for (kind, detail), times in own.faults.items():
            self.findings.note(kind, f"thread-limit, {detail}", times)
        for figure in ("games", "threads"):
            self.findings.tried[f"thread_limit_{figure}"] = own.tried[f"arena_{figure}"]

    async def _arena(self, name, size, findings):
        async with self._fresh_bot(name) as bot:
            bot.hub.latency, bot.hub.seconds_to_answer = FULL.latency, FULL.seconds_to_answer
            await arena.Arena(bot, findings, size, self.seed).run()

    async def _run(self, name, part, *arguments, **options):
        async with self._fresh_bot(name) as bot:
            layout = part.lay_out(bot.hub)
            await self._start(bot)
            await part.run(bot, self.findings, layout, *arguments, **options)

    async def _start(self, bot):
        """A start is all computing until it connects, so only a few are let run together."""
        async with asyncio.TaskGroup() as group, self._starting:
            starting, shard = group.create_task(bot.start()), bot.hub.shards[0]
            await until(lambda: shard.connected or starting.done(), LONGEST_START_SECONDS)

    @asynccontextmanager
    async def _fresh_bot(self, name, shards=1):
        note = self.findings.note
        with tempfile.TemporaryDirectory() as folder:
            async with (
                loopback_discord(latency=self.scale.latency, seed=self.seed, shards=shards) as hub,
                BotProcess(hub, folder, launcher.command(self.plant)) as bot,
            ):
                hub.seconds_to_answer = self.scale.seconds_to_answer
                yield bot
                for route, times in hub.limits.earned.items():
                    note("earned_429s", f"{name}, in {folder}: {times} for {route}", times)
                for call, times in hub.futile.items():
                    note("futile_calls", f"{name}, in {folder}: {times} of {call}", times)
                if "Traceback" in bot.log:
                    start = max(0, bot.log.index("Traceback") - 200)
                    note("misbehaved", f"{name}: {bot.log[start:][:4000]}")
                if TOKEN in bot.log:
                    note("misbehaved", f"{name}: the token is in the log")


async def together(*parts):
    """If one fails, the others end their processes before that is raised."""
    async with asyncio.TaskGroup() as group:
        for part in parts:
            group.create_task(part)
