"""Reads paths as people type them where no shell reads them first."""

import os
import re
from pathlib import Path

from bot.config import tokens

_VARIABLE = re.compile(r"(?i)\$(?:env:)?([a-z_]\w*)|\$\{(\w+)\}|%([a-z_]\w*)%", re.ASCII)
_ADDRESS = re.compile(
    r"""^[a-z][\w+.:-]+:/ | :// | ^(file|sqlite3?):  # A scheme. One letter is a Windows drive.
    | ^[^/\\]{2,}:[^/\\]*@ | \b(password|pwd)\s*=  # Connection strings that have no scheme.
    """,
    re.IGNORECASE | re.VERBOSE,
)


def file_path(typed: str) -> Path:
    """Expand `~` and variables. Raises a ValueError, whose message does not repeat the path."""
    text = typed.strip()
    if not text or text == ":memory:":
        raise ValueError("it must name a file")
    if re.search(r"[\x00-\x1f]", text):
        raise ValueError("a backslash in double quotes is an escape, so use single quotes")
    try:
        os.fsencode(text)
    except UnicodeEncodeError:
        raise ValueError("this system's locale cannot spell it, so set PYTHONUTF8=1") from None
    unquoted = text.strip("\"'“”‘’")
    _refuse_secrets(unquoted)
    # A database that is already at the literal path must not be left behind for an empty one.
    literal = Path(os.path.expanduser(text))  # noqa: PTH111 (this one never raises)
    if os.path.isfile(literal):  # noqa: PTH113 (nor does this)
        return literal
    return Path(_expand(unquoted))


def _expand(text: str) -> str:
    if re.search(r"\$[({]", _VARIABLE.sub("", text)):
        raise ValueError("of a shell's syntax, only ~, $NAME, ${NAME} and %NAME% are understood")
    text = os.path.expanduser(_VARIABLE.sub(_value_of, text))  # noqa: PTH111
    _refuse_secrets(text)
    if re.match(r"~[^/\\]*[/\\]", text):
        raise ValueError("the home folder that its ~ stands for cannot be found")
    if os.name != "nt" and re.match(r"(?i)[a-z]:[/\\]", text):
        raise ValueError("it names a Windows drive, and this system has none")
    if not text or text.endswith(("/", "\\")):
        raise ValueError("it must name a file, and not only a folder")
    return text


def _value_of(variable: re.Match[str]) -> str:
    name = variable[1] or variable[2] or variable[3]
    if value := os.environ.get(name):
        return value
    raise ValueError(f"it uses the variable {name}, which is not set")


def _refuse_secrets(text: str) -> None:
    """A path is logged and printed, so it must not be something that holds a password."""
    if tokens.SHAPE.fullmatch(text):
        raise ValueError("it looks like the token itself")
    if not _ADDRESS.search(text):
        return
    if os.path.isfile(text):  # noqa: PTH113
        raise ValueError(
            "it is a URL or a connection string, and a file has been saved under that name, "
            "so move the file to a plain path"
        )
    raise ValueError("it is a URL or a connection string, and Ninefold uses only local files")
