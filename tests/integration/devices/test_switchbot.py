"""Through Home Assistant's own `switchbot_cloud`, to a fake of SwitchBot's API."""

import asyncio
from datetime import UTC, datetime

import pytest
from aiohttp.test_utils import TestServer
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.neko.devices import controller
from custom_components.neko.devices.kinds import climate
from demo.home import Home
from tests.integration.calling import act
from tests.integration.devices import fake_switchbot
from tests.integration.waiting import until

pytestmark = pytest.mark.usefixtures("entry")
AUTO, COOL, DRY, FAN, HEAT = range(1, 6)


@pytest.fixture
async def cloud(ha, monkeypatch):
    fake = fake_switchbot.FakeSwitchBot()
    async with TestServer(fake.app(), host="127.0.0.1") as server:
        monkeypatch.setattr("switchbot_api._API_HOST", str(server.make_url("")))
        keys = {"api_token": fake_switchbot.TOKEN, "api_key": fake_switchbot.SECRET}
        entry = MockConfigEntry(domain="switchbot_cloud", data=keys)
        entry.add_to_hass(ha)
        ha.config.language = "ja"
        assert await ha.config_entries.async_setup(entry.entry_id)
        await ha.async_block_till_done()
        yield fake
        await ha.config_entries.async_unload(entry.entry_id)


@pytest.fixture
def home(ha, cloud):
    """Only what SwitchBot brings."""
    return Home(ha, {}, {})


@pytest.fixture
def today(monkeypatch):
    """Sets the date for the air conditioner alone, so that the event loop's clock still runs."""

    class Calendar:
        utc_from_timestamp = staticmethod(climate.dt_util.utc_from_timestamp)

    def set_to(month):
        date = datetime(datetime.now(UTC).year + 2, month, 15, tzinfo=UTC)
        Calendar.now = Calendar.utcnow = lambda: date
        monkeypatch.setattr(climate, "dt_util", Calendar)

    return set_to


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(controller, "PATIENCE_S", 0.05)


def entity(hass, domain, device_id):
    return er.async_get(hass).async_get_entity_id(domain, "switchbot_cloud", device_id)


async def control(hass, name, action, **more):
    return await act(hass, "control_device", name=name, action=action, **more)


def infrared(temperature, mode, power="on"):
    return "AC", "setAll", f"{temperature},{mode},1,{power}"


@pytest.mark.parametrize(("month", "mode"), [(1, HEAT), (8, COOL), (10, AUTO)])
async def test_turning_on_picks_the_seasons_mode_never_fan_only(ha, cloud, say, today, month, mode):
    today(month)
    assert ha.states.is_state(entity(ha, "climate", "AC"), "fan_only")  # as it is first set up
    await say("エアコンをつけて")
    await say("エアコンを消して")
    await say("エアコンを送風にして")
    await say("エアコンを消して")
    await control(ha, "エアコン", "on")
    assert cloud.commands == [
        *(infrared(21, mode), infrared(21, mode, "off")),
        *(infrared(21, FAN), infrared(21, FAN, "off")),
        infrared(21, mode),
    ]


async def test_the_last_mode_is_kept_over_a_reload_but_not_a_season(ha, cloud, entry, say, today):
    async def use_and_stop():
        for mode in ("dry", "off"):
            data = {"entity_id": entity(ha, "climate", "AC"), "hvac_mode": mode}
            await ha.services.async_call("climate", "set_hvac_mode", data, blocking=True)

    await use_and_stop()
    await ha.config_entries.async_reload(entry.entry_id)
    assert "除湿" in await say("エアコンをつけて")
    assert cloud.commands[-1] == infrared(21, DRY)
    await use_and_stop()
    today(1)
    await say("エアコンをつけて")
    assert cloud.commands[-1] == infrared(21, HEAT)


async def test_temperature_and_mode_go_in_one_signal(ha, cloud, say, today):
    today(1)
    await say("エアコンを消して")
    cloud.commands.clear()
    assert "暖房の23度" in await say("エアコンを23度にして")
    assert "冷房の26度" in await say("エアコンを冷房の26度にして")
    assert "冷房の25度" in await say("エアコンを1度下げて")
    # The cloud takes whole degrees, and the reply says what was sent.
    assert "28度" in (await control(ha, "エアコン", "aircon", temperature=27.6))["speech"]
    assert cloud.commands == [infrared(23, HEAT), *(infrared(t, COOL) for t in (26, 25, 28))]


@pytest.mark.parametrize("renamed", [None, "climate", "switch"])
async def test_the_twin_switch_is_not_a_second_device(ha, cloud, renamed):
    twin = entity(ha, "switch", "AC")
    if renamed:
        er.async_get(ha).async_update_entity(entity(ha, renamed, "AC"), name="居間のエアコン")
    await control(ha, "エアコン", "off")
    assert cloud.commands == [infrared(21, FAN, "off")]
    listed = (await act(ha, "observe", target="devices"))["devices"]
    assert twin not in [row["entity_id"] for row in listed]


