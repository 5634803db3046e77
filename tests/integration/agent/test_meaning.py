"""The device, the place and the time that were meant, in a home as integrations name it.

The sentences are model-labelled.
"""

from datetime import timedelta

import pytest
import yaml
from homeassistant.components import calendar, vacuum, weather
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import async_mock_service

from demo.home import Home
from measure.scripted import Reply
from tests.integration.things import install

HOME = """
areas:
  - {name: リビング, floor: 1階}
  - {name: キッチン, floor: 1階}
  - {name: 廊下, floor: 1階}
  - {name: 玄関, floor: 1階}
  - {name: 寝室, floor: 2階}
  - {name: 書斎, floor: 2階}
  - {name: 裏庭}
entities:
  - {id: light.living, name: ダウンライト, area: リビング, state: "off", brightness: 30}
  - {id: light.kitchen, name: キッチンライト, area: キッチン, state: "off", brightness: 100}
  - {id: light.bed, name: Ceiling Light 5E6F, area: 寝室, state: "off", brightness: 100}
  - {id: light.upstairs, name: 二階の照明, state: "off"}
  - {id: light.study, name: デスクライト, area: 書斎, state: "off"}
  - {id: light.gate, name: 門灯, area: 玄関, state: "off"}
  - {id: light.yard, name: スポットライト, area: 裏庭, state: "off"}
  - {id: light.access_point, name: U6 Lite LED, area: リビング, state: "off"}
  - {id: light.hall_point, name: UAP-AC-Pro LED, area: 廊下, state: "off"}
  - {id: light.tank, name: 水槽の照明, area: リビング, state: "off"}
  - {id: lock.cable, name: Model 3 Charge cable lock, state: unlocked}
  - {id: lock.car, name: Model 3 Lock, state: unlocked}
  - {id: lock.parcels, name: 宅配ボックスの鍵, area: 玄関, state: unlocked}
  - {id: binary_sensor.car, name: Leaf Front driver door, state: "on", device_class: door}
  - {id: sensor.damp, name: 湿度, area: リビング, state: "47", device_class: humidity, unit: "%"}
  - {id: fan.purifier, name: Air Purifier 4A5B, area: リビング, state: "on", percentage: 30}
  - {id: light.purifier, name: Air Purifier 4A5B 照明, area: リビング, state: "off"}
  - {id: switch.child, name: Air Purifier 4A5B チャイルドロック, area: リビング, state: "off"}
  - {id: humidifier.core, name: Classic 300S, area: 書斎, state: "off"}
  - {id: light.core, name: Classic 300S Light, area: 書斎, state: "off"}
  - {id: switch.reheat, name: 追い焚き, area: キッチン, state: "off"}
  - {id: switch.keys, name: IH 操作パネルロック, area: キッチン, state: "off"}
  - {id: lock.washer, name: Washer Child lock, area: 廊下, state: unlocked}
  - {id: lock.front, name: セサミ, area: 玄関, state: unlocked}
  - {id: binary_sensor.door, name: 玄関のドア, area: 玄関, state: "off", device_class: door}
  - {id: binary_sensor.window, name: 寝室の窓, area: 寝室, state: "on", device_class: window}
  - {id: binary_sensor.fridge, name: 冷蔵庫のドア, area: キッチン, state: "on", device_class: door}
  - {id: cover.curtain, name: カーテン, area: 寝室, position: 100, device_class: curtain}
  - {id: climate.bed, name: エアコン, area: 寝室, state: cool, temperature: 26}
  - {id: vacuum.robot, name: ルンバ, area: リビング, state: docked}
  - {id: switch.relay, name: Shelly 1PM, area: 書斎, state: "on"}
  - {id: todo.shopping, name: 買い物リスト, items: []}
"""
THERMOMETERS = [
    ("outdoor", "エアコン Measured outdoor air temperature", "寝室", 35.5),
    ("relay", "Shelly 1PM Temperature", "書斎", 48.5),
    ("study", "Meter 9C Temperature", "書斎", 21.5),
    ("hub", "Hub 2 A1 Temperature", "リビング", 27.5),
    ("living", "温湿度計 温度", "リビング", 23.5),
    ("bath", "給湯器 Set value of bath temperature", "キッチン", 41.5),
    ("outdoor_too", "エアコン 外気温度", "キッチン", 35.5),
]
ON, OFF, LOCKED = {"state": "on"}, {"state": "off"}, {"state": "locked"}
FRIDAY_MORNING = "2027-01-08 00:00:00+00:00"


