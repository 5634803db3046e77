"""What comes due is carried out once, or else reported."""

import asyncio
import logging

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.components.intent import async_register_timer_handler
from homeassistant.core import Context
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component

from custom_components.neko.types.calls import Consent
from custom_components.neko.types.results import Status
from tests.integration.waiting import until

SEVEN = "2030-04-02T07:00"
ONCE = {"at": SEVEN}
DAILY = {"at": SEVEN, "repeat": "FREQ=DAILY"}


@pytest.fixture
def here(ha, voice):
    """Arguments for a caller at the satellite."""
    er.async_get(ha).async_update_entity(voice.entity_id, device_id=voice.device_id)
    return {"device": voice.device_id}


def set_available(entity, available):
    entity._attr_available = available
    entity.async_write_ha_state()


async def set_one_of_each(house, here):
    return [
        await house.run("schedule_add", {"kind": "alarm", "when": ONCE}, **here),
        await house.remind(ONCE, **here),
        await house.order(ONCE, **here),
    ]


async def test_each_kind_fires_once_across_restarts(voice, here, house, act, caplog):
    caplog.set_level(logging.DEBUG, "custom_components.neko")
    caplog.set_level(logging.INFO, "homeassistant")
    assert [speech for _, speech in await set_one_of_each(house, here)] == [
        "明日の朝7時にアラームを鳴らすぞ。",
        "明日の朝7時に「ゴミ出し」と知らせるぞ。",
        "明日の朝7時にリビングの照明をつけておくぞ。",
    ]
    await house.restart("2030-04-02 06:59:59")
    assert (voice.said, house.calls) == ([], [])
    assert (await act("monologue"))["choice"] == "busy"
    await house.at(1, 5)
    await house.restart(5)
    await house.at(60, 24 * 3600)
    assert sorted(voice.said) == [
        "朝7時である。アラームの時刻であるぞ。",
        "知らせがある。「ゴミ出し」である。",
    ]
    assert (house.calls, house.phone.messages, house.items) == (["light.turn_on"], [], [])
    assert "ゴミ" not in caplog.text


@pytest.mark.parametrize(("minutes", "said", "calls"), [(10, 2, 1), (30, 2, 0), (31, 0, 0)])
async def test_what_is_late_is_done_within_its_grace(voice, here, house, minutes, said, calls):
    await set_one_of_each(house, here)
    await house.restart(f"2030-04-02 07:{minutes}")
    await house.at(5)
    await house.restart(5)
    assert (len(voice.said), len(house.calls)) == (said, calls)
    assert not said or "朝7時の分である。知らせがある。「ゴミ出し」である。" in voice.said
    assert len(house.phone.messages) == 3 - said - calls
    assert all("4月2日火曜の朝7時" in e and "間に合わなかった" in e for e in house.phone.messages)


async def test_late_calls_keep_their_order(house, home):
    await house.order({"at": "2030-04-02T07:05"}, action="off")
    await house.order(ONCE)
    await house.restart("2030-04-02 07:06")
    await house.at(1)
    assert house.calls == ["light.turn_on", "light.turn_off"]


async def test_what_a_restart_cut_short_is_reported_and_not_repeated(voice, here, house):
    async def hang(announcement):
        voice.said.append(announcement.message)
        await asyncio.Event().wait()

    await house.remind(ONCE, **here)
    voice.async_announce = hang
    firing = asyncio.create_task(house.at(SEVEN))
    await until(lambda: voice.said)
    await house.restart(20)
    await firing
    [report] = house.phone.messages
    assert "「ゴミ出し」は、途中で途切れて" in report
    assert len(voice.said) == 1


async def test_a_speaker_that_is_away(voice, here, house):
    await set_one_of_each(house, here)
    set_available(voice, False)
    await house.at(SEVEN, 60)
    assert sorted(house.phone.messages) == [
        "4月2日火曜の朝7時の分である。知らせがある。「ゴミ出し」である。",
        "朝7時のアラームであるが、リビングの端末につながらぬ。",
    ]
    set_available(voice, True)
    await house.at(600, 5)
    assert voice.said == ["朝7時である。アラームの時刻であるぞ。"]
    assert len(house.phone.messages) == 2


