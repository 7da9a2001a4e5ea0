-- Times are seconds since 1970 UTC and dates are ISO text. Server 0 stands for direct messages.

CREATE TABLE meta (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE servers (
    server_id           INTEGER PRIMARY KEY,
    zone                TEXT NOT NULL,
    threads             INTEGER NOT NULL,
    announce_channel_id INTEGER,
    announce_hour       INTEGER NOT NULL,
    announce_at         REAL,
    announced_day       TEXT
);
CREATE INDEX servers_by_announcement ON servers (announce_at) WHERE announce_at IS NOT NULL;

CREATE TABLE members (
    player_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    name      TEXT NOT NULL,
    PRIMARY KEY (player_id, server_id)
) WITHOUT ROWID;

CREATE TABLE games (
    id              TEXT PRIMARY KEY,
    kind            TEXT NOT NULL,
    name            TEXT NOT NULL,
    server_id       INTEGER NOT NULL,
    -- NULL is the computer, and 0 is someone who has erased their data.
    x_id            INTEGER,
    o_id            INTEGER,
    level           TEXT,
    day             TEXT,
    pace            TEXT,
    random_sides    INTEGER NOT NULL,
    rated           INTEGER NOT NULL,
    started_at      REAL NOT NULL,

    -- These change together, by comparing and setting the revision.
    revision        INTEGER NOT NULL,
    record          TEXT NOT NULL,
    turn_revision   INTEGER NOT NULL,
    changed_at      REAL NOT NULL,
    deadline        REAL,
    remind_at       REAL,
    ending          TEXT,
    winner          TEXT,
    score           INTEGER,

    -- These leave the revision alone, so that they never turn a player's tap stale.
    assisted        INTEGER NOT NULL,
    draw_offer_side TEXT,
    draw_offer_move INTEGER,
    next_game_id    TEXT,
    replay_posted   INTEGER NOT NULL DEFAULT 0,
    channel_id      INTEGER NOT NULL,
    home_id         INTEGER NOT NULL,
    summary_id      INTEGER,
    wants_thread    INTEGER NOT NULL,
    board_id        INTEGER,
    board_revision  INTEGER NOT NULL
);
CREATE INDEX games_by_x ON games (x_id, started_at) WHERE x_id IS NOT NULL;
CREATE INDEX games_by_o ON games (o_id, started_at) WHERE o_id IS NOT NULL;
CREATE INDEX open_games_by_x ON games (x_id) WHERE ending IS NULL;
CREATE INDEX open_games_by_o ON games (o_id) WHERE ending IS NULL;
CREATE INDEX games_by_channel ON games (channel_id, started_at);
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX games_by_reminder ON games (remind_at) WHERE remind_at IS NOT NULL;
CREATE INDEX open_matches ON games (pace, server_id) WHERE ending IS NULL AND pace IS NOT NULL;

CREATE TABLE reviews (
    game_id TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    verdicts TEXT NOT NULL
);

CREATE TABLE notices (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    kind       TEXT NOT NULL,
    subject    TEXT NOT NULL,
    revision   INTEGER NOT NULL,
    created_at REAL NOT NULL,
    due_at     REAL NOT NULL,
    attempts   INTEGER NOT NULL DEFAULT 0,
    UNIQUE (kind, subject)
);
CREATE INDEX notices_by_due ON notices (due_at);

CREATE TABLE challenges (
    id            TEXT PRIMARY KEY,
    server_id     INTEGER NOT NULL,
    channel_id    INTEGER NOT NULL,
    message_id    INTEGER,
    challenger_id INTEGER NOT NULL,
    target_id     INTEGER,
    name          TEXT NOT NULL,
    side          TEXT,
    pace          TEXT NOT NULL,
    rated         INTEGER NOT NULL,
    rematch_of    TEXT,
    created_at    REAL NOT NULL,
    expires_at    REAL NOT NULL,
    state         TEXT NOT NULL,
    game_id       TEXT
);
CREATE INDEX challenges_by_challenger ON challenges (challenger_id, created_at);
CREATE INDEX challenges_by_expiry ON challenges (expires_at);
CREATE INDEX pending_challenges ON challenges (expires_at) WHERE state = 'pending';

CREATE TABLE ratings (
    server_id INTEGER NOT NULL,
    family    TEXT NOT NULL,
    player_id INTEGER NOT NULL,
    mu        REAL NOT NULL,
    sigma     REAL NOT NULL,
    games     INTEGER NOT NULL,
    PRIMARY KEY (server_id, family, player_id)
) WITHOUT ROWID;

CREATE TABLE rating_changes (
    game_id   TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id INTEGER NOT NULL,
    mu_before REAL NOT NULL,
    mu        REAL NOT NULL,
    sigma     REAL NOT NULL,
    PRIMARY KEY (game_id, player_id)
) WITHOUT ROWID;

CREATE TABLE days (
    day            TEXT PRIMARY KEY,
    opening        TEXT NOT NULL,
    medium_version INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE attempts (
    player_id INTEGER NOT NULL,
    day       TEXT NOT NULL,
    game_id   TEXT NOT NULL,
    zone      TEXT NOT NULL,
    PRIMARY KEY (player_id, day)
) WITHOUT ROWID;

-- An attempt as one server sees it. The score is NULL until the attempt ends.
CREATE TABLE entries (
    player_id  INTEGER NOT NULL,
    server_id  INTEGER NOT NULL,
    day        TEXT NOT NULL,
    score      INTEGER,
    played_out INTEGER NOT NULL DEFAULT 0,
    shared     INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player_id, server_id, day)
) WITHOUT ROWID;
CREATE INDEX entries_by_day ON entries (server_id, day);

-- Sums of entries, kept up to date so that a leaderboard never reads the history.
CREATE TABLE totals (
    player_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    period    TEXT NOT NULL,
    score     INTEGER NOT NULL,
    days      INTEGER NOT NULL,
    last_day  TEXT NOT NULL,
    PRIMARY KEY (player_id, server_id, period)
) WITHOUT ROWID;
CREATE INDEX totals_by_rank ON totals (server_id, period, score DESC, player_id, last_day, days);

-- These two outlive /forget, so they know a player only by a keyed hash.
CREATE TABLE disqualifications (
    server_id  INTEGER NOT NULL,
    player_key TEXT NOT NULL,
    day        TEXT NOT NULL,  -- empty for every date
    PRIMARY KEY (server_id, player_key, day)
) WITHOUT ROWID;

CREATE TABLE spent_attempts (
    day        TEXT NOT NULL,
    player_key TEXT NOT NULL,
    PRIMARY KEY (day, player_key)
) WITHOUT ROWID;
