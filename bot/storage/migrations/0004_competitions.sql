-- NULL until the attempt ends. For earlier results, the bot works them out as it starts.
ALTER TABLE entries ADD COLUMN held_out INTEGER;
ALTER TABLE entries ADD COLUMN taken INTEGER;
ALTER TABLE entries ADD COLUMN lost INTEGER;
CREATE INDEX entries_without_tie_breaks ON entries (server_id, day) WHERE taken IS NULL;

ALTER TABLE totals ADD COLUMN held_out INTEGER NOT NULL DEFAULT 0;
ALTER TABLE totals ADD COLUMN taken INTEGER NOT NULL DEFAULT 0;
ALTER TABLE totals ADD COLUMN lost INTEGER NOT NULL DEFAULT 0;
-- Those three as one number, of which more is better.
ALTER TABLE totals ADD COLUMN merit INTEGER NOT NULL DEFAULT 0;
DROP INDEX totals_by_rank;
CREATE INDEX totals_by_rank ON totals (
    server_id, period, score DESC, merit DESC, player_id, last_day, days, held_out, taken, lost
);

-- Hidden, and not deleted, so that a manager's slip can be undone.
ALTER TABLE entries ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
CREATE INDEX removed_members ON members (server_id) WHERE removed;

ALTER TABLE servers ADD COLUMN announce_role_id INTEGER;
ALTER TABLE servers ADD COLUMN champion_role_id INTEGER;
ALTER TABLE servers ADD COLUMN crown_at REAL;
CREATE INDEX servers_by_crowning ON servers (crown_at) WHERE crown_at IS NOT NULL;

-- A week's or a month's podium, and the announcement that is to name it or has.
CREATE TABLE podiums (
    server_id INTEGER NOT NULL,
    period    TEXT NOT NULL,
    day       TEXT NOT NULL,
    named     INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, period)
) WITHOUT ROWID;

CREATE TABLE role_holders (
    server_id INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    role_id   INTEGER NOT NULL,
    PRIMARY KEY (server_id, player_id, role_id)
) WITHOUT ROWID;

CREATE TABLE daily_reminders (
    key          TEXT PRIMARY KEY,
    player_id    INTEGER NOT NULL,
    server_id    INTEGER NOT NULL,
    channel_id   INTEGER NOT NULL,
    reminded_day TEXT,
    due_at       REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX daily_reminders_by_due ON daily_reminders (due_at);

CREATE TABLE tournaments (
    id            TEXT PRIMARY KEY,
    server_id     INTEGER NOT NULL,
    channel_id    INTEGER NOT NULL,
    message_id    INTEGER,
    wants_threads INTEGER NOT NULL,
    name          TEXT NOT NULL,
    variant       TEXT NOT NULL,
    pace          TEXT NOT NULL,
    starts_at     REAL NOT NULL,
    ends_at       REAL NOT NULL,
    shown_at      REAL NOT NULL,
    stage         TEXT NOT NULL
);
CREATE INDEX tournaments_by_server ON tournaments (server_id);
CREATE UNIQUE INDEX one_tournament_at_a_time ON tournaments (server_id) WHERE stage = 'open';

-- The sums change in the transaction that ends each game.
CREATE TABLE entrants (
    tournament_id TEXT NOT NULL REFERENCES tournaments,
    player_id     INTEGER NOT NULL,
    free_since    REAL NOT NULL,
    paused        INTEGER NOT NULL DEFAULT 0,
    wins          INTEGER NOT NULL DEFAULT 0,
    draws         INTEGER NOT NULL DEFAULT 0,
    losses        INTEGER NOT NULL DEFAULT 0,
    wins_as_o     INTEGER NOT NULL DEFAULT 0,
    extra_xs      INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (tournament_id, player_id)
);

ALTER TABLE games ADD COLUMN tournament_id TEXT;
CREATE INDEX games_by_tournament ON games (tournament_id) WHERE tournament_id IS NOT NULL;
