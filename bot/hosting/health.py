"""A running bot writes how it is to a file beside its database, and `ninefold status` reads it."""

import time
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from bot.storage import files

SECONDS_BETWEEN_REPORTS = 4
_SECONDS_UNTIL_FROZEN = 20
_LONGEST_LIVE_QUEUE_SECONDS = 60


class Health(BaseModel):
    written_at: float
    connected: bool
    """Every shard is ready, and Discord's API answers."""
    queue_seconds: float
    """The oldest job has been due for this long."""
    live_queue_seconds: float
    """This is the same, for the jobs that a player is waiting for."""
    is_turning_away: bool
    can_write: bool
    refusals: dict[str, int]

    @property
    def troubles(self) -> list[str]:
        silence = time.time() - self.written_at
        if silence > _SECONDS_UNTIL_FROZEN:
            return [
                f"The bot is frozen, or its disk is full: it last reported {silence:.0f} s ago."
            ]
        found = {
            "The bot is not connected to Discord.": not self.connected,
            "The bot cannot write to its database.": not self.can_write,
            "The bot is too busy, and is turning members away.": self.is_turning_away,
            f"The bot is {self.live_queue_seconds:.0f} s behind with boards and clocks.": (
                self.live_queue_seconds > _LONGEST_LIVE_QUEUE_SECONDS
            ),
        }
        return [trouble for trouble, is_so in found.items() if is_so]


def write(database: Path, health: Health) -> None:
    draft = files.beside(database, ".status.partial")
    draft.write_text(health.model_dump_json(), encoding="utf-8")
    draft.replace(_file(database))


def read(database: Path) -> Health | None:
    with files.explained(_file(database)), suppress(FileNotFoundError, ValidationError):
        return Health.model_validate_json(_file(database).read_bytes())
    return None


def clear(database: Path) -> None:
    _file(database).unlink(missing_ok=True)


def _file(database: Path) -> Path:
    return files.beside(database, ".status")
