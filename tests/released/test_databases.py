"""A database from each released schema opens whole. Add a file for a new one; never edit one."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest

from bot.features.analysis import play as analysis
from bot.features.daily.play import attempts, opponent, reminders
from bot.features.daily.store import scores
from bot.features.league.model.periods import Period, Span
from bot.features.league.model.standings import Ranking
from bot.features.league.play import champions, leaderboards, refereeing
from bot.features.league.store import excused_days
from bot.features.matches.play import challenges, results
from bot.features.matches.store.challenges import pending_with
from bot.features.privacy.play import purging
from bot.features.puzzles.play import choosing, own
from bot.features.study.play import reviews
from bot.features.tournaments.play import views
from bot.game import bans, blocks, clocks, games, gate, members, queue, round, servers
from bot.game.model.jobs import GameJob
from bot.game.model.location import Board, Location
from bot.game.model.refusals import Refusal
from bot.game.model.seat import Player
from bot.game.model.settings import Speaker
from bot.game.services import Services
from bot.game.sweep import Sweeper
from bot.hosting import usage
from bot.rules import Side, read_record
from bot.storage import schema
from bot.storage.database import Database
from bot.storage.jobs import JobKind
from tests.games import QUANTUM_CYCLE, random_game

SAVED_AT = datetime(2026, 3, 2, 12, tzinfo=UTC)
SERVER = 1477998909849600015
ALICE, BOB, CAROL = (1477998909849600019 + step for step in range(3))
DAN, FAY = 1477998909849600031, 1477998909849600033
SIX_MOVES = "ultimate a3 a8 c5 h5 e5 d4"
HAL, IVY = 1477998909849600051, 1477998909849600052


@pytest.fixture(params=range(1, len(schema.migrations()) + 1))
def original(request):
    return Path(__file__).with_name(f"schema-{request.param}.sqlite")


@pytest.fixture
async def services(original, tmp_path):
    services = Services(Database(Path(shutil.copy(original, tmp_path))), lambda: SAVED_AT)
    await services.open()
    await Sweeper(services).sweep()
    yield services
    await services.close()


async def test_every_game_is_kept(original, services):
    with closing(sqlite3.connect(f"{original.as_uri()}?immutable=1", uri=True)) as saved:
        rows = saved.execute("SELECT id, record, ending, score FROM games").fetchall()
    assert len(rows) >= 6
    for game_id, *facts in rows:
        game = await games.load(services, game_id)
        assert [game.position.record, game.ending, game.score] == facts


async def test_open_games_and_challenges_go_on(services):
    solo, match = await games.open_for(services, ALICE)
    assert (
        len((await round.move(services, solo, ALICE, "a7", solo.revision)).game.position.moves) == 4
    )
    assert match.draw_offered_by is Side.O
    assert (
        await results.offer_draw(services, match, ALICE, match.revision)
    ).game.ending == "agreed"
    accepted = await challenges.accept(
        services, "597164c4058a00", Player(CAROL, "carol"), Board.at(Location(SERVER, 1))
    )
    assert {player.id for player in accepted.game.people} == {BOB, CAROL}


async def test_a_daily_gets_the_replies_that_it_got_before(services):
    attempt, _ = await attempts.begin(services, Location(SERVER, 1), Player(BOB, "bob"))
    played, _ = await round.move(services, attempt, BOB, "a7")
    assert (await games.load(services, "2d99bf352e0718")).position.record.startswith(
        played.position.record
    )


async def test_boards_settings_and_reviews_are_kept(services):
    async def names(board):
        page = (await leaderboards.read(services, SERVER, board, 0, ALICE)).page
        return [row.player.name for row in page.standings]

    assert await names(Ranking.ALL_TIME) == ["alice"]
    await refereeing.reinstate(services, SERVER, CAROL)
    assert await names(Ranking.WEEK) == ["alice", "carol"]
    assert await names(Ranking.QUANTUM) == ["bob", "alice"]
    assert (await servers.get(services, SERVER)).zone.key == "Europe/Berlin"
    review = await reviews.review(services, await games.load(services, "6110e578cccea6"), ALICE)
    assert (review.exact, review.verdicts[-1].value) == (True, 1)


async def test_waiting_jobs_know_their_server_and_clocks_run(services):
    assert await services.db.reader.value(
        "SELECT group_concat(DISTINCT server_id) FROM jobs"
        " WHERE kind != 'clock' AND lane != 'timers'"
    ) == str(SERVER)
    for job in await queue.take(services, (), SAVED_AT):
        if job.kind == GameJob.CLOCK:
            await clocks.look_at(services, job.subject)
    assert [game.clock.stopped_at for game in await games.open_for(services, ALICE)] == [None, None]


@pytest.mark.parametrize("original", [Path(__file__).with_name("schema-3.sqlite")])
async def test_private_games_guests_and_pasted_records_are_kept(services):
    match, private, continuation = await games.open_for(services, DAN)
    assert (match.pace, match.board.guest_of) == ("hour", 1477998909849600039)
    assert (private.is_private, private.level, continuation.given_moves) == (True, "sharp", 2)
    pasted = await reviews.load(
        services, "805b6532fbc9babdf810bec14cdbcbbc", DAN, Location(SERVER, 1)
    )
    assert (await reviews.review(services, pasted, DAN)).exact
    assert (await servers.get(services, SERVER)).private_practice


async def test_old_results_get_the_tie_breaks_of_their_records(services):
    position = (await attempts.begin(services, Location(SERVER, 1), Player(ALICE))).game.position
    owners = [position.owner_of(board) for board in range(9)]
    query = "SELECT DISTINCT taken, lost FROM totals WHERE player_id = ? AND period != 'streak'"
    (stored,) = await services.db.reader.all(query, (ALICE,))
    assert tuple(stored) == (owners.count(Side.X), owners.count(Side.O)) != (0, 0)


@pytest.mark.parametrize("original", [Path(__file__).with_name("schema-4.sqlite")])
async def test_a_tournament_a_reminder_and_a_champion_are_kept(services):
    (game,) = await games.open_for(services, FAY)
    await round.resign(services, game, FAY)
    shown = await views.view(services, game.tournament_id)
    assert shown.tournament.name == "Spring cup"
    assert [(each.player.name, each.points) for _, each in shown.table] == [("gus", 2), ("fay", 0)]
    assert (await reminders.find(services, FAY)).server_id == SERVER
    crowning = await champions.crowning(services, SERVER)
    assert crowning.deposed == [(FAY, crowning.role_id)]


@pytest.mark.parametrize("original", [Path(__file__).with_name("schema-5.sqlite")])
async def test_puzzles_and_the_quantum_daily_are_kept(services):
    (under_way,) = await games.open_for(services, HAL)
    resumed, _ = await choosing.begin(services, Location(SERVER, 1), Player(HAL), "ultimate")
    assert (resumed.id, resumed.is_rated) == (under_way.id, True)
    for board, family in ((Ranking.PUZZLES, "ultimate"), (Ranking.WEEK, "quantum")):
        page = (await leaderboards.read(services, SERVER, board, 0, HAL, None, family)).page
        assert [row.player.id for row in page.standings] == [HAL]

    finished, _ = await attempts.begin(services, Location(SERVER, 1), Player(HAL), "quantum")
    (attempt,) = await games.open_for(services, IVY)
    while not attempt.ending:
        move = finished.position.moves[len(attempt.position.moves)]
        attempt, _ = await round.move(services, attempt, IVY, str(move))
    assert (attempt.position, attempt.score) == (finished.position, finished.score)


@pytest.mark.parametrize("original", [Path(__file__).with_name("schema-6.sqlite")])
async def test_languages_are_kept(services):
    speakers = (
        Speaker(SERVER, is_server=True),
        Speaker(ALICE),
        Speaker(BOB),
    )
    kept = [await members.language_of(services, whose) for whose in speakers]
    assert [(each.chosen, each.seen) for each in kept] == [
        ("pt-BR", "de"),
        (None, "es-419"),
        ("ja", "en-US"),
    ]


async def is_kept_from_the_engine(services, record):
    try:
        await gate.require_fair(services, read_record(record), CAROL)
    except Refusal:
        return True
    return False


async def test_an_upgrade_guards_open_matches_and_names_who_is_out(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("schema-6.sqlite"), tmp_path))
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("UPDATE games SET record = ? WHERE id = '760e819bc924c3'", (SIX_MOVES,))
        old.execute("UPDATE games SET record = 'damaged' WHERE id = 'a3382b81db9558'")
        old.execute("UPDATE members SET removed = 1 WHERE player_id = ?", (HAL,))
    services = Services(Database(path), lambda: SAVED_AT)
    await services.open()
    try:
        assert await is_kept_from_the_engine(services, SIX_MOVES)
        out = await refereeing.who_is_out(services, SERVER)
        assert [(each.player.name, each.is_removed) for each in out] == [
            ("carol", False),
            ("hal", True),
        ]
    finally:
        await services.close()


@pytest.mark.parametrize("original", [Path(__file__).with_name("schema-7.sqlite")])
async def test_guarded_matches_excused_dates_and_a_refused_role_are_kept(services):
    assert await is_kept_from_the_engine(services, SIX_MOVES)
    assert await excused_days.in_server(services.db.reader, SERVER) == {date(2026, 2, 20)}
    assert (await servers.get(services, SERVER)).role_refusal == "two-factor"
    *_, kim = await refereeing.who_is_out(services, SERVER)
    assert (kim.player.name, kim.day) == ("kim", date(2026, 3, 1))


@pytest.mark.parametrize("original", [Path(__file__).with_name("schema-8.sqlite")])
async def test_an_outage_that_a_game_is_still_owed_is_kept(services):
    ((game_id, stored),) = await services.db.reader.all(
        "SELECT id, deadline FROM games WHERE record = ?", (SIX_MOVES,)
    )
    assert (await games.load(services, game_id)).clock.deadline.timestamp() == stored + 600


def test_an_upgrade_gives_a_job_to_everything_that_was_waiting(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("schema-6.sqlite"), tmp_path))
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("UPDATE games SET stopped_at = 7 WHERE id = '760e819bc924c3'")
        old.execute("UPDATE servers SET announce_at = 8, crown_at = 9")
        old.execute("INSERT INTO spent_attempts VALUES ('2026-03-02', 'key', 'ultimate')")
        old.execute("INSERT INTO meta VALUES ('erasure', 'latest')")
        waiting = old.execute("""
            SELECT replace(kind, 'reminder', 'ping'), subject, due_at FROM notices
            UNION SELECT 'clock', id, coalesce(stopped_at, remind_at, deadline)
                FROM games WHERE ending IS NULL
            UNION SELECT 'challenge-expiry', id, expires_at FROM challenges
            UNION SELECT 'evening', key, due_at FROM daily_reminders""").fetchall()
    waiting += [("morning", str(SERVER), 8), ("new-week", str(SERVER), 9)]
    waiting += [("forget-attempts", "", 0), ("scrub", "", 0)]
    schema.migrate(path, schema.migrations())
    with closing(sqlite3.connect(path)) as new:
        jobs = new.execute("SELECT kind, subject, due_at, lane FROM jobs").fetchall()
    assert {job[:3] for job in jobs} == set(waiting)
    lanes = {kind: kind.lane for kinds in JobKind.__subclasses__() for kind in kinds}
    assert all(kind == "clock" or lane == lanes[kind] for kind, *_, lane in jobs)


@pytest.mark.parametrize("original", [Path(__file__).with_name("schema-9.sqlite")])
async def test_a_second_board_and_the_banks_are_kept(services):
    game = await games.load(services, "760e819bc924c3")
    assert [(board.side, board.channel_id) for board in game.boards][1:] == [(Side.O, 2)]
    assert [bank.total_seconds() for bank in game.clock.banks] == [90, 45.5]


def test_an_upgrade_keeps_where_each_game_is_shown(tmp_path):
    path = Path(shutil.copy(Path(__file__).with_name("schema-6.sqlite"), tmp_path))
    shared = "server_id, channel_id, guest_of, home_id, summary_id, wants_thread, talk_counted_to"
    with closing(sqlite3.connect(path)) as old:
        before = old.execute(f"SELECT id, board_id, board_revision, {shared} FROM games").fetchall()
    schema.migrate(path, schema.migrations())
    with closing(sqlite3.connect(path)) as new:
        after = new.execute(f"SELECT game_id, message_id, shown_revision, {shared} FROM boards")
        assert after.fetchall() == before
        assert new.execute("PRAGMA foreign_key_check").fetchall() == []


async def test_an_upgrade_sums_tie_breaks_as_the_bot_does(tmp_path):
    """Alice gets forty more days of results, of which one is disqualified."""
    path = Path(shutil.copy(Path(__file__).with_name("schema-3.sqlite"), tmp_path))
    schema.migrate(path, schema.migrations()[:8])
    with closing(sqlite3.connect(path)) as old, old:
        for back in range(1, 41):
            day, game_id = SAVED_AT.date() - timedelta(back), f"copy{back}"
            end = random_game("ultimate", back)[-1]
            old.executescript(f"""
                CREATE TEMP TABLE copy AS SELECT * FROM games WHERE kind = 'daily' LIMIT 1;
                UPDATE copy SET id = '{game_id}', record = '{end.record}',
                    winner = nullif('{end.outcome.winner}', 'None');
                INSERT INTO games SELECT * FROM copy; DROP TABLE copy;
                INSERT INTO attempts VALUES ({ALICE}, 'ultimate', '{day}', '{game_id}', 'UTC');
                INSERT INTO entries (player_id, server_id, family, day, score)
                VALUES ({ALICE}, {SERVER}, 'ultimate', '{day}', 0)""")
            periods = (Period.holding(span, day).key for span in Span if back != 3)
            old.executemany(
                "INSERT OR IGNORE INTO totals VALUES (?, ?, 'ultimate', ?, 0, 0, '', 0, 0, 0, 0)",
                [(ALICE, SERVER, period) for period in periods],
            )
    services = Services(Database(path), lambda: SAVED_AT)
    await services.open()
    try:
        query = "SELECT period, held_out, taken, lost, merit FROM totals WHERE player_id = ?"
        upgraded = [*map(tuple, await services.db.reader.all(query, (ALICE,)))]
        await refereeing.disqualify(services, SERVER, ALICE, SAVED_AT.date() - timedelta(3))
        assert upgraded == [*map(tuple, await services.db.reader.all(query, (ALICE,)))]
        assert len({row[1:] for row in upgraded}) > 30
    finally:
        await services.close()


@pytest.mark.parametrize("original", [Path(__file__).with_name("schema-10.sqlite")])
async def test_bans_departures_and_activity_are_kept(services):
    in_the_server, everywhere, gone = (1477998909849600071 + step for step in range(3))
    assert bans.reason_against(services, in_the_server, SERVER)
    assert not bans.reason_against(services, in_the_server, 0)
    assert bans.reason_against(services, everywhere, 0)
    assert [each.id for each in await purging.gone_for(services, timedelta(90))] == [gone]
    used = await usage.measure(services.db, SAVED_AT.date())
    assert (used.servers, used.moves_today, used.dailies_today) == (1, 3, 1)


@pytest.mark.parametrize("original", [Path(__file__).with_name("schema-11.sqlite")])
async def test_preferences_and_par_are_kept(services):
    chosen = await members.preferences_of(services, ALICE)
    assert (chosen.zone.key, chosen.text_boards) == ("Asia/Tokyo", True)
    assert await opponent.par(services, "ultimate", SAVED_AT.date()) == 123


async def test_old_dailies_count_in_the_comparison_with_the_whole_bot(services):
    sql, day = services.db.reader, SAVED_AT.date()
    query = "SELECT count(*) FROM games WHERE name = 'ultimate' AND day = ? AND score NOT NULL"
    finished = await sql.value(query, (str(day),))
    assert await scores.compare(sql, "ultimate", day, 999) == (finished, finished) != (0, 0)


@pytest.mark.parametrize("original", [Path(__file__).with_name("schema-12.sqlite")])
async def test_a_team_games_round_is_kept(services):
    (game,) = await games.open_to_all_in(services, Location(SERVER, 12))
    closed = await round.run_out_of_time(services, game, could_move=True)
    assert (game.stage, closed.position.record) == ("voting", "ultimate e5")


@pytest.mark.parametrize("original", [Path(__file__).with_name("schema-13.sqlite")])
async def test_strangers_a_wait_and_a_block_are_kept(services):
    (game,) = await games.open_for(services, 94)
    assert (game.has_strangers, game.terms) == (True, ("ultimate", "10+5", 2))
    (waiting,) = await pending_with(services.db.reader, 96)
    assert waiting.wait.rating == 1500
    assert await blocks.has_blocked(services, services.db.reader, 96, 97)


@pytest.mark.parametrize("original", [Path(__file__).with_name("schema-14.sqlite")])
async def test_a_league_with_a_forgotten_player_is_kept(services):
    shown = await views.view(services, "5e1c9a7b3d2f40")
    assert (shown.tournament.zone.key, shown.tournament.repeat) == ("Europe/Berlin", "weekly")
    table = [(each.contender.player.name, each.points) for each in shown.groups[0].table]
    assert table == [("alice", 3), ("", 1)]


@pytest.mark.parametrize("original", [Path(__file__).with_name("schema-15.sqlite")])
async def test_an_analysis_board_and_a_missed_win_are_kept(services):
    board = await analysis.load(services, "7c2e9a41d05b38", ALICE)
    assert (board.main.record, board.line.record) == ("ultimate e5 d4", "ultimate e5 f4")
    puzzle, _ = await own.begin(services, Location(SERVER, 1), Player(96), "quantum")
    assert (puzzle.position.record, puzzle.par) == (QUANTUM_CYCLE, 1)
