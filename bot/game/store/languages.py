"""Members' and servers' languages."""

from bot.game.model.settings import LanguageSetting, Speaker, Whose
from bot.storage.database import Reader, Transaction

_TABLES = {
    Speaker.MEMBER: ("member_languages", "player_id"),
    Speaker.SERVER: ("server_languages", "server_id"),
}


async def get(sql: Reader, whose: Whose) -> LanguageSetting:
    table, key = _TABLES[whose.speaker]
    row = await sql.one(f"SELECT chosen, seen FROM {table} WHERE {key} = ?", (whose.id,))
    return LanguageSetting() if row is None else LanguageSetting(*row)


async def save(sql: Transaction, whose: Whose, setting: LanguageSetting) -> None:
    table, key = _TABLES[whose.speaker]
    row = {key: whose.id, "chosen": setting.chosen, "seen": setting.seen}
    await sql.insert(table, row, verb="REPLACE")


async def is_known(sql: Reader, player_id: int) -> bool:
    """Tell whether anything is kept of this member already."""
    tables = "members", "daily_reminders", "member_languages"
    tests = (f"EXISTS (SELECT 1 FROM {table} WHERE player_id = :player)" for table in tables)
    return bool(await sql.value(f"SELECT {' OR '.join(tests)}", {"player": player_id}))
