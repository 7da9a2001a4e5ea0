-- Both are Discord's locales. `chosen` overrides `seen`, which is the last that Discord gave.

CREATE TABLE member_languages (
    player_id INTEGER PRIMARY KEY,
    chosen    TEXT,
    seen      TEXT NOT NULL
);

CREATE TABLE server_languages (
    server_id INTEGER PRIMARY KEY,
    chosen    TEXT,
    seen      TEXT NOT NULL
);

CREATE INDEX daily_reminders_by_player ON daily_reminders (player_id);
