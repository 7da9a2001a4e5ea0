"""Positions and charts as pictures, with their alt text.

Everything here is synchronous, deterministic and safe to call from several threads.
"""

from bot.pictures.draw import (
    draw_advantage,
    draw_board,
    draw_moment,
    draw_replay,
    draw_scores,
    warm_up,
)
from bot.pictures.picture import Picture
from bot.pictures.quantum.graph import draw_graph
from bot.pictures.sentences import (
    deeds,
    describe_collapse,
    describe_last_move,
    describe_outcome,
    in_words,
    just_collapsed,
    move_number,
)

__all__ = [
    "Picture",
    "deeds",
    "describe_collapse",
    "describe_last_move",
    "describe_outcome",
    "draw_advantage",
    "draw_board",
    "draw_graph",
    "draw_moment",
    "draw_replay",
    "draw_scores",
    "in_words",
    "just_collapsed",
    "move_number",
    "warm_up",
]
