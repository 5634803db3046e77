"""Fan speeds, vanes, presets, night lights and slats, through Home Assistant."""

import probatio
import pytest
from homeassistant.components import cover, fan, light
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import entity_registry as er
from pytest_homeassistant_custom_component.common import async_mock_service

from demo.home import Home, load
from measure.scripted import Reply
from tests.integration.things import install

ENTITIES = """
- {id: climate.living, name: エアコン, area: リビング, state: heat, temperature: 22, fan_mode: auto,
   fan_modes: [auto, high, medium, low], swing_mode: "off", swing_modes: ["off", vertical],
   preset: none, presets: [none, eco]}
- {id: climate.floor, name: 床暖房, area: リビング, state: heat, temperature: 25}
- {id: climate.bed, name: エアコン, area: 寝室, state: "off", temperature: 20, fan_mode: "2",
   fan_modes: ["1", "2", "3", auto]}
- {id: fan.living, name: 扇風機, area: リビング, state: "off", percentage: 40, oscillating: false}
- {id: fan.purifier, name: 空気清浄機, area: リビング, state: "off", preset: level_1,
   presets: [level_1, level_2, level_3, auto]}
- {id: humidifier.bed, name: 加湿器, area: 寝室, state: "off", preset: auto,
   presets: [auto, low, high]}
- {id: vacuum.robot, name: ルンバ, state: docked, fan_mode: standard,
   fan_modes: [quiet, standard, max]}
- {id: light.living, name: 照明, area: リビング, state: "on", brightness: 60}
- {id: light.bed, name: 照明, area: 寝室, state: "on", brightness: 80, effect: normal,
   effects: [normal, night]}
- {id: cover.blind, name: ブラインド, area: リビング, position: 0, tilt: 10, device_class: blind}
"""


@pytest.fixture
async def home(ha, tmp_path):
    path = tmp_path / "home.yaml"
    rooms = "areas: [{name: リビング}, {name: 寝室}, {name: 書斎}]"
    path.write_text(f"{rooms}\nentities:{ENTITIES}", encoding="utf-8")
    return await Home.async_install(ha, load(path))


@pytest.fixture
def check(say, server, changes):
    """Says each thing, and checks the reply and all that has changed since the start."""

    async def check(room, *turns):
        for said, reply, changed in turns:
            assert reply in await say(said, room), said
            assert changes() == changed, said
        assert server.requests == []

    return check


async def test_an_air_conditioners_settings(check):
    def aircon(**fields):
        return {"climate.living": fields}

    await check(
        "リビング",
        ("風量は？", "エアコンの風量は自動である", {}),
        ("風量上げて", "風量を強にした", aircon(fan_mode="high")),
        ("もっと", "風量は、これ以上上げられぬ", aircon(fan_mode="high")),
        ("風を弱くして", "風量を中にした", aircon(fan_mode="medium")),
        ("エアコンを静かにして", "風量を弱にした", aircon(fan_mode="low")),
        ("元に戻して", "風量を中にした", aircon(fan_mode="medium")),
        ("風量自動にして", "風量を自動にした", {}),
        ("風量自動にして", "風量は、もう自動になっておる", {}),
        ("スイングして", "風向きを上下スイングにした", aircon(swing_mode="vertical")),
        ("スイング止めて", "風向きを固定にした", {}),
        ("風向きを下にして", "風向きに「下」はない。選べるのは固定、上下スイング", {}),
        ("左右にスイングして", "左右の風向きは、吾輩には変えられぬ", {}),
        ("エコモードにして", "モードをエコにした", aircon(preset="eco")),
        ("今なにモード？", "22度である。風量は自動、モードはエコである。", aircon(preset="eco")),
        ("エコモード解除", "モードを通常にした", {}),
        ("寒い", "23度にした", aircon(temperature=23)),
        ("暑い", "22度にした", {}),
    )


async def test_one_that_is_off_says_so_and_is_offered(check):
    await check(
        "寝室",
        ("風量を強にして", "3にしたぞ。運転は止まったまま", {"climate.bed": {"fan_mode": "3"}}),
        ("元に戻して", "2にした", {}),
        ("寒い", "暖房をつけるか？", {}),
        ("うん", "暖房", {"climate.bed": {"state": "heat"}}),
        ("元に戻して", "止めた", {}),
        (
            "エアコンを風量弱でつけて",
            "1にした",
            {"climate.bed": {"state": "heat", "fan_mode": "1"}},
        ),
    )


async def test_one_that_a_setting_starts_says_so_and_is_stopped_by_undo(say, ha, monkeypatch):
    async def set_fan_mode(self, fan_mode):
        self.change(state="heat", fan_mode=fan_mode)

    monkeypatch.setattr("demo.devices.air.Climate.async_set_fan_mode", set_fan_mode)
    assert "運転も始まった" in await say("風量を自動にして", "寝室")
    await say("元に戻して", "寝室")
    assert ha.states.get("climate.bed").state == "off"


