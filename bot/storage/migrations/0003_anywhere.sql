-- Set where the bot has only interactions' tokens: the chat's server, or 0 if it has none.
ALTER TABLE games ADD COLUMN guest_of INTEGER;
ALTER TABLE challenges ADD COLUMN token_only INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN talk_counted_to INTEGER NOT NULL DEFAULT 0;

-- These two are for games against the computer. A Daily's are fixed by its mode.
ALTER TABLE games ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN given_moves INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN private_practice INTEGER NOT NULL DEFAULT 0;

-- Kept so that a review's buttons can name one.
CREATE TABLE pasted_records (
    id        TEXT PRIMARY KEY,
    player_id INTEGER NOT NULL,
    record    TEXT NOT NULL,
    pasted_at REAL NOT NULL,
    verdicts  TEXT
);
CREATE INDEX pasted_records_by_player ON pasted_records (player_id, pasted_at);
