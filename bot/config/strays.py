"""Settings that someone has put where Ninefold does not look. They are named, and never used."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from bot.config import tokens
from bot.config.errors import ConfigError
from bot.config.files import read_text

_LIKELY_NAME = re.compile(r"(?i)conf|env|token|secret|setting|\.toml")
_TOKEN_LINE = re.compile(r"""(?im)^\W*(export\s+)?\w*token["']?\s*[=:][ \t"'“]*\w""")
_OTHER_VARIABLES = ("TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN", "DISCORDTOKEN", "TOKEN_FILE")


def misnamed_files() -> Iterator[str]:
    """Return a sentence for each file in the working directory that is nearly `config.toml`."""
    for path in _files_in(Path()):
        if _is_misnamed(path):
            yield f"{path.name!r} is not read. Rename it to config.toml, or name it with --config."


def misplaced_tokens(file_read: Path | None) -> Iterator[str]:
    """Return a sentence for each place where a missing token seems to be."""
    for path in _files_in(Path()):
        is_read = file_read is not None and path.resolve() == file_read.resolve()
        if is_read or not _LIKELY_NAME.search(path.name) or not _holds_a_token(path):
            continue
        if "env" in path.name.lower():
            yield (
                f"{path.name!r} seems to hold a token, but Ninefold does not read it. "
                "Export its variables, or move the token to config.toml."
            )
        elif ".toml" in path.name.lower() or _is_misnamed(path):
            yield (
                f"{path.name!r} seems to hold a token, but it is not read. "
                "Move the token to config.toml, or name that file with --config."
            )
        else:
            yield (
                f"{path.name!r} seems to hold a token, but it is not read. "
                "If it holds nothing else, set `token_file` to it."
            )
    if file_read and _holds_a_token(file_read):
        yield f"{file_read} seems to hold a token in a comment. Remove the # before it."
    for name in _OTHER_VARIABLES:
        if os.environ.get(name):
            yield f"The variable {name} is set, but Ninefold does not read it."


def _files_in(folder: Path) -> list[Path]:
    with suppress(OSError):
        return sorted(path for path in folder.iterdir() if path.is_file())
    return []


def _is_misnamed(path: Path) -> bool:
    name = path.name.lower()
    return "example" not in name and bool(
        "config.toml" in name
        or name in ("config", "config.txt", "ninefold.toml")
        or get_close_matches(name, ["config.toml"], cutoff=0.85)
    )


def _holds_a_token(path: Path) -> bool:
    try:
        text = read_text(path) if path.is_file() else ""
    except ConfigError:
        return False
    return bool(_TOKEN_LINE.search(text) or tokens.SHAPE.search(text))
