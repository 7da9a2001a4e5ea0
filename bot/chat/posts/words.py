"""Names, titles and times, as messages write them."""

import re
import unicodedata
from datetime import date, datetime

from bot.model.game import FORGOTTEN, Game, Kind, Pace, Player
from bot.rules import Position, Side, Ultimate

COMPUTER = "the computer"
PACES = {Pace.LIVE: "5 minutes a move", Pace.DAY: "a day a move", Pace.SLOW: "3 days a move"}

_MARKDOWN = re.compile(r"[\\*_~|`>#\[\]-]")
_LINKS_AND_MENTIONS = re.compile(r"[@<:.]")
_MENTION_LOOKALIKES = str.maketrans("@<", "\N{FULLWIDTH COMMERCIAL AT}\N{FULLWIDTH LESS-THAN SIGN}")
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_RIGHT_TO_LEFT = frozenset({"R", "AL", "AN"})
_ISOLATE, _END_ISOLATE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
_LONGEST_NAME_IN_A_THREAD = 41
"""Two of these and the longest title fit in a thread's 100 characters."""


def bare_name(player: Player) -> str:
    """For places that take no escapes: thread names, labels and choices.

    Discord repeats a thread's name in a notice of its own, where a mention would be live.
    """
    return _isolated(_printable(player).translate(_MENTION_LOOKALIKES))


def name(player: Player) -> str:
    """A display name that can neither ping, link, format nor reorder the text around it."""
    escaped = _MARKDOWN.sub(r"\\\g<0>", _printable(player))
    return _isolated(_LINKS_AND_MENTIONS.sub("\\g<0>\N{ZERO WIDTH SPACE}", escaped))


def _printable(player: Player) -> str:
    if player.id == FORGOTTEN:
        return "Someone"
    return " ".join(without_controls(player.name).split()) or "Someone"


def without_controls(text: str) -> str:
    return "".join(
        letter
        for letter in text
        if unicodedata.category(letter) != "Cc" and letter not in _DIRECTION_CONTROLS
    )


def _isolated(text: str) -> str:
    """Right-to-left letters would otherwise change places with a number beside them."""
    if _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, text)):
        return text
    return f"{_ISOLATE}{text}{_END_ISOLATE}"


def length(text: str) -> int:
    """In UTF-16 units, the strictest way to count towards a limit."""
    return len(text.encode("utf-16-le")) // 2


def clipped(text: str, limit: int) -> str:
    """Cut to fit, closing the isolate of any name that the cut falls in."""
    if length(text) <= limit:
        return text
    kept = text.encode("utf-16-le")[: 2 * (limit - 2)].decode("utf-16-le", "ignore")
    return f"{kept}…{_END_ISOLATE * (kept.count(_ISOLATE) - kept.count(_END_ISOLATE))}"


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


def own_game(game: Game, player_id: int, *, bare: bool = False) -> str:
    """A game as one of its players would name it."""
    side = game.side_of(player_id)
    assert side
    if game.kind is Kind.DAILY:
        return game_title(game)
    return f"{title(game.position)} against {opponent(game, side, bare=bare)}"


def thread_name(game: Game) -> str:
    x, o = (
        clipped(bare_name(player), _LONGEST_NAME_IN_A_THREAD)
        if player
        else f"{game.level} computer"
        for player in (game.x, game.o)
    )
    return f"{title(game.position)}: {x} vs {o}"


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
