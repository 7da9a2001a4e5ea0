"""Says what members and the computer are called."""

import re

from bot.game.model.game import Game
from bot.game.model.seat import FORGOTTEN, Player, Stranger, Team
from bot.language import N_, NP_, _
from bot.language.markup import isolated, member, one_line
from bot.rules import Side
from bot.rules.levels import Level

LEVELS = {
    Level.EASY: NP_("level", "easy"),
    Level.CASUAL: NP_("level", "casual"),
    Level.MEDIUM: NP_("level", "medium"),
    Level.SHARP: NP_("level", "sharp"),
    Level.STRONG: NP_("level", "strong"),
    Level.HARD: NP_("level", "hard"),
    Level.EXPERT: NP_("level", "expert"),
    Level.MASTER: NP_("level", "master"),
}

# Translators: the members who vote for X, or for O. Each takes the place of {name}, or of {x}.
TEAMS = {Side.X: N_("Blue team"), Side.O: N_("Orange team")}
_MARKDOWN = re.compile(r"[\\*_~|`>#\[\]-]")
_LINKS_AND_MENTIONS = re.compile(r"[@<:.]")
_MENTION_LOOKALIKES = str.maketrans("@<", "\N{FULLWIDTH COMMERCIAL AT}\N{FULLWIDTH LESS-THAN SIGN}")


def name(player: Player) -> str:
    return as_text(_printable(player))


def as_text(written: str) -> str:
    """Escape a member's words, so that they can neither ping, link, format nor reorder others."""
    escaped = _MARKDOWN.sub(r"\\\g<0>", one_line(written))
    return isolated(_LINKS_AND_MENTIONS.sub("\\g<0>\N{ZERO WIDTH SPACE}", escaped))


def bare_name(player: Player) -> str:
    """Name a player where there are no escapes: in thread names, labels and choices.

    Discord repeats a thread's name in a notice of its own, where a mention would be live.
    """
    return isolated(_printable(player).translate(_MENTION_LOOKALIKES))


def mention(player: Player) -> str:
    is_unnamed = player.id == FORGOTTEN or isinstance(player, Stranger)
    return name(player) if is_unnamed else member(player.id)


def subject(game: Game, side: Side) -> str:
    """Name whoever plays `side`, to begin a sentence."""
    if isinstance(game.seat(side), Stranger):
        # Translators: takes the place of {name} at the start of a sentence.
        return _("A player elsewhere")
    # Translators: takes the place of {name} at the start of a sentence.
    return _("The computer") if game.is_computer(side) else of_side(game, side)


def subject_unless_reader(game: Game, side: Side) -> str | None:
    """Return None for the player of a private game, whose sentences begin with "You"."""
    return None if game.is_private and game.player(side) else subject(game, side)


def of_side(game: Game, side: Side, *, bare: bool = False) -> str:
    """Name whoever plays `side`, within a sentence."""
    seat = game.seat(side)
    if isinstance(seat, Player):
        return bare_name(seat) if bare else name(seat)
    if isinstance(seat, Team):
        return TEAMS[side]()
    # Translators: takes the place of {opponent}. {level} is one such as easy or master.
    return _("the {level} computer").format(level=LEVELS[seat.level]())


def _printable(player: Player) -> str:
    if isinstance(player, Stranger):
        # Translators: takes the place of {opponent}, or of {name} within a sentence.
        return _("a player elsewhere")
    printable = one_line(player.name)
    # Translators: a member whose name is unknown or erased.
    return printable if printable and player.id != FORGOTTEN else _("Someone")
