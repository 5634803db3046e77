"""`neko.observe` and `NekoObserve`."""

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import intent

from measure.scoring import add_speaker
from tests.integration.calling import act, ask, spoken

pytestmark = pytest.mark.usefixtures("entry")
LIVING = {"sensor.living_temperature", "sensor.living_humidity"}
BEDROOM = {"sensor.bedroom_temperature"}


async def observe(hass, target, context=None):
    return await act(hass, "observe", context, target=target)


def entities(response):
    return {row["entity_id"] for row in response["devices"]}


async def test_each_target_through_both_doors(ha, changes, subtests):
    for target, expected, words in (
        ("room", LIVING | BEDROOM, "リビングの温度は23.4度"),
        ("room:寝室", BEDROOM, "寝室の温度は19.2度"),
        ("meter:温湿度計", LIVING, "リビングの湿度は47%"),
        ("meter:リビング", LIVING, "23.4度"),
        ("ＭＥＴＥＲ： 寝室の温度", BEDROOM, "19.2度"),
        ("devices:書斎", {"light.study"}, "明るさ40%でついておる"),
    ):
        with subtests.test(target):
            response = await observe(ha, target)
            assert entities(response) == expected
            assert words in response["speech"]
            answer = await ask(ha, "NekoObserve", target=target)
            assert answer.response_type is intent.IntentResponseType.QUERY_ANSWER
            assert spoken(answer) == response["speech"]
    assert changes() == {}


async def test_devices_tells_each_kind_of_state(ha):
    response = await observe(ha, "devices")
    for sentence in (
        "寝室の照明は切れておる",
        "エアコンは止まっておる。設定は25度である",
        "カーテンは30%開いておる",
        "テレビは音量30で再生中である",
        "ルンバは掃除中である",
        "玄関の鍵は施錠されておる",
        "こたつはついておる",
        "門灯は応答がない",
    ):
        assert sentence in response["speech"]
    assert not entities(response) & {"switch.safe", "switch.living_aircon"}


async def test_an_automation_gets_the_value_and_its_unit(ha, home):
    home.devices["sensor.bedroom_temperature"].change(state="-0.5")
    [row] = (await observe(ha, "meter:寝室の温度"))["devices"]
    assert (row["state"], row["unit"], row["area"]) == ("-0.5", "°C", "寝室")
    assert "-0.5度" in row["description"]


async def test_a_dead_meter_gives_no_number(ha, home):
    home.devices["sensor.bedroom_temperature"].change(state="unavailable")
    assert (await observe(ha, "room:寝室"))["speech"] == "寝室の温度は応答がない。"


async def test_room_is_the_room_that_asks(ha, home, entry):
    speaker = add_speaker(ha, entry.entry_id, home.areas["寝室"])
    answer = await ask(ha, "NekoObserve", device_id=speaker, target="room")
    assert entities(answer.speech_slots) == BEDROOM


async def test_a_room_without_sensors_says_so(ha):
    response = await observe(ha, "room:書斎")
    assert response["devices"] == []
    assert "センサーがない" in response["speech"]


async def test_what_is_hidden_or_absent_is_not_found(ha):
    async_expose_entity(ha, "conversation", "sensor.living_humidity", False)
    assert "sensor.living_humidity" not in entities(await observe(ha, "room"))
    for target in ("meter:金庫", "meter:switch.safe", "meter:雨量計", "devices:屋根裏"):
        ha.config.language = "ja"
        with pytest.raises(ServiceValidationError, match="見当たらぬ"):
            await observe(ha, target)
        answer = await ask(ha, "NekoObserve", target=target)
        assert answer.error_code is intent.IntentResponseErrorCode.NO_VALID_TARGETS


async def test_a_bare_name_or_part_of_one_is_a_target(ha):
    assert entities(await observe(ha, "寝室")) == BEDROOM
    assert entities(await observe(ha, "こたつ")) == {"switch.kotatsu"}
    assert entities(await observe(ha, "devices:カラー")) == {"light.bulb"}


async def test_the_time_is_the_homes(ha, freezer):
    freezer.move_to("2027-01-03 15:05:00+00:00")
    response = await observe(ha, "time")
    assert response["speech"] == "今は2027年1月4日、月曜日の0時5分である。"
    assert response["time"] == "2027-01-04T00:05:00+09:00"


async def test_a_room_without_devices_says_so(ha):
    ar.async_get(ha).async_create("納戸")
    assert (await observe(ha, "devices:納戸"))["devices"] == []


async def test_a_user_who_may_only_read_can_look(ha, hass_read_only_user):
    response = await observe(ha, "room:寝室", Context(user_id=hass_read_only_user.id))
    assert entities(response) == BEDROOM


async def test_the_intent_says_when_neko_is_not_loaded(ha, entry):
    await ha.config_entries.async_unload(entry.entry_id)
    with pytest.raises(intent.IntentHandleError):
        await intent.async_handle(ha, "test", "NekoObserve", {"target": {"value": "room"}})
