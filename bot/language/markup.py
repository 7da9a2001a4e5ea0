"""Formats text for Discord, and fits it to Discord's limits."""

import unicodedata
from datetime import datetime

from bot.language import pgettext

LONGEST_POST = 4096
"""This is an embed's limit. What is too long for a plain message goes in one."""
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_RIGHT_TO_LEFT = frozenset({"R", "AL", "AN"})
_ISOLATE, _END_ISOLATE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def sentences(*parts: str | None) -> str:
    # Translators: leave the space out if your language has none between sentences.
    pair = pgettext("two sentences", "{sentence} {next_sentence}")
    return pair.format(sentence="", next_sentence="").join(filter(None, parts))


def facts(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def small(text: str) -> str:
    return text and f"-# {text}"


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>"


def member(member_id: int) -> str:
    return f"<@{member_id}>"


def role(role_id: int) -> str:
    return f"<@&{role_id}>"


def countdown(moment: datetime) -> str:
    """Discord shows this as "in 5 minutes", and keeps it current."""
    return f"<t:{int(moment.timestamp())}:R>"


def clock_time(moment: datetime) -> str:
    """Discord shows this in the reader's own time zone."""
    return f"<t:{int(moment.timestamp())}:t>"


def calendar_date(moment: datetime) -> str:
    """Discord shows this in the reader's own time zone."""
    return f"<t:{int(moment.timestamp())}:d>"


def date_and_time(moment: datetime) -> str:
    """Discord shows this, with its weekday, in the reader's own time zone."""
    return f"<t:{int(moment.timestamp())}:F>"


def address(server: int | str, channel_id: int, message_id: int | None = None) -> str:
    in_channel = f"https://discord.com/channels/{server}/{channel_id}"
    return f"{in_channel}/{message_id}" if message_id else in_channel


def without_controls(text: str) -> str:
    return "".join(
        letter
        for letter in text
        if unicodedata.category(letter) != "Cc" and letter not in _DIRECTION_CONTROLS
    )


def one_line(text: str) -> str:
    return " ".join(without_controls(text).split())


def for_matching(text: str) -> str:
    """Drop what people leave out as they type: capitals, accents and the dots of i."""
    letters = unicodedata.normalize("NFKD", text).casefold().replace("ı", "i").replace("’", "'")
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def isolated(text: str) -> str:
    """Right-to-left letters would otherwise change places with a number beside them."""
    if _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, text)):
        return text
    return f"{_ISOLATE}{text}{_END_ISOLATE}"


def length(text: str) -> int:
    """Count UTF-16 units, which is the strictest way to count towards a limit."""
    return len(text.encode("utf-16-le")) // 2


def clipped(text: str, limit: int) -> str:
    """Cut to fit, closing the isolate of any name that the cut falls in."""
    if length(text) <= limit:
        return text
    kept = text.encode("utf-16-le")[: 2 * (limit - 2)].decode("utf-16-le", "ignore")
    return f"{kept}…{_END_ISOLATE * (kept.count(_ISOLATE) - kept.count(_END_ISOLATE))}"
