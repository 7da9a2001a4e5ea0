"""How a game ended, in a board's last message and in the channel's summary."""

from collections.abc import Mapping, Sequence

from bot.chat.post import Post
from bot.chat.posts import words
from bot.model.game import Ending, Game, Kind
from bot.pictures import describe_outcome
from bot.play import ratings
from bot.play.daily import Report
from bot.rules import Side, Ultimate
from bot.rules.ultimate import DRAW_POINTS, PAR_MARKS, WIN_POINTS
from bot.store.ratings import Change


def verdict(game: Game, *, public: bool = False) -> str:
    """Who won, and why."""
    if game.ending is Ending.EXPIRED:
        return "**This game expired** after seven days without a move. It isn't recorded."
    if game.ending is Ending.ABORTED:
        why = "" if len(game.position.moves) > 1 else ", because one side never moved"
        return f"**This game was aborted**{why}. It isn't rated or recorded."
    if game.winner is None:
        why = describe_outcome(game.position) or "Both players agreed."
        return f"**It's a draw.** {why}"
    winner, loser = (
        words.subject(game, side, public=public) for side in (game.winner, game.winner.other)
    )
    why = {
        Ending.RESIGNED: f"{loser} resigned.",
        Ending.TIMED_OUT: f"{loser} ran out of time.",
    }.get(game.ending or Ending.PLAYED_OUT, describe_outcome(game.position))
    return f"**{winner} won as {game.winner}.** {why}"


def caption(game: Game) -> str | None:
    """For the picture of a game that stopped with moves still to play."""
    loser = game.winner and game.winner.other
    captions = {
        Ending.RESIGNED: f"{loser} resigned",
        Ending.TIMED_OUT: f"{loser} ran out of time",
        Ending.AGREED: "Draw agreed",
        Ending.ABORTED: "Aborted",
        Ending.EXPIRED: "Expired",
    }
    return captions.get(game.ending or Ending.PLAYED_OUT)


def score(game: Game) -> str:
    """The score, and how it was reached."""
    if game.score is None or not isinstance(game.position, Ultimate):
        return ""
    how = "a draw" if game.score == DRAW_POINTS else "a loss"
    if game.score >= WIN_POINTS:
        marks = game.position.mark_count(game.solo_side)
        how = (
            f"{WIN_POINTS} for the win, and {game.score - WIN_POINTS} for doing it in "
            f"{marks} marks (1 for each under {PAR_MARKS})"
        )
    return f"Score: **{game.score}**, {'from' if game.score >= WIN_POINTS else 'for'} {how}."


def rating(mu: float, sigma: float) -> str:
    return f"{round(mu)}{'?' * ratings.is_provisional(sigma)}"


def rating_changes(game: Game, changes: Mapping[int, Change]) -> str:
    if not changes:
        return ""
    each = (
        f"{words.name(player)} **{rating(change.mu, change.sigma)}** "
        f"({round(change.mu) - round(change.mu_before):+})"
        for player in game.people
        if (change := changes.get(player.id))
    )
    provisional = any(ratings.is_provisional(change.sigma) for change in changes.values())
    return words.lines(
        f"Ratings: {words.facts(*each)}", words.small("? marks a provisional rating." * provisional)
    )


def standing(report: Report, *, public: bool = False) -> str:
    rank = None
    if report.disqualified:
        rank = "Unranked" if public else "Unranked: a manager has disqualified you here"
    elif report.board and report.board.own:
        rank = f"Rank **{report.board.own.rank}** of {report.board.players:,}"
    return words.facts(rank, f"Streak: **{words.counted(report.streak, 'day')}**")


def daily_report(report: Report) -> str:
    opens = "A new Daily is open: `/daily` starts it."
    if when := report.next_opens:
        opens = f"The next Daily opens {words.countdown(when)}, at {words.clock_time(when)}."
    return words.lines(standing(report), opens)


def summary(games: Sequence[Game]) -> Post:
    """One line for each game that has used a thread."""
    return Post(words.lines(*map(summary_line, games)))


def summary_line(game: Game) -> str:
    title = f"**{words.title(game.position)}**"
    side = game.winner or game.solo_side
    who, against = words.subject(game, side), words.opponent(game, side)
    if game.player(side) is None:
        who = words.opponent(game, side.other).capitalize()
    if game.ending is None:
        return words.facts(f"{who} ({side}) is playing {title} against {against}", terms(game))
    if not game.ending.has_result:
        return f"{title} between {who} and {against}: {game.ending}."
    how = {Ending.RESIGNED: " by resignation", Ending.TIMED_OUT: " on time"}.get(game.ending, "")
    points = f", scoring {game.score}" if game.score else ""
    verb = "beat" if game.winner else "drew with"
    result = f"{who} {verb} {against} at {title}{how}{points}"
    if not game.assisted:
        return f"{result}."
    if game.player(side) is None:
        return f"{result}. {against} had help."
    return f"{result}, with help."


def terms(game: Game) -> str:
    if game.pace:
        return words.facts(words.PACES[game.pace], "rated" if game.rated else "unrated")
    return "assisted" if game.assisted else ""


def heading(game: Game, *, public: bool = False) -> str:
    if game.kind is Kind.DAILY and not public:
        return words.facts(f"**{words.game_title(game)}**", "you are X")
    players = " vs ".join(f"{words.opponent(game, side.other)} ({side})" for side in Side)
    return words.facts(f"**{words.game_title(game)}**", players, terms(game))
