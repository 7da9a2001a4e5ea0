"""Words finding one's unfinished games, choosing among them, and giving one up."""

from bot.chat.board.presenter import presenter_of
from bot.chat.board.titles import own_game, progress
from bot.game.model.game import Game
from bot.game.model.location import Board
from bot.language import N_, NP_, _, counted
from bot.language.markup import channel, countdown, facts, sentences

HEADING = N_("**Your games**")
TURNS_WAITING = N_("**Waiting for you**")
MORE_TURNS = N_("`/games` lists the rest.")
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
TRY_ANOTHER_CHANNEL = N_("That game can't move here. Resume it from another channel.")
OPPONENT_CANNOT_FOLLOW = N_("Your opponent can't see this channel. Resume from one that they can.")
# Translators: these two replace the question "Which one?" once a game has been chosen.
SHOWN = N_("Here it is.")
PLAYED = N_("Played.")
CANCELLED = N_("Nothing has changed.")
# Translators: brings back an unfinished game.
RESUME = NP_("button", "Resume")
RESUME_NUMBER = NP_("button", "Resume {number}")


def which(count: int) -> str:
    if count == 1:
        return _("Is that move for this game?")
    return counted(
        "You have {count} game here. Which one?", "You have {count} games here. Which one?", count
    )


def title_and_channel(game: Game, board: Board) -> str:
    return _("{game} in {channel}").format(
        game=presenter_of(game).title(), channel=channel(board.channel_id)
    )


def line(game: Game, player_id: int, title: str) -> str:
    when = _("begun {when}").format(when=countdown(game.started_at))
    if deadline := presenter_of(game).deadline():
        when = _("time runs out {when}").format(when=countdown(deadline))
    return facts(
        own_game(game, player_id, title=title),
        _("**your turn**") if game.is_turn_of(player_id) else _("their turn"),
        progress(game),
        when,
    )


def confirm_resignation(game: Game, player_id: int) -> str:
    mode = presenter_of(game)
    return sentences(mode.ask_to_resign(own_game(game, player_id)), mode.cost_of_resigning())


def own_open_game(game: Game, player_id: int) -> str:
    return facts(own_game(game, player_id, bare=True), progress(game))
