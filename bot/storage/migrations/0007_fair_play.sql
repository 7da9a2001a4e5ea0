-- An open match's position as `likeness.guarded_key` names it, so the engine's gate can look it up.
ALTER TABLE games ADD COLUMN position_key TEXT;
UPDATE games SET position_key = guarded_key(record)
WHERE ending IS NULL AND kind IN ('match', 'pairing');
CREATE INDEX open_matches_by_position ON games (position_key)
WHERE position_key NOT NULL AND ending IS NULL;
CREATE INDEX open_dailies ON games (name, day) WHERE day NOT NULL AND ending IS NULL;

-- The seconds by which this server's date closes before the attempt does.
ALTER TABLE entries ADD COLUMN closes_early_by REAL NOT NULL DEFAULT 0;

-- Dates that a change of time zone skipped or cut short. Missing one ends no streak.
CREATE TABLE excused_days (
    server_id INTEGER NOT NULL,
    day       TEXT NOT NULL,
    PRIMARY KEY (server_id, day)
) WITHOUT ROWID;

-- So that managers can list them. It is NULL for someone who has erased their data.
ALTER TABLE disqualifications ADD COLUMN player_id INTEGER;
UPDATE disqualifications SET player_id = members.player_id FROM members, meta
WHERE meta.key = 'secret' AND members.server_id = disqualifications.server_id
    AND player_key = player_key(meta.value, members.player_id);
-- Someone who has been removed now stays out until they are reinstated.
ALTER TABLE disqualifications ADD COLUMN is_removal INTEGER NOT NULL DEFAULT 0;
REPLACE INTO disqualifications
SELECT server_id, player_key(value, player_id), '', player_id, 1 FROM members, meta
WHERE removed AND key = 'secret';
CREATE INDEX disqualifications_by_player ON disqualifications (player_id, server_id);

-- Why Discord last refused to move the champion's role.
ALTER TABLE servers ADD COLUMN role_refusal TEXT;
