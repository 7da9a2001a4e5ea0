"""A challenge's message, while it waits and once it is closed."""

from bot.model import limits
from bot.model.challenge import Challenge, ChallengeState
from bot.model.clock import Pace
from bot.rules import start
from bot.text import names
from bot.text.families import wording
from bot.text.language import N_, _, ngettext, pgettext
from bot.text.markup import countdown, facts, lines, sentences, small

ONE_SIZE = N_("{game} has one size. Leave `size` out, or choose `game: quantum`.")
NO_BOTS = N_("Other bots can't play. Challenge me for a game against the computer.")
NOT_A_MEMBER = N_("They aren't a member of this server.")
CANNOT_SEE = N_("They can't see this channel. Challenge them in one that they can.")
NOT_IN_THIS_CHAT = N_("They aren't in this chat. Challenge them in one that they are in.")
ONLY_US_HERE = N_(
    "Only you and I are here. Challenge a friend in a server, or "
    "[add me to your account](<{link}>) and do it in any chat."
)

_PACES = {
    Pace.BLITZ: N_("30 seconds a move"),
    Pace.LIVE: N_("5 minutes a move"),
    Pace.HOUR: N_("an hour a move"),
    Pace.DAY: N_("a day a move"),
    Pace.SLOW: N_("3 days a move"),
}
# By whether it names an opponent, and whether it is for a rematch.
_OFFERS = {
    (False, False): N_("{name} challenges anyone to {game}."),
    (True, False): N_("{name} challenges {opponent} to {game}."),
    (True, True): N_("{name} challenges {opponent} to a rematch of {game}."),
}
_CLOSED = {
    (False, False): {
        ChallengeState.ACCEPTED: N_("The challenge from {name} for {game} was accepted."),
        ChallengeState.DECLINED: N_("The challenge from {name} for {game} was declined."),
        ChallengeState.WITHDRAWN: N_("The challenge from {name} for {game} was withdrawn."),
        ChallengeState.EXPIRED: N_("The challenge from {name} for {game} expired."),
    },
    (True, False): {
        ChallengeState.ACCEPTED: N_(
            "The challenge from {name} to {opponent} for {game} was accepted."
        ),
        ChallengeState.DECLINED: N_(
            "The challenge from {name} to {opponent} for {game} was declined."
        ),
        ChallengeState.WITHDRAWN: N_(
            "The challenge from {name} to {opponent} for {game} was withdrawn."
        ),
        ChallengeState.EXPIRED: N_("The challenge from {name} to {opponent} for {game} expired."),
    },
    (True, True): {
        ChallengeState.ACCEPTED: N_(
            "The challenge from {name} to {opponent} for a rematch of {game} was accepted."
        ),
        ChallengeState.DECLINED: N_(
            "The challenge from {name} to {opponent} for a rematch of {game} was declined."
        ),
        ChallengeState.WITHDRAWN: N_(
            "The challenge from {name} to {opponent} for a rematch of {game} was withdrawn."
        ),
        ChallengeState.EXPIRED: N_(
            "The challenge from {name} to {opponent} for a rematch of {game} expired."
        ),
    },
}


def terms(pace: Pace, *, rated: bool) -> str:
    return facts(
        _PACES[pace](), pgettext("a match", "rated") if rated else pgettext("a match", "unrated")
    )


def message(challenge: Challenge) -> str:
    name, target = names.name(challenge.challenger), challenge.target
    game = f"**{wording(start(challenge.variant)).title()}**"
    form = target is not None, challenge.rematch_of is not None
    if not challenge.is_pending:
        opponent = target and names.name(target)
        return _CLOSED[form][challenge.state](name=name, opponent=opponent, game=game)
    sides = _("{name} plays {side}") if challenge.side else _("Random sides")
    expires = _("Expires {when}.").format(when=countdown(challenge.expires_at))
    return lines(
        _OFFERS[form](name=name, opponent=target and names.mention(target), game=game),
        facts(
            sides.format(name=name, side=challenge.side),
            terms(challenge.pace, rated=challenge.rated),
        ),
        small(sentences(expires, None if challenge.rated else _why_unrated(challenge))),
    )


def too_many_to_rate() -> str:
    return ngettext(
        "Only {count} game a day is rated for the same two players.",
        "Only {count} games a day are rated for the same two players.",
        limits.RATED_GAMES_A_DAY,
    ).format(count=limits.RATED_GAMES_A_DAY)


def _why_unrated(challenge: Challenge) -> str:
    if challenge.is_token_only:
        return _("Only games in a server that I am in are rated.")
    if challenge.random_sides:
        return too_many_to_rate()
    return _("Only games with random sides are rated.")
