-- While this is set the game cannot run out of time. It keeps deadline - stopped_at.
ALTER TABLE games ADD COLUMN stopped_at REAL;
CREATE INDEX stopped_games ON games (server_id) WHERE stopped_at IS NOT NULL;
CREATE INDEX open_games_by_server ON games (server_id) WHERE ending IS NULL;
DROP INDEX open_matches;

-- A notice waits while its server is out of reach.
ALTER TABLE notices ADD COLUMN server_id INTEGER NOT NULL DEFAULT 0;
UPDATE notices SET server_id = ifnull(
    CASE kind
        WHEN 'announcement' THEN CAST(subject AS INTEGER)
        WHEN 'challenge' THEN (SELECT server_id FROM challenges WHERE challenges.id = subject)
        WHEN 'archive' THEN (SELECT server_id FROM games WHERE channel_id = CAST(subject AS INTEGER))
        ELSE (SELECT server_id FROM games WHERE games.id = subject)
    END,
    0
);
