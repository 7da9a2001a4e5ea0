CREATE TABLE preferences (
    player_id   INTEGER PRIMARY KEY,
    zone        TEXT,
    text_boards INTEGER NOT NULL
);

ALTER TABLE servers ADD COLUMN announcing_since TEXT;

ALTER TABLE days ADD COLUMN par INTEGER;

-- How many of a Daily's attempts, across the whole bot, ended with each score.
CREATE TABLE daily_scores (
    family  TEXT NOT NULL,
    day     TEXT NOT NULL,
    score   INTEGER NOT NULL,
    results INTEGER NOT NULL,
    PRIMARY KEY (family, day, score)
) WITHOUT ROWID;
INSERT INTO daily_scores
SELECT rtrim(name, '0123456789'), day, score, count(*) FROM games
WHERE day NOT NULL AND score NOT NULL GROUP BY 1, 2, 3;
