"""Words a board's message: what was just played, whose turn it is, and what to do now."""

from functools import partial
from itertools import groupby, islice
from operator import itemgetter

from bot.chat.board import results
from bot.chat.board.draft import Draft
from bot.chat.board.presenter import presenter_of
from bot.chat.board.titles import heading
from bot.chat.words import names
from bot.game.model.game import Game
from bot.game.showing import BoardView
from bot.language import N_, NP_, _
from bot.language.families import guide_to, wording
from bot.language.markup import lines, sentences, small
from bot.pictures import Banner, Tone

THINKING = N_("The computer is thinking…")
_HINT = NP_("banner", "Hint: try {move}")


def playing(view: BoardView, draft: Draft, footnote: str) -> str:
    game, mode = view.game, presenter_of(view.game)
    turn = THINKING()
    if game.stranger_to_move:
        turn = _("Waiting for your opponent's move.")
    elif not game.computer_to_move:
        turn = sentences(mode.your_turn(), wording(game.position).instruction(draft.selected))
    return lines(
        heading(game),
        _recent_moves(game, turns=1 if game.pings_players else 2),
        turn,
        _("Hint: try **{move}**.").format(move=draft.hint) if draft.hint else None,
        _for_newcomer(view, draft),
        mode.status(),
        footnote,
        small(_how_to_move(view)) if game.is_first_turn else None,
        draft.note and small(draft.note()),
    )


def banner(view: BoardView, draft: Draft) -> Banner | None:
    """Return the one thing that the player of an open game most needs to see."""
    if draft.question:
        return Banner(draft.question[0](), Tone.WRONG)
    if draft.hint:
        return Banner(_HINT(move=draft.hint), Tone.RIGHT)
    tip = _tip(view, draft)
    return Banner(tip) if tip else presenter_of(view.game).banner()


def finished(view: BoardView, draft: Draft, footnote: str) -> str:
    game = view.game
    # The computer's reply arrives with the player's move, which no earlier board may have told.
    computer_moved_last = any(map(game.is_computer, game.position.movers[-1:]))
    return lines(
        heading(game),
        _recent_moves(game, turns=2 if computer_moved_last else 1),
        results.verdict(game),
        results.score(game),
        footnote,
        draft.note and small(draft.note()),
    )


def in_words(game: Game) -> str:
    described = wording(game.position).in_words(stopped=game.ending is not None)
    return lines(heading(game), results.verdict(game), described)


def _tip(view: BoardView, draft: Draft) -> str:
    game = view.game
    if game.stranger_to_move or not (view.is_for_newcomer and game.player_to_move):
        return ""
    turns = game.turns_taken
    first = "" if turns or draft.selected else presenter_of(game).for_newcomer()
    return sentences(first, wording(game.position).tip(turns, draft.selected))


def _for_newcomer(view: BoardView, draft: Draft) -> str:
    """There is room here to say what the game is, as well as its goal."""
    tip, guide = _tip(view, draft), guide_to(view.game.position.family)
    return lines(guide.teaser() if tip and not view.game.turns_taken else None, tip)


def _recent_moves(game: Game, turns: int) -> str:
    played = len(game.position.moves) - game.given_moves
    if not played:
        return presenter_of(game).opening()
    deeds = wording(game.position).deeds(partial(names.subject_unless_reader, game))
    latest_turns = islice(groupby(islice(deeds, played), key=itemgetter(0)), turns)
    return sentences(*reversed([deed for _side, turn in latest_turns for _side, deed in turn]))


def _how_to_move(view: BoardView) -> str:
    how = _("Use the buttons, or type your move with `/move`. I can't read chat.")
    if presenter_of(view.game).gives_example:
        moves = view.game.position.legal_moves
        example = str(moves[len(moves) // 2]).replace("-", " ")
        how = _("Use the buttons, or type `/move at:{move}`. I can't read chat.").format(
            move=example
        )
    return sentences(
        how,
        _("New to this game? `/learn` takes two minutes.") if view.is_for_newcomer else None,
    )
