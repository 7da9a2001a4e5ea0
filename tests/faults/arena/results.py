"""An independent count from the boards, and the messages that there should be one of."""

from collections import Counter, defaultdict

from tests.faults.arena.spectator import claim_of

_PODIUM, _PAGE = 3, 10


def judge_count(arena):
    note, spectator = arena.findings.note, arena.spectator
    for game in spectator.games.values():
        if not game.result:
            note("stuck", f"arena: {game.id} showed no result")
    for (game_id,) in arena.bot.sql("SELECT id FROM games"):
        if game_id not in spectator.games:
            note("stuck", f"arena: {game_id} showed no board")
    tallies = _tally(spectator.games.values())
    query = "SELECT player_id, wins, draws, losses, wins_as_o FROM entrants"
    stored = {member: tuple(sums) for member, *sums in arena.bot.sql(query)}
    for member in spectator.members:
        seen = tuple(tallies[member][name] for name in ("wins", "draws", "losses", "wins_as_o"))
        if stored.get(member) != seen:
            note("miscounted", f"arena: {member} has {stored.get(member)}, and was shown {seen}")
    table = _table(tallies)
    podium = [row for row in table if row[1] <= _PODIUM and row[2]]
    for name, posted, rows in (
        ("podium", spectator.podiums, podium),
        ("standings", spectator.standings, table),
    ):
        if posted and not _is_first_page_of(shown := spectator.rows_in(posted[-1]), rows):
            note("miscounted", f"arena: the {name} had {shown}, and not {rows[:_PAGE]}")


def judge_messages(arena):
    note, spectator = arena.findings.note, arena.spectator
    for name, posted in (("standings", spectator.standings), ("podium", spectator.podiums)):
        if len(posted) != 1:
            note("sent_twice" if posted else "stuck", f"arena: {len(posted)} {name} messages")
    boards = Counter(claim[0] for claim in map(claim_of, arena.room.messages.values()) if claim)
    hosted = Counter(game.board.channel for game in spectator.games.values())
    for game in spectator.games.values():
        if len(game.openings) > 1 or boards[game.id] > 1:
            counts = f"{len(game.openings)} first boards, and has {boards[game.id]} boards"
            note("sent_twice", f"arena: {game.id} had {counts}")
        if not game.openings:
            note("misbehaved", f"arena: no first board of {game.id} pinged both players")
        if not game.board.channel.is_thread or hosted[game.board.channel] > 1:
            note("misbehaved", f"arena: {game.id} had no thread of its own")
    for thread in arena.threads:
        if thread not in hosted:
            note("sent_twice", f"arena: the thread {thread.name!r} has no game")


def _tally(games):
    tallies = defaultdict(Counter)
    for game in games:
        for member, side in zip(game.players, "XO", strict=True):
            if game.result == side:
                tallies[member].update(wins=1, wins_as_o=int(side == "O"))
            elif game.result == "draw":
                tallies[member].update(draws=1)
            elif game.result in ("X", "O"):
                tallies[member].update(losses=1)
    return tallies


def _table(tallies):
    """By the rule under the standings. Rows are as `Spectator.rows_in` gives them."""
    sums = {
        member: (2 * tally["wins"] + tally["draws"], tally["wins"], tally["draws"], tally["losses"])
        for member, tally in tallies.items()
        if tally
    }
    merits = {
        member: (points, -sum(games), tallies[member]["wins_as_o"])
        for member, (points, *games) in sums.items()
    }
    rows = [
        (member, 1 + sum(other > merit for other in merits.values()), *sums[member])
        for member, merit in merits.items()
    ]
    return sorted(rows, key=lambda row: row[1])


def _is_first_page_of(shown, rows):
    """Equals may come in any order."""
    has_the_ranks = [row[1] for row in shown] == [row[1] for row in rows[:_PAGE]]
    return has_the_ranks and len(set(shown) & set(rows)) == len(shown)
