"""Makes a challenge's message."""

from discord import ButtonStyle

from bot.chat.post import Button, Menu, Post
from bot.features.matches import taps, wording
from bot.features.matches.model import Challenge


def challenge_post(challenge: Challenge) -> Post:
    buttons = [Button(wording.ACCEPT(), taps.Accept(challenge.id), ButtonStyle.success)]
    if challenge.target:
        buttons.append(Button(wording.DECLINE(), taps.Decline(challenge.id)))
    buttons.append(Button(wording.WITHDRAW(), taps.Withdraw(challenge.id)))
    return Post(wording.message(challenge), rows=[buttons] if challenge.is_pending else [])


def choice_of_opponent() -> Post:
    members = Menu(wording.PICK_A_MEMBER(), (), of_members=taps.ChallengeChosen("menu"))
    anyone = Button(wording.ANYONE(), taps.ChallengeChosen("button"))
    return Post(wording.WHOM(), rows=[members, [anyone]])
