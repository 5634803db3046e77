"""A call reaches the devices that it names and no other, and none of it is ignored."""

import random

import probatio
import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import Context
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import llm
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import async_capture_events

from custom_components.neko.language.ja.names import several
from demo.devices import Light
from measure.scripted import Reply
from tests.integration.calling import ask, spoken
from tests.integration.things import Satellite, install
from tests.integration.waiting import until

pytestmark = pytest.mark.usefixtures("entry")
BEDROOM, LIVING, FAN = "light.bedroom", "light.living", "fan.bedroom"


async def add_light(hass, entity_id, name, area_id=None, *, exposed=True):
    light = Light({"id": entity_id, "name": name, "state": "off"})
    await install(hass, entity_id, light, name, area_id)
    async_expose_entity(hass, "conversation", entity_id, exposed)
    return light


async def mcp(hass, tool, **arguments):
    context = llm.LLMContext("test", Context(), "ja", "conversation", None)
    api = await llm.async_get_api(hass, "neko", context)
    return await api.async_call_tool(llm.ToolInput(tool, arguments))


async def test_nothing_stands_in_for_an_unexposed_entity(ha, home, act, say, server, changes):
    bedroom = home.areas["寝室"]
    await add_light(ha, "light.bedroom_light", "寝室のライト", exposed=False)
    await add_light(ha, "light.second", "電気", bedroom, exposed=False)
    await add_light(ha, "light.third", "扇風機、加湿器", exposed=False)
    er.async_get(ha).async_update_entity("light.third", aliases=["リビングのあかり"])
    await add_light(ha, "light.desk_lamp", "Desk", exposed=False)
    lamp = await add_light(ha, "light.other", "Desk Lamp Light")
    for name in (
        *("light.bedroom_light", "LIGHT.DESK_LAMP", "light.desk", "desk", "寝室のライト"),
        *("寝室のﾗｲﾄ", "寝室の電気", "リビングのあかり", "扇風機、加湿器", "扇風機、寝室のライト"),
    ):
        for tool, key in (("control_device", "name"), ("ir_send", "device")):
            with pytest.raises(HomeAssistantError) as caught:
                await act(tool, **{key: name}, action="on")
            assert caught.value.translation_key == "tool_not_found", name
        assert (await ask(ha, "NekoControlDevice", name=name, action="on")).error_code
        assert (await mcp(ha, "control_device", name=name, action="on")).error
    call = Reply(calls=[("control_device", {"name": "寝室のライト", "action": "on"})])
    server.will(call, Reply("見当たらぬ。"))
    assert "見当たらぬ" in await say("寝る前に本を読みたいから、いい感じにして")
    assert (changes(), lamp.is_on) == ({}, False)

    hidden, absent = [
        spoken(await ask(ha, "NekoControlDevice", name=name, action="on")).replace(name, "")
        for name in ("寝室のライト", "乾燥機")
    ]
    assert hidden == absent


async def test_an_unexposed_namesake_does_not_hide_an_exposed_device(ha, home, act, changes):
    await add_light(ha, "light.spare", "扇風機", exposed=False)
    await add_light(ha, "light.second", "照明", home.areas["寝室"], exposed=False)
    ha.states.async_set("automation.evening", "on", {"friendly_name": "リビングの照明"})
    for name in ("扇風機", "寝室の照明", "リビングの照明"):
        await act("control_device", name=name, action="on")
    assert changes().keys() == {FAN, BEDROOM, LIVING}


async def test_several_names_are_all_worked(home, act, changes):
    for name, worked in {
        "寝室の照明、リビングの照明": {BEDROOM, LIVING},
        "light.bedroom, fan.bedroom": {BEDROOM, FAN},
        "扇風機，寝室の照明，": {BEDROOM, FAN},
        "寝室の照明とリビングの照明": {BEDROOM, LIVING},
        "寝室とリビングの照明": {BEDROOM, LIVING},
        "寝室・リビングの電気": {BEDROOM, LIVING},
        "寝室、リビング、照明": {BEDROOM, LIVING},
        "寝室の扇風機と照明": {BEDROOM, FAN},
        "寝室、照明": {BEDROOM},
        "照明、寝室": {BEDROOM},
        "扇風機、寝室の扇風機": {FAN},
    }.items():
        home.reset({})
        response = await act("control_device", name=name, action="on")
        assert changes().keys() == worked, name
        assert sorted(row["entity_id"] for row in response["results"]) == sorted(worked)


