"""Each part has a hub, a process and a database of its own."""

import tempfile
from contextlib import asynccontextmanager

from tests.faults import bad_calls, bad_days, kills
from tests.loopback.hub import NO_LATENCY, loopback_discord
from tests.loopback.model import TOKEN
from tests.loopback.process import BotProcess


@asynccontextmanager
async def _fresh_bot(findings):
    with tempfile.TemporaryDirectory() as folder:
        async with loopback_discord(latency=NO_LATENCY) as hub, BotProcess(hub, folder) as bot:
            yield bot
            if "Traceback" in bot.log:
                findings.note("misbehaved", bot.log[bot.log.index("Traceback") - 200 :][:4000])
            if TOKEN in bot.log:
                findings.note("misbehaved", "the token is in the log")


async def with_kills(findings, count, seed):
    async with _fresh_bot(findings) as bot:
        await kills.run(bot, findings, count, seed)


async def with_bad_calls(findings, seed, **options):
    async with _fresh_bot(findings) as bot:
        layout = bad_calls.lay_out(bot.hub)
        await bot.start()
        await bad_calls.run(bot, findings, layout, seed, **options)


async def with_bad_days(findings):
    async with _fresh_bot(findings) as bot:
        layout = bad_days.lay_out(bot.hub)
        await bot.start()
        await bad_days.run(bot, findings, layout)
