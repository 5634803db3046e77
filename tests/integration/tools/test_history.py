"""The past comes from the real recorder, and people and batteries from the real registries."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from homeassistant.components.energy.data import async_get_manager
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.components.recorder.models import StatisticMeanType
from homeassistant.components.recorder.statistics import async_import_statistics
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.components.recorder.common import (
    async_wait_recording_done,
)

from demo.home import Home
from measure.scripted import Reply

NOW = datetime(2026, 12, 23, 21, tzinfo=ZoneInfo("Asia/Tokyo"))
KWH = {"device_class": "energy", "unit_of_measurement": "kWh", "state_class": "total_increasing"}
WATTS = {"device_class": "power", "unit_of_measurement": "W"}
DEGREES = {"device_class": "temperature", "unit_of_measurement": "°C"}
PERCENT = {"device_class": "battery", "unit_of_measurement": "%"}
METER = "低圧スマート電力量メータ Measured cumulative amount of electric energy"


def at(when):
    """`22 18:30` is a day of December, and a time."""
    day, hour, minute = map(int, when.replace(":", " ").split())
    return NOW.replace(day=day, hour=hour, minute=minute)


@pytest.fixture
def mock_recorder_before_hass(async_test_recorder):
    """The plugin's hook for tests that have a recorder."""


@pytest.fixture
def long_ago(freezer):
    freezer.move_to(at("19 00:00"))


@pytest.fixture
def lived(long_ago, recorder_mock, ha, freezer):
    """Plays the changes of some exposed entities, each `(name, attributes, "22 18:30=on, …")`."""

    async def live(entities):
        changes = [
            (at(when), entity_id, state, {"friendly_name": name, **attributes})
            for entity_id, (name, attributes, states) in entities.items()
            for when, state in (each.split("=") for each in states.split(", "))
        ]
        for when, entity_id, state, attributes in sorted(changes, key=lambda each: each[0]):
            freezer.move_to(when)
            ha.states.async_set(entity_id, state, attributes)
            async_expose_entity(ha, "conversation", entity_id, True)
        freezer.move_to(NOW)
        await async_wait_recording_done(ha)

    return live


@pytest.fixture
async def home(ha):
    """No devices but a test's own."""
    return await Home.async_install(ha, {"areas": [{"name": "寝室"}], "entities": []})


async def check(say, expected):
    """Compare whole replies, after the word that opens them."""
    told = {said: (await say(said)).partition("。")[2] for said in expected}
    assert {said: reply for said, reply in told.items() if reply != expected[said]} == {}


def import_hours(hass, entity_id, unit, first, rows):
    has_sum = "sum" in rows[0]
    metadata = {
        "source": "recorder",
        "statistic_id": entity_id,
        "name": None,
        "unit_of_measurement": unit,
        "unit_class": "energy" if has_sum else "temperature",
        "has_sum": has_sum,
        "mean_type": StatisticMeanType.NONE if has_sum else StatisticMeanType.ARITHMETIC,
    }
    hours = [{"start": first + timedelta(hours=n), **row} for n, row in enumerate(rows)]
    async_import_statistics(hass, metadata, hours)


