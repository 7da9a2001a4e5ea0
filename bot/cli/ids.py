"""Reads a Discord id as people paste it: bare, as a mention, or in a link."""

import re

import typer

_ID = re.compile(
    r"""(\d+) | <(?:@!?|\#)(\d+)>
    | https://(?:\w+\.)?discord(?:app)?\.com/(?:users|channels/\d+)/(\d+)(?:/\d*)?""",
    re.VERBOSE | re.ASCII,
)
_POSSIBLE = range(2**52, 2**63)


def read_id(typed: str) -> int:
    found = _ID.fullmatch(typed.strip().strip("\"'`"))
    digits = next(filter(None, found.groups())) if found else ""
    if not (0 < len(digits) < 20 and int(digits) in _POSSIBLE):
        raise typer.BadParameter(
            "An id has 17 to 19 digits. In Discord, turn on Developer Mode under Settings, "
            "Advanced. Then right-click the member, server or channel, and copy its ID."
        )
    return int(digits)


def read_member_or_server(typed: str) -> int:
    if re.search(r"<#|/channels/", typed):
        raise typer.BadParameter("That names a channel. Give the id of a member or a server.")
    return read_id(typed)
