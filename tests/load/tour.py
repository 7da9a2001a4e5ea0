"""Uses everything that the bot offers, for `commands.py` to time. Add each new command here."""

import asyncio
from datetime import UTC, datetime, timedelta
from zlib import crc32

from bot import ai
from bot.features.league.model.standings import Ranking
from bot.features.team.model import BETWEEN_REDRAWS
from bot.rules import FAMILIES, read_record
from tests.games import random_game
from tests.loopback.hub import until
from tests.loopback.model import snowflake
from tests.loopback.table import claim_of, pad_on

_SECONDS_TO_FIND_PAR = 14
"""A person's Daily lasts longer. One that ends sooner, and is the date's first, waits for it."""


async def everything(visit):
    for part in (
        *(
            _lobby,
            _practice,
            _win,
            _study,
            _analysis,
            _matches,
            _opponents,
            _team,
            _daily,
            _leaderboards,
            _puzzles,
        ),
        *(_tournaments, _lessons, _settings, _referee, _privacy),
    ):
        await part(visit)


async def _play(visit, members, moves):
    """Make that many random moves on the newest board, or as many as its game lasts."""
    game_id = claim_of(visit.newest_with("resign"))[0]

    def board():
        boards = (m for m in reversed(visit.room.messages.values()) if claim_of(m))
        return next(each for each in boards if claim_of(each)[0] == game_id)

    while moves and await until(lambda: pad_on(board()) or not board().tap_for("resign")):
        if not board().tap_for("resign"):
            break
        member = next(
            (each for each in members if f"turn, <@{each}>" in board().content), members[0]
        )
        tap = visit.chance.choice(pad_on(board()))
        action = tap.split(":")[1]
        await visit.timed(action, visit.hub.tap(member, board(), tap))
        moves -= action == "move"
    return board()


async def _resign(visit, member):
    await visit.tap(member, "resign")
    await visit.tap(member, "resigned")


async def _lobby(visit):
    member = visit.veteran
    await visit.command(member, "play")
    for action in ("play", "lessons", "friend"):
        await visit.tap_unoffered(member, action)
    await visit.tap_unoffered(challenger := snowflake(), "challenge", source="button")
    await visit.tap(challenger, "withdraw")
    await visit.tap_unoffered(snowflake(), "puzzle", family=FAMILIES[0])


async def _practice(visit):
    member = snowflake()
    await visit.command(member, "quantum", size=8, level="easy")
    board = await _play(visit, [member], 5)
    for action in ("graph", "select", "back", "undo", "undone"):
        if board.tap_for(action):
            await visit.tap(member, action)
    await visit.tap(member, "hint", is_slow=True)
    thread, (game_id, _) = board.channel, claim_of(board)
    await visit.autocomplete(member, "move", "at", "a", thread)
    move = visit.chance.choice(read_record(board.record).legal_moves)
    await visit.command(member, "move", thread, at=str(move))
    await visit.command(member, "board", thread)
    await visit.command(member, "board", thread, text=True)
    board = visit.newest_with("resign")
    known = {"game_id": game_id, "revision": claim_of(board)[1], "form": "picture", "marker": 0}
    move = visit.chance.choice(read_record(board.record).legal_moves)
    await visit.tap_unoffered(member, "typed", **known, move=move)
    for action in ("board", "reminded", "quit", "abort"):
        await visit.tap_unoffered(member, action, **known)
    await visit.command(member, "games")
    await visit.tap(member, "resume")
    await visit.command(member, "resign", thread)
    await visit.tap(member, "cancel")
    await _resign(visit, member)
    await visit.command(member, "ultimate")
    for action in ("game-rules", "back-to-game"):
        await visit.tap(member, action)
    game_id, revision = claim_of(await _play(visit, [member], 3))
    await visit.tap_unoffered(member, "game-lesson", game_id=game_id)
    await visit.tap_unoffered(member, "hinted", game_id=game_id, revision=revision + 1)
    await _resign(visit, member)
    await visit.tap(member, "again")
    await visit.command(member, "quantum", size=8, level="master", side="O", is_slow=True)


async def _win(visit):
    member = snowflake()
    while not any(each.tap_for("level-up") for each in visit.room.messages.values()):
        await visit.command(member, "quantum", level="easy")
        thread = (board := visit.newest_with("resign")).channel
        while board.tap_for("resign"):
            move = ai.choose(read_record(board.record), ai.Level.MASTER, seed=0).move
            await visit.command(member, "move", thread, at=str(move))
            board = next(filter(claim_of, reversed(visit.room.messages.values())))
    await visit.tap(member, "level-up")


