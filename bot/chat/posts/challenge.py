"""A challenge's message, while it waits and once it is closed."""

from discord import ButtonStyle

from bot.chat.post import Button, Post, tap
from bot.chat.posts import words
from bot.play import limits
from bot.rules import start
from bot.store.challenges import Challenge, State


def challenge_post(challenge: Challenge) -> Post:
    challenger, target = words.name(challenge.challenger), challenge.target
    title = f"**{words.title(start(challenge.variant))}**"
    what = f"a rematch of {title}" if challenge.rematch_of else title
    if challenge.state is not State.PENDING:
        to = f" to {words.name(target)}" if target else ""
        fate = "expired" if challenge.state is State.EXPIRED else f"was {challenge.state}"
        return Post(f"The challenge from {challenger}{to} for {what} {fate}.")

    sides = f"{challenger} plays {challenge.side}" if challenge.side else "Random sides"
    text = words.lines(
        f"{challenger} challenges {words.mention(target) if target else 'anyone'} to {what}.",
        words.facts(sides, words.PACES[challenge.pace], "rated" if challenge.rated else "unrated"),
        words.small(f"Expires {words.countdown(challenge.expires_at)}. {_why_unrated(challenge)}"),
    )
    buttons = [Button("Accept", tap("accept", challenge.id), ButtonStyle.success)]
    if target:
        buttons.append(Button("Decline", tap("decline", challenge.id)))
    buttons.append(Button("Withdraw", tap("withdraw", challenge.id)))
    return Post(text.rstrip(), rows=[buttons])


def _why_unrated(challenge: Challenge) -> str:
    if challenge.rated:
        return ""
    if challenge.side is None:
        return f"Only {limits.RATED_GAMES_A_DAY} games a day are rated for the same two players."
    return "" if challenge.rematch_of else "Only games with random sides are rated."
