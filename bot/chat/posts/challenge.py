"""A challenge's message."""

from discord import ButtonStyle

from bot.chat import taps
from bot.chat.post import Button, Post
from bot.model.challenge import Challenge
from bot.text import challenges, labels


def challenge_post(challenge: Challenge) -> Post:
    buttons = [Button(labels.ACCEPT(), taps.Accept(challenge.id), ButtonStyle.success)]
    if challenge.target:
        buttons.append(Button(labels.DECLINE(), taps.Decline(challenge.id)))
    buttons.append(Button(labels.WITHDRAW(), taps.Withdraw(challenge.id)))
    return Post(challenges.message(challenge), rows=[buttons] if challenge.is_pending else [])
