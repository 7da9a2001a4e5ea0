"""Reads small text files, as editors save them."""

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from bot.config.errors import ConfigError

_LARGEST_FILE = 64 * 1024


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > _LARGEST_FILE:
        raise ConfigError(f"{path} is too large to hold settings or a token.")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise ConfigError(
            f"{path} is in an encoding that I can't tell. Save it as UTF-8."
        ) from None
    text = text.lstrip("\ufeff").replace("\N{NO-BREAK SPACE}", " ")  # As web pages give them.
    return re.sub(r"\r+\n?", "\n", text)


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        # An example that is copied from a page or a chat can bring its code fence along.
        return tomllib.loads(re.sub(r"(?m)^```\w*[ \t]*$", "", text))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        where = re.search(r"line \d+|end of document", str(error))
        repeated = "overwrite" in str(error)
        advice = (
            "That key is set twice."
            if repeated
            else 'Write each setting as key = "value", with straight quotes. '
            "Put a Windows path in single quotes."
        )
        raise ConfigError(
            f"{path} is not valid TOML at {where[0] if where else 'all'}. {advice}"
        ) from None