@pytest.fixture
async def home(ha):
    description = yaml.safe_load(HOME)
    description["entities"] += [
        {"id": f"sensor.{key}", "name": name, "area": area, "state": str(degrees)}
        | {"device_class": "temperature", "unit": "°C"}
        for key, name, area, degrees in THERMOMETERS
    ]
    return await Home.async_install(ha, description)


@pytest.fixture
def tried(ha, home, say, server):
    """Says the turns of `a → b` in the home as it began. Returns the changes and the reply."""

    async def tried(turns, room="リビング", setup=None):
        await say("今何時？", room)  # so that nothing follows up the sentences before
        home.reset(setup or {})
        await ha.async_block_till_done()
        before = home.snapshot()
        for turn in turns.split(" → "):
            reply = await say(turn, room)
            await ha.async_block_till_done()
        assert server.requests == [], turns
        return home.changed_since(before), reply

    return tried


async def expose(ha, entity_id):
    async_expose_entity(ha, "conversation", entity_id, True)
    await ha.async_block_till_done()


async def test_the_lock_is_the_doors_in_whatever_room(tried):
    for room in ("リビング", "キッチン", "廊下", "玄関"):
        for said in ("鍵かけて", "ロックして", "施錠して", "鍵を全部閉めて"):
            assert (await tried(said, room))[0] == {"lock.front": LOCKED}, (said, room)
        assert "セサミは解錠されておる" in (await tried("鍵かかってる？", room))[1]
    assert (await tried("空気清浄機のチャイルドロックかけて"))[0] == {"switch.child": ON}
    assert (await tried("宅配ボックスの鍵かけて"))[0] == {"lock.parcels": LOCKED}
    assert (await tried("Model 3 Charge cable lockをロックして"))[0] == {"lock.cable": LOCKED}


async def test_a_car_is_known_by_its_other_parts(ha, entry, tried):
    car = dr.async_get(ha).async_get_or_create(
        config_entry_id=entry.entry_id, identifiers={("test", "car")}, name="しろ"
    )
    for entity_id in ("lock.cable", "lock.car"):
        name = f"しろ {'Lock' if entity_id == 'lock.car' else 'Charge cable lock'}"
        er.async_get(ha).async_update_entity(entity_id, device_id=car.id, name=name)
    assert (await tried("鍵を全部閉めて"))[0] == {"lock.front": LOCKED}
    assert "しろ" not in (await tried("戸締まり大丈夫？"))[1]


async def test_shutting_up_the_house_covers_locks_doors_and_windows(tried):
    for said in ("戸締まり大丈夫？", "戸締まりした？", "戸締りできてる？", "戸締まりを確認して"):
        changed, reply = await tried(said, setup={"lock.front": LOCKED})
        assert (changed, "寝室の窓が開いておる" in reply) == ({}, True), said
    assert "セサミ" in (await tried("戸締まりは？"))[1]
    shut = {"lock.front": LOCKED, "binary_sensor.window": OFF}
    reply = (await tried("戸締まり大丈夫？", setup=shut))[1]
    assert "玄関のドア、寝室の窓、セサミは、閉まっておる" in reply
    changed, reply = await tried("戸締まりして")
    assert changed == {"lock.front": LOCKED}
    assert "寝室の窓が開いておる" in reply


@pytest.mark.parametrize("name", ["勝手口の鍵", "電気錠 Lock setting1"])
async def test_an_echonet_lock_is_locked_by_turning_it_off(ha, home, typed, hurried, name):
    await home.devices.pop("lock.front").async_remove(force_remove=True)
    entity_id = er.async_get(ha).async_get_or_create("switch", "echonetlite", "lock").entity_id
    ha.states.async_set(entity_id, "on", {"friendly_name": name})
    await expose(ha, entity_id)
    ons, offs = (async_mock_service(ha, "switch", each) for each in ("turn_on", "turn_off"))
    assert "解錠されておる" in await typed("鍵かかってる？")
    assert name.split()[0] in await typed("戸締まり大丈夫？")
    assert "切った" not in await typed("鍵かけて")
    assert (len(ons), len(offs)) == (0, 1)
    ha.states.async_set(entity_id, "off", {"friendly_name": name})
    assert "施錠されておる" in await typed("鍵かかってる？")
    await typed("鍵開けて")
    assert ons == []
    await typed("はい")
    assert (len(ons), len(offs)) == (1, 1)


