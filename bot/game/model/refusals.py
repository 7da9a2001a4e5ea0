"""A refusal stops a request, with a sentence on what was wrong and what would work."""

from collections.abc import Callable, Sequence

from bot.game.model.urgency import Urgency
from bot.language import N_, _, counted, listed
from bot.language.markup import sentences

Explanation = Callable[..., str]
UNKNOWN_TAP = N_("I don't recognise that button. `/games` and `/help` will give you fresh ones.")
NO_SUCH_GAME = N_("I no longer have that game. Start another with `/ultimate` or `/quantum`.")
NOT_YOUR_GAME = N_(
    "That isn't your game, but you're welcome to watch. "
    "Start your own with `/ultimate`, `/quantum` or `/challenge`."
)
GAME_OVER = N_("That game is over.")
EARLIER_POSITION = N_("That tap was on an earlier position, so it changed nothing.")
COMPUTER_THINKING = N_("It's not your turn yet: the computer is thinking.")
NOT_YOUR_TURN = N_("It's not your turn. You are {own}, and {other} is to move.")
GAME_CHANGED = N_("The game changed just as you played, so that didn't count.")
OUT_OF_TIME = N_("You ran out of time.")
STILL_PLAYING = N_("That game is still being played. It can be studied once it's over.")
PRIVATE_GAME = N_("That game is private.")
PLAYED_ELSEWHERE = N_(
    "That game was played in another channel. Only its players can open it from here."
)
HELPS_WITH_MATCH = N_(
    "That is too like a match that is still being played, so I can't look at it until that "
    "match has moved on or ended."
)
STILL_STUDYING = N_("I'm still working on your last request. Try again in a few seconds.")
TOO_BUSY = N_("I'm very busy just now. Nothing has changed, so try again in a moment.")
TOO_FAST = N_("That's a lot at once. Nothing has changed, so try again in a minute.")


class Refusal(Exception):
    """Nothing was changed. The reason is worded when it is shown, unless it is words already."""

    def __init__(self, reason: Explanation | str, **facts: object) -> None:
        super().__init__(reason, facts)
        self.reason, self.facts = reason, facts

    def explain(self) -> str:
        return self.reason if isinstance(self.reason, str) else self.reason(**self.facts)


class OutOfDate(Refusal):
    """The member acted on a message that no longer shows things as they are."""


class Overloaded(Refusal):
    """The bot has no room for more work of that urgency."""

    def __init__(self, urgency: Urgency) -> None:
        super().__init__(TOO_BUSY)
        self.urgency = urgency


def your_games_full(count: int) -> str:
    return counted(
        "You have {count} game going, which is the limit. Finish or resign it: see `/games`.",
        "You have {count} games going, which is the limit. Finish or resign one: see `/games`.",
        count,
    )


def computer_must_wait(cause: Refusal) -> str:
    return sentences(
        cause.explain(), _("Your move wasn't played, and this game can go on after that.")
    )


def any_of(choices: Sequence[object]) -> str:
    return listed((f"`{choice}`" for choice in choices), "or")
