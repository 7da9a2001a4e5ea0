"""Finds each game's pad."""

from collections.abc import Callable
from typing import Any

from bot.chat.board.pads import quantum, ultimate
from bot.chat.board.pads.pad import Pad, PadState, PadTaps
from bot.rules import Position, Square

_PADS: dict[str, Callable[[Any, PadTaps, PadState], Pad]] = {
    "ultimate": ultimate.pad,
    "quantum": quantum.pad,
}


def pad_for(
    position: Position, taps: PadTaps, selected: Square | None, *, is_in_words: bool = False
) -> Pad:
    if selected and not position.can_select(selected):
        selected = None
    return _PADS[position.family](position, taps, PadState(selected, is_in_words))