async def test_any_other_switch_on_a_lock_is_not_guessed_at(ha, typed):
    ha.states.async_set("switch.back", "on", {"friendly_name": "勝手口の鍵"})
    await expose(ha, "switch.back")
    ons, offs = (async_mock_service(ha, "switch", each) for each in ("turn_on", "turn_off"))
    for said in ("勝手口の鍵かけて", "勝手口の鍵開けて", "勝手口の鍵お願い", "勝手口をロックして"):
        assert "オンかオフで" in await typed(said), said
    assert (ons, offs) == ([], [])
    assert "分からぬ" in await typed("勝手口の鍵かかってる？")
    assert "勝手口の鍵は、状態が分からぬ" in await typed("戸締まり大丈夫？")


async def test_outside_is_the_outdoor_lights_or_none(ha, tried):
    for said in (
        "家の外の電気つけて",
        "外の電気つけて",
        "屋外のライトつけて",
        "家の周りの照明つけて",
    ):
        assert (await tried(said))[0] == {"light.gate": ON, "light.yard": ON}, said
    for entity_id in ("light.gate", "light.yard"):
        async_expose_entity(ha, "conversation", entity_id, False)
    for said in ("家の外の電気つけて", "うちの外の電気全部つけて", "外の電気つけて"):
        changed, reply = await tried(said)
        assert (changed, "見当たらぬ" in reply) == ({}, True), said


async def test_inside_the_house_leaves_out_what_is_outdoors(tried):
    indoors = {f"light.{each}" for each in ("living", "kitchen", "bed", "upstairs", "study")}
    outdoors = {"light.gate", "light.yard"}
    for said in (
        "家の中の電気全部つけて",
        "うちの中の照明を全部つけて",
        "屋内のライト全部つけて",
        "全部の部屋の電気つけて",
        "電気全部つけて、家の中の",
    ):
        assert (await tried(said))[0].keys() == indoors, said
    for said in ("家中の電気つけて", "家の中の電気全部つけて → 外も"):
        assert (await tried(said))[0].keys() == indoors | outdoors, said
    lit = dict.fromkeys(indoors | outdoors, ON)
    for said in ("家の中の電気消して", "家の中全部消して"):
        assert (await tried(said, setup=lit))[0].keys() & lit == indoors, said
    assert "門灯" not in (await tried("家の中でついてる電気ある？", setup=lit))[1]


async def test_a_floors_group_is_not_a_rooms_light(ha, tried):
    members = ["light.living", "light.kitchen"]
    group = {"platform": "group", "name": "一階の照明", "entities": members, "unique_id": "first"}
    assert await async_setup_component(ha, "group", {})
    await ha.data["light"].async_setup_platform("group", group)
    await ha.async_block_till_done()
    await expose(ha, er.async_get(ha).async_get_entity_id("light", "group", "first"))
    for said, room, lit in (
        ("電気つけて", "リビング", ["light.living"]),
        ("電気つけて → 違う、キッチン", "リビング", ["light.kitchen"]),
        ("一階の照明つけて", "寝室", members),
        ("一階の照明つけて → 違う、キッチン", "寝室", ["light.kitchen"]),
        ("廊下の電気つけて", "リビング", []),
        ("電気つけて", "寝室", ["light.bed"]),
        ("書斎の電気つけて", "リビング", ["light.study"]),
    ):
        assert (await tried(said, room))[0] == dict.fromkeys(lit, ON), said
    lit = dict.fromkeys([*members, "light.bed", "light.upstairs"], ON)
    assert "light.kitchen" not in (await tried("キッチン以外の電気消して", setup=lit))[0]
    assert (await tried("寝室以外の電気消して", setup=lit))[0] == dict.fromkeys(members, OFF)


