"""Every server's announcement falls due at once, beside live matches."""

import asyncio
import time
from datetime import timedelta

from tests.load import bench
from tests.load.bench import HEALTHY, NONE, Target
from tests.load.generator import generate
from tests.load.seeding import seed, seed_announcements
from tests.load.watching import IdleMatches
from tests.loopback.hub import until

TARGETS = HEALTHY | {
    "unannounced": NONE,
    "sent_twice": NONE,
    "latest_reminder_s": Target(most=5),
}
_SERVERS_A_MATCH = 20
_SERVERS_A_SECOND = 40
"""Discord's limit makes the announcements last at least this long, and the reminders fill it."""
_FIRST_REMINDER_SECONDS = 5
_SECONDS_A_TURN = 5


async def run(servers, plant=None):
    count, seconds = servers // _SERVERS_A_MATCH, servers / _SERVERS_A_SECOND
    async with bench.fresh_bot(plant) as bot:
        hub, announced_at = bot.hub, []
        idle, playing = (bench.set_tables(hub, bench.live_matches(count)) for _ in range(2))
        rooms = [hub.add_room() for _ in range(servers)]
        for room in rooms:
            room.on_shown = lambda _: announced_at.append(time.time())
        waits = [
            timedelta(seconds=_FIRST_REMINDER_SECONDS + seconds * n / count) for n in range(count)
        ]
        await seed(bot.database, playing, finished_each=0)
        await seed_announcements(bot.database, rooms)
        await seed(bot.database, idle, finished_each=0, reminders_in=waits)
        matches = IdleMatches(bot, idle)
        await bot.start()
        began = time.time()
        await matches.read_clocks()
        play = await generate(playing, count / _SECONDS_A_TURN, seconds)
        await until(lambda: all(room.messages for room in rooms), 30 + 4 * seconds, every=0.5)
        await until(lambda: len(matches.reminded_at) == count, 30, every=0.5)
        await asyncio.sleep(1)  # For any that is being sent again.
        sent = [*(room.messages for room in rooms), *matches.reminded_at.values()]
        return {
            "servers": servers,
            "unannounced": sum(not room.messages for room in rooms),
            "sent_twice": sum(len(each) > 1 for each in sent),
            "all_announced_s": round(max(announced_at, default=began) - began, 1),
            "reminders": sum(map(bool, matches.reminded_at.values())),
            "latest_reminder_s": round(max(matches.lateness(idle)), 1),
            "moves": len(play.stored(bot)),
            "ack_p99_ms": play.wait_ms(0.99),
            **bench.health(bot, play),
        }
