"""Makes the posts that a tournament sends unasked."""

from functools import partial

from bot.chat.board.results import caption
from bot.chat.post import Button, Post, Sketch
from bot.features.tournaments import taps
from bot.features.tournaments.model.entrant import Absence
from bot.features.tournaments.model.pairing import LeagueGame, Pairing
from bot.features.tournaments.model.view import TournamentView
from bot.features.tournaments.posts.standings import ready_button
from bot.features.tournaments.wording import labels, news
from bot.game.model.game import Game
from bot.game.model.seat import Player
from bot.language.markup import lines
from bot.pictures import draw_replay

_MOST_PINGS = 64
"""Their mentions must fit in a plain message, because those in an embed ping nobody."""


def to_be_called(shown: TournamentView) -> list[list[Player]]:
    """Return the entrants who have not stopped, in as many parts as it takes to ping them."""
    waiting = [each.player for _, each in shown.table if each.absence in (None, Absence.NOT_READY)]
    return [waiting[start : start + _MOST_PINGS] for start in range(0, len(waiting), _MOST_PINGS)]


def further_calls(shown: TournamentView) -> list[Post]:
    """Its own message pings the first part."""
    tournament, posts = shown.tournament, []
    for part, told in enumerate(to_be_called(shown)[1:], 1):
        buttons = [Button(labels.STANDINGS(), taps.ShowFromCall(tournament.id, part))]
        if shown.asks_ready:
            buttons.append(ready_button(taps.CheckIn(tournament.id)))
        posts.append(Post(news.call(tournament), rows=[buttons], pings=[each.id for each in told]))
    return posts


def start(shown: TournamentView) -> Post:
    tournament = shown.tournament
    buttons = [Button(labels.STANDINGS(), taps.ShowFromStart(tournament.id))]
    if not tournament.is_league:
        buttons.append(ready_button(taps.CheckIn(tournament.id)))
        buttons.append(Button(labels.JOIN(), taps.Join(tournament.id)))
    return Post(news.started(shown), rows=[buttons])


def no_show(shown: TournamentView, game: Pairing) -> Post | None:
    """Return None if nobody is out any longer, or there is nothing left to come back to."""
    tournament = shown.tournament
    if isinstance(game, LeagueGame):
        if not (player := game.no_show and game.player(game.no_show)):
            return None
        button = Button(labels.STANDINGS(), taps.ShowFromWithdrawal(tournament.id, game.id))
        return Post(news.withdrawn(tournament, player), rows=[[button]], pings=[player.id])
    rows = filter(None, (shown.row_of(each.id) for each in game.to_be_paused))
    paused = [each.player for _, each in rows if each.absence is Absence.PAUSED]
    if not (paused and tournament.takes_entrants(shown.now)):
        return None
    button = ready_button(taps.ComeBack(tournament.id, game.id))
    return Post(news.paused(tournament, paused), rows=[[button]], pings=[p.id for p in paused])


def podium(shown: TournamentView, last_win: Game | None) -> Sketch:
    tournament = shown.tournament
    buttons = [Button(labels.STANDINGS(), taps.ShowFromPodium(tournament.id))]
    if tournament.is_paused:
        buttons.append(Button(labels.RESUME(), taps.ResumeSeries(tournament.id)))
    if last_win is None:
        return Sketch(news.podium(shown), None, [buttons])
    replay = partial(draw_replay, last_win.position, ending=caption(last_win))
    return Sketch(lines(news.podium(shown), news.last_win(last_win)), replay, [buttons])


def cancellations(shown: TournamentView) -> list[Post]:
    """There is one even with nobody to tell, by which a restored backup learns of it."""
    tournament, posts = shown.tournament, []
    for part, told in enumerate(to_be_called(shown) or [[]]):
        tap = taps.ShowFromCancellation(tournament.id, part * _MOST_PINGS)
        words = news.cancellation(tournament, told)
        rows = [[Button(labels.STANDINGS(), tap)]]
        posts.append(Post(words, rows=rows, pings=[each.id for each in told]))
    return posts
