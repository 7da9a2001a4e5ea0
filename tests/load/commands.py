"""Times every command, button and autocomplete, in a new server and in a very large one."""

import random
import sys
import time
from dataclasses import fields

from bot.chat import taps
from bot.chat.words import failures
from bot.game.model import refusals
from tests.load import bench, large_server, tour
from tests.load.bench import NONE, Target
from tests.loopback import launcher
from tests.loopback.hub import NO_LATENCY, until
from tests.loopback.model import LOADING, snowflake

_SIZES = {"new": None, "large": (10_000, 1_000_000)}
_EACH = {
    "answer_ms": Target(most=300),
    "loop_ms": Target(most=50),
    "writer_ms": Target(most=50),
    "not_timed": NONE,
    "errors": NONE,
}
TARGETS = {f"{size}_{key}": target for size in _SIZES for key, target in _EACH.items()}
_HOLDS = ("loop", "writer", "reader")
_QUIET_SECONDS = 0.12
_NOT_AN_ANSWER = refusals.UNKNOWN_TAP, refusals.TOO_BUSY, refusals.TOO_FAST, failures.BUG
_WORST_SHOWN = 6


async def run(games=None, plant=None):
    figures = {}
    for size, crowd in _SIZES.items():
        print(f"A {size} server…", file=sys.stderr, flush=True)
        crowd = crowd and ((games and (games // 100, games)) or crowd)
        figures |= {f"{size}_{key}": each for key, each in (await _visit(crowd, plant)).items()}
    return figures


async def _visit(crowd, plant):
    command = launcher.command(plant, timing_holds=True)
    async with bench.fresh_bot(command=command, latency=NO_LATENCY) as bot:
        visit = Visit(bot)
        if crowd:
            large_server.fill(bot.database, visit.room, visit.veteran, *crowd)
        await bot.start()
        await tour.everything(visit)
        return visit.figures()


class Visit:
    """Does one thing at a time in one server, and keeps the worst timings of each."""

    def __init__(self, bot):
        self.bot, self.hub, self.chance = bot, bot.hub, random.Random()
        self.room = self.hub.add_room()
        self.channel, self.veteran = self.hub.channels[self.room.id], snowflake()
        self.room.managers = frozenset([self.veteran])
        self._timings, self._done, self._faults = {}, set(), []

    async def command(self, member, name, channel=None, *, is_slow=False, **options):
        """What `is_slow` is a search, a replay or an export, and may take its time to answer."""
        asking = self.hub.command(member, channel or self.channel, name, **options)
        label = " ".join(
            (f"/{name}", *(f"{key}:{str(each)[:10]}" for key, each in options.items()))
        )
        return await self.timed(f"/{name}", asking, is_slow, label)

    async def autocomplete(self, member, name, option, typed, channel=None):
        asking = self.hub.autocomplete(member, channel or self.channel, name, option, typed)
        return await self.timed(f"/{name} {option}…", asking)

    async def tap(self, member, action, *, is_slow=False):
        """Tap one of the newest message's buttons of that kind."""
        message = self.newest_with(action)
        offered = [each for each in message.taps if each.split(":")[1] == action]
        asking = self.hub.tap(member, message, self.chance.choice(offered))
        return await self.timed(action, asking, is_slow)

    async def tap_unoffered(self, member, action, *, is_slow=False, **known):
        """Tap a button that only an earlier release posts, or a state that takes days to reach."""
        parts = (str(known[each.name]) for each in fields(taps._KINDS[action]))
        message = next(reversed(self.room.messages.values()))
        return await self.timed(
            action, self.hub.tap(member, message, ":".join(("1", action, *parts))), is_slow
        )

    def newest_with(self, action):
        if found := next(
            (m for m in reversed(self.room.messages.values()) if m.tap_for(action)), None
        ):
            return found
        said = [each.content for each in self.room.messages.values()][-2:]
        raise LookupError(f"Nothing offers {action}, after {said}\n{self.bot.log[-1500:]}")

    async def timed(self, name, asking, is_slow=False, label=None):
        began, asked = time.perf_counter(), await asking

        def answers():
            calls = (call for call in self.room.calls if call.at >= began)
            return [call for call in calls if str(asked.id) in call.path or call.record]

        def is_answered():
            calls, is_loading = answers(), asked.original and asked.original.flags & LOADING
            is_quiet = calls and time.perf_counter() - calls[-1].at > _QUIET_SECONDS
            return is_quiet and not is_loading and not self._is_working()

        self._cpu = self.bot.cpu_seconds, began
        if not await until(is_answered, 60, every=0.05):
            self._faults.append(f"{name} was not answered")
        self._faults += [f"{name}: {each()}" for each in _NOT_AN_ANSWER if each() in asked.said]
        took = max((call.at for call in answers()), default=began) - began
        timing = {what: launcher.longest_hold(self.bot, what, began) for what in _HOLDS}
        timing["slow" if is_slow else "answer"] = took
        for what, seconds in timing.items():
            key = what, label or name
            self._timings[key] = max(round(1000 * seconds), self._timings.get(key, 0))
        self._done.add(name)
        return asked

    def figures(self):
        not_timed = sorted(self._everything_offered() - self._done)
        errors = [*self._faults, *(each for each in self.bot.log.splitlines() if " ERROR " in each)]
        print(*errors, *(f"Not timed: {each}" for each in not_timed), sep="\n", file=sys.stderr)
        figures = {"timed": len(self._done), "not_timed": len(not_timed), "errors": len(errors)}
        for what in ("answer", "slow", *_HOLDS):
            found = ((ms, name) for (kind, name), ms in self._timings.items() if kind == what)
            worst = sorted(found, reverse=True)[:_WORST_SHOWN]
            print(f"{what}:", ", ".join(f"{name} {ms}" for ms, name in worst), file=sys.stderr)
            figures[f"{what}_ms"] = worst[0][0]
        return figures

    def _is_working(self):
        (before, since), now = self._cpu, time.perf_counter()
        if now - since < _QUIET_SECONDS:
            return True
        self._cpu = self.bot.cpu_seconds, now
        return self._cpu[0] - before > (now - since) / 4

    def _everything_offered(self):
        names, waiting = (
            set(taps._KINDS) - {taps.MenuRow.action},
            [("/", each) for each in self.hub.commands],
        )
        while waiting:
            prefix, command = waiting.pop()
            name, options = prefix + command["name"], command.get("options", ())
            if subcommands := [(f"{name} ", each) for each in options if each["type"] == 1]:
                waiting += subcommands
            else:
                names |= {name, *(f"{name} {o['name']}…" for o in options if o.get("autocomplete"))}
        return names