async def test_an_infrared_device_is_never_said_to_be_known(ha, cloud, say):
    """Its own remote control may have been used since."""
    for _ in range(2):
        assert "テレビをつけた" in await say("テレビをつけて")
    assert cloud.commands == [("TV", "turnOn", "default")] * 2
    for name in ("テレビ", "エアコン"):
        assert "記録の上では" in await say(f"{name}はついてる？")
    assert "記録の上では" not in await say("プラグはついてる？")


async def test_an_infrared_tv_has_no_volume(ha, cloud):
    ha.config.language = "ja"
    with pytest.raises(HomeAssistantError, match="できぬ"):
        await control(ha, "テレビ", "volume", step=5)
    assert cloud.commands == []


@pytest.mark.usefixtures("impatient")
async def test_the_curtain_is_not_reversed_and_its_wait_does_not_hold_the_reply(ha, cloud, say):
    assert "閉まっておる" in await say("カーテンは開いてる？")
    # Home Assistant sleeps for 10 s in each of these calls, so they cannot have been waited for.
    for count, order in enumerate(
        ("カーテンを開けて", "カーテンを30%開けて", "カーテンを閉めて"), 1
    ):
        assert "指示を送った" in await say(order)
        await until(lambda count=count: len(cloud.commands) == count)
    assert cloud.commands == [
        ("CURTAIN", "turnOn", "default"),
        ("CURTAIN", "setPosition", "0,ff,70"),
        ("CURTAIN", "turnOff", "default"),
    ]


@pytest.mark.usefixtures("impatient")
async def test_the_bulb_gets_the_very_values_asked_for(ha, cloud):
    orders = [
        *(({"value": percent}, ("setBrightness", str(percent))) for percent in (1, 30, 70, 99)),
        ({"color": "赤"}, ("setColor", "255:0:0")),
        ({"color": "電球色"}, ("setColorTemperature", "2700")),
    ]
    for arguments, sent in orders:
        cloud.commands.clear()
        await control(ha, "電球", "on", **arguments)
        assert await until(lambda: cloud.commands) == [("BULB", *sent)]


async def test_bots_and_plugs(ha, cloud, say):
    async_expose_entity(ha, "conversation", entity(ha, "button", "PRESS"), True)
    assert "押した" in await say("給湯ボタンを押して")
    assert "押した" in (await control(ha, "給湯ボタン", "on"))["speech"]
    await say("換気扇をつけて")
    await say("プラグを切って")  # sent though it seems off: the state may be ten minutes old
    assert [command[:2] for command in cloud.commands] == [
        *[("PRESS", "press")] * 2,
        ("SWITCH", "turnOn"),
        ("PLUG", "turnOff"),
    ]


async def test_the_meter_is_read(ha, say):
    speech = (await act(ha, "observe", target="meter:温湿度計"))["speech"]
    assert "21.7度" in speech
    assert "52%" in speech
    assert "21.7度" in await say("今の温度は？")


@pytest.mark.parametrize("code", [fake_switchbot.DEVICE_OFFLINE, fake_switchbot.HUB_OFFLINE])
async def test_an_offline_device_is_told_in_the_reply(ha, cloud, say, monkeypatch, code):
    monkeypatch.setattr(controller, "PATIENCE_S", 30)
    async_expose_entity(ha, "conversation", entity(ha, "button", "PRESS"), True)
    cloud.status_code = code
    for order in ("カーテンを開けて", "エアコンをつけて", "給湯ボタンを押して"):
        assert "失敗した" in await say(order)


@pytest.mark.usefixtures("impatient")
async def test_a_failure_after_the_reply_is_still_told(ha, cloud, say, notices):
    cloud.hold, cloud.status_code = asyncio.Event(), fake_switchbot.HUB_OFFLINE
    assert "指示を送った" in await say("エアコンをつけて")
    assert (await control(ha, "プラグ", "on"))["results"][0]["status"] == "underway"
    cloud.hold.set()
    await until(lambda: all(name in "".join(notices()) for name in ("エアコン", "プラグ")))
    assert "さきほどのエアコンの操作は失敗した" in await say("今何時？")


@pytest.mark.usefixtures("impatient")
async def test_a_slow_success_needs_no_second_word(ha, cloud, say, notices):
    cloud.hold = asyncio.Event()
    assert "指示を送った" in await say("プラグをつけて")
    cloud.hold.set()
    await until(lambda: ha.states.is_state(entity(ha, "switch", "PLUG"), "on"))
    assert "失敗" not in await say("今何時？")
    assert notices() == []
