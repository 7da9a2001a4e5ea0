"""Words how a game ended, in its last board and in the channel's summary."""

from bot.chat.board.presenter import presenter_of
from bot.chat.words import names
from bot.game.model.game import Ending, Game
from bot.game.model.seat import Computer
from bot.language import N_, NP_, _
from bot.language.families import wording
from bot.language.markup import facts, sentences
from bot.rules import Side

_FORFEITS = {
    Ending.RESIGNED: (N_("You resigned."), N_("{name} resigned.")),
    Ending.TIMED_OUT: (N_("You ran out of time."), N_("{name} ran out of time.")),
}
_CAPTIONS = {
    Ending.RESIGNED: NP_("picture", "{side} resigned"),
    Ending.TIMED_OUT: NP_("picture", "{side} ran out of time"),
    Ending.AGREED: NP_("picture", "Draw agreed"),
    Ending.ABORTED: NP_("picture", "Aborted"),
    Ending.EXPIRED: NP_("picture", "Expired"),
    Ending.SPOILED: NP_("picture", "The win is gone"),
}
_STOPPED = {
    Ending.ABORTED: N_("{game} between {name} and {opponent}: aborted."),
    Ending.EXPIRED: N_("{game} between {name} and {opponent}: expired."),
    Ending.RESIGNED: N_("{name} beat {opponent} at {game} by resignation."),
    Ending.TIMED_OUT: N_("{name} beat {opponent} at {game} on time."),
}
# By whether it scored, and whether the one named first had help.
_WINS = {
    (False, False): N_("{name} beat {opponent} at {game}."),
    (False, True): N_("{name} beat {opponent} at {game}, with help."),
    (True, False): N_("{name} beat {opponent} at {game}, scoring {points}."),
    (True, True): N_("{name} beat {opponent} at {game}, scoring {points}, with help."),
}
_DRAWS = {
    (False, False): N_("{name} drew with {opponent} at {game}."),
    (False, True): N_("{name} drew with {opponent} at {game}, with help."),
    (True, False): N_("{name} drew with {opponent} at {game}, scoring {points}."),
    (True, True): N_("{name} drew with {opponent} at {game}, scoring {points}, with help."),
}


def verdict(game: Game, *, public: bool = False) -> str:
    """Say who won, and why. Empty while the game goes on."""
    if game.ending is None:
        return ""
    if own := presenter_of(game).verdict():
        return own
    if game.ending is Ending.EXPIRED:
        return _(
            "**This game expired** after seven days without a move. It counts in no statistic."
        )
    if game.ending is Ending.ABORTED and not game.is_first_turn:
        return _("**This game was aborted**. It counts in no rating or statistic.")
    if game.ending is Ending.ABORTED:
        return _(
            "**This game was aborted**, because one side never moved. "
            "It counts in no rating or statistic."
        )
    why = wording(game.position).outcome()
    if game.winner is None:
        return sentences(_("**It's a draw.**"), why or _("Both players agreed."))
    who = names.subject if public else names.subject_unless_reader
    winner, loser = who(game, game.winner), who(game, game.winner.other)
    if game.ending in _FORFEITS:
        by_reader, by_another = _FORFEITS[game.ending]
        why = by_another(name=loser) if loser else by_reader()
    won = _("**{name} won as {side}.**") if winner else _("**You won as {side}.**")
    return sentences(won.format(name=winner, side=game.winner), why)


def caption(game: Game) -> str | None:
    """Caption the picture of a game that stopped with moves still to play."""
    if game.ending not in _CAPTIONS:
        return None
    return _CAPTIONS[game.ending](side=game.winner and game.winner.other)


def score(game: Game) -> str:
    """Give the score, and how it was reached."""
    if game.score is None:
        return ""
    return wording(game.position).score(game.require_player(game.people[0].id), game.score)


def summary_line(game: Game) -> str:
    side = game.winner or (Side.X if game.player(Side.X) else Side.O)
    seat, player, opponent = game.seat(side), game.player(side), names.of_side(game, side.other)
    name = names.subject(game, side)
    if isinstance(seat, Computer):
        # Translators: takes the place of {name} at the start of a sentence.
        name = _("The {level} computer").format(level=names.LEVELS[seat.level]())
    known = {"name": name, "opponent": opponent, "game": f"**{presenter_of(game).title()}**"}
    if game.ending is None:
        playing = _("{name} ({side}) is playing {game} against {opponent}")
        return facts(playing.format(side=side, **known), presenter_of(game).terms())
    results = _WINS if game.winner else _DRAWS
    result = _STOPPED.get(game.ending) or results[bool(game.score), game.was_aided and bool(player)]
    line = result(points=game.score, **known)
    if game.was_aided and not player:
        return sentences(line, _("{name} had help.").format(name=opponent))
    return line