async def test_an_appliances_lamp_answers_only_to_its_name(tried, act, home):
    for said, room, lit in (
        ("リビングの照明つけて", "寝室", "light.living"),
        ("電気つけて", "リビング", "light.living"),
        ("ライトつけて", "書斎", "light.study"),
        ("空気清浄機の照明つけて", "リビング", "light.purifier"),
        ("水槽の照明つけて", "リビング", "light.tank"),
        ("U6 Lite LEDつけて", "リビング", "light.access_point"),
    ):
        assert (await tried(said, room))[0] == {lit: ON}, said
    response = await act("control_device", name="リビングの照明", action="on")
    assert [each["entity_id"] for each in response["results"]] == ["light.living"]


async def test_a_level_in_another_room_is_asked_about(tried):
    changed, reply = await tried("風量上げて", "寝室")
    assert (changed, "エアコン" in reply) == ({}, True)
    for said, device in (("風を強くして", "空気清浄機"), ("温度下げて", "寝室のエアコン")):
        changed, reply = await tried(said, "キッチン")
        assert (changed, device in reply, reply[-1]) == ({}, True, "？"), said
    assert (await tried("風量上げて → いや", "キッチン"))[0] == {}
    assert list((await tried("風量上げて → うん", "キッチン"))[0]) == ["fan.purifier"]
    assert list((await tried("風量上げて", "リビング"))[0]) == ["fan.purifier"]
    assert list((await tried("リビングの風量上げて", "寝室"))[0]) == ["fan.purifier"]


async def test_a_rooms_temperature_is_that_of_its_air(ha, home, tried, act):
    ar.async_get(ha).async_update(home.areas["リビング"], temperature_entity_id="sensor.living")
    for room, right in (("リビング", {23.5}), ("書斎", {21.5}), ("寝室", set())):
        replies = [(await tried(said, room))[1] for said in ("今何度？", f"{room}の室温は？")]
        for target in (f"room:{room}", f"meter:{room}"):
            replies.append((await act("observe", target=target))["speech"])  # noqa: PERF401
        for reply in replies:
            assert {degrees for *_, degrees in THERMOMETERS if str(degrees) in reply} == right
    for said in ("今何度？", "キッチン何度？"):
        reply = (await tried(said, "キッチン"))[1]
        assert ("35.5" in reply, "41.5" in reply) == (False, False)
    assert "35.5" in (await tried("外は何度？"))[1]
    assert "27.5" in (await tried("Hub 2の温度は？"))[1]


class Sky(weather.WeatherEntity):
    """Dry until nine at night."""

    _attr_condition = "sunny"
    _attr_native_temperature = 12
    _attr_native_temperature_unit = "°C"
    _attr_supported_features = (
        weather.WeatherEntityFeature.FORECAST_DAILY | weather.WeatherEntityFeature.FORECAST_HOURLY
    )

    async def async_forecast_daily(self):
        days = (dt_util.start_of_local_day() + timedelta(days=day) for day in range(3))
        return [{"datetime": day.isoformat(), "condition": "sunny"} for day in days]

    async def async_forecast_hourly(self):
        return [
            {
                "datetime": (dt_util.start_of_local_day() + timedelta(hours=hour)).isoformat(),
                "condition": "rainy" if hour > 21 else "cloudy",
            }
            for hour in range(9, 24)
        ]


class Diary(calendar.CalendarEntity):
    event = None

    async def async_get_events(self, hass, start_date, end_date):
        hours = {"昼寝": -10, "会議": 15, "歯医者": 24 + 9, "映画": 24 + 14, "旅行": 7 * 24 + 9}
        starts = {
            name: dt_util.start_of_local_day() + timedelta(hours=h) for name, h in hours.items()
        }
        return [
            calendar.CalendarEvent(start, start + timedelta(hours=1), name)
            for name, start in starts.items()
            if start_date <= start < end_date
        ]


