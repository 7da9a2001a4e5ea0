"""Names, titles and times, as messages write them."""

import re
import unicodedata
from datetime import date, datetime

from bot.rules import Position, Side, Ultimate
from bot.store.game import FORGOTTEN, Game, Kind, Pace, Player

COMPUTER = "the computer"
PACES = {Pace.LIVE: "5 minutes a move", Pace.DAY: "a day a move", Pace.SLOW: "3 days a move"}

_MARKDOWN = re.compile(r"[\\*_~|`>#\[\]-]")
_LINKS_AND_MENTIONS = re.compile(r"[@<:.]")
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def bare_name(player: Player) -> str:
    """For places that Discord never formats: thread names, labels and choices."""
    if player.id == FORGOTTEN:
        return "Someone"
    printable = (
        letter
        for letter in player.name
        if unicodedata.category(letter) != "Cc" and letter not in _DIRECTION_CONTROLS
    )
    return " ".join("".join(printable).split()) or "Someone"


def name(player: Player) -> str:
    """A display name that can neither ping, link nor format."""
    escaped = _MARKDOWN.sub(r"\\\g<0>", bare_name(player))
    return _LINKS_AND_MENTIONS.sub("\\g<0>\N{ZERO WIDTH SPACE}", escaped)


def mention(player: Player) -> str:
    return name(player) if player.id == FORGOTTEN else f"<@{player.id}>"


def subject(game: Game, side: Side, *, public: bool = False) -> str:
    """Whoever plays `side`, to begin a sentence. A private Daily says "You"."""
    player = game.player(side)
    if player is None:
        return COMPUTER.capitalize()
    return "You" if game.kind is Kind.DAILY and not public else name(player)


def title(position: Position) -> str:
    if isinstance(position, Ultimate):
        return "Ultimate"
    return f"Quantum {position.size}×{position.size}"


def game_title(game: Game) -> str:
    return f"Daily, {day_name(game.day)}" if game.day else title(game.position)


def opponent(game: Game, side: Side, *, bare: bool = False) -> str:
    player = game.player(side.other)
    if player is None:
        return f"the {game.level} computer"
    return bare_name(player) if bare else name(player)


def day_name(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def countdown(moment: datetime) -> str:
    """Discord shows this as "in 5 minutes", and keeps it current."""
    return f"<t:{int(moment.timestamp())}:R>"


def clock_time(moment: datetime) -> str:
    """In the reader's own time zone."""
    return f"<t:{int(moment.timestamp())}:t>"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def facts(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def small(text: str) -> str:
    return text and f"-# {text}"
