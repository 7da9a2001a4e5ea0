"""Holds what a translator is told of a message, besides the comment beside it in the source."""

import re
from string import Formatter

from babel.messages.catalog import Message

_ROOM = {
    "banner": (70, "Drawn across the top of a picture. The shorter it is, the larger."),
    "button": (38, "On a phone, a row of buttons has room for one short word on each."),
    "choice": (100, "One of a command's choices."),
    "form": (45, "In a pop-up form."),
    "level": (20, "A level of the computer: easy, casual, medium, sharp, strong, hard, expert..."),
    "menu": (100, "Shown on a closed menu."),
    "picture": (50, "Drawn in a picture, where there is little room."),
}
"""The first word of a context maps to the most characters allowed, and a note on them.

Discord's guide for a button is 38, and its limit 80.
"""
_DESCRIPTION = 100, "Describes a command or an option."
_MESSAGE = 2000, ""

_MEANINGS = {
    "name": 'a member, of any gender, or "The computer", or X or O',
    "opponent x o": 'a member, of any gender, or "the {level} computer"',
    "side own other winner loser": "X or O",
    "square first second last corner reply": "a square, like e5, unless it is a date or a number",
    "move played better": "a move, like e5 or a1-c3",
    "moves squares": "a list, like e5, d4",
    "chain": 'the sentence so far, like "O₆ takes a1"',
    "mark pusher": "a numbered mark, like X₁",
    "marks": "a list of marks, or in a plural the number that a player placed",
    "links": "a list, like X₁ a1 b2, O₂ b2 c3",
    "span": "a small board's corners, like d4–f6",
    "board": 'a place in the grid, like "top left"',
    "boards": 'a list of places, like "top, left and centre"',
    "contents": "a list of the messages whose context is a board's contents",
    "others": 'a list, like "O₂ in b2 and X₃ in c1"',
    "line lines winning_line losing_line": 'like "row 1" or "column b"',
    "game": 'a title, like "Quantum 4×4" or a Daily\'s with its date. In backticks, a value',
    "daily": '"Daily" or "Quantum Daily"',
    "puzzle": '"Ultimate puzzle" or "Quantum puzzle"',
    "tournament": 'a name that a manager gave, "{game} arena" or "{game} league"',
    "title": "the title of a lesson's step",
    "heading": 'like "O resigned"',
    "level": 'like "easy" or "master"',
    "opponents": 'a level, or "Members"',
    "language": 'a language\'s own name, like "Deutsch"',
    "before after": 'an outlook, like "level" or "winning"',
    "share share_before share_after": "a percentage",
    "when start end": 'Discord shows it like "in 5 minutes", in the reader\'s language',
    "time": "like 20:00",
    "date day": 'like "2 March 2026" or "2 Mar". It may end in a full stop of its own',
    "period": 'like "March 2026" or "the week from Monday {date}"',
    "example today since until": "like 2027-01-31",
    "zone": "like Europe/Berlin",
    "days": 'the message "{count} days"',
    "puzzles": 'the message "{count} puzzles"',
    "score": 'the message "{count} points", or in a chart a number',
    "scores stretches ratings numbers choices variants commands": "a list",
    "explanation outcome sentence next_sentence": "whole sentences",
    "names": "a list of Discord's permissions",
    "channel role bot": "a mention, like #games or @name",
    "link account_link invite_link": "an address",
    "command": "like /daily",
    "rows": 'like "row 7" or "rows 1–3"',
    "letter": "like b",
    "change": "like +12",
    "wins draws losses points players pages total flagged longest length lower higher taken lost "
    "minutes seconds win bonus each par rank rating size": "a number, which picks no plural form",
    "count number": "",
}
MEANINGS = {name: meaning for names, meaning in _MEANINGS.items() for name in names.split()}


def placeholders(text: str) -> list[str]:
    """Raise ValueError if a brace is unmatched."""
    return [*dict.fromkeys(name for _, name, _, _ in Formatter().parse(text) if name is not None)]


def english(message: Message) -> str:
    """Return the plural, where there is one."""
    return message.id if isinstance(message.id, str) else message.id[-1]


def room(message: Message) -> tuple[int, str]:
    kind = (message.context or "").partition(",")[0]
    is_description = any(re.search("commands|options", file) for file, _line in message.locations)
    return _ROOM.get(kind, _DESCRIPTION if is_description else _MESSAGE)


def on(message: Message) -> list[str]:
    names = placeholders(english(message))
    meanings = [f"{{{name}}}: {MEANINGS[name]}." for name in names if MEANINGS[name]]
    return [*filter(None, [room(message)[1]]), *meanings]