@pytest.mark.parametrize("recorder_config", [{"exclude": {"entities": ["switch.kotatsu"]}}])
async def test_changes_are_told_and_a_restart_is_none(lived, say, server):
    await lived(
        {
            "binary_sensor.door": (
                "玄関ドア",
                {"device_class": "door"},
                "20 09:00=off, 23 07:30=on, 23 07:31=off, 23 16:10=on, 23 16:11=unavailable, "
                "23 16:12=on, 23 16:14=off, 23 18:00=unknown, 23 18:01=off",
            ),
            "climate.living": (
                "エアコン",
                {"hvac_modes": ["off", "heat", "cool"]},
                "20 09:00=off, 22 23:00=heat, 23 01:00=off, 23 18:00=heat, "
                "23 19:00=unavailable, 23 19:30=heat",
            ),
            "vacuum.robot": (
                "ルンバ",
                {},
                "20 09:00=docked, 23 10:00=cleaning, 23 10:10=paused, 23 10:15=cleaning, "
                "23 10:40=returning, 23 10:45=docked",
            ),
            "lock.front": ("玄関の鍵", {}, "20 09:00=unlocked, 21 22:00=locked"),
            "light.hall": ("廊下の電気", {}, "23 12:00=on"),
            "switch.kotatsu": ("こたつ", {}, "20 09:00=off, 23 12:00=on"),
        }
    )
    await check(
        say,
        {
            "玄関のドア最後に開いたのいつ？": "玄関ドアが最後に開いたのは、今日の16時10分である。",
            "今日ドア何回開いた": "今日、玄関ドアが開いたのは2回で、最後は今日の16時10分である。",
            "昨日は？": "昨日、玄関ドアが開いた記録はない。",
            "今日最初にドア開いたの何時": "玄関ドアが最初に開いたのは、今日の7時30分である。",
            "鍵かけたのいつ": "玄関の鍵が最後に施錠されたのは、おとといの22時である。",
            "エアコンいつからついてる？": "エアコンは、今日の18時から3時間、ついておる。",
            "今日エアコン何時間ついてた": "今日、エアコンがついていたのは、"
            "合わせて3時間30分である。",
            "今日冷房つけた？": "今日、エアコンの冷房がついた記録はない。",
            "昨日の23時半にエアコンついてた？": "昨日の23時30分、エアコンはついていた。",
            "ルンバ今日掃除した？": "今日、ルンバが掃除したのは1回で、今日の10時である。",
            "廊下の電気いつからついてる": "廊下の電気は、"
            "少なくとも今日の12時から9時間、ついておる。",
            "昨日廊下の電気ついてた？": "廊下の電気には、昨日の記録がない。",
            "こたついつつけた？": "こたつは記録しない設定なので、前のことは分からぬ。",
        },
    )
    assert server.requests == []


async def test_readings_come_from_states_and_then_from_statistics(lived, ha, say, act, server):
    await lived(
        {
            "sensor.bed": (
                "寝室の温度",
                DEGREES,
                "21 12:00=20, 22 20:00=18, 23 02:00=unavailable, 23 03:00=16, 23 05:00=14.5, "
                "23 08:00=19, 23 20:00=21",
            )
        }
    )
    rows = [{"min": 10 + n % 3, "max": 22, "mean": 15} for n in range(24)]
    import_hours(ha, "sensor.bed", "°C", at("10 00:00"), rows)
    await async_wait_recording_done(ha)
    night = "昨日の18時から今日の6時まで、寝室の温度は最低14.5度で、今日の5時ごろであった。"
    await check(
        say,
        {
            "昨日の夜の寝室の最低温度は？": night,
            "昨日の寝室の温度は": "昨日、寝室の温度は最低18度、最高20度で、平均は19.7度であった。",
            "今朝6時の寝室の温度は": "寝室の温度は、今日の6時には14.5度であった。",
            "寝室昨日より寒い？": "寝室の温度は今21度で、昨日の21時の18度より3度高い。",
            "12月10日の寝室の温度は": "12月10日、"
            "寝室の温度は最低10度、最高22度で、平均は15度であった。",
            "12月5日の寝室の温度は": "寝室の温度には、12月5日の記録がない。",
            "今日の2時半の寝室の温度は": "寝室の温度は、今日の14時30分には19度であった。",
            "今日の午前2時半の寝室の温度は": "寝室の温度には、今日の2時30分の記録がない。",
            "明日の寝室の温度は": "その時のことは、吾輩には答えられぬ。",
        },
    )
    for target in (
        "history:寝室の温度 昨日の夜 最低",
        "history:sensor.bed lowest last night",
        "meter:昨夜の寝室の最低温度",
    ):
        assert (await act("observe", target=target))["speech"] == night
    assert "最高22度" in (await act("observe", target="history:寝室 2026-12-10"))["speech"]
    assert "多すぎて" in await say("過去500日の寝室の平均温度は")
    assert server.requests == []


