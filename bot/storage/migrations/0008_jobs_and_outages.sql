-- An outage is one row. One that is still going on has, as its end, the last time that it was seen.
CREATE TABLE outages (
    extent TEXT NOT NULL,
    since  REAL NOT NULL,
    until  REAL NOT NULL,
    PRIMARY KEY (extent, since)
) WITHOUT ROWID;

-- A game's deadline already allows for the outages that ended by this time.
ALTER TABLE games ADD COLUMN counted_to REAL;
UPDATE games SET counted_to = changed_at WHERE deadline NOT NULL;
CREATE INDEX open_matches_by_pace ON games (pace) WHERE ending IS NULL AND pace NOT NULL;
DROP INDEX games_by_reminder;
DROP INDEX stopped_games;

-- Everything that falls due is now a job, and waits in a lane with its own kind of work.
CREATE TABLE jobs (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    kind      TEXT NOT NULL,
    subject   TEXT NOT NULL,
    lane      TEXT NOT NULL,
    server_id INTEGER NOT NULL DEFAULT 0,
    revision  INTEGER NOT NULL DEFAULT 0,
    owed_from REAL NOT NULL,
    due_at    REAL NOT NULL,
    attempts  INTEGER NOT NULL DEFAULT 0,
    UNIQUE (kind, subject)
);
INSERT INTO jobs (kind, subject, lane, server_id, revision, owed_from, due_at, attempts)
SELECT iif(kind = 'reminder', 'ping', kind), subject,
    CASE
        WHEN kind IN ('board', 'reminder') THEN 'live'
        WHEN kind = 'pairing' THEN 'pairings'
        WHEN kind IN ('standings', 'podium', 'summary', 'challenge') THEN 'posts'
        ELSE 'bulk'
    END,
    server_id, revision, created_at, due_at, attempts
FROM notices WHERE kind != 'time-up';

INSERT INTO jobs (kind, subject, lane, server_id, owed_from, due_at)
SELECT *, due FROM (
    SELECT 'clock', id,
        CASE WHEN pace IS NULL THEN 'expiries' WHEN pace IN ('blitz', 'live') THEN 'live' ELSE 'bulk' END,
        server_id, coalesce(stopped_at, remind_at, deadline) AS due
    FROM games WHERE deadline NOT NULL
    UNION ALL SELECT 'challenge-expiry', id, 'timers', server_id, expires_at FROM challenges
    UNION ALL SELECT 'morning', server_id, 'timers', server_id, announce_at
        FROM servers WHERE announce_at NOT NULL
    UNION ALL SELECT 'new-week', server_id, 'timers', server_id, crown_at
        FROM servers WHERE crown_at NOT NULL
    UNION ALL SELECT 'evening', key, 'timers', 0, due_at FROM daily_reminders
    UNION ALL SELECT DISTINCT 'forget-attempts', '', 'timers', 0, 0 FROM spent_attempts
    UNION ALL SELECT 'scrub', '', 'timers', 0, 0 FROM meta WHERE key = 'erasure'
);
CREATE INDEX jobs_by_lane ON jobs (lane, due_at);
CREATE INDEX tried_jobs ON jobs (due_at) WHERE attempts > 0;

DROP TABLE notices;
DELETE FROM meta WHERE key = 'erasure';
DROP INDEX challenges_by_expiry;
DROP INDEX servers_by_announcement;
DROP INDEX servers_by_crowning;
DROP INDEX daily_reminders_by_due;
ALTER TABLE servers DROP COLUMN announce_at;
ALTER TABLE servers DROP COLUMN crown_at;
ALTER TABLE daily_reminders DROP COLUMN due_at;
CREATE INDEX daily_reminders_by_server ON daily_reminders (server_id);
