"""The one message that a game or a challenge leaves in its channel."""

from bot.chat.delivery.messenger import Messenger
from bot.chat.post import tap, taps_in
from bot.chat.posts import results
from bot.chat.posts.challenge import challenge_post
from bot.store import challenges, games, notices
from bot.store.challenges import State
from bot.store.notices import About

_GAMES_LISTED = 5


async def show_game(via: Messenger, game_id: str) -> None:
    sql = via.club.db.reader
    game = await games.get(sql, game_id)
    if game is None or game.place.summary_id is None:
        return
    place = game.place
    async with via.client.lock(str(place.summary_id)):
        listed = [await games.get(sql, game_id) or game]
        if place.has_thread:
            latest = await games.latest_in(sql, place.channel_id, _GAMES_LISTED)
            listed = [
                g for g in reversed(latest) if g.place.summary_id == place.summary_id
            ] or listed
        await via.edit(place.home_id, game.place.summary_id, results.summary(listed))


async def show_challenge(via: Messenger, challenge_id: str, message_id: int | None = None) -> None:
    sql = via.club.db.reader
    challenge = await challenges.get(sql, challenge_id)
    if challenge is None:
        return
    accept = tap("accept", challenge.id)
    message_id = (
        message_id
        or challenge.message_id
        or await via.find_sent(
            challenge.channel_id, challenge.created_at, lambda m: accept in taps_in(m)
        )
    )
    game = await games.get(sql, challenge.game_id) if challenge.game_id else None
    if game and game.place.summary_id == message_id:
        await show_game(via, game.id)
    elif message_id:
        await via.edit(challenge.channel_id, message_id, challenge_post(challenge))
    if challenge.state is not State.PENDING:
        notices.was_shown(via.club.db, About.CHALLENGE, challenge.id)
