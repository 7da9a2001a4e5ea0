import logging
import shutil
from pathlib import Path

from bot.doctor import database as doctor
from tests.simulated.world import World

SCHEMA_6 = Path(__file__).parents[1] / "released" / "schema-6.sqlite"


async def test_it_is_deleted_after_thirty_days_and_an_older_one_is_only_named(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    path = shutil.copy(SCHEMA_6, tmp_path / "bot.db")
    older = shutil.copy(SCHEMA_6, tmp_path / "bot.db.v1.backup")
    copy = tmp_path / "bot.db.v6.backup"
    async with World(path) as world:
        assert f"{copy} will be deleted in 30 days" in caplog.text
        said = {each.label: each.text for each in doctor.check(path) if ".backup" in each.text}
        assert said["note"].startswith(str(older))
        assert said["ok"].startswith(f"{copy} is from before an upgrade, and will be deleted on")
        await world.restart(seconds=1)
        ((due,),) = await world.sql("SELECT due_at FROM jobs WHERE kind = 'delete-copy'")
        await world.restart(seconds=due - world.env.now().timestamp() - 3600)
        await world.wait(minutes=10)
        assert copy.exists()
        await world.wait(hours=1)
        assert (copy.exists(), older.exists()) == (False, True)
