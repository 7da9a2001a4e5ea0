"""Finds what can be seen to be wrong with a catalogue, without knowing its language."""

import re
from collections.abc import Iterator

from babel.messages.catalog import Catalog, Message

from bot.lab.catalogues import notes
from bot.language.markup import length

_TO_TYPE = re.compile(r"`[^`]+`")
_MAY_BE_REPLACED = {"`Berlin`", "`today`", "`yesterday`"}
_FULL_WIDTH_STOPS = tuple("。！？：，、")
_LINK = re.compile(r"\]\(<\{\w+\}>\)")
_LINE_START = re.compile(r"^(?:#+ |-# |> |\d\. )?", re.MULTILINE)
_SQUARE_OR_MARK = re.compile(r"(?<![a-z])[a-i][1-9](?!\d)|[XO][₁-₉]", re.ASCII)


def faults(catalogue: Catalog) -> Iterator[str]:
    for message in catalogue:
        if message.id:
            forms = [message.string] if isinstance(message.string, str) else message.string or [""]
            found = (fault for form in forms for fault in _faults_of(message, form))
            yield from (f"{fault}: {notes.english(message)!r}" for fault in dict.fromkeys(found))


def _faults_of(message: Message, translation: str) -> Iterator[str]:
    english = notes.english(message)
    if not translation:
        yield "missing"
        return
    if message.fuzzy:
        yield "stale (correct it, and remove its fuzzy flag)"
    if not _has_the_placeholders(english, translation):
        yield "wrong placeholders"
    if length(translation) > (most := notes.room(message)[0]):
        yield f"longer than {most} characters"
    if not _typed(english) - _MAY_BE_REPLACED <= _typed(translation):
        yield "what is in `backticks` has changed"
    if set(_SQUARE_OR_MARK.findall(english)) != set(_SQUARE_OR_MARK.findall(translation)):
        yield "its squares or marks have changed"
    if any(bold.endswith(_FULL_WIDTH_STOPS) for bold in translation.split("**")[1::2]):
        yield "full-width punctuation belongs after the ** that ends bold type"
    if _markup(english) != _markup(translation):
        yield "its lines, links or bold type differ"


def _has_the_placeholders(english: str, translation: str) -> bool:
    """Tell whether they are written exactly, as `{name.id}` or `{count:d}` could fail later."""
    bare = re.sub(r"\{\w+\}", "", translation)
    if "{" in bare or "}" in bare:
        return False
    return set(notes.placeholders(english)) == set(notes.placeholders(translation))


def _typed(text: str) -> set[str]:
    return set(_TO_TYPE.findall(text))


def _markup(text: str) -> tuple[object, ...]:
    has_bold, is_open = "**" in text, text.count("**") % 2 or text.count("`") % 2
    return _LINE_START.findall(text), sorted(_LINK.findall(text)), has_bold, is_open
