"""Words a challenge's message, while it waits and once it is closed."""

from bot.chat.words import names
from bot.features.matches.model.challenge import Challenge, ChallengeState
from bot.features.matches.model.match import RATED_GAMES_A_DAY
from bot.features.matches.wording.terms import conditions, too_many_to_rate
from bot.language import N_, NP_, _
from bot.language.families import wording
from bot.language.markup import countdown, facts, lines, sentences, small
from bot.rules import start

ACCEPT = NP_("button", "Accept")
DECLINE = NP_("button", "Decline")
LOOK_ANYWHERE = NP_("button", "Look anywhere")
PLAY_THE_COMPUTER = NP_("button", "Play the computer")
READY = NP_("button", "Ready")
MET = N_("{name} was waiting on the same terms, so your match has begun.")
OTHERS_WAIT = N_("Nobody is waiting on those terms yet. Tap to play someone who is waiting now:")
PLAY_A_FRIEND = NP_("button", "Play a friend")
PICK_A_MEMBER = NP_("menu", "Pick a member")
ANYONE = NP_("button", "Let anyone accept")
WHOM = N_(
    "**Whom will you challenge?** It's Ultimate, with a day for each move. "
    "`/challenge` has other games and paces."
)
# Translators: of one's own challenge.
WITHDRAW = NP_("button", "Withdraw")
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


def message(challenge: Challenge) -> str:
    name, target = names.name(challenge.challenger), challenge.target
    game = f"**{wording(start(challenge.terms.variant)).title()}**"
    form = target is not None, challenge.rematch_of is not None
    if not challenge.is_pending:
        opponent = target and names.name(target)
        return _CLOSED[form][challenge.state](name=name, opponent=opponent, game=game)
    sides = _("{name} plays {side}") if challenge.side else _("Random sides")
    expires = _("Expires {when}.").format(when=countdown(challenge.expires_at))
    offer = _OFFERS[form](name=name, opponent=target and names.mention(target), game=game)
    if challenge.wait and challenge.wait.is_asked:
        offer = _("{name}, I have found you an opponent for {game}. Tap **Ready** to play.").format(
            name=names.mention(challenge.challenger), game=game
        )
    elif challenge.wait:
        offer = _("{name} is looking for an opponent for {game}, here or anywhere.").format(
            name=name, game=game
        )
    return lines(
        offer,
        facts(
            sides.format(name=name, side=challenge.side),
            conditions(challenge.terms, rated=challenge.rated),
        ),
        small(sentences(expires, _why_unrated(challenge))),
    )


def _why_unrated(challenge: Challenge) -> str:
    if challenge.rated:
        return too_many_to_rate() if challenge.terms.games > RATED_GAMES_A_DAY else ""
    if challenge.is_token_only and not challenge.wait:
        return _("Only games in a server that I am in are rated.")
    if challenge.random_sides:
        return too_many_to_rate()
    return _("Only games with random sides are rated.")