@pytest.mark.freeze_time(FRIDAY_MORNING, tick=True)
async def test_a_time_or_a_place_that_is_said_is_answered_for(ha, tried):
    await expose(ha, (await install(ha, "weather.home", Sky(), "Forecast 自宅")).entity_id)
    await expose(ha, (await install(ha, "calendar.home", Diary(), "家族")).entity_id)
    for said, told in (
        ("今度の土曜の予定", "明日の予定は、9時から歯医者と14時から映画である"),
        ("明日の午後の予定", "予定は、14時から映画である"),
        ("土曜の午前中の予定は？", "予定は、9時から歯医者である"),
        ("今度の金曜の予定教えて", "予定は、9時から旅行である"),
        ("来週の金曜の予定は？", "予定は、9時から旅行である"),
        ("昨日の予定は？", "予定は、14時から昼寝である"),
        ("今夜の予定は？", "予定はない"),
        ("今夜雨降る？", "今日の18時から24時は22時ごろから雨"),
        ("今夜の天気は？", "今日の18時から24時はくもり、一時雨"),
        ("昼の天気は？", "くもりの予報"),
        ("明日の夜の天気は？", "だけの予報は届いておらぬ。明日一日では晴れ"),
        ("インドの時間は？", "インドは今、2027年1月8日、金曜日の5時30分"),
        ("アメリカは今何時？", "ニューヨークは今、2027年1月7日、木曜日の19時"),
        ("ハワイって今日何曜日？", "木曜日"),
    ):
        assert told in (await tried(said))[1], said


async def test_the_present_is_no_answer_about_another_time(tried, act):
    for said in (
        "今朝の温度は？",
        "今日玄関のドア開いた？",
        "さっきの室温は？",
        "昨日の夜、書斎は何度だった？",
        "1時間前の温度教えて",
        "留守中に窓開いた？",
        "昨日電気ついてた？",
    ):
        assert "レコーダーが動いていない" in (await tried(said))[1], said
    assert "その時のことは、吾輩には答えられぬ" in (await tried("明日の書斎の温度は？"))[1]
    assert "答えられぬ" in (await act("observe", target="meter:明日の温度"))["speech"]
    assert "レコーダー" in (await act("observe", target="meter:今朝の温度"))["speech"]
    assert "ロンドンは今" in (await act("observe", target="time:ロンドン"))["speech"]
    assert "分からぬ" in (await act("observe", target="time:キリバス"))["speech"]


async def test_the_present_is_no_highest_lowest_or_mean(ha, tried, act):
    await expose(ha, (await install(ha, "weather.home", Sky(), "Forecast 自宅")).entity_id)
    for said in (
        "今日の書斎の最高温度は？",
        "今日の最高湿度は？",
        "書斎の最低気温教えて",
        "湿度の最大値は？",
        "今日の平均室温は？",
        "書斎の温度の平均は？",
        "今週の平均湿度は？",
        "昨日の書斎の最低温度は？",
        "書斎は最高何度？",
        "湿度のピークは？",
        "今日の最高温度",
        "書斎の温度は最高で何度だった？",
        "書斎の温度の推移を教えて",
    ):
        assert "レコーダーが動いていない" in (await tried(said))[1], said
    for said in ("今日の最高気温は？", "明日の最低気温は？", "今日の最高は何度？"):
        assert "予報" in (await tried(said))[1], said
    assert "レコーダー" in (await act("observe", target="meter:書斎の最高温度"))["speech"]
    kept = {"friendly_name": "書斎 最高温度", "device_class": "temperature"}
    ha.states.async_set("sensor.highest", "29.5", kept)
    await expose(ha, "sensor.highest")
    assert "29.5" in (await tried("今日の書斎の最高温度は？"))[1]
    assert "29.5" not in (await tried("書斎の温度は？"))[1]


async def test_asking_who_is_in_is_not_about_the_weather(ha, say):
    await expose(ha, (await install(ha, "weather.home", Sky(), "Forecast 自宅")).entity_id)
    for said in ("誰か家にいる？", "誰かいる？", "猫いる？", "家に誰かいるかな", "他に何かいる？"):
        assert "晴れ" not in await say(said), said
    assert "予報" in await say("傘いる？")


