"""A position as a picture, and the same position in words.

Everything here is synchronous, deterministic and safe to call from several threads.
"""

from bot.pictures.draw import Picture, draw_board, draw_graph
from bot.pictures.sentences import describe_collapse, describe_last_move, describe_outcome
from bot.pictures.words import in_words

__all__ = [
    "Picture",
    "describe_collapse",
    "describe_last_move",
    "describe_outcome",
    "draw_board",
    "draw_graph",
    "in_words",
]
