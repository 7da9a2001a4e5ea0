"""Takes a vote, whether it is tapped or typed. Only its voter is answered."""

from datetime import timedelta

from bot.chat.delivery.reply import Reply
from bot.chat.post import Post
from bot.chat.routing import Routes
from bot.chat.taps import BoardTap
from bot.features.playing.commands import in_game
from bot.features.team import deliveries, posts, refusals, taps, wording
from bot.features.team.model import TeamGame
from bot.features.team.play import voting
from bot.game import games
from bot.game.model.refusals import OutOfDate
from bot.game.model.urgency import Urgency
from bot.rules import Move, Square

routes = Routes(Urgency.CLOCK)
_PRECISION_OF_AN_ID = timedelta(milliseconds=1)


@routes.tap(taps.Vote)
async def vote(reply: Reply, tap: taps.Vote) -> None:
    game = await _tapped_round(reply, tap)
    await _cast(reply, game, game.position.parse(tap.move))


@routes.tap(taps.BeginVote)
async def begin_vote(reply: Reply, tap: taps.BeginVote) -> None:
    """The second square of a quantum mark may be tapped on the channel's pad too."""
    game = await _tapped_round(reply, tap)
    position, square = game.position, Square.parse(tap.square)
    square.require_on_grid(position.size)
    first = reply.client.half_moves.get(game.half_move_key(reply.player.id))
    if first and (moves := [m for m in position.legal_moves if _joins(m, first, square)]):
        await _cast(reply, game, *moves)
    else:
        await _show_ballot(reply, game, square if position.can_select(square) else None)


@routes.tap(taps.RestartVote)
async def restart_vote(reply: Reply, tap: taps.RestartVote) -> None:
    game = await _tapped_round(reply, tap)
    await _show_ballot(reply, game, None)


@routes.tap(taps.SwitchPings)
async def switch_pings(reply: Reply, tap: taps.SwitchPings) -> None:
    game = await load(reply, tap.game_id)
    is_on = await voting.switch_pings(reply.services, game, reply.player.id)
    await reply.private(wording.PINGS[is_on]())


@in_game.play.register
async def vote_by_typing(
    game: TeamGame, reply: Reply, typed: str, revision: int | None = None
) -> None:
    """A typed move names no round, so it is for the one that was on show when it was sent."""
    game.require_visible(reply.player.id, reply.channel_id)
    game.require_turn(reply.player.id, revision)
    was_sent_earlier = reply.sent_at + _PRECISION_OF_AN_ID < game.changed_at
    if was_sent_earlier or game.board.shown_revision < game.revision:
        raise OutOfDate(refusals.ROUND_IS_OVER)
    await _cast(reply, game, game.position.parse(typed))


async def load(reply: Reply, game_id: str) -> TeamGame:
    game = games.require_mode(await games.load(reply.services, game_id), TeamGame)
    game.require_visible(reply.player.id, reply.channel_id)
    return game


async def _tapped_round(reply: Reply, tap: BoardTap) -> TeamGame:
    game = await load(reply, tap.game_id)
    reply.services.admit(game.urgency(reply.services.now()))
    game.require_turn(reply.player.id, tap.revision)
    return game


def _joins(move: Move, first: Square, second: Square) -> bool:
    return first != second and {first, second} == set(move.squares)


async def _show_ballot(reply: Reply, game: TeamGame, selected: Square | None) -> None:
    await voting.require_vote(reply.services, game, reply.player.id, game.revision)
    key = game.half_move_key(reply.player.id)
    reply.client.half_moves.pop(key, None)
    if selected:
        reply.client.half_moves[key] = selected
    sketch = posts.ballot(game, selected, is_in_words=await reply.prefers_text())
    await _tell_voter(reply, game, await reply.draw_privately(sketch))


async def _cast(reply: Reply, game: TeamGame, move: Move) -> None:
    redraw_at = deliveries.next_redraw(reply.client, game)
    game = await voting.vote(reply.services, game, reply.player, move, redraw_at)
    reply.client.half_moves.pop(game.half_move_key(reply.player.id), None)
    await _tell_voter(reply, game, Post(wording.counted_vote(game, move)))


async def _tell_voter(reply: Reply, game: TeamGame, post: Post) -> None:
    """It replaces what they were last told, or those answers would bury the board."""
    await reply.update_game(f"{game.id} {reply.player.id}", post)