async def test_items_are_parted_in_any_script(tried):
    for items in (
        ["にんじん", "たまねぎ"],
        ["とうふ", "なっとう", "さとう"],
        ["さといも", "ねぎ"],
        ["なす", "きゅうり"],
        ["そば", "うどん"],
        ["塩", "こしょう"],
        ["絹とうふ", "卵", "とまと"],
        ["ごまとうふ"],
        ["蚊とり線香"],
    ):
        changed, _ = await tried(f"{'と'.join(items)}を買い物リストに入れて")
        assert changed == {"todo.shopping": {"items": items}}
    for said, items in {
        "牛乳やパン": "牛乳 パン",
        "にんじんやたまねぎなど": "にんじん たまねぎ",
        "卵やきゅうりやもやし": "卵 きゅうり もやし",
        "カップやきそばや冷凍やさい": "カップやきそば 冷凍やさい",
        "猫のおやつと冷やし中華": "猫のおやつ 冷やし中華",
        "卵とか牛乳とか": "卵 牛乳",
        "水やり用ホースやりんご": "水やり用ホース りんご",
        "卵とかぼちゃ": "卵 かぼちゃ",
        "米および味噌": "米 味噌",
    }.items():
        changed, _ = await tried(f"{said}を買い物リストに入れて")
        assert changed == {"todo.shopping": {"items": items.split()}}


async def test_full_light_is_full(tried):
    for said in ("全灯にして", "全灯", "リビングの電気を全灯に"):
        changed, _ = await tried(said, setup={"light.living": ON})
        assert changed == {"light.living": {"brightness": 100}}, said
    assert (await tried("全灯にして", "書斎"))[0] == {"light.study": ON}


class Mapper(vacuum.StateVacuumEntity):
    _attr_activity = vacuum.VacuumActivity.DOCKED
    _attr_supported_features = (
        vacuum.VacuumEntityFeature.START
        | vacuum.VacuumEntityFeature.STATE
        | vacuum.VacuumEntityFeature.CLEAN_AREA
    )
    cleaned = None

    async def async_start(self):
        self.cleaned = "everywhere"

    async def async_clean_segments(self, segment_ids, **kwargs):
        self.cleaned = sorted(segment_ids)


async def test_a_vacuum_cleans_the_room_or_offers_to_clean_all(ha, home, say, tried):
    for said in ("廊下に掃除機をかけて", "リビングを掃除して", "廊下が汚いから掃除して"):
        changed, reply = await tried(said)
        assert changed == {}, said
        assert reply.endswith("だけを選んでは掃除できぬ。行ける所をみな掃除させるか？"), said
    await say("リビングを掃除して")
    assert "掃除を始めさせた" in await say("うん")
    assert "部屋" not in (await tried("掃除機かけて"))[1]
    for said in ("寝室を掃除して", "キッチン以外を掃除して"):
        assert (await tried(said))[0] == {}, said
    async_expose_entity(ha, "conversation", "vacuum.robot", False)
    mapper = await install(ha, "vacuum.mapper", Mapper(), "Roborock")
    mapping = {home.areas["廊下"]: ["7"], home.areas["キッチン"]: ["8"]}
    er.async_get(ha).async_update_entity_options(
        mapper.entity_id, "vacuum", {"area_mapping": mapping}
    )
    await expose(ha, mapper.entity_id)
    assert "廊下の掃除を頼んだ" in (await tried("廊下に掃除機をかけて"))[1]
    assert mapper.cleaned == ["7"]
    await tried("廊下とキッチンを掃除して")
    assert mapper.cleaned == ["7", "8"]


async def test_the_model_cannot_give_the_present_for_another_time_or_place(say, server):
    for said, target, told in (
        ("今朝って書斎どのくらい冷え込んでたか覚えてる？", "room:書斎", "レコーダー"),
        ("今日は玄関のドアを何回くぐった？", "meter:玄関のドア", "レコーダー"),
        ("明日のリビングの居心地はどうなるの？", "room:リビング", "その時のことは"),
        ("息子がいるロンドンの時刻を知りたい", "time", "ロンドンは今"),
        ("キリバスは今何時？", "time", "分からぬ"),
    ):
        server.will(Reply(calls=[("observe", {"target": target})]))
        assert told in await say(said, "リビング"), said
    assert len(server.requests) == 5


@pytest.mark.parametrize("given", ["Operation status", "Auto lock mode setting"])
async def test_another_echonet_property_renamed_as_a_lock_stays_guarded(ha, say, given):
    registry = er.async_get(ha)
    entry = registry.async_get_or_create("switch", "echonetlite", "x", original_name=given)
    ha.states.async_set(entry.entity_id, "on", {"friendly_name": "勝手口の鍵"})
    await expose(ha, entry.entity_id)
    offs = async_mock_service(ha, "switch", "turn_off")
    assert "暗証番号" in await say("勝手口の鍵をオフにして")
    assert offs == []