async def test_electricity_is_the_houses_meters_and_priced_only_by_a_price(lived, ha, say, server):
    await lived(
        {
            "sensor.plug": ("洗濯機 消費電力", WATTS, "20 09:00=0, 23 10:00=500, 23 12:00=3"),
            "sensor.plug_wh": (
                "こたつ 電力量",
                KWH | {"unit_of_measurement": "Wh"},
                "22 09:00=900, 23 00:01=0, 23 12:00=1500",
            ),
        }
    )
    lacking = "家全体の電気を測るメーターは、見当たらぬ。あれば、アシストに公開してくれ。"
    await check(
        say,
        {
            "今の消費電力は？": "洗濯機の消費電力は3Wである。",
            "今日の電気使用量は？": "今日、こたつで使った電気は1.5kWhである。",
        },
    )
    await lived({"sensor.other_plug": ("冷蔵庫 消費電力", WATTS, "20 09:00=60")})
    await check(say, {"今の消費電力は？": lacking})
    await lived(
        {
            "sensor.bought": (
                f"{METER} (normal direction)",
                KWH,
                "20 00:00=1000, 22 00:00=1020, 22 23:00=1031, 23 09:00=unavailable, "
                "23 10:00=1035, 23 11:00=0.5, 23 20:00=4",
            ),
            "sensor.sold": (f"{METER} (reverse direction)", KWH, "20 00:00=50, 23 12:00=52.5"),
            "sensor.now": ("Nature Remo E lite Power", WATTS, "23 20:00=742"),
        }
    )
    rows = [{"sum": n + 1, "state": 545 + n} for n in range(19 * 24)]
    import_hours(ha, "sensor.bought", "kWh", at("1 00:00"), rows)
    await async_wait_recording_done(ha)
    month = "今月、家全体で使った電気は495kWhである。"
    await check(
        say,
        {
            "今の消費電力は？": "家全体の消費電力は742Wである。",
            "今日の電気使用量は？": "今日、家全体で使った電気は8kWhである。",
            "昨日は？": "昨日、家全体で使った電気は11kWhである。",
            "今日の売電量は": "今日、家全体で売った電気は2.5kWhである。",
            "こたつ今日どれくらい電気使った": "今日、こたつで使った電気は1.5kWhである。",
            "今日の洗濯機の電気使用量は": "今日、洗濯機で使った電気は1kWhである。",
            "今月の電気代いくら？": f"{month}単価が設定されていないので、電気代は分からぬ。",
        },
    )
    ha.config.currency = "JPY"
    assert await async_setup_component(ha, "energy", {})
    grid = {"type": "grid", "stat_energy_from": "sensor.bought", "number_energy_price": 31.5}
    (await async_get_manager(ha)).data = {"energy_sources": [grid], "device_consumption": []}
    await check(say, {"今月の電気代は": f"{month}単価31.5円で計算すると、およそ15592円である。"})
    assert server.requests == []


async def test_only_exposed_people_are_told_of(lived, ha, say, act, server, hass_admin_user):
    place = {"latitude": 35.5, "longitude": 139.5}
    await lived(
        {
            "person.papa": ("パパ", place, "20 09:00=home, 23 07:40=not_home, 23 08:30=会社"),
            "person.sakura": (
                "さくら",
                {},
                "20 09:00=not_home, 23 16:10=home, 23 19:00=unknown, 23 19:01=home",
            ),
            "person.mama": ("ママ", {}, "20 09:00=home"),
        }
    )
    async_expose_entity(ha, "conversation", "person.mama", False)
    ha.states.async_set("zone.work", "1", {"friendly_name": "会社", **place, "radius": 100})
    await check(
        say,
        {
            "パパ何時に職場に着いた？": "パパが最後に職場に着いたのは、今日の8時30分である。",
            "パパ今日病院行った？": "病院という場所は登録されておらず、出入りは分からぬ。"
            "パパは、会社におる。",
            "お父さん今どこ？": "パパは、会社におる。",
            "ママは？": "ママの居場所は、吾輩には見えぬ。その人をアシストに公開してくれ。",
            "誰か家にいる？": "さくらは、家におる。パパは、会社におる。",
            "さくらは何時に帰ってきた？": "さくらが最後に帰ってきたのは、今日の16時10分である。",
            "パパ何時に出かけた": "パパが最後に出かけたのは、今日の7時40分である。",
        },
    )
    seen = await act("observe", target="people:パパ")
    assert seen["people"] == [{"entity_id": "person.papa", "name": "パパ", "state": "会社"}]
    assert "16時10分" in (await act("observe", target="history:さくら"))["speech"]

    hass_admin_user.is_owner = False
    allowed = {"person.sakura": {"read": True}}
    hass_admin_user.mock_policy({"entities": {"entity_ids": allowed}})
    say.user_id, say.conversation_id = hass_admin_user.id, None
    await check(say, {"パパどこ": "それを見る権限が、おぬしにはない。"})
    await check(say, {"みんなどこ": "さくらは、家におる。"})
    say.user_id = say.conversation_id = None
    for each in ("person.papa", "person.sakura"):
        async_expose_entity(ha, "conversation", each, False)
    assert "公開してくれ" in await say("誰か家にいる？")
    assert server.requests == []


