"""Names the places where someone may have put settings that Ninefold does not read."""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

_MAY_HOLD_A_TOKEN = re.compile(r"(?i)conf|env|token|secret|setting")
_OTHER_VARIABLES = ("TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN", "DISCORDTOKEN", "TOKEN_FILE")


def misnamed_files() -> Iterator[str]:
    """Return a sentence for each file in the working directory that is nearly `config.toml`."""
    for name in _file_names():
        if get_close_matches(name.lower(), ["config.toml", "ninefold.toml"], cutoff=0.8):
            yield f"{name!r} is not read. Rename it to config.toml, or name it with --config."


def misplaced_tokens(file_read: Path | None) -> Iterator[str]:
    """Return a sentence for each place where a missing token may be. No file is opened."""
    read = file_read and file_read.name
    if unread := [
        name for name in _file_names() if _MAY_HOLD_A_TOKEN.search(name) and name != read
    ]:
        yield f"A token is not read from {', '.join(map(repr, unread))}."
    if file_read:
        yield f"If it is in {file_read}, remove any # before it."
    for name in filter(os.environ.get, _OTHER_VARIABLES):
        yield f"The variable {name} is set, but Ninefold does not read it."


def _file_names() -> list[str]:
    return sorted(path.name for path in Path().glob("*") if path.is_file())
