"""Offers the rules and the computer players to other programs, as `ninefold engine`."""

import json
import sys
from collections.abc import Iterator
from typing import IO, Any, TypeVar

from bot.ai import Level, choose, is_quick, warm_up
from bot.ai.values import USUAL_MS, value_moves
from bot.language import ENGLISH, speaking
from bot.language.moves import explain
from bot.rules import MoveError, Position, read_record
from bot.rules.levels import LADDERS

T = TypeVar("T")

LONGEST_LINE = 65_536
LONGEST_MS = 60_000
_KINDS: dict[type, str] = {str: "a string", int: "a whole number", bool: "true or false"}


class BadRequestError(ValueError):
    code = "bad-request"


def engine() -> None:
    """Answer requests in JSON lines, one line for each, until the input ends.

    Try: {"record": "ultimate e5", "play": "d4", "level": "hard", "seed": 7}
    """
    for line in _lines(sys.stdin.buffer):
        print(json.dumps(answer(line)), flush=True)


def answer(line: bytes) -> dict[str, Any]:
    try:
        return _answer(_read_request(line))
    except BadRequestError as error:
        return {"error": error.code, "message": str(error)}
    except MoveError as error:
        with speaking(ENGLISH):
            return {"error": error.code, "message": explain(error)}


def _lines(stream: IO[bytes]) -> Iterator[bytes]:
    """Yield each line, cut just past the limit so that an endless one cannot fill memory."""
    while line := stream.readline(LONGEST_LINE + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(LONGEST_LINE)
        yield line


def _read_request(line: bytes) -> dict[str, Any]:
    if len(line) > LONGEST_LINE:
        raise BadRequestError(f"A request is at most {LONGEST_LINE} bytes long.")
    try:
        request = json.loads(line.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise BadRequestError("A request is written in UTF-8.") from None
    except (ValueError, RecursionError):
        request = None
    if not isinstance(request, dict):
        raise BadRequestError('A request is one JSON object, like {"record": "ultimate e5"}.')
    return request


def _answer(request: dict[str, Any]) -> dict[str, Any]:
    record = _field(request, "record", str)
    typed = _field(request, "play", str)
    level = _field(request, "level", str)
    seed = _field(request, "seed", int)
    ms = _field(request, "ms", int)
    wants_values = _field(request, "values", bool)
    if record is None:
        raise BadRequestError('A request needs a "record", like "ultimate e5".')
    if ms is not None and not 1 <= ms <= LONGEST_MS:
        raise BadRequestError(f'"ms" is from 1 to {LONGEST_MS}.')

    position = read_record(record)
    ladder = LADDERS[position.family]
    if level is not None and level not in ladder:
        raise BadRequestError(f'In {position.variant}, "level" is one of: {", ".join(ladder)}.')
    if typed is not None:
        position = position.play(position.parse(typed))
    reply: dict[str, Any] = {
        "record": position.record,
        "turn": position.turn,
        "legal": [str(move) for move in position.legal_moves],
        "result": position.outcome and (position.outcome.winner or "draw"),
    }
    if level is not None:
        reply |= _computer_move(position, Level(level), seed or 0, ms)
    if wants_values:
        reply["values"] = _values(position, ms or USUAL_MS)
    return reply


def _values(position: Position, ms: int) -> dict[str, float]:
    if position.outcome:
        return {}
    warm_up()
    return {str(move): each.score for move, each in value_moves(position, ms=ms).worths.items()}


def _computer_move(position: Position, level: Level, seed: int, ms: int | None) -> dict[str, Any]:
    if position.outcome:
        return {"move": None, "nodes": 0}
    if ms is not None and not is_quick(position, level):
        # Or loading the search would use up the thinking time.
        warm_up()
    choice = choose(position, level, seed, ms=ms)
    return {"move": str(choice.move), "nodes": choice.nodes}


def _field(request: dict[str, Any], key: str, kind: type[T]) -> T | None:
    value = request.get(key)
    # Exactly the type, because a bool is an int too.
    if value is None or type(value) is kind:
        return value
    raise BadRequestError(f'"{key}" is {_KINDS[kind]}.')
