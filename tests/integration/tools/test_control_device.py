"""`neko.control_device` and `NekoControlDevice`, for every kind of device."""

import asyncio
from itertools import product

import probatio
import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import Context, callback
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import async_capture_events, async_mock_service

from custom_components.neko.devices import controller, verification
from custom_components.neko.types.commands import Action
from measure.scoring import add_speaker
from tests.integration.calling import act, ask, spoken
from tests.integration.waiting import until

pytestmark = pytest.mark.usefixtures("entry")
ON, OFF = {"state": "on"}, {"state": "off"}

# The name, the action, its arguments; the entity, what changes in it, and a part of the reply.
ORDERS = [
    ("寝室の照明", "on", {}, "light.bedroom", ON, "寝室の照明をつけた"),
    ("書斎の照明", "off", {}, "light.study", OFF, "書斎の照明を消した"),
    ("寝室の照明", "brightness", {"value": 30}, "light.bedroom", ON | {"brightness": 30}, "30%"),
    ("寝室の照明", "on", {"value": "３０％"}, "light.bedroom", ON | {"brightness": 30}, "30%"),
    ("書斎の照明", "brightness", {"step": -15}, "light.study", {"brightness": 25}, "25%"),
    ("書斎の照明", "brightness", {"step": 90}, "light.study", {"brightness": 100}, "100%"),
    ("書斎の照明", "brightness", {"value": 0}, "light.study", OFF, "消した"),
    ("ｶﾗｰ電球", "color", {"color": "青"}, "light.bulb", {"hue": 240}, "青にした"),
    ("カラー電球", "color", {"color": "#00FF00"}, "light.bulb", {"hue": 120}, "その色"),
    ("カラー電球", "color", {"color": "電球色"}, "light.bulb", {"kelvin": 2700}, "電球色"),
    ("カラー電球", "color", {"color": "５０００Ｋ"}, "light.bulb", {"kelvin": 5000}, "にした"),
    (
        *("カラー電球", "on", {"color": "red", "step": 20}),
        *("light.bulb", {"hue": 0, "brightness": 70}, "70%"),
    ),
    ("カーテン", "curtain", {"value": 60}, "cover.curtain", {"position": 60}, "60%"),
    ("カーテン", "curtain", {"value": 100}, "cover.curtain", {"position": 100}, "開けた"),
    ("カーテン", "open", {}, "cover.curtain", {"position": 100}, "開けた"),
    ("かーてん", "off", {}, "cover.curtain", {"position": 0}, "閉めた"),
    (
        *("エアコン", "aircon", {"mode": "cool", "temperature": 26}),
        *("climate.living", {"state": "cool", "temperature": 26}, "冷房の26度"),
    ),
    ("エアコン", "aircon", {"mode": "auto"}, "climate.living", {"state": "heat_cool"}, "自動"),
    ("エアコン", "aircon", {"mode": "fan"}, "climate.living", {"state": "fan_only"}, "送風"),
    ("扇風機", "on", {}, "fan.bedroom", ON, "つけた"),
    ("扇風機", "speed", {"value": 80}, "fan.bedroom", ON | {"percentage": 80}, "80%"),
    ("テレビ", "off", {}, "media_player.tv", OFF, "消した"),
    ("テレビ", "pause", {}, "media_player.tv", {"state": "paused"}, "一時停止"),
    ("テレビ", "volume", {"value": 12}, "media_player.tv", {"volume": 12}, "12"),
    ("テレビ", "volume", {"step": 5}, "media_player.tv", {"volume": 35}, "35"),
    ("テレビ", "mute", {}, "media_player.tv", {"muted": True}, "消音"),
    ("ルンバ", "stop", {}, "vacuum.robot", {"state": "idle"}, "止めた"),
    ("ルンバ", "dock", {}, "vacuum.robot", {"state": "returning"}, "充電台"),
    ("加湿器", "on", {}, "humidifier.bedroom", ON, "つけた"),
    ("加湿器", "humidity", {"value": 55}, "humidifier.bedroom", ON | {"humidity": 55}, "55%"),
    ("映画モード", "on", {}, "scene.movie", {"fired": 1}, "実行した"),
    ("チャイム", "press", {}, "button.chime", {"fired": 1}, "押した"),
    ("こたつ", False, {}, "switch.kotatsu", OFF, "切った"),
]
# The name, the action, its arguments; the error, and a part of the reply.
REFUSALS = [
    ("寝室の照明", "brightness", {"value": 150}, "out_of_range", "1%から100%"),
    ("カラー電球", "color", {"color": "9000K"}, "out_of_range", "2700ケルビンから6500ケルビン"),
    ("カラー電球", "color", {"color": "9000K", "value": 50}, "out_of_range", "9000Kには"),
    ("カラー電球", "color", {"color": "赤", "value": 150}, "out_of_range", "1%から100%"),
    ("エアコン", "aircon", {"temperature": 40}, "out_of_range", "16度から30度"),
    ("カーテン", "curtain", {"value": -5}, "out_of_range", "0%から100%"),
    ("寝室の照明", "brightness", {}, "needs_value", "どのくらい"),
    ("カラー電球", "color", {}, "needs_value", "何色"),
    ("寝室の照明", "brightness", {"step": -10}, "no_baseline", "数値で"),
    ("エアコン", "aircon", {"step": 1}, "no_baseline", "数値で"),
    ("寝室の照明", "color", {"color": "赤"}, "unsupported", "できぬ"),
    ("カラー電球", "color", {"color": "玉虫色"}, "unsupported", "玉虫色"),
    ("こたつ", "volume", {"value": 3}, "unsupported", "できぬ"),
    ("玄関の鍵", "off", {}, "unsupported", "できぬ"),
    ("門灯", "on", {}, "unavailable", "応答がなく"),
    ("照明", "on", {}, "ambiguous", "？"),
    ("乾燥機", "on", {}, "not_found", "見当たらぬ"),
    ("金庫", "on", {}, "not_found", "見当たらぬ"),
    ("switch.safe", "on", {}, "not_found", "見当たらぬ"),
]


