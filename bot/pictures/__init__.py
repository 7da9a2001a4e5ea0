"""Draws positions and charts as pictures, with their alt text.

Everything here is synchronous, deterministic and safe to call from several threads.
"""

from bot.pictures.banner import Banner, Tone
from bot.pictures.draw import (
    draw_advantage,
    draw_board,
    draw_crosstable,
    draw_moment,
    draw_rating,
    draw_replay,
    draw_scores,
    warm_up,
)
from bot.pictures.figures import Figures
from bot.pictures.moment import Badge
from bot.pictures.picture import Picture

__all__ = [
    "Badge",
    "Banner",
    "Figures",
    "Picture",
    "Tone",
    "draw_advantage",
    "draw_board",
    "draw_crosstable",
    "draw_moment",
    "draw_rating",
    "draw_replay",
    "draw_scores",
    "warm_up",
]
