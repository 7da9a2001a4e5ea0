-- A match's place in a series, or in a run of rematches. Scores are in halves, from before it.
ALTER TABLE games ADD COLUMN series_length INTEGER NOT NULL DEFAULT 1;
ALTER TABLE games ADD COLUMN x_halves INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN o_halves INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN goes_on TEXT;
ALTER TABLE games ADD COLUMN go_on_by TEXT;
ALTER TABLE games ADD COLUMN has_lapsed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN take_back_side TEXT;
ALTER TABLE games ADD COLUMN take_back_revision INTEGER;
CREATE INDEX side_boards ON boards (server_id) WHERE side != '';

ALTER TABLE challenges ADD COLUMN games INTEGER NOT NULL DEFAULT 1;
-- The rest are for one that looks anywhere. Those on the same terms have the same pool.
ALTER TABLE challenges ADD COLUMN pool TEXT;
ALTER TABLE challenges ADD COLUMN rating REAL;
ALTER TABLE challenges ADD COLUMN guest_of INTEGER;
ALTER TABLE challenges ADD COLUMN wants_thread INTEGER;
ALTER TABLE challenges ADD COLUMN seen_at REAL;
ALTER TABLE challenges ADD COLUMN is_asked INTEGER;
CREATE INDEX waiting_by_rating ON challenges (pool, rating)
    WHERE state = 'pending' AND pool NOT NULL AND NOT is_asked;
DROP INDEX pending_challenges;
CREATE INDEX pending_by_channel ON challenges (channel_id) WHERE state = 'pending';
CREATE INDEX challenges_by_target ON challenges (target_id) WHERE target_id NOT NULL;

-- These two know the other member by a keyed hash, so that /forget is no way round them.
CREATE TABLE blocks (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id   INTEGER NOT NULL,
    blocked_key TEXT NOT NULL,
    is_stranger INTEGER NOT NULL,
    name        TEXT NOT NULL,
    blocked_at  REAL NOT NULL,
    UNIQUE (player_id, blocked_key, is_stranger)
);
CREATE INDEX blocks_by_blocked ON blocks (blocked_key);

CREATE TABLE declines (
    player_id      INTEGER NOT NULL,
    challenger_key TEXT NOT NULL,
    times          INTEGER NOT NULL,
    last_at        REAL NOT NULL,
    PRIMARY KEY (player_id, challenger_key)
) WITHOUT ROWID;
CREATE INDEX declines_by_age ON declines (last_at);