async def test_a_reminder_that_reached_nobody_is_told_once(voice, here, house, say, notices):
    await house.remind(DAILY, **here)
    voice.broken = house.phone.broken = True
    await house.at(SEVEN, 24 * 3600)
    assert len([each for each in notices() if "ゴミ出し" in each]) == 1
    await house.restart(3600)
    assert "ゴミ出し" not in await say("今何時？")  # an automation
    news = "4月3日水曜の朝7時の分である。知らせがある。「ゴミ出し」である。その前の1回も"
    assert (await say("今何時？", "寝室")).startswith(news)
    await house.restart()
    assert "ゴミ出し" not in await say("今何時？", "寝室")


async def test_an_alarm_on_a_phone_rings_as_a_timer(ha, house, entry):
    events, devices = [], dr.async_get(ha)
    phone = devices.async_get_or_create(config_entry_id=entry.entry_id, identifiers={("t", "1")})
    async_register_timer_handler(ha, phone.id, lambda event, _timer: events.append(event))
    await house.run("schedule_add", {"kind": "alarm", "when": ONCE}, device=phone.id)
    await house.at(SEVEN, 1, 1, 60)
    assert (events, house.phone.messages) == (["started", "finished"], [])


async def test_rights_and_exposure_count_when_it_is_due(
    ha, house, hass_admin_user, hass_read_only_user
):
    assert (await house.order(ONCE, user=hass_read_only_user))[0] is Status.DENIED
    assert (await house.order(ONCE, "switch.safe", "off"))[0] is Status.NOT_FOUND
    await ha.auth.async_create_user("owner")
    guest = await ha.auth.async_create_user("guest", group_ids=["system-users"])
    await house.order(ONCE, user=guest)
    await house.order(ONCE, "light.bedroom", user=hass_admin_user)
    await house.order(ONCE, "light.study", "off")
    await ha.auth.async_remove_user(guest)
    await ha.auth.async_update_user(hass_admin_user, group_ids=["system-read-only"])
    async_expose_entity(ha, "conversation", "light.study", False)
    await house.at(SEVEN, 60)
    assert not house.calls
    assert len(house.phone.messages) == 3
    assert "書斎" not in "".join(house.phone.messages)


async def test_an_entrance_is_refused_when_set_and_when_due(ha, house, configure, monkeypatch):
    await configure(allow_unlock=True, unlock_pin="1234")
    sure = {"consent": ~Consent.NONE}
    assert (await house.order(ONCE, "lock.front", "unlock", **sure))[0] is Status.FORBIDDEN
    assert (await house.order(ONCE, "cover.garage", "open", **sure))[0] is Status.FORBIDDEN

    def script(action, entity_id):
        steps = [{"action": action, "target": {"entity_id": entity_id}}]
        return {"script": {"morning": {"alias": "朝の支度", "sequence": steps}}}

    assert await async_setup_component(ha, "script", script("light.turn_on", "light.living"))
    async_expose_entity(ha, "conversation", "script.morning", True)
    assert (await house.order(ONCE, "script.morning", **sure))[0] is Status.DONE
    changed = script("lock.unlock", "lock.front")
    monkeypatch.setattr("homeassistant.config.load_yaml_config_file", lambda *_: changed)
    await ha.services.async_call("script", "reload", blocking=True, context=Context())
    house.calls.clear()
    await house.at(SEVEN, 60)
    assert not house.calls
    assert "うまくいかなかった" in "".join(house.phone.messages)


async def test_a_heater_is_set_to_come_on_only_after_a_yes(house):
    assert (await house.order(ONCE, "switch.kotatsu"))[0] is Status.NEEDS_APPROVAL
    assert not house.items
    assert (await house.order(ONCE, "switch.kotatsu", "off"))[0] is Status.DONE
    later = {"at": "2030-04-02T08:00"}
    assert (await house.order(later, "switch.kotatsu", consent=Consent.TO_THIS_CALL))[0].ok
    await house.at(SEVEN, 3600)
    assert house.calls == ["switch.turn_off", "switch.turn_on"]


async def test_a_device_that_fails_is_reported(house, home):
    async def fail(**_):
        raise HomeAssistantError

    home.devices["light.living"].async_turn_on = fail
    await house.order(ONCE)
    await house.order(ONCE, "light.porch")
    await house.at(SEVEN, 60)
    assert ["うまくいかなかった" in each for each in house.phone.messages] == [True, True]
