"""Runs a player in another process, spoken to in the engine protocol."""

import json
import shlex
import subprocess
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from types import TracebackType
from typing import IO, Self

from bot.lab.arena.errors import ArenaError
from bot.language.moves import explain
from bot.rules import Move, MoveError, Position, read_move

PATIENCE_SECONDS = 120
"""This comes on top of the thinking time.

An engine may have to compile itself before its first answer.
"""
_LONGEST_ANSWER = 1 << 20


class ExternalEngine:
    def __init__(self, command: str, level: str, ms: int | None) -> None:
        self._command, self._level, self._ms = command, level, ms
        try:
            words = shlex.split(command)
            if not words:
                raise ValueError("it is empty")
            self._process = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except (OSError, ValueError) as error:
            raise ArenaError(f"Cannot start the command `{command}`: {error}.") from None
        # A thread, because no portable read of a pipe has a time limit.
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=self._listen, args=(self._process.stdout,), daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: object, trace: TracebackType | None
    ) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(timeout=0 if error else 2)
        self._process.kill()
        self._process.wait()

    def move(self, position: Position, seed: int) -> Move:
        request = {"record": position.record, "level": self._level, "seed": seed}
        line = self._ask(request if self._ms is None else request | {"ms": self._ms})
        try:
            move = read_move(json.loads(line)["move"])
            position.play(move)
        except MoveError as error:
            why = explain(error)
            raise self._fault(f"chose a bad move after `{position.record}`: {why}") from None
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            said = line[:200].decode(errors="replace").strip()
            raise self._fault(f"answered with no move: {said!r}") from None
        return move

    def _ask(self, request: dict[str, object]) -> bytes:
        assert self._process.stdin
        limit = PATIENCE_SECONDS + (self._ms or 0) / 1000
        try:
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()
            line = self._answers.get(timeout=limit)
        except OSError:
            line = b""
        except Empty:
            raise self._fault(f"did not answer within {limit:.0f} seconds.") from None
        if not line:
            raise self._fault("exited without answering.")
        return line

    def _listen(self, output: IO[bytes]) -> None:
        with output:
            while line := output.readline(_LONGEST_ANSWER):
                self._answers.put(line)
        self._answers.put(b"")

    def _fault(self, what: str) -> ArenaError:
        return ArenaError(f"The engine `{self._command}` {what}")
