"""Finding one's unfinished games, choosing among them, and giving one up."""

from bot.model.game import Game
from bot.model.location import Board
from bot.text import modes
from bot.text.language import N_, _, ngettext
from bot.text.markup import channel, countdown, facts, sentences
from bot.text.titles import own_game

HEADING = N_("**Your games**")
NONE = N_(
    "You have no games going. Start one with `/ultimate`, `/quantum`, `/daily` or `/challenge`."
)
NONE_HERE = N_(
    "You have no game going in this channel. "
    "Start one with `/ultimate`, `/quantum`, `/daily` or `/challenge`."
)
ONLY_ELSEWHERE = N_(
    "You have no game going in this channel. "
    "Your latest is in {channel}, and `/games` lists them all."
)
READY = N_("Your board is ready: {link}")
ONLY_IN_ITS_CHAT = N_("I can only post in that chat when asked there. Use `/board` in it: {link}")
MOVE_IT_IN_ITS_SERVER = N_("That match's channel is closed. Use `/games` in its server to move it.")
OPPONENT_CANNOT_FOLLOW = N_("Your opponent can't see this channel. Resume from one that they can.")
# Translators: these two replace the question "Which one?" once a game has been chosen.
SHOWN = N_("Here it is.")
PLAYED = N_("Played.")


def which(count: int) -> str:
    if count == 1:
        return _("Is that move for this game?")
    return ngettext(
        "You have {count} game here. Which one?", "You have {count} games here. Which one?", count
    ).format(count=count)


def title_and_channel(game: Game, board: Board) -> str:
    return _("{game} in {channel}").format(
        game=modes.of(game).title(), channel=channel(board.channel_id)
    )


def line(game: Game, player_id: int, title: str) -> str:
    deadline = modes.of(game).deadline()
    return facts(
        own_game(game, player_id, title=title),
        _("**your turn**") if game.turn is game.side_of(player_id) else _("their turn"),
        _("time runs out {when}").format(when=countdown(deadline)) if deadline else None,
    )


def confirm_resignation(game: Game, player_id: int) -> str:
    mode = modes.of(game)
    return sentences(mode.ask_to_resign(own_game(game, player_id)), mode.cost_of_resigning())