async def _study(visit):
    member = visit.veteran
    await visit.command(member, "ultimate", level="easy")
    await _play(visit, [member], 4)
    await _resign(visit, member)
    await visit.tap(member, "review", is_slow=True)
    for variant in ("ultimate", "quantum8"):
        record = random_game(variant, visit.chance.getrandbits(32))[-1].record
        await visit.autocomplete(member, "review", "match", record[:100])
        await visit.command(member, "review", match=record, is_slow=True)
        await visit.tap(member, "review-page")
        await visit.tap(member, "replay", is_slow=True)
    game_id = visit.newest_with("review-page").tap_for("review-page").split(":")[2]
    await visit.tap_unoffered(member, "study", game_id=game_id, page="moment", number=0)
    await visit.tap_unoffered(member, "from-here", game_id=game_id, moves=4)
    for typed in ("", "quantum"):
        await visit.autocomplete(member, "review", "match", typed)
    for viewer in (member, snowflake()):
        await visit.command(viewer, "history", player=member)
        await visit.tap_unoffered(viewer, "history", player_id=member, number=300)
        await visit.command(viewer, "stats", player=member)
        chart = {"player_id": member, "subject": "matches", "family": FAMILIES[0]}
        await visit.tap_unoffered(viewer, "chart", **chart)
    await visit.command(member, "history", export=True, is_slow=True)
    await visit.command(member, "puzzle", source="mine", is_slow=True)
    await visit.tap_unoffered(member, "analyse", game_id=game_id, moves=4, is_slow=True)


async def _analysis(visit):
    """Each step has a search of 200 ms."""
    member = snowflake()
    await visit.tap_unoffered(member, "analysis", family=FAMILIES[0], is_slow=True)
    for variant in ("ultimate", "quantum8"):
        *_, position, _ = random_game(variant, visit.chance.getrandbits(32))[:30]
        await visit.command(member, "analysis", record=position.record, is_slow=True)
        board = visit.newest_with("study-moves").tap_for("study-moves").split(":")[2]
        move = position.legal_moves[0]
        known = {
            "analysis_id": board,
            "at": len(position.moves),
            "button": "",
            "checksum": crc32(position.record.encode()),
            "is_shown": 1,
        }
        known |= {"move": move, "square": move.squares[0], "side": position.turn, "level": "easy"}
        for action in (
            "select",
            "move",
            "go",
            "think",
            "main",
            "values",
            "moves",
            "levels",
            "play",
        ):
            await visit.tap_unoffered(member, f"study-{action}", **known, is_slow=True)


async def _matches(visit):
    member, friend = snowflake(), snowflake()
    challenge = visit.hub.user_command(snowflake(), visit.channel, "Challenge", friend)
    await visit.timed("/Challenge", challenge)
    await visit.tap(friend, "decline")
    await visit.command(member, "challenge")
    await visit.tap(member, "withdraw")
    await visit.command(member, "challenge", opponent=friend, side="X")
    await visit.tap(friend, "accept")
    await _play(visit, [member, friend], 12)
    await visit.tap(member, "draw")
    await visit.tap(friend, "agree")
    await visit.tap(member, "rematch")


async def _opponents(visit):
    member, friend = snowflake(), snowflake()
    for each, side in ((member, "X"), (friend, "O")):
        await visit.command(each, "challenge", side=side, pace="10+5", games=2)
    await _play(visit, [member, friend], 3)
    await visit.tap(member, "take-back")
    await visit.tap(friend, "taken-back")
    await _resign(visit, friend)
    for each in (member, friend):
        await visit.tap(each, "go-on")
    await visit.command(member, "challenge", anywhere=True, pace="3+3")
    waiting = visit.newest_with("withdraw").tap_for("withdraw").split(":")[2]
    known = {"variant": "quantum4", "pace": "day", "games": 1, "block_id": 1, "number": 0}
    known |= {
        "challenge_id": waiting,
        "seen_at": 0,
        "game_id": claim_of(visit.newest_with("resign"))[0],
    }
    for action in ("ready", "anywhere", "own-level", "block", "blocks", "unblock"):
        await visit.tap_unoffered(member, action, **known)
    await visit.command(member, "block", player=friend)
    await visit.command(member, "block")


async def _team(visit):
    member = snowflake()
    await visit.command(member, "team", pace="hour")
    game_id, revision = claim_of(visit.newest_with("resign"))
    for action in ("team-pings", "vote-select", "vote-back", "vote-select", "vote"):
        await visit.tap(member, action)
    await visit.command(snowflake(), "move", at="e5")
    await asyncio.sleep(BETWEEN_REDRAWS.total_seconds())  # The tally is not the next tap's answer.
    for action in ("team", "team-end", "voters"):
        await visit.tap_unoffered(member, action, game_id=game_id, number=0)
    await visit.tap_unoffered(member, "team-again", game_id=game_id, revision=revision + 1)
    await visit.tap(member, "resign")
    await visit.tap(member, "team-end")


async def _daily(visit):
    member = visit.veteran
    for family in FAMILIES:
        await visit.command(member, "daily", game=family)
        await asyncio.sleep(_SECONDS_TO_FIND_PAR)
        await _play(visit, [member], 99)
        await visit.tap(member, "share")
    known = {"marker": 0, "family": FAMILIES[0], "server_id": visit.room.server_id}
    for action in ("daily", "daily-of", "daily-on", "daily-for", "no-reminders"):
        await visit.tap_unoffered(snowflake(), action, **known)


