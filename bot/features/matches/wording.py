"""A challenge's message, while it waits and once it is closed."""

from bot.chat.words import names
from bot.features.matches import model
from bot.features.matches.model import Challenge, ChallengeState
from bot.game.model.clock import Pace
from bot.language import N_, NP_, _, counted, pgettext
from bot.language.families import wording
from bot.language.markup import countdown, facts, lines, sentences, small
from bot.rules import start

ACCEPT = NP_("button", "Accept")
ACCEPT_DRAW = NP_("button", "Accept draw")
DECLINE = NP_("button", "Decline")
OFFER_DRAW = NP_("button", "Offer draw")
PLAY_A_FRIEND = NP_("button", "Play a friend")
PICK_A_MEMBER = NP_("menu", "Pick a member")
ANYONE = NP_("button", "Let anyone accept")
WHOM = N_(
    "**Whom will you challenge?** It's Ultimate, with a day for each move. "
    "`/challenge` has other games and paces."
)
REMATCH = NP_("button", "Rematch")
# Translators: of one's own challenge.
WITHDRAW = NP_("button", "Withdraw")
PACES = {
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
        PACES[pace](), pgettext("a match", "rated") if rated else pgettext("a match", "unrated")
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
    return counted(
        "Only {count} game a day is rated for the same two players.",
        "Only {count} games a day are rated for the same two players.",
        model.RATED_GAMES_A_DAY,
    )


def _why_unrated(challenge: Challenge) -> str:
    if challenge.is_token_only:
        return _("Only games in a server that I am in are rated.")
    if challenge.random_sides:
        return too_many_to_rate()
    return _("Only games with random sides are rated.")