async def test_fans_humidifiers_and_vacuums(check):
    def purifier(preset):
        return {"fan.purifier": {"state": "on", "preset": preset}}

    await check(
        "リビング",
        ("扇風機の首振りして", "首振りをオンにした", {"fan.living": {"oscillating": True}}),
        ("元に戻して", "首振りをオフにした", {}),
        ("ルンバもっと強く", "吸引力を最強にした", {"vacuum.robot": {"fan_mode": "max"}}),
        ("元に戻して", "吸引力を標準にした", {}),
        ("加湿器を自動にして", "モードを自動にした", {"humidifier.bed": {"state": "on"}}),
        ("元に戻して", "止めた", {}),
        ("空気清浄機を花粉モードにして", "「花粉」はない。選べるのは1、2、3、自動", {}),
        ("空気清浄機を強にして", "モードを3にした", purifier("level_3")),
        ("空気清浄機弱くして", "モードを2にした", purifier("level_2")),
    )


async def test_a_night_light_is_an_effect_or_the_least_brightness(check):
    night = {"light.bed": {"effect": "night"}}
    await check(
        "寝室",
        ("リビングを豆電球にして", "明るさを1%にした", {"light.living": {"brightness": 1}}),
        ("元に戻して", "60%", {}),
        ("常夜灯にして", "照明を常夜灯にした", night),
        ("元に戻して", "通常灯にした", {}),
        ("常夜灯にして", "常夜灯にした", night),
        ("全灯にして", "100%", {"light.bed": {"brightness": 100}}),
    )


async def added(ha, home, entity_id, entity, name, integration):
    """Put an entity in the study, as if an integration had made it."""
    await install(ha, entity_id, entity, name, home.areas["書斎"], integration=integration)
    async_expose_entity(ha, "conversation", entity_id, True)
    await ha.async_block_till_done()
    assert er.async_get(ha).async_get(entity_id).platform == integration


class PlainLight(light.LightEntity):
    _attr_color_mode = light.ColorMode.ONOFF
    _attr_supported_color_modes = frozenset({light.ColorMode.ONOFF})
    _attr_is_on = True


@pytest.mark.parametrize(
    ("service", "field"), [("send_light_mode", "mode"), ("press_light_button", "button_name")]
)
async def test_a_nature_remo_light_has_its_own_buttons(ha, home, say, service, field):
    await added(ha, home, "light.study", PlainLight(), "照明", "nature_remo")
    assert "「常夜灯」はない" in await say("常夜灯にして", "書斎")
    calls = async_mock_service(ha, "nature_remo", service)
    assert "常夜灯にした" in await say("常夜灯にして", "書斎")
    assert "全灯にした" in await say("全灯にして", "書斎")
    assert [each.data for each in calls] == [
        {"entity_id": "light.study", field: button} for button in ("night", "on-100")
    ]


class BlindTilt(cover.CoverEntity):
    _attr_supported_features = (
        cover.CoverEntityFeature.OPEN_TILT
        | cover.CoverEntityFeature.CLOSE_TILT
        | cover.CoverEntityFeature.SET_TILT_POSITION
    )
    _attr_current_cover_tilt_position = 100

    @property
    def is_closed(self):
        return not 20 <= self.current_cover_tilt_position <= 80

    async def async_open_cover_tilt(self):
        await self.async_set_cover_tilt_position(50)

    async def async_set_cover_tilt_position(self, tilt_position):
        self._attr_current_cover_tilt_position = tilt_position
        self.async_write_ha_state()


async def test_slats(ha, home, say, check):
    await check(
        "リビング",
        ("ブラインドの羽根を水平にして", "羽根を水平にした", {"cover.blind": {"tilt": 100}}),
        ("元に戻して", "角度を10%にした", {}),
        ("羽根ちょっと開けて", "角度を30%にした", {"cover.blind": {"tilt": 30}}),
    )
    await added(ha, home, "cover.study", blind := BlindTilt(), "ブラインド", "switchbot")
    for said, tilt in (
        ("ブラインドちょっと開けて", 90),
        ("ブラインド半分開けて", 75),
        ("羽根を水平にして", 50),
        ("元に戻して", 75),
        ("ブラインド開けて", 50),
    ):
        await say(said, "書斎")
        assert blind.current_cover_tilt_position == tilt, said
    assert "100%開いて" in await say("ブラインド開いてる？", "書斎")


class DialFan(fan.FanEntity):
    _attr_supported_features = fan.FanEntityFeature.SET_SPEED
    _attr_speed_count = 3
    _attr_percentage = 33

    async def async_set_percentage(self, percentage):
        self._attr_percentage = percentage
        self.async_write_ha_state()


async def test_a_small_number_is_a_notch(ha, home, say):
    await added(ha, home, "fan.study", dial := DialFan(), "扇風機", "test")
    assert "風量を2にした" in await say("風量2にして", "書斎")
    assert "選べるのは1、2、3" in await say("風量5にして", "書斎")
    assert dial.percentage == 66


async def test_a_model_and_an_action_reach_them(say, act, server, changes):
    call = {"name": "リビングのエアコン", "action": "select", "option": "エコ"}
    server.will(Reply(calls=[("control_device", call)]))
    assert "エコにした" in await say("電気代が心配だから、なんとかして")
    await act("control_device", name="climate.living", action="speed", step=-20)
    await act(
        "control_device", name="climate.living", action="select", setting="swing", option="on"
    )
    await act("control_device", name="ブラインド", action="tilt", value=70)
    with pytest.raises(ServiceValidationError):
        await act("control_device", name="climate.living", action="select", option="pollen")
    with pytest.raises(probatio.Invalid):
        await act("control_device", name="climate.living", action="on", setting="swing")
    assert changes() == {
        "climate.living": {"preset": "eco", "fan_mode": "low", "swing_mode": "vertical"},
        "cover.blind": {"tilt": 70},
    }
