"""Gathers what `ninefold status` reports. It runs beside the bot, and changes nothing."""

from dataclasses import asdict, dataclass, fields
from datetime import UTC, datetime
from pathlib import Path

from bot.hosting import health, usage
from bot.hosting.health import Health
from bot.hosting.usage import Usage
from bot.storage import files
from bot.storage.database import Database
from bot.storage.files import DatabaseFileError
from bot.storage.writer import StorageError


@dataclass
class Status:
    troubles: list[str]
    is_running: bool = False
    health: Health | None = None
    usage: Usage | None = None

    def for_programs(self) -> dict[str, object]:
        """Every key is always there, and is null if it is not known."""
        known = self.health
        unknown = dict.fromkeys(each.name for each in fields(Usage))
        return {
            "healthy": not self.troubles,
            "troubles": self.troubles,
            "running": self.is_running,
            "connected": bool(known and known.connected),
            "queue_seconds": known and known.queue_seconds,
            "refusals": known and known.refusals,
            **(asdict(self.usage) if self.usage else unknown),
        }

    def for_people(self) -> str:
        verdict = "Healthy: the bot is running, connected and keeping up."
        if self.troubles:
            verdict = " ".join(["Unhealthy:", *self.troubles])
        return "\n".join([verdict, *(f"{name:13}{fact}" for name, fact in self.facts().items())])

    def facts(self, day_name: str = "Today (UTC)") -> dict[str, str]:
        facts = self.usage.facts(day_name) if self.usage else {}
        if known := self.health:
            refusals = ", ".join(f"{count:,} of {kind}" for kind, count in known.refusals.items())
            facts["Queue"] = f"{known.queue_seconds:,.0f} s old"
            facts["Refusals"] = f"{refusals or 'none'} by Discord in the last hour"
        return facts


async def gather(path: Path, *, with_usage: bool) -> Status:
    status = Status([])
    try:
        status.is_running = files.is_claimed(path)
        status.health = health.read(path) if status.is_running else None
        if status.health:
            status.troubles += status.health.troubles
        elif status.is_running:
            status.troubles.append("The bot is still starting.")
        else:
            status.troubles.append(f"No bot is running on {path}.")
        if with_usage:
            status.usage = await _usage(path)
    except (DatabaseFileError, StorageError) as error:
        status.troubles.append(str(error))
    return status


async def _usage(path: Path) -> Usage:
    database = Database(path)
    await database.open(beside_the_bot=True)
    try:
        return await usage.measure(database, datetime.now(UTC).date())
    finally:
        await database.close()
