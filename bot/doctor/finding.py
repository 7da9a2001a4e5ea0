"""One line of the report."""

import textwrap
from typing import Literal, NamedTuple


class Finding(NamedTuple):
    label: Literal["ok", "note", "PROBLEM"]
    text: str

    @property
    def is_problem(self) -> bool:
        return self.label == "PROBLEM"

    def __str__(self) -> str:
        return f"{self.label:8}{textwrap.indent(self.text, ' ' * 8).lstrip()}"


def ok(text: str) -> Finding:
    return Finding("ok", text)


def note(text: str) -> Finding:
    """Worth knowing, but it may be what the owner wants."""
    return Finding("note", text)


def problem(text: str) -> Finding:
    return Finding("PROBLEM", text)