async def _leaderboards(visit):
    member = visit.veteran
    await visit.command(member, "leaderboard")
    known = {"family": FAMILIES[0], "day": _yesterday(), "number": 900, "owner_id": member}
    await visit.tap_unoffered(member, "rank-on", ranking=Ranking.YESTERDAY, **known)
    await visit.tap_unoffered(member, "rank", ranking="all-time", **known)
    (command,) = (each for each in visit.hub.commands if each["name"] == "leaderboard")
    for choice in command["options"][0]["choices"]:
        await visit.command(member, "leaderboard", board=choice["value"], private=True)
        await visit.tap_unoffered(
            member, "table", **known | {"ranking": choice["value"], "day": ""}
        )


async def _puzzles(visit):
    member = snowflake()
    for family in FAMILIES:
        await visit.command(member, "puzzle", game=family)
        game_id, revision = claim_of(visit.newest_with("resign"))
        await _resign(visit, member)
        known = {"game_id": game_id, "revision": revision + 1, "moves": 1}
        for action in ("solution", "solution-step", "retry", "next-puzzle"):
            await visit.tap_unoffered(member, action, **known)


async def _tournaments(visit):
    manager, members = visit.veteran, [snowflake(), snowflake()]
    await visit.command(manager, "tournament create", wait=0, pace="hour")
    known = {"tournament_id": visit.newest_with("join").tap_for("join").split(":")[2]}
    for member in members:
        await visit.tap(member, "join")
    await until(lambda: any(each.tap_for("arena") for each in visit.room.messages.values()))
    await visit.tap(members[0], "arena")
    await visit.command(manager, "tournament standings")
    game_id, revision = claim_of(visit.newest_with("arena"))
    await visit.tap_unoffered(members[0], "leave-arena", game_id=game_id, revision=revision)
    await visit.tap(members[1], "leave")
    await visit.command(manager, "tournament cancel")
    await visit.autocomplete(manager, "tournament create", "starts", "Friday 8pm")
    await visit.command(manager, "tournament create", format="league", starts="Friday 8pm")
    await visit.command(manager, "tournament list")
    for name in ("standings", "cancel"):
        await visit.autocomplete(manager, f"tournament {name}", "name", "")
    known |= {"number": 0, "part": 0, "game_id": game_id, "cost": "annulled"}
    for action in (
        *("standings", "podium", "cancelled", "started", "called", "check-in", "come-back"),
        *("withdrawn", "leave-league", "watch", "open-table", "cancel-tournament"),
        *("resume-series", "tournaments"),
    ):
        await visit.tap_unoffered(manager, action, **known)


async def _lessons(visit):
    member = snowflake()
    await visit.command(member, "help")
    for action in ("privacy", "rules"):
        await visit.tap(member, action)
    await visit.command(member, "learn")
    for family, square, move in (("ultimate", "e5", "e5"), ("quantum", "a1", "a1-b2")):
        known = {"family": family, "number": 1, "square": square, "move": move}
        for action in ("lesson", "lesson-select", "lesson-move"):
            await visit.tap_unoffered(member, action, **known)
    await visit.tap_unoffered(member, "new", variant="quantum3", level="easy")


async def _settings(visit):
    manager, member = visit.veteran, snowflake()
    for typed in ("", "new y", "UTC+5"):
        await visit.autocomplete(manager, "settings timezone", "zone", typed)
        await visit.autocomplete(member, "preferences", "timezone", typed)
    for name, options in {
        "show": {},
        "timezone": {"zone": "Europe/London"},
        "announce": {"hour": 9},
        "announce-off": {},
        "threads": {"enabled": True},
        "private-practice": {"enabled": False},
        "champion-role": {"role": snowflake()},
        "champion-role-off": {},
        "language": {"language": "ja"},
    }.items():
        await visit.command(manager, f"settings {name}", **options)
    await visit.tap_unoffered(manager, "language", locale="en-GB")
    await visit.tap_unoffered(manager, "announce")
    form = await visit.tap_unoffered(manager, "zone")
    await visit.timed("zone-typed", visit.hub.submit(form, "London"))
    await visit.command(manager, "settings timezone", zone="USA")
    await visit.tap(manager, "zone-chosen")
    await visit.command(member, "preferences", timezone="Australia")
    await visit.tap(member, "own-zone")
    await visit.command(member, "preferences", language="ru", reminder=True, boards="text")
    await visit.command(member, "ultimate", private=True)


async def _referee(visit):
    manager, day = visit.veteran, _yesterday()
    await visit.command(manager, "settings audit", date=day)
    for action in ("audit", "audit-of", "out"):
        await visit.tap_unoffered(manager, action, family=FAMILIES[0], day=day, number=900)
    await visit.command(manager, "settings export", since="2020-01-01", is_slow=True)
    for name in ("disqualify", "reinstate", "remove", "reinstate"):
        await visit.command(manager, f"settings {name}", player=manager)
    rogue = snowflake()
    for name in ("ban", "reinstate"):
        await visit.command(manager, f"settings {name}", player=rogue)


async def _privacy(visit):
    await visit.command(visit.veteran, "forget")
    await visit.tap(visit.veteran, "forget")


def _yesterday():
    return str(datetime.now(UTC).date() - timedelta(days=1))
