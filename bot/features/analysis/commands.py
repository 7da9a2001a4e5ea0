"""Handles /analysis and its buttons."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from discord import app_commands

from bot.chat import options
from bot.chat.delivery import access, boards
from bot.chat.delivery.reply import Reply
from bot.chat.offers import Offer, Shelf
from bot.chat.post import Button, Post
from bot.chat.routing import Routes
from bot.chat.taps import Family, OpenAnalysis
from bot.chat.words import labels
from bot.features.analysis import play, posts, taps
from bot.features.analysis.model import Analysis, Viewpoint
from bot.features.study.play import reviews
from bot.game.model.limits import Ration
from bot.game.model.refusals import EARLIER_POSITION, Refusal
from bot.language import N_, current, records, speaking
from bot.language.markup import small
from bot.rules import FAMILIES, Square, pasted
from bot.rules.records import position_after

routes = Routes()


@routes.command(
    "analysis",
    N_("Move both sides, and see what every move is worth"),
    record=N_("A game to begin with, from here or another site, like: ultimate e5 d4"),
    public=N_("Show it to the channel. Only you can move"),
    game=N_("Which game, if there is no record (default: ultimate)"),
    size=options.SIZE,
)
@app_commands.choices(game=options.GAMES)
async def analyse(
    reply: Reply,
    record: options.Pasted | None = None,
    public: bool = False,
    game: str | None = None,
    size: options.Size | None = None,
) -> None:
    found = pasted.Pasted(options.chosen_position(game, size), [])
    if record:
        sized = pasted.read(f"{found.position.variant} {record}") if size else None
        found = pasted.read(record, may_be_empty=True) or pasted.of_no_game()
        found = sized if sized and sized.is_readable else found
    if not found.is_readable:
        raise Refusal(records.why_unread(found))
    if public:
        await access.require_to_play(reply)
    analysis = await play.begin(reply.services, reply.player.id, found.position, is_public=public)
    with speaking(await _language(reply, analysis)):
        view = Viewpoint(analysis, found.position, note=small(records.how_read(found)))
        post = await _board(reply, view)
    await (reply.public if public else reply.private)(post)


@routes.tap(taps.NewAnalysis)
async def begin_anew(reply: Reply, tap: taps.NewAnalysis) -> None:
    position = options.chosen_position(tap.family, None)
    analysis = await play.begin(reply.services, reply.player.id, position)
    await reply.update(await _board(reply, Viewpoint(analysis, position)))


@routes.tap(OpenAnalysis)
async def open_game(reply: Reply, tap: OpenAnalysis) -> None:
    studied = await reviews.load(reply.services, tap.game_id, reply.player.id, reply.here)
    analysis = await play.begin(reply.services, reply.player.id, studied.position)
    await reply.private(await _board(reply, _at(analysis, tap.moves)))


@routes.tap(taps.GoToMove)
async def go_to(reply: Reply, tap: taps.GoToMove) -> None:
    async with _tapped(reply, tap) as view:
        await _show(reply, view)


@routes.tap(taps.TryMove)
async def try_move(reply: Reply, tap: taps.TryMove) -> None:
    async with _tapped(reply, tap) as view:
        changed = view.analysis.with_move(view.at, view.position.parse(tap.move))
        await _show(reply, _at(await play.save(reply.services, changed), view.at + 1))


@routes.tap(taps.TrySquare, taps.ThinkLonger)
async def select(reply: Reply, tap: taps.TrySquare) -> None:
    if longer := isinstance(tap, taps.ThinkLonger):
        reply.services.ration(reply.player.id, Ration.EXTRAS)
    async with _tapped(reply, tap) as view:
        if tap.square and view.position.can_select(square := Square.parse(tap.square)):
            view = view._replace(selected=square)
        await _show(reply, view, longer=longer)


@routes.tap(taps.BackToMainLine)
async def back_to_main_line(reply: Reply, tap: taps.BackToMainLine) -> None:
    async with _tapped(reply, tap) as view:
        changed = await play.save(reply.services, replace(view.analysis, line=view.analysis.main))
        await _show(reply, _at(changed, tap.at))


@routes.tap(taps.ShowValues)
async def show_values(reply: Reply, tap: taps.ShowValues) -> None:
    async with _tapped(reply, tap) as view:
        changed = replace(view.analysis, shows_values=bool(tap.is_shown))
        await _show(reply, _at(await play.save(reply.services, changed), view.at))


@routes.tap(taps.ListMoves)
async def list_moves(reply: Reply, tap: taps.ListMoves) -> None:
    async with _tapped(reply, tap) as view:
        await _replace(reply, view.analysis, posts.every_move(view))


@routes.tap(taps.ChooseComputer)
async def choose_computer(reply: Reply, tap: taps.ChooseComputer) -> None:
    await reply.private(posts.choice_of_computer(await _load(reply, tap)))


@routes.tap(taps.PlayOn)
async def play_on(reply: Reply, tap: taps.PlayOn) -> None:
    view = await _load(reply, tap)
    if view.checksum != tap.checksum:
        raise Refusal(EARLIER_POSITION)
    update = await reviews.play_on(
        reply.services, view.position, reply.here, reply.player, tap.side, tap.level
    )
    await boards.answer(reply, update)


async def offer(_reply: Reply) -> Offer:
    return Offer(Shelf.PUZZLES, [Button(labels.ANALYSE(), taps.NewAnalysis(Family(FAMILIES[0])))])


@asynccontextmanager
async def _tapped(reply: Reply, tap: taps.AnalysisTap) -> AsyncIterator[Viewpoint]:
    """Take a board's taps one at a time, so that a slow answer never covers a later one."""
    async with reply.client.lock(f"{tap.analysis_id} {reply.player.id}"):
        view = await _load(reply, tap)
        with speaking(await _language(reply, view.analysis)):
            yield view


async def _load(reply: Reply, tap: taps.AnalysisTap) -> Viewpoint:
    return _at(await play.load(reply.services, tap.analysis_id, reply.player.id), tap.at)


def _at(analysis: Analysis, moves: int) -> Viewpoint:
    return Viewpoint(analysis, position_after(analysis.line, moves))


async def _language(reply: Reply, analysis: Analysis) -> str:
    return await reply.public_language() if analysis.is_public else current()


async def _show(reply: Reply, view: Viewpoint, *, longer: bool = False) -> None:
    await _replace(reply, view.analysis, await _board(reply, view, longer=longer))


async def _board(reply: Reply, view: Viewpoint, *, longer: bool = False) -> Post:
    """Where the gate refuses, the board still moves, and says why it has no values."""
    if view.analysis.shows_values and view.position.turn:
        try:
            valuation = await play.values(
                reply.services, view.position, view.selected, reply.player.id, longer=longer
            )
            view = view._replace(valuation=valuation)
        except Refusal as refusal:
            view = view._replace(note=refusal.explain())
    is_in_words = not view.analysis.is_public and await reply.prefers_text()
    post = await reply.draw(posts.board(view, is_in_words=is_in_words))
    return post.in_words() if is_in_words else post


async def _replace(reply: Reply, analysis: Analysis, post: Post) -> None:
    if analysis.is_public and reply.tapped_id:
        await reply.edit(reply.channel_id, reply.tapped_id, post)
    else:
        await reply.update(post)
