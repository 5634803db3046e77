"""Homes in which nothing was renamed, with entities that behave as their integrations' do."""

import pytest
from homeassistant.components import climate

from demo.devices import Climate
from demo.devices.air import Fan
from demo.home import Home, load
from devkit.toolchain import ROOT

ECHONET = {"area": "書斎", "integration": "echonetlite"}


class EchonetAircon(Climate):
    """Its range is that of its mode, and that of auto while it is off."""

    @property
    def min_temp(self):
        return 18 if self.hvac_mode == climate.HVACMode.COOL else 16

    @property
    def max_temp(self):
        return 27 if self.hvac_mode == climate.HVACMode.COOL else 30


class EchonetFan(Fan):
    """It has only presets. Choosing one does not start it, and starting it chooses none."""

    async def async_set_preset_mode(self, preset_mode):
        self.change(preset=preset_mode)


@pytest.fixture
async def home(ha):
    return await Home.async_install(ha, load(ROOT / "cases/prefab.yaml"))


async def add(home, *rows):
    installed = await Home.async_install(home.hass, {"areas": [{"name": "書斎"}], "entities": rows})
    home.devices |= installed.devices


async def test_no_reply_has_an_address_or_a_property(say):
    for text, words in (
        ("カーテン開けて", "リビングのカーテンを開けた"),
        ("カーテン開いてる？", "ふむ。リビングのカーテンは100%開いておる。"),
        ("寝室何度？", "寝室の温度は18.2度"),
        ("外何度？", "外の気温は7度"),
        ("何がついてる？", "ふむ。浴室の給湯器とキッチンのプラグがついておる"),
        ("キッチンのプラグ消して", "キッチンのプラグという名の機器が2台あって、区別がつかぬ"),
        ("チャイルドロック解除して", "リビングの空気清浄機のチャイルドロックを"),
    ):
        reply = await say(text, "リビング")
        assert words in reply
        assert reply.count("カーテン") < 2


async def test_english_and_actions_keep_the_given_names(say, act, changes):
    reply = await say("open the curtains", "リビング", "en")
    assert reply == "Opened Curtain 3 1A2B and Curtain 3 9C04."
    done = await act("control_device", name="Curtain 3 9C04", action="close")
    assert [row["name"] for row in done["results"]] == ["Curtain 3 9C04"]
    assert changes() == {"cover.left": {"position": 100}}

    await act("control_device", name="リビングのカーテン", action="close")
    await act("control_device", name="エアコン Operation status", action="on")
    assert changes() == {"switch.living_power": {"state": "on"}}
    read = await act("observe", target="Hub 2 A1 Temperature")
    assert [row["name"] for row in read["devices"]] == ["Hub 2 A1 Temperature"]


async def test_the_model_is_shown_spoken_names_and_no_settings(say, server):
    await say("宇宙の果てには何があるの", "リビング")
    system = server.requests[-1]["messages"][0]["content"]
    assert "\n寝室: エアコン、ロールスクリーン、加湿器、シーリングライト\n" in system
    for hidden in ("1A2B", "status", "チャイルドロック", "タイマー予約", "主電源", "ランプ"):
        assert hidden not in system.partition("機器:")[2]


async def test_an_echonet_air_conditioner_and_fan(home, say):
    aircon = {"id": "climate.study", "name": "霧ヶ峰", "state": "off", "temperature": 20}
    fan = {"id": "fan.study", "name": "換気扇", "state": "off", "presets": ["auto", "low", "high"]}
    await home.async_add(aircon := EchonetAircon(aircon | ECHONET))
    await home.async_add(fan := EchonetFan(fan | ECHONET))
    await add(
        home,
        {"id": "switch.vent", "name": "換気扇 Operation status", "state": "off", **ECHONET},
        {"id": "switch.warm", "name": "床暖房 Operation status", "state": "on", **ECHONET},
        {"id": "number.warm", "name": "床暖房 Temperature setting 1", **ECHONET}
        | {"value": 26, "min": 20, "max": 35, "step": 1, "unit": "°C"},
    )
    assert "18度から27度まで" in await say("冷房を29度にして", "書斎")
    assert aircon.fields["state"] == "off"
    await say("暖房を29度にして", "書斎")
    assert (aircon.fields["state"], aircon.fields["temperature"]) == ("heat", 29)

    await say("換気扇を強にして", "書斎")
    assert (fan.fields["state"], fan.fields["preset"]) == ("on", "high")
    assert home.devices["switch.vent"].fields["state"] == "off"

    await say("床暖房を28度にして", "書斎")
    assert "28" in await say("床暖房何度？", "書斎")
    assert home.devices["number.warm"].fields["value"] == 28


@pytest.mark.parametrize("registry", [{}, {"integration": "echonetlite", "hardware": "電気錠"}])
async def test_an_echonet_lock_is_guarded_and_on_is_unlocked(home, say, typed, registry):
    names = {"main": "Lock setting 1", "sub": "Lock setting 2", "power": "Operation status"}
    rows = [
        {"id": f"switch.{key}", "name": f"電気錠 {name}", "state": "on", "area": "書斎", **registry}
        for key, name in names.items()
    ]
    await add(home, *rows)

    def states():
        return [home.devices[row["id"]].fields["state"] for row in rows]

    assert "書斎の電気錠は解錠" in await say("書斎の鍵かかってる？")
    assert "暗証番号" not in await say("書斎の鍵閉めて")
    assert states() == ["off", "off", "on"]
    for text in ("元に戻して", "書斎の鍵開けて", "補助錠をオンにして", "電気錠の主電源切って"):
        assert "暗証番号" in await say(text)
    assert states() == ["off", "off", "on"]


async def test_a_group_stands_back_for_its_members(home, say):
    def pair(domain, name, **fields):
        ids = [f"{domain}.{room}_one" for room in ("study", "tatami")]
        return [
            {"id": ids[0], "name": name, "area": "書斎", "state": "on", **fields},
            {"id": ids[1], "name": name, "state": "on", **fields},
            {"id": f"{domain}.both", "name": f"まとめ{name}", "state": "on", "members": ids},
        ]

    await add(home, *pair("fan", "サーキュレーター"), *pair("media_player", "スピーカー"))
    await add(home, *pair("switch", "ヒーター"))
    assert "まとめ" not in await say("何がついてる？")
    before = home.snapshot()
    await say("書斎の全部消して")
    await say("まとめヒーター消して")
    assert set(home.changed_since(before)) == {
        *("fan.study_one", "media_player.study_one", "switch.study_one", "switch.both")
    }
