CREATE TABLE analyses (
    id           TEXT PRIMARY KEY,
    player_id    INTEGER NOT NULL,
    main         TEXT NOT NULL,
    line         TEXT NOT NULL,
    is_public    INTEGER NOT NULL,
    shows_values INTEGER NOT NULL,
    used_at      REAL NOT NULL
);
CREATE INDEX analyses_by_player ON analyses (player_id, used_at);

-- Only a member who has asked for puzzles from their own games has rows in these two.
CREATE TABLE searched_games (
    player_id INTEGER NOT NULL,
    game_id   TEXT NOT NULL,
    PRIMARY KEY (player_id, game_id)
) WITHOUT ROWID;

CREATE TABLE missed_wins (
    player_id INTEGER NOT NULL,
    record    TEXT NOT NULL,
    turns     INTEGER NOT NULL,
    played_at REAL NOT NULL,
    due_at    REAL,  -- There is none once it is solved.
    PRIMARY KEY (player_id, record)
) WITHOUT ROWID;