async def test_an_exposed_devices_battery_counts_unless_it_is_hidden(ha, entry, say, act, server):
    def add(name, main, level, *, exposed=True, hidden=None):
        key = main.partition(".")[2]
        device = dr.async_get(ha).async_get_or_create(
            config_entry_id=entry.entry_id, identifiers={("made_up", key)}, name=name
        )
        battery = f"{'binary_' * (level in ('on', 'off'))}sensor.{key}_battery"
        for entity_id, more in ((main, {}), (battery, {"hidden_by": hidden})):
            domain, _, object_id = entity_id.partition(".")
            er.async_get(ha).async_get_or_create(
                domain,
                "made_up",
                object_id,
                suggested_object_id=object_id,
                device_id=device.id,
                **more,
            )
        ha.states.async_set(main, "locked" if "lock" in main else "off", {"friendly_name": name})
        ha.states.async_set(battery, level, {"friendly_name": f"{name} Battery", **PERCENT})
        async_expose_entity(ha, "conversation", main, exposed)

    await check(say, {"電池切れそうなのある？": "電池の残りが分かる機器は、見当たらぬ。"})
    add("玄関の鍵", "lock.front", "64")
    add("物置の鍵", "lock.shed", "3", exposed=False)
    add("扇風機", "fan.desk", "5", hidden=er.RegistryEntryHider.USER)
    await check(
        say,
        {
            "電池切れそうなのある？": "切れそうな電池はない。一番少ないのは、玄関の鍵の64%である。",
            "鍵の電池残量は？": "玄関の鍵の電池は、残り64%である。",
            "扇風機の電池は": "扇風機には電池のセンサーが見当たらず、残りは分からぬ。",
        },
    )
    add("窓センサー", "binary_sensor.window", "on")
    add("人感センサー", "binary_sensor.motion", "12")
    add("ドアセンサー", "binary_sensor.door", "unavailable")
    await check(
        say,
        {
            "バッテリー減ってるものない？": (
                "人感センサーの電池は、残り12%と少ない。窓センサーの電池は、残りわずかである。"
                "ドアセンサーの電池は、残りが分からぬ。"
            )
        },
    )
    for target in ("batteries:玄関の鍵", "meter:鍵の電池"):
        seen = await act("observe", target=target)
        assert seen["batteries"] == [{"name": "玄関の鍵", "level": 64, "low": False}]
    with pytest.raises(HomeAssistantError):
        await act("observe", target="batteries:物置の鍵")
    assert server.requests == []


async def test_a_model_that_reads_the_present_is_given_the_time_asked_about(lived, say, server):
    await lived({"sensor.bed": ("寝室の温度", DEGREES, "21 12:00=13, 23 20:00=21")})
    server.will(Reply(calls=[("observe", {"target": "meter:寝室の温度"})]))
    assert "ずっと13度" in await say("昨日の寝室って温度的にはどんな塩梅だったん？")


async def test_code_tells_a_record_that_is_read_in_free_talk(lived, say, server):
    await lived({"sensor.bed": ("寝室の温度", DEGREES, "21 12:00=13, 23 20:00=21")})
    server.will(Reply(calls=[("observe", {"target": "history:寝室の温度 昨日"})]), "15度であった。")
    assert "ずっと13度" in await say("猫はなんで箱が好きなの")
    assert len(server.requests) == 1
