-- A server may now have several open at once, of which most are still to come.
DROP INDEX one_tournament_at_a_time;
DROP INDEX tournaments_by_server;
CREATE INDEX tournaments_by_server ON tournaments (server_id, starts_at);
CREATE INDEX open_tournaments ON tournaments (server_id) WHERE stage = 'open';

ALTER TABLE tournaments ADD COLUMN format TEXT NOT NULL DEFAULT 'arena';
ALTER TABLE tournaments ADD COLUMN has_begun INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN call_at REAL;
-- The start as a clock in that zone shows it, which is what a repeat keeps.
ALTER TABLE tournaments ADD COLUMN zone TEXT NOT NULL DEFAULT 'UTC';
ALTER TABLE tournaments ADD COLUMN local_start TEXT NOT NULL DEFAULT '';
ALTER TABLE tournaments ADD COLUMN series_id TEXT NOT NULL DEFAULT '';
ALTER TABLE tournaments ADD COLUMN repeat TEXT NOT NULL DEFAULT 'never';
ALTER TABLE tournaments ADD COLUMN unattended INTEGER NOT NULL DEFAULT 0;
UPDATE tournaments SET series_id = id, local_start = datetime(starts_at, 'unixepoch'),
    has_begun = shown_at >= starts_at
        OR EXISTS (SELECT 1 FROM games WHERE tournament_id = tournaments.id);
UPDATE tournaments SET call_at = starts_at - 600 WHERE stage = 'open' AND shown_at < starts_at - 600;
UPDATE jobs SET due_at = min(due_at, (SELECT call_at FROM tournaments WHERE id = subject))
WHERE kind = 'pairing' AND subject IN (SELECT id FROM tournaments WHERE call_at NOT NULL);

ALTER TABLE entrants ADD COLUMN absence TEXT;
ALTER TABLE entrants ADD COLUMN has_won INTEGER NOT NULL DEFAULT 0;
UPDATE entrants SET absence = 'paused' WHERE paused;
ALTER TABLE entrants DROP COLUMN paused;
CREATE INDEX entrants_by_player ON entrants (player_id);
UPDATE entrants SET has_won = 1 WHERE rowid IN (
    SELECT entrant FROM (
        SELECT entrants.rowid AS entrant, rank() OVER (
            PARTITION BY id ORDER BY 2 * wins + draws DESC, wins + draws + losses, wins_as_o DESC
        ) AS place
        FROM entrants JOIN tournaments ON id = tournament_id
        WHERE stage = 'finished' AND wins + draws AND NOT EXISTS (
            SELECT 1 FROM disqualifications AS out WHERE out.player_id = entrants.player_id
                AND out.server_id = tournaments.server_id AND day = ''
        )
    ) WHERE place = 1
);

-- A league's players and games go by number, so that its table outlasts a member's /forget.
CREATE TABLE contenders (
    tournament_id TEXT NOT NULL,
    number        INTEGER NOT NULL,
    server_id     INTEGER NOT NULL,
    group_number  INTEGER NOT NULL,
    player_id     INTEGER,
    withdrawal    TEXT,
    PRIMARY KEY (tournament_id, number)
) WITHOUT ROWID;
CREATE INDEX contenders_by_player ON contenders (player_id);

CREATE TABLE fixtures (
    tournament_id TEXT NOT NULL,
    x             INTEGER NOT NULL,
    o             INTEGER NOT NULL,
    server_id     INTEGER NOT NULL,
    game_id       TEXT,
    x_points      INTEGER,
    no_show       INTEGER,
    PRIMARY KEY (tournament_id, x, o)
) WITHOUT ROWID;
