"""Handles Join, Ready and Leave."""

from bot.chat.delivery.reply import Reply
from bot.chat.routing import Routes
from bot.features.tournaments import taps
from bot.features.tournaments.commands.viewing import show, tournament_of
from bot.features.tournaments.model.round_robin import Withdrawal
from bot.features.tournaments.play import entering
from bot.features.tournaments.posts import standings
from bot.features.tournaments.wording import news

routes = Routes()


@routes.tap(taps.Join, taps.CheckIn, taps.ComeBack)
async def join(reply: Reply, tap: taps.TournamentTap) -> None:
    tournament = await entering.join(reply.services, tap.tournament_id, reply.player)
    await show(reply, tournament.id, note=news.joined(tournament, reply.services.now()))


@routes.tap(taps.Leave)
async def leave(reply: Reply, tap: taps.Leave) -> None:
    await _leave(reply, tap.tournament_id)


@routes.tap(taps.LeaveGamesTournament)
async def leave_from_board(reply: Reply, tap: taps.LeaveGamesTournament) -> None:
    await _leave(reply, await tournament_of(reply, tap))


@routes.tap(taps.ConfirmWithdrawal)
async def confirm_withdrawal(reply: Reply, tap: taps.ConfirmWithdrawal) -> None:
    await _leave(reply, tap.tournament_id, tap.cost)


async def _leave(reply: Reply, tournament_id: str, agreed: Withdrawal | None = None) -> None:
    if cost := await entering.leave(reply.services, tournament_id, reply.player.id, agreed):
        await reply.update(standings.confirm_withdrawal(tournament_id, cost))
    else:
        await show(reply, tournament_id, note=(news.WITHDRAWN if agreed else news.LEFT)())
