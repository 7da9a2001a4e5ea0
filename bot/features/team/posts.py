"""Makes what one member sees of a team game: their ballot, and the list of voters."""

from collections.abc import Sequence
from functools import partial

from bot.chat.board.pads import pad_for
from bot.chat.buttons import confirm_or_cancel, page_of
from bot.chat.post import Button, Post, Sketch
from bot.chat.words import labels
from bot.features.team import taps, wording
from bot.features.team.model import TeamGame, Voter
from bot.features.team.presenter import TeamPresenter
from bot.language.families import wording as position_in_words
from bot.pictures import draw_board
from bot.rules import Square

_VOTERS_ON_A_PAGE = 25


def button() -> Button:
    return Button(wording.START(), taps.NewTeamGame())


def ballot(game: TeamGame, selected: Square | None, *, is_in_words: bool) -> Sketch:
    """Show a half-made vote to its voter alone."""
    pad_taps = TeamPresenter(game).pad_taps()
    pad = pad_for(game.position, pad_taps, selected, is_in_words=is_in_words)
    back = [Button(labels.BACK(), pad_taps.deselect)] if pad.has_back and selected else []
    picture = partial(draw_board, game.position, selected=selected)
    text = position_in_words(game.position).instruction(selected)
    return Sketch(text, picture, [*pad.rows, back])


def confirm_end(game: TeamGame) -> Post:
    return Post(wording.ASK_TO_END(), rows=[confirm_or_cancel(taps.ConfirmEnd(game.id))])


def voters(game: TeamGame, every: Sequence[Voter], number: int) -> Post:
    shown, turns = page_of(every, number, partial(taps.TurnVoters, game.id), _VOTERS_ON_A_PAGE)
    return Post(wording.page_of_voters(shown), rows=turns)
