"""Reads the bot token, as people paste and save it."""

import re
from pathlib import Path

from bot.config.errors import ConfigError
from bot.config.files import read_text

SHAPE = re.compile(r"[\w-]{23,}\.[\w-]{6,7}\.[\w-]{16,}", re.ASCII)
"""This only serves to notice a bot token in the wrong place. Discord does not promise it."""
_QUOTES_AND_SPACE = "\"'`“”‘’<> \t\r\n\N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}\ufeff"
_LABEL = re.compile(r"(?i)^(bot\s+|(export\s+)?(discord_|ninefold_)?token\s*[=:])")


def tidy(pasted: str) -> str:
    """Raise a ValueError, whose message holds nothing of `pasted`."""
    token = pasted.strip(_QUOTES_AND_SPACE)
    while label := _LABEL.match(token):
        token = token[label.end() :].strip(_QUOTES_AND_SPACE)
    if not re.fullmatch(r"[!-~]*", token):
        raise ValueError("it has a space or an odd character inside it, so copy it again")
    return token


def read(path: Path) -> str:
    lines = (line.strip(_QUOTES_AND_SPACE) for line in read_text(path).splitlines())
    written = [line for line in lines if line and not line.startswith("#")]
    if len(written) > 1:
        raise ConfigError(f"{path} has {len(written)} lines. It should hold the token alone.")
    try:
        token = tidy("".join(written))
    except ValueError as error:
        raise ConfigError(f"{path} should hold the token alone, but {error}.") from None
    if not token:
        raise ConfigError(f"{path} is empty. It should hold the token.")
    return token
