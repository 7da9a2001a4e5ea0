"""Statements that wait for the writing connection's next trip to its thread.

Every trip waits for the event loop while it holds up all other writes, so on a busy bot it is the
number of trips that limits the moves a second.
"""

import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

Parameters = Sequence[object] | Mapping[str, object]
"""A move's statements use a sequence, because sqlite3 lets go of the GIL for each named value."""
Statement = tuple[str, Parameters]


@dataclass
class Unit:
    """Statements that run only if `condition`, where there is one, changes a row."""

    statements: list[Statement] = field(default_factory=list)
    condition: Statement | None = None
    was_skipped: bool = False


class Backlog:
    """Only the holder of the write lock may touch `units`, and not while it awaits a trip."""

    def __init__(self) -> None:
        self.units: list[Unit] = []

    def connection_class(self) -> type[sqlite3.Connection]:
        """A connection that clears this backlog before each query and each commit."""
        catch_up = self._catch_up

        class Connection(sqlite3.Connection):
            def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
                catch_up(self.cursor())
                return super().execute(sql, parameters)

            def commit(self) -> None:
                catch_up(self.cursor())
                super().commit()

        return Connection

    def _catch_up(self, cursor: sqlite3.Cursor) -> None:
        units, self.units = self.units, []
        for unit in units:
            if unit.condition and not cursor.execute(*unit.condition).rowcount:
                unit.was_skipped = True
                continue
            for statement in unit.statements:
                cursor.execute(*statement)
