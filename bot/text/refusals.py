"""A sentence for each refusal: what was wrong, and what would work."""

from collections.abc import Callable, Sequence
from datetime import datetime

from bot.model.refusals import Refusal, Why
from bot.rules import MoveError
from bot.text import failures, moves
from bot.text.language import N_, _, day_name, listed, ngettext, number
from bot.text.markup import sentences


def explain(error: Refusal | MoveError) -> str:
    if isinstance(error, MoveError):
        return moves.explain(error)
    return SENTENCES[error.why](**error.facts)


def _any_of(choices: Sequence[object]) -> str:
    return listed((f"`{choice}`" for choice in choices), "or")


def _secret_until(moment: datetime) -> str:
    return _(
        "Someone may still be playing that Daily, so its moves stay private until {time} UTC on "
        "{date}."
    ).format(time=f"{moment:%H:%M}", date=day_name(moment.date(), "MMMMd"))


SENTENCES: dict[Why, Callable[..., str]] = {
    Why.NO_SUCH_GAME: N_(
        "I no longer have that game. Start another with `/ultimate` or `/quantum`."
    ),
    Why.NOT_YOUR_GAME: N_(
        "That isn't your game, but you're welcome to watch. "
        "Start your own with `/ultimate`, `/quantum` or `/challenge`."
    ),
    Why.GAME_OVER: N_("That game is over."),
    Why.EARLIER_POSITION: N_("That tap was on an earlier position, so it changed nothing."),
    Why.COMPUTER_THINKING: N_("It's not your turn yet: the computer is thinking."),
    Why.NOT_YOUR_TURN: N_("It's not your turn. You are {own}, and {other} is to move."),
    Why.GAME_CHANGED: N_("The game changed just as you played, so that didn't count."),
    Why.OUT_OF_TIME: N_("You ran out of time."),
    Why.YOUR_GAMES_FULL: lambda count: ngettext(
        "You have {count} game going, which is the limit. Finish or resign it: see `/games`.",
        "You have {count} games going, which is the limit. Finish or resign one: see `/games`.",
        count,
    ).format(count=count),
    Why.THEIR_GAMES_FULL: lambda count: ngettext(
        "They have {count} game going, which is the limit.",
        "They have {count} games going, which is the limit.",
        count,
    ).format(count=count),
    Why.GAME_BEGUN: N_("That game has already begun. `/games` will take you to it."),
    Why.NEXT_GAME_BEGUN: N_("Your next game has already begun. `/games` will take you to it."),
    Why.WRONG_MODE: failures.UNKNOWN_TAP,
    Why.DRAW_TOO_EARLY: N_("A draw can be offered once both sides have moved."),
    Why.DRAW_ALREADY_OFFERED: N_("Your offer stands until your opponent accepts it or moves."),
    Why.OWN_CHALLENGE: N_("That's your own challenge. Someone else has to accept it."),
    Why.CHALLENGED_SELF: N_(
        "You can't challenge yourself. Leave `opponent` out to challenge anyone."
    ),
    Why.CHALLENGE_FOR_ANOTHER: N_(
        "That challenge is for someone else. Make your own with `/challenge`."
    ),
    Why.CHALLENGE_ACCEPTED: N_("That challenge has already been accepted."),
    Why.CHALLENGE_DECLINED: N_("That challenge was declined."),
    Why.CHALLENGE_WITHDRAWN: N_("That challenge was withdrawn."),
    Why.CHALLENGE_EXPIRED: N_("That challenge has expired."),
    Why.NOT_THE_CHALLENGER: N_("Only the challenger can withdraw a challenge."),
    Why.TOO_MANY_PENDING: lambda count: ngettext(
        "You have {count} challenge waiting. Withdraw it first.",
        "You have {count} challenges waiting. Withdraw one first.",
        count,
    ).format(count=count),
    Why.TOO_MANY_IN_AN_HOUR: lambda count: ngettext(
        "That's {count} challenge in an hour. Try again later.",
        "That's {count} challenges in an hour. Try again later.",
        count,
    ).format(count=count),
    Why.TOO_MANY_UNANSWERED: lambda count: ngettext(
        "They haven't taken up your last {count} challenge. "
        "Try tomorrow, or make an open challenge.",
        "They haven't taken up your last {count} challenges. "
        "Try tomorrow, or make an open challenge.",
        count,
    ).format(count=count),
    Why.OPEN_CHALLENGE_HERE: N_(
        "You already have an open challenge here. Withdraw it to make another."
    ),
    Why.ALREADY_CHALLENGED: N_(
        "They already have a challenge from you. Wait for it, or withdraw it."
    ),
    Why.DECLINED_LATELY: N_(
        "They declined your last challenge. Give it an hour, or let them ask you."
    ),
    Why.REMATCH_BEGUN: N_("The rematch has already begun. `/games` will take you to it."),
    Why.OPPONENT_FORGOTTEN: N_("Your opponent has erased their data, so I can't ask them."),
    Why.ATTEMPT_SPENT: N_(
        "You played today's Daily before erasing your data, and there is one attempt a day."
    ),
    Why.NOTHING_TO_SHARE: N_("Only a finished Daily can be shared."),
    Why.ALREADY_SHARED: N_("You've already shared this result here."),
    Why.NOT_ENTERED_HERE: N_(
        "That Daily wasn't played within this server's date, so it isn't on its boards. "
        "Use `/daily` where you began it, and share it there."
    ),
    Why.PUZZLE_OPEN: N_("You have begun another puzzle since. `/puzzle game:{game}` shows it."),
    Why.NO_HELP_IN_THIS_MODE: N_(
        "Hints and undo are only for ordinary games against the computer."
    ),
    Why.NOTHING_TO_UNDO: N_("You haven't made a move to take back."),
    Why.STILL_PLAYING: N_("That game is still being played. It can be studied once it's over."),
    Why.NO_MOVES: N_("No move was played in that game, so there is nothing to show."),
    Why.SECRET_FOR_NOW: N_(
        "Someone is still playing that Daily, so its moves are private for now."
    ),
    Why.SECRET_UNTIL: _secret_until,
    Why.PRIVATE_GAME: N_("That game is private."),
    Why.PLAYED_ELSEWHERE: N_(
        "That game was played in another channel. Only its players can open it from here."
    ),
    Why.HELPS_WITH_MATCH: N_(
        "That is too like a match that is still being played, so I can't look at it until that "
        "match has moved on or ended."
    ),
    Why.HELPS_WITH_DAILY: N_(
        "That follows a Daily that someone may still be playing, so I can't look at it until "
        "that date is over everywhere."
    ),
    Why.HELPS_WITH_PUZZLE: N_(
        "That is too like the puzzle that you are solving, so finish it or give it up first."
    ),
    Why.COMPUTER_MUST_WAIT: lambda cause: sentences(
        SENTENCES[cause](), _("Your move wasn't played, and this game can go on after that.")
    ),
    Why.STUDIES_FULL: N_("I have a lot of games to study just now. Try again in a minute."),
    Why.STILL_STUDYING: N_("I'm still working on your last request. Try again in a few seconds."),
    Why.UNREADABLE_DATE: N_(
        "Write the date year first, like `{example}`, or say `today` or `yesterday`."
    ),
    Why.AMBIGUOUS_DATE: lambda readings: _(
        "That date could be read more than one way. Write it year first: {choices}."
    ).format(choices=_any_of(readings)),
    Why.NOT_ONE_DAY: N_("That names more than one day, and I need a single one, like `{example}`."),
    Why.DATE_TO_COME: lambda day, today: _("{date} hasn't come yet. Here it is `{today}`.").format(
        date=day_name(day), today=today
    ),
    Why.BOARD_HAS_NO_DATES: N_(
        "That board has no dates. Leave `date` out, or choose a day's, week's or month's board."
    ),
    Why.DATES_REVERSED: N_("`since` is `{since}`, which is after `until`, `{until}`."),
    Why.EXPORT_TOO_LARGE: lambda count: ngettext(
        "{count} result is too much for one file in Discord. "
        "Choose a shorter range with `since` and `until`.",
        "{count} results are too many for one file in Discord. "
        "Choose a shorter range with `since` and `until`.",
        count,
    ).format(count=number(count)),
    Why.NOT_ON_THE_BOARDS: N_("They aren't on this server's boards."),
    Why.NOT_DISQUALIFIED: N_("They aren't disqualified or removed in this server."),
    Why.NO_TOURNAMENT: N_(
        "This server has had no tournament. A manager can start one with `/tournament create`."
    ),
    Why.TOURNAMENT_UNDER_WAY: N_(
        "This server already has a tournament. `/tournament standings` shows it, and "
        "`/tournament cancel` ends it."
    ),
    Why.TOURNAMENT_OVER: N_("That tournament has ended, so there are no more pairings."),
    Why.TOURNAMENT_FULL: lambda count: ngettext(
        "That tournament is full, with {count} player.",
        "That tournament is full, with {count} players.",
        count,
    ).format(count=count),
    Why.OUT_OF_COMPETITIONS: N_(
        "A manager has taken you out of this server's competitions, and can put you back."
    ),
    Why.NOT_AN_ENTRANT: N_("You haven't joined that tournament."),
    Why.SEVERAL_ZONES: lambda choices: _(
        "That could mean more than one time zone. Choose {choices}."
    ).format(choices=_any_of(choices)),
    Why.BAD_OFFSET: N_(
        "That doesn't name one time zone. An offset is from `UTC−12` to `UTC+14`, in whole "
        "quarters of an hour, like `UTC+2` or `UTC+5:30`."
    ),
    Why.CITY_ELSEWHERE: lambda choices: _(
        "I know that name, but not in that state or country. "
        "Choose {choices}, or try a large city near you."
    ).format(choices=_any_of(choices)),
    Why.UNKNOWN_ZONE: N_(
        "That doesn't name one time zone. Try a large city near you, like `Berlin`, a country, "
        "or an offset like `UTC+2`."
    ),
}
