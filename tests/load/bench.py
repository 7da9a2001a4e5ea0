"""What every run needs: a Discord, a process and tables, and a verdict on its figures."""

import sys
import tempfile
from contextlib import asynccontextmanager
from itertools import cycle
from typing import NamedTuple

from tests.loopback import launcher
from tests.loopback.hub import loopback_discord
from tests.loopback.process import NINEFOLD, BotProcess
from tests.loopback.table import Table

_TABLES_A_SERVER = 4
_MASTER_SHARE = 100
_LEVELS = ("easy", "medium", "hard")
_SIZES = (3, 4, 3, 5, 3, 6, 3, 7, 3, 8, 3, 4, 3)


class Target(NamedTuple):
    least: float = float("-inf")
    most: float = float("inf")


NONE = Target(most=0)


def missed_targets(figures, targets):
    return [
        name
        for name, target in targets.items()
        if name in figures and not target.least <= figures[name] <= target.most
    ]


@asynccontextmanager
async def fresh_bot(plant=None, command=NINEFOLD, **discord):
    """Not yet started."""
    with tempfile.TemporaryDirectory() as folder:
        async with (
            loopback_discord(**discord) as hub,
            BotProcess(hub, folder, launcher.command(plant) if plant else command) as bot,
        ):
            yield bot


def every_kind(count):
    """Half Ultimate and half Quantum: one in a hundred at master, and the rest evenly shared."""
    sizes = cycle(_SIZES)
    opponents = {game: cycle([*_LEVELS, None]) for game in ("ultimate", "quantum")}
    for number in range(count):
        game, options = ("quantum", {"size": next(sizes)}) if number % 2 else ("ultimate", {})
        # Neighbouring tables in turn, so that both games get masters.
        is_master = number % _MASTER_SHARE == number // _MASTER_SHARE % 10
        if level := "master" if is_master else next(opponents[game]):
            yield game, options | {"level": level}
        else:
            yield "challenge", options | {"game": game}


def live_matches(count):
    games = cycle(({"game": "ultimate"}, {"game": "quantum", "size": 4}))
    return [("challenge", next(games) | {"pace": "live"}) for _ in range(count)]


def set_tables(hub, kinds):
    tables = []
    for number, (command, options) in enumerate(kinds):
        server_id = tables[-1].room.server_id if number % _TABLES_A_SERVER else None
        tables.append(Table(hub, command, server_id=server_id, **options))
    return tables


def health(bot, play):
    """The figures that every run must hold at 0."""
    # discord.py logs an error for each try at a gateway that is keeping it out.
    errors = [
        line for line in bot.log.splitlines() if " ERROR " in line and "reconnect" not in line
    ]
    print(*errors[:5], sep="\n", end="\n" * bool(errors), file=sys.stderr)
    return {
        "lost": play.tapped_moves - len(play.stored(bot)),
        "late": play.late,
        "missed": play.missed,
        "refused": play.refused.total(),
        "errors": len(errors),
        "rate_limited": bot.hub.limits.refused.total(),
        "futile_calls": bot.hub.futile.total(),
    }


HEALTHY = dict.fromkeys(
    ("lost", "late", "missed", "refused", "errors", "rate_limited", "futile_calls"), NONE
)
