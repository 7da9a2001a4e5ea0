-- A ban is from one server or, with server 0, from the whole bot. Only that kind can be a server's.
CREATE TABLE bans (
    server_id INTEGER NOT NULL,
    -- This is a keyed hash of the id, and outlives /forget.
    key       TEXT NOT NULL,
    banned_id INTEGER,
    PRIMARY KEY (server_id, key)
) WITHOUT ROWID;

-- Each server that has had the bot as a member has a row.
CREATE TABLE memberships (
    server_id INTEGER PRIMARY KEY,
    left_at   REAL
);
INSERT INTO memberships (server_id)
SELECT server_id FROM members WHERE server_id != 0
UNION SELECT server_id FROM servers WHERE server_id != 0
UNION SELECT server_id FROM server_languages WHERE server_id != 0;

-- What each player did on each of the last few dates, in UTC.
CREATE TABLE activity (
    player_id INTEGER NOT NULL,
    day       TEXT NOT NULL,
    moves     INTEGER NOT NULL,
    dailies   INTEGER NOT NULL,
    PRIMARY KEY (player_id, day)
) WITHOUT ROWID;
