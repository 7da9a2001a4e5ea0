-- A game has a row here for each place in which it is shown.
CREATE TABLE boards (
    game_id         TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    -- This is empty for a board that both sides share.
    side            TEXT NOT NULL,
    server_id       INTEGER NOT NULL,
    channel_id      INTEGER NOT NULL,
    guest_of        INTEGER,
    home_id         INTEGER NOT NULL,
    summary_id      INTEGER,
    wants_thread    INTEGER NOT NULL,
    message_id      INTEGER,
    shown_revision  INTEGER NOT NULL,
    talk_counted_to INTEGER NOT NULL
);
INSERT INTO boards
SELECT id, '', server_id, channel_id, guest_of, home_id, summary_id, wants_thread, board_id,
    board_revision, talk_counted_to
FROM games ORDER BY rowid;
CREATE UNIQUE INDEX boards_by_game ON boards (game_id, side);
CREATE INDEX boards_by_channel ON boards (channel_id);

CREATE TABLE new_games (
    id              TEXT PRIMARY KEY,
    kind            TEXT NOT NULL,
    name            TEXT NOT NULL,
    server_id       INTEGER NOT NULL,
    -- NULL is the computer, at this level, and 0 is someone who has erased their data.
    x_id            INTEGER,
    o_id            INTEGER,
    level           TEXT,
    private         INTEGER NOT NULL,
    given_moves     INTEGER NOT NULL,
    started_at      REAL NOT NULL,

    -- These change together, by comparing and setting the revision.
    revision        INTEGER NOT NULL,
    record          TEXT NOT NULL,
    position_key    TEXT,
    turn_revision   INTEGER NOT NULL,
    changed_at      REAL NOT NULL,
    ending          TEXT,
    winner          TEXT,
    score           INTEGER,

    -- The rest leave the revision alone, so that they never turn a player's tap stale.
    next_game_id    TEXT,
    replay_posted   INTEGER NOT NULL,

    -- The clock. Its banks are the seconds that each side had left as the turn began.
    deadline        REAL,
    counted_to      REAL,
    warn_at         REAL,
    stopped_at      REAL,
    movers_bank     REAL,
    waiting_bank    REAL,

    -- Each of these belongs to some modes.
    assisted        INTEGER NOT NULL DEFAULT 0,
    day             TEXT,
    pace            TEXT,
    random_sides    INTEGER NOT NULL DEFAULT 0,
    rated           INTEGER NOT NULL DEFAULT 0,
    draw_offer_side TEXT,
    draw_offer_move INTEGER,
    tournament_id   TEXT,
    par             INTEGER,
    is_first_try    INTEGER
);
INSERT INTO new_games
SELECT id, kind, name, server_id, x_id, o_id, level,
    private OR kind = 'daily', iif(kind = 'daily', 4, given_moves), started_at,
    revision, record, position_key, turn_revision, changed_at, ending, winner, score,
    next_game_id, replay_posted,
    deadline, counted_to, remind_at, stopped_at, NULL, NULL,
    assisted, day, pace, random_sides, rated AND kind != 'puzzle', draw_offer_side, draw_offer_move,
    tournament_id, par, iif(kind = 'puzzle', rated, NULL)
FROM games ORDER BY rowid;
-- These jobs count their progress in rows, which have just been numbered afresh.
UPDATE jobs SET revision = 0 WHERE kind = 'catch-up';
DROP TABLE games;
ALTER TABLE new_games RENAME TO games;
CREATE INDEX games_by_x ON games (x_id, started_at) WHERE x_id NOT NULL;
CREATE INDEX games_by_o ON games (o_id, started_at) WHERE o_id NOT NULL;
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline NOT NULL;
CREATE INDEX games_by_tournament ON games (tournament_id) WHERE tournament_id NOT NULL;
CREATE INDEX open_games_by_x ON games (x_id) WHERE ending IS NULL;
CREATE INDEX open_games_by_o ON games (o_id) WHERE ending IS NULL;
CREATE INDEX open_games_by_server ON games (server_id) WHERE ending IS NULL;
CREATE INDEX open_games_by_age ON games (counted_to) WHERE ending IS NULL;
CREATE INDEX open_dailies ON games (name, day) WHERE day NOT NULL AND ending IS NULL;
CREATE INDEX open_matches_by_pace ON games (pace) WHERE ending IS NULL AND pace NOT NULL;
CREATE INDEX open_matches_by_position ON games (position_key)
WHERE position_key NOT NULL AND ending IS NULL;

-- Results from before there were tie-breaks get them from their records.
CREATE TEMP TABLE untied AS
SELECT player_id, entries.server_id, family, entries.day, tie_break(record, winner) AS parts
FROM entries LEFT JOIN attempts USING (player_id, family, day) LEFT JOIN games ON id = game_id
WHERE taken IS NULL AND entries.score NOT NULL;
UPDATE entries SET held_out = json_extract(parts, '$[0]'), taken = json_extract(parts, '$[1]'),
    lost = json_extract(parts, '$[2]')
FROM untied
WHERE (entries.player_id, entries.server_id, entries.family, entries.day)
    = (untied.player_id, untied.server_id, untied.family, untied.day);
-- A result counts if its day has a total. A period's key is a letter and then its first day.
UPDATE totals SET (held_out, taken, lost) = (
    SELECT total(e.held_out), total(e.taken), total(e.lost)
    FROM entries AS e CROSS JOIN totals AS counted USING (player_id, server_id, family)
    WHERE (e.player_id, e.server_id, e.family) = (totals.player_id, totals.server_id, totals.family)
        AND counted.period = 'd' || e.day
        AND e.day >= iif(totals.period = 'all', '', substr(totals.period, 2))
        AND e.day < iif(totals.period = 'all', '9999', date(substr(totals.period, 2),
            CASE substr(totals.period, 1, 1) WHEN 'd' THEN '1 day' WHEN 'w' THEN '7 days' ELSE '1 month' END
        ))
)
WHERE period != 'streak' AND (player_id, server_id, family) IN (
    SELECT player_id, server_id, family FROM untied
);
UPDATE totals SET merit = ((held_out << 20) + taken - lost) * (1 << 20) - lost
WHERE (player_id, server_id, family) IN (SELECT player_id, server_id, family FROM untied);
DROP TABLE untied;
