-- A side that a team plays has -1 for its id. This says how far the voting on its move has come.
ALTER TABLE games ADD COLUMN stage TEXT;
CREATE INDEX team_games ON games (server_id, ending) WHERE x_id = -1 OR o_id = -1;

CREATE TABLE teammates (
    game_id     TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id   INTEGER NOT NULL,
    -- They have none until their first vote.
    side        TEXT,
    is_starter  INTEGER NOT NULL DEFAULT 0,
    wants_pings INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id, player_id)
) WITHOUT ROWID;
CREATE INDEX teammates_by_player ON teammates (player_id);

-- A changed vote is a new row, so the ids give the order in which standing votes were cast.
CREATE TABLE votes (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id   TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    -- This many moves had been played.
    round     INTEGER NOT NULL,
    player_id INTEGER NOT NULL,
    move      TEXT NOT NULL,
    -- Master prefers this move. That is worked out once the game is over.
    is_best   INTEGER,
    UNIQUE (game_id, round, player_id)
);
CREATE INDEX votes_by_player ON votes (player_id);