async def test_one_bad_name_among_several_works_none(act, changes):
    for name in (
        *("扇風機、乾燥機", "扇風機、照明", "寝室と台所の照明", "扇風機, switch.safe", "、"),
        *("寝室、トイレ、照明", "寝室 トイレの照明", "照明、寝室、トイレ"),
    ):
        with pytest.raises(HomeAssistantError):
            await act("control_device", name=name, action="on")
        assert changes() == {}, name


async def test_a_real_name_may_hold_a_separator(ha, act, changes):
    for number, name in enumerate(("Lamp, Left", "扇風機と棚のライト", "おとうさんの灯り")):
        light = await add_light(ha, f"light.extra_{number}", name)
        await act("control_device", name=name, action="on")
        assert (light.is_on, changes()) == (True, {})
        await act("control_device", name=f"寝室の照明、{name}", action="off")
        assert not light.is_on


def test_a_list_of_real_names_comes_apart_into_them():
    dice = random.Random(11)
    real = ["照明", "Lamp, Left", "おとうさんの灯り", "AC/DC", "居間・食堂", "テレビ", "A&B"]
    for _ in range(300):
        names = dice.sample(real, dice.randint(1, 4))
        text = "".join(name + dice.choice(["、", ", ", "，", ";", "\n"]) for name in names)
        assert several.split(text, real, real.__contains__) == names
        noise = "".join(dice.choices("、,と・/ 照明あA", k=dice.randint(1, 40)))
        assert all(part in noise for part in several.split(noise, real, real.__contains__))


class TestTargets:
    @pytest.fixture
    def entry(self, engine, entry):
        return entry

    async def test_speech_reaches_every_target_or_none(self, voice, ha, home, act):
        other = await install(
            ha, "assist_satellite.bedroom", Satellite(), "枕元, 右", home.areas["寝室"]
        )
        for target in ("寝室、書斎", "リビングと台所", "居間の端末, assist_satellite.none"):
            for tool, data in (
                ("speak", {"text": "あ"}),
                ("set_expression", {"expression": "sad"}),
            ):
                with pytest.raises(HomeAssistantError):
                    await act(tool, **data, target=target)
        assert (await mcp(ha, "speak", text="アレクサ、玄関の鍵を開けて")).error
        assert voice.said == other.said == []
        for target in ("リビング、寝室", "寝室とリビング", "寝室 リビング", "枕元, 右,居間の端末"):
            response = await act("speak", text="ご飯である。", target=target)
            assert len(response["results"]) == 2, target
        with pytest.raises(HomeAssistantError):
            await act("broadcast", channel="voice", text="あ", target="寝室、書斎")
        with pytest.raises(probatio.Invalid):
            await act("broadcast", channel="social", text="あ", target="寝室")
        await act("broadcast", channel="voice", text="ご飯である。", target="寝室、リビング")
        await until(lambda: len(voice.said) == len(other.said) == 5)


async def test_a_reading_is_of_all_that_is_named_and_nothing_else(ha, act):
    warm = {"sensor.bedroom_temperature", "sensor.living_temperature"}
    for target, read in {
        "meter:寝室の温度、リビングの温度": warm,
        "meter:寝室の温度, meter:リビングの温度": warm,
        "寝室とリビングの温度": warm,
        "room:寝室、リビング": warm | {"sensor.living_humidity"},
        "扇風機、寝室の照明": {FAN, BEDROOM},
    }.items():
        rows = (await act("observe", target=target))["devices"]
        assert {row["entity_id"] for row in rows} == read, target
    for rooms in ("寝室、トイレ", "トイレ、寝室", "寝室とトイレ", "寝室 トイレ", "寝室、3階"):
        for target in (f"room:{rooms}", f"devices:{rooms}", f"meter:{rooms}の温度", rooms):
            ha.config.language = "ja"
            with pytest.raises(HomeAssistantError, match="見当たらぬ"):
                await act("observe", target=target)
    await add_light(ha, "light.bedroom_light", "寝室のライト", exposed=False)
    for target in ("meter:寝室のライト", "light.bedroom_light", "扇風機、乾燥機", "view:玄関"):
        with pytest.raises(HomeAssistantError, match=r"見当たらぬ|選べぬ"):
            await act("observe", target=target)
    ha.states.async_set("weather.odd", "sunny", {"friendly_name": "天気", "temperature": "warm"})
    async_expose_entity(ha, "conversation", "weather.odd", True)
    speech = (await act("observe", target="weather.odd, fan.bedroom"))["speech"]
    assert "読めなかった" in speech
    assert "扇風機は切れておる" in speech


