"""Handles /team, and the buttons that start, end and follow a team game."""

from contextlib import suppress

from discord import app_commands

from bot.chat import options, permissions
from bot.chat.board.results import verdict
from bot.chat.delivery import access, boards
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.requests import Undelivered
from bot.chat.offers import Offer, Shelf
from bot.chat.routing import Routes
from bot.chat.words import names
from bot.features.matches.commands.challenges import PACES as PACE_CHOICES
from bot.features.playing.commands import in_game
from bot.features.team import posts, refusals, taps, wording
from bot.features.team.commands.voting import load
from bot.features.team.model import PACES, TeamGame
from bot.features.team.play import games as team_games
from bot.features.team.play import results
from bot.game import games, round
from bot.game.model.clock import Pace
from bot.game.model.limits import Ration
from bot.game.model.refusals import Refusal
from bot.game.model.seat import Computer, Seat, Team, seated
from bot.game.round import Update
from bot.language import N_, NP_, series
from bot.language.families import family_name
from bot.rules import Position, Side, start
from bot.rules.levels import LADDERS, Level, level_above

_ANOTHER_TEAM = "team"
routes = Routes()


@routes.command(
    "team",
    N_("The whole channel plays one side, by voting"),
    game=options.WHICH_GAME,
    size=options.SIZE,
    against=N_("A level of the computer (default: medium), or another team"),
    side=N_("The channel's side. X (default) moves first"),
    pace=N_("The time for each vote, from when the first is cast (default: live)"),
)
@app_commands.choices(
    game=options.GAMES,
    against=options.choices({**names.LEVELS, _ANOTHER_TEAM: NP_("choice", "another team")}),
    side=options.SIDES,
    pace=options.choices({pace: PACE_CHOICES[pace] for pace in PACES}),
)
async def team(
    reply: Reply,
    game: str | None = None,
    size: options.Size | None = None,
    against: str = "medium",
    side: str = "X",
    pace: str = "live",
) -> None:
    position = options.chosen_position(game, size)
    opponent = Team() if against == _ANOTHER_TEAM else _computer(position.family, Level(against))
    await boards.answer(
        reply, await _begin(reply, position, seated(Side(side), Team(), opponent), Pace(pace))
    )


@routes.tap(taps.NewTeamGame)
async def start_or_show(reply: Reply, _tap: taps.NewTeamGame) -> None:
    services, position = reply.services, options.chosen_position(None, None)
    if playing := await games.open_to_all_in(services, reply.here):
        services.ration(reply.player.id, Ration.REPOSTED_BOARDS)
        await boards.answer(reply, await round.carry_on(services, playing[0]), afresh=True)
        return
    highest = await results.highest_beaten(services, reply.server_id, position.family)
    level = (level_above(position.family, highest) or highest) if highest else Level.MEDIUM
    await boards.answer(reply, await _begin(reply, position, (Team(), Computer(level)), Pace.LIVE))


@routes.tap(taps.NextTeamGame)
async def next_game(reply: Reply, tap: taps.NextTeamGame) -> None:
    last = await load(reply, tap.game_id)
    opponent = Computer(last.next_level) if last.next_level else Team()
    seats = seated(Side.O if last.is_computer(Side.X) else Side.X, Team(), opponent)
    update = await _begin(reply, start(last.position.variant), seats, last.pace, after=last)
    with suppress(Undelivered):
        await boards.answer_tap(reply, Update(last))
    await boards.answer(reply, update)


@in_game.ask_to_resign.register
async def ask_to_end(game: TeamGame, reply: Reply) -> None:
    await _require_may_end(reply, game)
    await reply.update(posts.confirm_end(game))


@routes.tap(taps.ConfirmEnd)
async def end(reply: Reply, tap: taps.ConfirmEnd) -> None:
    game = await load(reply, tap.game_id)
    await _require_may_end(reply, game)
    update = await team_games.end(reply.services, game)
    with suppress(Undelivered):
        await reply.update(verdict(update.game))
    await boards.answer(reply, update)


@routes.tap(taps.TurnVoters)
async def list_voters(reply: Reply, tap: taps.TurnVoters) -> None:
    game = await load(reply, tap.game_id)
    await reply.update(posts.voters(game, await results.voters(reply.services, game), tap.number))


async def offer(reply: Reply) -> Offer:
    if _is_possible(reply):
        return Offer(Shelf.MORE, [posts.button()], wording.OFFER())
    return Offer(Shelf.MORE, [])


def _is_possible(reply: Reply) -> bool:
    """An interaction's token dies after 15 minutes, and a round may close at any time."""
    return reply.is_in_server and not reply.here.is_token_only


def _computer(family: str, level: Level) -> Computer:
    if level not in LADDERS[family]:
        levels = series(names.LEVELS[each]() for each in LADDERS[family])
        raise Refusal(refusals.NO_SUCH_LEVEL, game=family_name(family), choices=levels)
    return Computer(level)


async def _begin(
    reply: Reply,
    position: Position,
    seats: tuple[Seat, Seat],
    pace: Pace,
    after: TeamGame | None = None,
) -> Update:
    if not _is_possible(reply):
        link = permissions.invite_link(reply.interaction.application_id)
        raise Refusal(refusals.NEEDS_A_SERVER, link=link)
    await access.require_to_play(reply)
    return await team_games.begin(
        reply.services, reply.here, reply.player.id, position, seats, pace, after
    )


async def _require_may_end(reply: Reply, game: TeamGame) -> None:
    game.require_visible(reply.player.id, reply.channel_id)
    is_manager = access.asker_manages(reply)
    await team_games.require_may_end(reply.services, game, reply.player.id, is_manager=is_manager)
