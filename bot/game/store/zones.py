"""Reads a time zone from its stored key, which is an IANA name or an offset."""

import re
import struct
from datetime import timedelta, timezone
from functools import cache
from io import BytesIO
from zoneinfo import ZoneInfo

_OFFSET_KEY = re.compile(r"UTC([+-])(\d\d):(\d\d)")


def from_key(key: str) -> ZoneInfo:
    if match := _OFFSET_KEY.fullmatch(key):
        sign, hours, minutes = match.groups()
        return at_offset(int(sign + hours) * 60 + int(sign + minutes))
    return ZoneInfo(key)


@cache
def at_offset(minutes: int) -> ZoneInfo:
    """Return a zone that is always this far ahead of UTC."""
    if minutes % 60 == 0:
        # The Etc zones count hours the opposite way to everyone else.
        return ZoneInfo(f"Etc/GMT{-minutes // 60:+}" if minutes else "UTC")
    # IANA has these for whole hours only. This is a TZif file (RFC 8536) with one local time.
    key = str(timezone(timedelta(minutes=minutes)))
    name = key.encode() + b"\0"
    header = struct.pack(">4s16x6l", b"TZif", 0, 0, 0, 0, 1, len(name))
    return ZoneInfo.from_file(BytesIO(header + struct.pack(">l2x", minutes * 60) + name), key)
