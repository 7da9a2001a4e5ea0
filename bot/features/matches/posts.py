"""Makes a challenge's message, and the private ones that lead to it."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat.post import Button, Menu, Post, in_rows
from bot.features.matches import taps
from bot.features.matches.model.challenge import Challenge, ChallengeState
from bot.features.matches.model.match import Terms
from bot.features.matches.wording import challenges as wording
from bot.features.matches.wording.terms import in_brief
from bot.features.practice.taps import NewGameAtOwnLevel
from bot.game.model.location import NO_SERVER

_OTHER_TERMS_OFFERED = 4


def challenge_post(challenge: Challenge) -> Post:
    buttons = _while_pending(challenge) if challenge.is_pending else []
    if challenge.state is ChallengeState.EXPIRED and not challenge.target:
        computer = Button(wording.PLAY_THE_COMPUTER(), NewGameAtOwnLevel(challenge.terms.variant))
        buttons = [computer, look_anywhere(challenge.terms)]
    return Post(wording.message(challenge), rows=[buttons] if buttons else [])


def look_anywhere(terms: Terms) -> Button:
    return Button(wording.LOOK_ANYWHERE(), taps.LookAnywhere(*terms))


def choice_of_opponent(terms: Terms) -> Post:
    members = Menu(wording.PICK_A_MEMBER(), (), of_members=taps.ChallengeChosen("menu"))
    anyone = Button(wording.ANYONE(), taps.ChallengeChosen("button"))
    return Post(wording.WHOM(), rows=[members, [anyone, look_anywhere(terms)]])


def other_terms(found: Sequence[Terms]) -> Post:
    buttons = [
        Button(in_brief(each), taps.LookAnywhere(*each), ButtonStyle.success)
        for each in found[:_OTHER_TERMS_OFFERED]
    ]
    return Post(wording.OTHERS_WAIT(), rows=in_rows(buttons, 1))


def _while_pending(challenge: Challenge) -> list[Button]:
    buttons, wait = [], challenge.wait
    if wait and wait.is_asked:
        ready = taps.SayReady(challenge.id, int(wait.seen_at.timestamp()))
        buttons.append(Button(wording.READY(), ready, ButtonStyle.success))
    elif challenge.server_id != NO_SERVER or challenge.is_token_only:  # It is not the bot's own DM.
        buttons.append(Button(wording.ACCEPT(), taps.Accept(challenge.id), ButtonStyle.success))
    if challenge.target:
        buttons.append(Button(wording.DECLINE(), taps.Decline(challenge.id)))
    return [*buttons, Button(wording.WITHDRAW(), taps.Withdraw(challenge.id))]