async def control(hass, name, action, context=None, **more):
    return await act(hass, "control_device", context, name=name, action=action, **more)


async def error_of(hass, name, action, **more):
    hass.config.language = "ja"
    with pytest.raises(HomeAssistantError) as caught:
        await control(hass, name, action, **more)
    return caught.value


async def test_the_action_works_every_kind_of_device(ha, home, changes, subtests):
    for name, action, more, entity_id, change, words in ORDERS:
        with subtests.test(f"{name} {action} {more}"):
            home.reset({})
            response = await control(ha, name, action, **more)
            assert changes() == {entity_id: change}
            assert words in response["speech"]
            [result] = response["results"]
            assert (result["entity_id"], result["status"]) == (entity_id, "done")


async def test_the_intent_works_every_kind_of_device(ha, home, changes, subtests):
    for name, action, more, entity_id, change, words in ORDERS:
        with subtests.test(f"{name} {action} {more}"):
            home.reset({})
            response = await ask(ha, "NekoControlDevice", name=name, action=action, **more)
            assert changes() == {entity_id: change}
            assert response.error_code is None
            assert words in spoken(response)


async def test_a_refusal_names_its_cause_and_changes_nothing(ha, changes, subtests):
    for name, action, more, key, words in REFUSALS:
        with subtests.test(f"{name} {action} {more}"):
            error = await error_of(ha, name, action, **more)
            assert error.translation_key == f"tool_{key}"
            assert isinstance(error, ServiceValidationError) == (key != "unavailable")
            assert words in str(error)
            response = await ask(ha, "NekoControlDevice", name=name, action=action, **more)
            assert response.error_code
            assert words in spoken(response)
            assert changes() == {}


async def test_any_order_to_any_device_is_either_done_or_refused_with_nothing_changed(
    ha, home, changes
):
    """The model mixes actions and arguments freely."""
    extras = [{}, {"value": 25}, {"step": -1}, {"color": "青", "step": 5}, {"mode": "dry"}]
    for entity_id, action, more in product(home.devices, Action, extras):
        try:
            assert (await control(ha, entity_id, action, **more))["speech"]
        except probatio.Invalid:
            assert more
            assert changes() == {}
        except HomeAssistantError as error:
            assert error.translation_key != "tool_failed", (entity_id, action, more)  # noqa: PT017
            assert changes() == {}
        else:
            assert changes().keys() <= {entity_id}
            home.reset({})


