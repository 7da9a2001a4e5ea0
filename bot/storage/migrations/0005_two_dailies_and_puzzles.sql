-- Each family of games has its own Daily. SQLite cannot alter a key, so these tables are rebuilt.
-- A key's columns come first and in its order, or SQLite 3.40 can call a sound table corrupt.

CREATE TABLE new_days (
    family         TEXT NOT NULL,
    day            TEXT NOT NULL,
    opening        TEXT NOT NULL,
    medium_version INTEGER NOT NULL,
    PRIMARY KEY (family, day)
) WITHOUT ROWID;
INSERT INTO new_days SELECT 'ultimate', * FROM days;
DROP TABLE days;
ALTER TABLE new_days RENAME TO days;

CREATE TABLE new_attempts (
    player_id INTEGER NOT NULL,
    family    TEXT NOT NULL,
    day       TEXT NOT NULL,
    game_id   TEXT NOT NULL,
    zone      TEXT NOT NULL,
    PRIMARY KEY (player_id, family, day)
) WITHOUT ROWID;
INSERT INTO new_attempts SELECT player_id, 'ultimate', day, game_id, zone FROM attempts;
DROP TABLE attempts;
ALTER TABLE new_attempts RENAME TO attempts;

CREATE TABLE new_entries (
    player_id  INTEGER NOT NULL,
    server_id  INTEGER NOT NULL,
    family     TEXT NOT NULL,
    day        TEXT NOT NULL,
    score      INTEGER,
    played_out INTEGER NOT NULL DEFAULT 0,
    shared     INTEGER NOT NULL DEFAULT 0,
    held_out   INTEGER,
    taken      INTEGER,
    lost       INTEGER,
    removed    INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player_id, server_id, family, day)
) WITHOUT ROWID;
INSERT INTO new_entries SELECT
    player_id, server_id, 'ultimate', day, score, played_out, shared, held_out, taken, lost, removed
FROM entries;
DROP TABLE entries;
ALTER TABLE new_entries RENAME TO entries;
CREATE INDEX entries_by_day ON entries (server_id, day);
CREATE INDEX entries_without_tie_breaks ON entries (server_id, day) WHERE taken IS NULL;

CREATE TABLE new_totals (
    player_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    family    TEXT NOT NULL,
    period    TEXT NOT NULL,
    score     INTEGER NOT NULL,
    days      INTEGER NOT NULL,
    last_day  TEXT NOT NULL,
    held_out  INTEGER NOT NULL,
    taken     INTEGER NOT NULL,
    lost      INTEGER NOT NULL,
    merit     INTEGER NOT NULL,
    PRIMARY KEY (player_id, server_id, family, period)
) WITHOUT ROWID;
INSERT INTO new_totals SELECT
    player_id, server_id, 'ultimate', period, score, days, last_day, held_out, taken, lost, merit
FROM totals;
DROP TABLE totals;
ALTER TABLE new_totals RENAME TO totals;
CREATE INDEX totals_by_rank ON totals (
    server_id, family, period, score DESC, merit DESC, player_id,
    last_day, days, held_out, taken, lost
);

CREATE TABLE new_spent_attempts (
    day        TEXT NOT NULL,
    player_key TEXT NOT NULL,
    family     TEXT NOT NULL,
    PRIMARY KEY (day, player_key, family)
) WITHOUT ROWID;
INSERT INTO new_spent_attempts SELECT *, 'ultimate' FROM spent_attempts;
DROP TABLE spent_attempts;
ALTER TABLE new_spent_attempts RENAME TO spent_attempts;

CREATE TABLE new_podiums (
    server_id INTEGER NOT NULL,
    family    TEXT NOT NULL,
    period    TEXT NOT NULL,
    day       TEXT NOT NULL,
    named     INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, family, period)
) WITHOUT ROWID;
INSERT INTO new_podiums SELECT server_id, 'ultimate', period, day, named FROM podiums;
DROP TABLE podiums;
ALTER TABLE new_podiums RENAME TO podiums;

-- A puzzle's shortest win, in turns.
ALTER TABLE games ADD COLUMN par INTEGER;

-- The puzzles that a player has been given. One that is owed has had no result and no hint.
CREATE TABLE puzzles_seen (
    player_id  INTEGER NOT NULL,
    family     TEXT NOT NULL,
    problem_id INTEGER NOT NULL,
    owed       INTEGER NOT NULL,
    PRIMARY KEY (player_id, family, problem_id)
) WITHOUT ROWID;

-- Only of those that someone has tried.
CREATE TABLE puzzle_difficulties (
    family     TEXT NOT NULL,
    problem_id INTEGER NOT NULL,
    mu         REAL NOT NULL,
    sigma      REAL NOT NULL,
    PRIMARY KEY (family, problem_id)
) WITHOUT ROWID;
