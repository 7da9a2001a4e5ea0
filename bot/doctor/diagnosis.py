"""Describes one line of the report."""

import textwrap
from typing import Literal, NamedTuple


class Diagnosis(NamedTuple):
    label: Literal["ok", "note", "warning", "PROBLEM"]
    text: str

    @property
    def is_problem(self) -> bool:
        return self.label == "PROBLEM"

    def __str__(self) -> str:
        return f"{self.label:8}{textwrap.indent(self.text, ' ' * 8).lstrip()}"


def ok(text: str) -> Diagnosis:
    return Diagnosis("ok", text)


def note(text: str) -> Diagnosis:
    """Worth knowing, but it may be what the owner wants."""
    return Diagnosis("note", text)


def warning(text: str) -> Diagnosis:
    """Nothing is wrong yet, but it will be unless the owner acts."""
    return Diagnosis("warning", text)


def problem(text: str) -> Diagnosis:
    return Diagnosis("PROBLEM", text)