async def test_malformed_arguments_are_refused(ha, changes):
    for wrong in (
        {"action": "explode"},
        {"name": ""},
        {"name": "あ" * 5000},
        {"name": ["扇風機"]},
        {"value": "たくさん"},
        {"value": "nan"},
        {"entity_id": "switch.safe"},
    ):
        with pytest.raises(probatio.Invalid):
            await act(ha, "control_device", **{"name": "扇風機", "action": "speed"} | wrong)
    assert changes() == {}


@pytest.mark.parametrize(
    ("room", "latitude", "mode"), [(30, 35, "cool"), (12, -35, "heat"), (22, -35, "cool")]
)
async def test_the_room_then_the_hemisphere_choose_a_mode(
    ha, freezer, changes, room, latitude, mode
):
    freezer.move_to("2027-01-15")
    ha.config.latitude = latitude
    state = ha.states.get("climate.living")
    ha.states.async_set(state.entity_id, "off", state.attributes | {"current_temperature": room})
    await act(ha, "control_device", name="エアコン", action="on")
    assert changes() == {"climate.living": {"state": mode}}


async def test_a_helper_is_a_switch_or_a_button(ha, typed):
    helpers = {
        "input_boolean.guests": "来客モード",
        "input_boolean.gate": "ガレージのシャッター",
        "input_button.feed": "給餌器",
    }
    config = {"input_boolean": {}, "input_button": {}}
    for entity_id, name in helpers.items():
        domain, key = entity_id.split(".")
        config[domain][key] = {"name": name}
    for domain in config:
        assert await async_setup_component(ha, domain, config)
    for entity_id in helpers:
        async_expose_entity(ha, "conversation", entity_id, True)
    await typed("来客モードをオンにして")
    assert ha.states.get("input_boolean.guests").state == "on"
    await typed("給餌器押して")
    assert ha.states.get("input_button.feed").state != "unknown"
    assert "元に戻せぬ" in await typed("やっぱり戻して")
    assert "よいのだな" in await typed("ガレージのシャッターをオンにして")
    assert ha.states.get("input_boolean.gate").state == "off"


async def test_a_script_runs(ha):
    events = async_capture_events(ha, "good_night")
    script = {"alias": "就寝準備", "sequence": [{"event": "good_night"}]}
    assert await async_setup_component(ha, "script", {"script": {"night": script}})
    async_expose_entity(ha, "conversation", "script.night", True)
    assert "実行した" in (await control(ha, "就寝準備", "on"))["speech"]
    await ha.async_block_till_done()
    assert len(events) == 1


@pytest.mark.parametrize(
    ("entity_id", "state", "attributes", "order", "service", "data"),
    [
        # It only tilts, as SwitchBot's Blind Tilt does.
        ("cover.x", "closed", {"supported_features": 176}, ("open", {}), "open_cover_tilt", {}),
        (
            *("cover.x", "closed", {"supported_features": 176}, ("curtain", {"value": 40})),
            *("set_cover_tilt_position", {"tilt_position": 40}),
        ),
        (
            *("media_player.x", "on", {"supported_features": 1024}, ("volume", {"step": -5})),
            *("volume_down", {}),
        ),
        (
            *("media_player.x", "playing", {"supported_features": 32}, ("next", {})),
            *("media_next_track", {}),
        ),
        (
            *("fan.x", "on", {"supported_features": 1, "percentage": 33, "percentage_step": 33.3}),
            *(("speed", {"step": 10}), "set_percentage", {"percentage": 66}),
        ),
        ("vacuum.x", "paused", {"supported_features": 8192}, ("on", {}), "start", {}),
        ("vacuum.x", "cleaning", {"supported_features": 16}, ("off", {}), "return_to_base", {}),
        # A Bot over Bluetooth.
        ("switch.x", "on", {"assumed_state": True}, ("press", {}), "turn_on", {}),
    ],
    ids=["tilt", "tilt-to", "volume-keys", "next", "three-speeds", "resume", "no-stop", "bot"],
)
async def test_a_device_gets_the_call_that_it_has(
    ha, entity_id, state, attributes, order, service, data
):
    ha.states.async_set(entity_id, state, {"friendly_name": "試作機", **attributes})
    calls = []

    @callback
    def obey(call):
        calls.append(call)
        now = {"start": "cleaning", "return_to_base": "returning"}.get(service, state)
        now = "open" if "tilt" in service else now
        ha.states.async_set(entity_id, now, {"friendly_name": "試作機", **attributes, **data})

    ha.services.async_register(entity_id.partition(".")[0], service, obey)
    response = await control(ha, "試作機", order[0], **order[1])
    assert [call.data for call in calls] == [{"entity_id": entity_id, **data}]
    assert response["results"][0]["status"] == "done"


