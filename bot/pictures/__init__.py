"""A position as a picture, and the same position in words.

Everything here is synchronous, deterministic and safe to call from several threads.
"""

from bot.pictures.draw import (
    Picture,
    draw_advantage,
    draw_board,
    draw_graph,
    draw_moment,
    draw_replay,
    draw_scores,
    warm_up,
)
from bot.pictures.sentences import (
    deeds,
    describe_collapse,
    describe_last_move,
    describe_outcome,
    just_collapsed,
    move_number,
)
from bot.pictures.words import in_words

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
