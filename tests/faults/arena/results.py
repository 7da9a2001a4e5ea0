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
    for game in spectator.games.values():
        if len(game.openings) > 1 or boards[game.id] > 1:
            counts = f"{len(game.openings)} first boards, and has {boards[game.id]} boards"
            note("sent_twice", f"arena: {game.id} had {counts}")
        if not game.openings:
            note("misbehaved", f"arena: no first board of {game.id} pinged both players")


def judge_threads(arena):
    """Games share a thread only under a limit, and then in turn and under a name that fits all."""
    note, hosted = arena.findings.note, defaultdict(list)
    for game in arena.spectator.games.values():
        hosted[game.board.channel].append(game)
    for thread, games in hosted.items():
        if not thread.is_thread or (len(games) > 1 and not arena.size.thread_limit_seconds):
            note("misbehaved", f"arena: {len(games)} games had no thread of their own")
        elif len(games) > 1 and "member" in thread.name:
            note("misbehaved", f"arena: {len(games)} games were played in {thread.name!r}")
    for thread in arena.threads:
        if thread not in hosted:
            note("sent_twice", f"arena: the thread {thread.name!r} has no game")
        if any(not thread.members >= set(game.players) for game in hosted[thread][1:]):
            note("misbehaved", f"arena: a player was not added to the reused thread {thread.id}")
        query = """
            SELECT changed_at FROM games JOIN boards ON game_id = id
            WHERE channel_id = ? ORDER BY changed_at"""
        ends = [ended_at for (ended_at,) in arena.bot.sql(query, thread.id)]
        if any(later.shown_at < end for end, later in zip(ends, hosted[thread][1:], strict=False)):
            note("misbehaved", f"arena: two games were in the thread {thread.id} at once")
    if arena.size.thread_limit_seconds and not arena.hub.limits.refused["shared"]:
        note("misbehaved", "arena: the limit on threads was never met")


def _tally(games):
    tallies, early_wins = defaultdict(Counter), set()
    for game in games:
        scores = not (game.is_early and game.result == "draw")
        if game.absentee and game.result != "aborted":
            early_win = frozenset(game.players), game.absentee
            scores = early_win not in early_wins
            early_wins.add(early_win)
        for member, side in zip(game.players, "XO", strict=True):
            if game.result in (side, "draw") and not scores:
                continue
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