async def test_an_action_locks_and_unlocks_but_an_intent_only_locks(ha, changes):
    for name, action in (("玄関の鍵", "unlock"), ("ガレージ", "open")):
        assert (await ask(ha, "NekoControlDevice", name=name, action=action)).error_code
    assert changes() == {}
    await control(ha, "玄関の鍵", "unlock")
    assert changes() == {"lock.front": {"state": "unlocked"}}
    response = await ask(ha, "NekoControlDevice", name="玄関の鍵", action="lock")
    assert "施錠した" in spoken(response)
    assert changes() == {}


async def test_what_is_already_so_is_said_to_be(ha):
    response = await control(ha, "書斎の照明", "on")
    assert response["results"][0]["status"] == "already"
    assert "もうついておる" in response["speech"]


async def test_a_device_that_raises_has_failed(ha):
    async_mock_service(ha, "fan", "turn_on", raise_exception=OSError("no route"))
    error = await error_of(ha, "扇風機", "on")
    assert error.translation_key == "tool_failed"
    assert not isinstance(error, ServiceValidationError)


async def test_a_device_that_never_answers_is_given_up_on(ha, say, notices, monkeypatch):
    monkeypatch.setattr(controller, "PATIENCE_S", 0)
    monkeypatch.setattr(verification, "CALL_TIMEOUT_S", 0.5)

    async def hang(_call):
        await asyncio.Event().wait()

    ha.services.async_register("fan", "turn_on", hang)
    assert "指示を送った" in await say("扇風機をつけて")
    await until(notices)
    assert "扇風機の操作は失敗した" in await say("今何時？")


async def test_an_intent_knows_the_room_it_came_from(ha, home, entry, changes):
    speaker = add_speaker(ha, entry.entry_id, home.areas["寝室"])
    await ask(ha, "NekoControlDevice", device_id=speaker, name="照明", action="on")
    assert changes() == {"light.bedroom": ON}


async def test_exposure_and_aliases_take_effect_at_once(ha, changes):
    await control(ha, "こたつ", "on")
    async_expose_entity(ha, "conversation", "switch.kotatsu", False)
    async_expose_entity(ha, "conversation", "switch.safe", True)
    er.async_get(ha).async_update_entity("switch.safe", aliases=["宝箱"])
    assert (await error_of(ha, "こたつ", "off")).translation_key == "tool_not_found"
    await control(ha, "宝箱", "on")
    assert changes() == {"switch.safe": ON}


async def test_a_user_works_only_what_they_may(ha, hass_read_only_user, changes):
    context = Context(user_id=hass_read_only_user.id)
    assert "権限" in str(await error_of(ha, "扇風機", "on", context=context))
    response = await ask(ha, "NekoControlDevice", context, name="扇風機", action="on")
    assert response.error_code
    assert "権限" in spoken(response)
    assert changes() == {}

    hass_read_only_user.mock_policy({"entities": {"entity_ids": {"fan.bedroom": True}}})
    assert "権限" in str(await error_of(ha, "玄関の鍵", "unlock", context=context))
    await control(ha, "扇風機", "on", context)
    assert changes() == {"fan.bedroom": ON}
    assert ha.states.get("fan.bedroom").context.user_id == hass_read_only_user.id