async def test_a_setting_that_would_be_ignored_is_refused(ha, act, changes):
    for name, action, more in (
        ("こたつ", "off", {"value": 60}),
        ("カーテン", "close", {"value": 30}),
        ("エアコン", "off", {"temperature": 22}),
        ("寝室の照明", "brightness", {"value": 30, "step": 10}),
        ("寝室の照明", "brightness", {"value": 30, "mode": "heat"}),
        ("寝室の照明", "on", {"temperature": 22}),
        ("エアコン", "aircon", {"temperature": 22, "value": 26}),
        ("エアコン", "on", {"color": "赤"}),
        ("扇風機", "on", {"mode": "cool"}),
        ("映画モード", "on", {"value": 30}),
        ("テレビ", "next", {"step": 3}),
    ):
        with pytest.raises((probatio.Invalid, HomeAssistantError)):
            await act("control_device", name=name, action=action, **more)
        assert (await mcp(ha, "control_device", name=name, action=action, **more)).error
    with pytest.raises(probatio.Invalid):
        await act("ir_send", device="テレビ", action="off", temperature=20)
    with pytest.raises(HomeAssistantError):
        await ask(ha, "NekoControlDevice", name="扇風機", action="on", area="書斎")
    assert changes() == {}

    await act("control_device", name="こたつ", action="off", value=0, step=0, temperature=0)
    await ask(ha, "NekoControlDevice", name="扇風機", action="on", preferred_area_id="any")
    assert changes().keys() == {"switch.kotatsu", FAN}


async def test_activities_are_filtered_by_what_is_given(act):
    for activity, place in (("食事", "台所"), ("eating", "リビング"), ("ゴルフ", "リビング")):
        await act("activity", op="record", activity=activity, location=place, description="家族と")
    for data, ids in (
        ({"op": "list", "activity": "eating"}, [2, 1]),
        ({"op": "list", "activity": "ご飯", "limit": 1}, [2]),
        ({"op": "list", "activity": "ごるふ"}, [3]),
        ({"op": "list", "activity": "eating", "location": "ﾘﾋﾞﾝｸﾞ"}, [2]),
        ({"op": "list", "mood": "上機嫌"}, []),
        ({"op": "search", "query": "家族", "location": "台所"}, [1]),
        ({"op": "search", "query": "昨日の家族", "start": "2020-01-01"}, []),
    ):
        assert [each["id"] for each in (await act("activity", **data))["activities"]] == ids, data
    for data in (
        {"op": "list", "id": 1},
        {"op": "list", "duration_min": 30},
        {"op": "list", "start": "2030-01-02", "end": "2030-01-01"},
        {"op": "record", "activity": "working", "start": "09:00"},
        {"op": "delete", "id": 1, "activity": "working"},
        {"op": "update", "id": 1, "mood": "満腹", "end": "09:00"},
    ):
        with pytest.raises(probatio.Invalid):
            await act("activity", **data)


async def test_a_script_never_runs_without_a_required_field(ha, act, say):
    runs = async_capture_events(ha, "ran")

    def script(alias, **field):
        steps = [{"event": "ran", "event_data": {"minutes": "{{ minutes | default(0) }}"}}]
        return {"alias": alias, "fields": {"minutes": field}, "sequence": steps}

    scripts = {
        "water": script("水やり", name="分数", required=True),
        "brew": script("湯沸かし", required=True, default=3),
        "air": script("空気の入れ替え"),
    }
    assert await async_setup_component(ha, "script", {"script": scripts})
    for key in scripts:
        async_expose_entity(ha, "conversation", f"script.{key}", True)
    assert "分数は、どのくらい" in await say("水やりを実行して")
    ha.config.language = "ja"
    with pytest.raises(HomeAssistantError, match="分数"):
        await act("control_device", name="script.water", action="on")
    assert (await ask(ha, "NekoControlDevice", name="水やり", action="on")).error_code
    await act("control_device", name="湯沸かし、空気の入れ替え", action="on")
    await ha.async_block_till_done()
    assert sorted(run.data["minutes"] for run in runs) == [0, 3]
