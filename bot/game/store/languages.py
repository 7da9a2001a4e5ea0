"""Stores members' and servers' languages."""

from bot.game.model.settings import LanguageSetting, Speaker
from bot.storage.database import Reader, Transaction

_TABLES = {
    False: ("member_languages", "player_id"),
    True: ("server_languages", "server_id"),
}


async def get(sql: Reader, speaker: Speaker) -> LanguageSetting:
    table, key = _TABLES[speaker.is_server]
    row = await sql.one(f"SELECT chosen, seen FROM {table} WHERE {key} = ?", (speaker.id,))
    return LanguageSetting() if row is None else LanguageSetting(*row)


async def save(sql: Transaction, speaker: Speaker, setting: LanguageSetting) -> None:
    table, key = _TABLES[speaker.is_server]
    row = {key: speaker.id, "chosen": setting.chosen, "seen": setting.seen}
    await sql.insert(table, row, verb="REPLACE")


async def is_known(sql: Reader, player_id: int) -> bool:
    """Tell whether anything is kept of this member already."""
    tables = "members", "daily_reminders", "member_languages"
    tests = (f"EXISTS (SELECT 1 FROM {table} WHERE player_id = :player)" for table in tables)
    return bool(await sql.value(f"SELECT {' OR '.join(tests)}", {"player": player_id}))
