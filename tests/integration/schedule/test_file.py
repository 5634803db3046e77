"""The schedule's file."""

import json
import logging
from dataclasses import replace
from pathlib import Path, PurePath

from homeassistant.components.backup.const import EXCLUDE_FROM_BACKUP
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.neko.types.results import Status

FORMAT_1 = Path(__file__).with_name("format_1.json").read_text()
ONCE = {"at": "2030-04-02T07:00"}


def has_repair(ha, name):
    return ir.async_get(ha).async_get_issue("neko", name) is not None


def put(house, text):
    house.file.parent.mkdir(exist_ok=True)
    house.file.write_text(text)


async def test_a_yes_means_that_it_is_on_the_disk_and_a_full_disk_stops_nothing_due(
    ha, house, monkeypatch, caplog
):
    def full(*_):
        raise OSError(28, "No space left on device")

    await house.remind(ONCE, "薬")
    assert "薬" in house.file.read_text()
    assert house.file.stat().st_mode & 0o077 == 0
    inside = PurePath(house.file.relative_to(ha.config.config_dir))
    assert not any(inside.match(each) for each in EXCLUDE_FROM_BACKUP)

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        patch.setattr("atomicwrites._proper_fsync", full)
        for status, speech in (
            await house.remind(ONCE, "回覧板"),
            await house.run("schedule_edit", {"op": "cancel", "which": {"text": "薬"}}),
        ):
            assert status is Status.FAILED
            assert "保存できぬ" in speech
        assert has_repair(ha, "schedule_unwritable")
        await house.at("2030-04-02 07:00")
    await house.at(10)
    assert not has_repair(ha, "schedule_unwritable")
    await house.restart()
    [message] = house.phone.messages
    assert "薬" in message
    assert "回覧板" not in caplog.text


async def test_a_file_that_cannot_be_read_is_never_written_over(ha, house, caplog):
    caplog.set_level(logging.INFO, "custom_components.neko")
    later = json.dumps(json.loads(FORMAT_1) | {"version": 2})
    for text in FORMAT_1[:-200], later, FORMAT_1.replace('"reminder"', '"回覧板"'):
        put(house, text)
        await house.restart()
        assert has_repair(ha, "schedule_unreadable")
        assert (await house.remind(ONCE))[0] is Status.FAILED
        assert house.file.read_text() == text
    assert "回覧板" not in caplog.text
    house.file.unlink()
    await ha.config_entries.async_reload(house.entry.entry_id)
    assert not has_repair(ha, "schedule_unreadable")
    assert (await house.remind(ONCE))[0] is Status.DONE


async def test_format_1_opens_and_goes_with_the_entry(ha, house, say):
    put(house, FORMAT_1)
    await house.restart()
    _, speech = await house.run("schedule_edit", {"op": "list"})
    assert "6時30分のアラーム" in speech
    assert "28度以上になったら" in speech
    assert "「薬」は、途中で途切れて" in "".join(house.phone.messages)
    assert "回覧板" in await say("今何時？", "寝室")

    await ha.config_entries.async_remove(house.entry.entry_id)
    await house.at("2030-04-03 06:30")
    assert not house.file.exists()
    assert len(house.phone.messages) == 1
    MockConfigEntry(domain="neko", entry_id=house.entry.entry_id).add_to_hass(ha)  # for teardown


async def test_an_item_follows_a_renamed_entity(ha, house):
    await house.order(ONCE)
    er.async_get(ha).async_update_entity("light.living", new_entity_id="light.lounge")
    await house.restart()
    await house.at("2030-04-02 07:00")
    assert ha.states.get("light.lounge").state == "on"


async def test_the_limits_are_told_in_words(house, entry):
    assert "2年先まで" in (await house.remind({"at": "2033-01-01T07:00"}))[1]
    assert "過ぎておる" in (await house.remind({"at": "2030-04-01T07:00"}))[1]
    await house.remind(ONCE)
    copies = [replace(house.items[0], id=str(each)) for each in range(198)]
    await entry.runtime_data.tools.schedule.async_put(copies)
    assert (await house.remind(ONCE, "薬"))[0] is Status.DONE
    assert "200件まで" in (await house.remind(ONCE, "回覧板"))[1]
    assert len(house.items) == 200
