"""The file: forgetting, faults, versions, backups and kills."""

import asyncio
import resource
import sqlite3
import tarfile
from contextlib import closing, contextmanager
from datetime import datetime, timedelta

import pytest
from homeassistant.helpers import issue_registry as ir
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import async_fire_time_changed

from custom_components.neko import backup
from custom_components.neko.memory import MemoryUnavailableError, file
from measure.memory import async_kill

SECRET = "金庫の番号はxyzzy4827"
TRACES = [text.encode() for text in ("xyzzy", "zzy4827", "金庫", "番号")]


def traces(path):
    stored = b"".join(each.read_bytes() for each in path.parent.iterdir())
    return [trace for trace in TRACES if trace in stored]


def repairs(hass):
    return [issue for domain, issue in ir.async_get(hass).issues if domain == "neko"]


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


async def users(memory):
    return [each.user for each in await memory.async_holding("", None, 10_000)]


async def a_minute_passes(hass):
    async_fire_time_changed(hass, dt_util.utcnow() + timedelta(seconds=61))
    await hass.async_block_till_done()
    await asyncio.gather(*(task for task in hass._background_tasks if "retry" in repr(task)))


@contextmanager
def no_file_larger_than(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


async def test_forgetting_leaves_no_bytes(memory, path):
    ids = [await memory.async_add(SECRET if n == 150 else f"雑談{n}", "うむ。") for n in range(300)]
    assert traces(path)
    assert await memory.async_forget(ids=[ids[150], 10**30]) == 1
    assert traces(path) == []
    assert await memory.async_recall("金庫", 5) == []
    assert len(await memory.async_recall("雑談", 5)) == 5


async def test_forgetting_takes_only_what_is_named(memory, freezer):
    for day in (1, 2, 3, 4):
        freezer.move_to(f"2026-03-0{day} 00:00+09:00")
        last = await memory.async_add(f"{day}日", "")
    assert await memory.async_forget() == await memory.async_forget(ids=[]) == 0
    start, end = (datetime.fromisoformat(day) for day in ("2026-03-02", "2026-03-03"))
    assert await memory.async_forget(start=start, end=end) == 1
    assert await users(memory) == ["4日", "3日", "1日"]
    assert await memory.async_forget(everything=True) == 3
    assert await memory.async_add("5日", "") > last


async def test_retention_covers_conversations_and_activities(memory, path, freezer):
    await memory.async_add(SECRET, "")
    await memory.activities.async_record("working", description=SECRET)
    freezer.tick(timedelta(days=31))
    await memory.async_add("新しい", "")
    await memory.async_apply_retention(0)
    assert len(await users(memory)) == 2
    await memory.async_apply_retention(30)
    assert (await users(memory), await memory.activities.async_list()) == (["新しい"], [])
    assert traces(path) == []


async def test_a_deletion_cut_short_is_scrubbed_at_the_next_start(opened, path):
    async with opened() as memory:
        await memory.async_add(SECRET, "")
    run_sql(path, "DELETE FROM conversations")
    assert traces(path)
    async with opened():
        assert traces(path) == []


async def test_odd_text_is_stored(memory):
    await memory.async_add("\ud800猫\0'\";" + "あ" * 9000, "")
    await memory.async_add("", "")
    assert [text[:6] for text in await users(memory)] == ["", "?猫\0'\";"]


async def test_a_full_disk_raises_a_repair_that_clears_itself(ha, memory, path):
    await memory.async_add("娘の名前はひなた", "")
    stored = 1
    with no_file_larger_than(path.with_suffix(".db-wal").stat().st_size + 100_000):
        with pytest.raises(MemoryUnavailableError):  # noqa: PT012
            for _ in range(100):
                stored += bool(await memory.async_add("雑談", "うむ。"))
        await a_minute_passes(ha)
        assert repairs(ha) == ["memory_full"]
        assert len(await memory.async_reminders("娘の名前は？")) == 1
    await a_minute_passes(ha)
    assert repairs(ha) == []
    await memory.async_add("雑談", "うむ。")
    assert len(await users(memory)) == stored + 1


async def test_a_disk_that_is_full_from_the_start(ha, opened):
    with no_file_larger_than(0):
        context = opened()
        memory = await context.__aenter__()
    assert repairs(ha) == ["memory_full"]
    await a_minute_passes(ha)
    assert (repairs(ha), await memory.async_add("雑談", "")) == ([], 1)
    await context.__aexit__(None, None, None)


def overwrite(path, offset):
    with path.open("r+b") as stream:
        stream.seek(offset)
        stream.write(b"\xff" * 8192)


@pytest.mark.parametrize(
    ("harm", "repair"),
    [
        (lambda path: overwrite(path, 0), "memory_damaged"),
        (lambda path: overwrite(path, 4096), "memory_damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "memory_damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 0"), "memory_damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 999"), "memory_newer"),
    ],
    ids=["header", "pages", "truncated", "foreign", "newer"],
)
async def test_a_file_that_cannot_be_used_is_kept(ha, opened, path, harm, repair):
    async with opened() as memory:
        await memory.async_add("娘の名前はひなた", "")
    harm(path)
    harmed = path.read_bytes()
    async with opened() as memory:
        with pytest.raises(MemoryUnavailableError):
            await memory.async_add("雑談", "")
        assert await memory.async_reminders("娘の名前は？") == []
        await backup.async_pre_backup(ha)
        await backup.async_post_backup(ha)
        await a_minute_passes(ha)
        assert (repairs(ha), path.read_bytes()) == ([repair], harmed)

        path.unlink()
        await a_minute_passes(ha)
        assert (repairs(ha), await memory.async_add("雑談", "")) == ([], 1)


async def test_damage_is_noticed_while_running(ha, memory, path):
    await memory.async_add("雑談", "")
    run_sql(path, "PRAGMA wal_checkpoint(TRUNCATE)")
    overwrite(path, 4096)
    with pytest.raises(MemoryUnavailableError):
        await memory.async_holding("", None, 1)
    assert repairs(ha) == ["memory_damaged"]


async def test_a_migration_is_made_whole_or_not_at_all(ha, opened, monkeypatch):
    async with opened() as memory:
        await memory.async_add("old", "")
    shout = "UPDATE conversations SET user = upper(user) || '!'"
    monkeypatch.setattr(file, "MIGRATIONS", [*file.MIGRATIONS, f"{shout}; SELECT nothing"])
    async with opened():
        assert repairs(ha) == ["memory_damaged"]
    file.MIGRATIONS[-1] = shout
    for _ in range(2):
        async with opened() as memory:
            assert (repairs(ha), await users(memory)) == ([], ["OLD!"])


async def test_home_assistants_backup_is_whole_while_writes_go_on(ha, opened, path, tmp_path):
    ha.config.components.add("neko")
    assert await async_setup_component(ha, "backup", {})
    await ha.async_block_till_done()
    async with opened() as memory:
        before = [await memory.async_add(f"前{n}", "") for n in range(50)]
        backing_up = ha.async_create_task(
            ha.services.async_call("backup", "create", blocking=True), eager_start=False
        )
        held = 0
        while not backing_up.done():
            await memory.async_add("最中", "")
            held += backup.BACKING_UP in ha.data
        await backing_up
    assert held

    (archive,) = (path.parent.parent / "backups").iterdir()
    with tarfile.open(archive) as outer:
        name = next(name for name in outer.getnames() if name.endswith(".tar.gz"))
        with tarfile.open(fileobj=outer.extractfile(name)) as inner:
            inner.extractall(tmp_path / "restored", filter="data")
    ha.config.config_dir = str(tmp_path / "restored/data")
    async with opened() as memory:
        ids = [each.id for each in await memory.async_holding("", None, 10_000)]
    assert repairs(ha) == []
    assert len(ids) >= len(before)
    assert ids == list(range(len(ids), 0, -1))


async def test_the_file_is_still_for_a_whole_backup_even_across_a_reload(ha, opened, path):
    async with opened() as memory:
        secret = await memory.async_add(SECRET, "")
        await backup.async_pre_backup(ha)
        still = path.read_bytes()
        for number in range(200):  # past the size at which SQLite would empty the log
            await memory.async_add(f"雑談{number}", "うむ。")
        assert await memory.async_forget(ids=[secret]) == 1
    async with opened() as memory:
        await memory.async_add("雑談", "")
        assert path.read_bytes() == still
        await backup.async_post_backup(ha)
        assert (traces(path), len(await users(memory))) == ([], 201)


async def test_no_acknowledged_write_is_lost_to_a_kill(tmp_path):
    acknowledged, lost = await async_kill(tmp_path, 6)
    assert acknowledged > 0 == lost
