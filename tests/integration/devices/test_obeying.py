"""Neko says that a device did something only if the device's own state agrees."""

import asyncio

import pytest
from homeassistant.components import climate
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.exceptions import HomeAssistantError
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import async_mock_service

from custom_components.neko.devices import controller, verification
from demo.devices import Climate, Light
from tests.integration.things import install
from tests.integration.waiting import finished, until

pytestmark = pytest.mark.usefixtures("entry")


class Remo(Climate):
    """As Nature Remo's integrations: each mode has its own range, and its own last setting."""

    RANGES = {"cool": (18, 30), "heat": (14, 28), "auto": (-2, 2)}  # noqa: RUF012
    _attr_target_temperature_step = 1

    def __init__(self):
        super().__init__({"id": "climate.remo", "name": "エアコン", "state": "off"})
        self.start("off")

    def start(self, state, mode="cool"):
        self.mode = mode if state == "off" else state
        self.settings = {"cool": 27, "heat": 20, "auto": 0}
        if self.hass:
            self.change(state=state, temperature=self.settings.get(self.mode, 0))

    @property
    def hvac_modes(self):
        return [mode for mode in climate.HVACMode if mode != "heat_cool"]

    @property
    def min_temp(self):
        return self.RANGES.get(self.mode, (0, 0))[0]

    @property
    def max_temp(self):
        return self.RANGES.get(self.mode, (0, 0))[1]

    @property
    def supported_features(self):
        return climate.ClimateEntityFeature(int(self.mode in self.RANGES))

    async def async_set_hvac_mode(self, hvac_mode):
        await asyncio.sleep(0)
        self.mode = self.mode if hvac_mode == "off" else str(hvac_mode)
        self.change(state=str(hvac_mode), temperature=self.settings.get(self.mode, 0))

    async def async_set_temperature(self, **kwargs):
        self.settings[self.mode] = kwargs["temperature"]
        self.change(state=self.mode, temperature=kwargs["temperature"])


class Polled(Light):
    """Obeys, but shows it only when it is next read."""

    def change(self, **fields):
        self.unread = fields

    async def async_update(self):
        self.fields |= self.unread


@pytest.fixture
async def remo(ha):
    async_expose_entity(ha, "conversation", "climate.living", False)
    async_expose_entity(ha, "conversation", "switch.living_aircon", False)
    return await install(ha, "climate.remo", Remo(), "エアコン")


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(controller, "PATIENCE_S", 0.02)
    for name in ("WAITS_S", "SLOW_WAITS_S", "MODE_WAITS_S"):
        monkeypatch.setattr(verification, name, (0.2, 0.05))


def deafen(device):
    """Make it accept every call, and do nothing."""

    async def ignore(*_args, **_kwargs):
        pass

    for name in ("turn_on", "set_percentage", "set_temperature", "set_humidity"):
        setattr(device, f"async_{name}", ignore)
    device.change = lambda **_fields: None


async def test_each_mode_has_its_own_range_and_setting(remo, say):
    for before, order, after, words in (
        ("cool", "暖房を23度にして", ("heat", 23), "暖房の23度"),
        ("dry", "冷房を26度にして", ("cool", 26), "冷房の26度"),
        ("auto", "冷房を26度にして", ("cool", 26), "冷房の26度"),
        ("cool", "暖房を16度にして", ("heat", 16), "暖房の16度"),
        ("off", "暖房を15度にして", ("heat", 15), "暖房の15度"),
        ("cool", "エアコンを暖房にして", ("heat", 20), "暖房の20度"),
        ("cool", "エアコンを除湿にして", ("dry", 0), "除湿にした"),
        ("cool", "エアコンを自動にして", ("auto", 0), "自動運転にした"),
        ("auto", "エアコンを1度下げて", ("auto", -1), "標準より1度低め"),
        ("cool", "暖房を30度にして", ("cool", 27), "14度から28度まで"),
        ("dry", "エアコンを26度にして", ("dry", 0), "冷房か暖房"),
        ("auto", "エアコンを26度にして", ("auto", 0), "冷房か暖房"),
    ):
        remo.start(before)
        assert words in await say(order), (before, order)
        assert (remo.fields["state"], remo.fields["temperature"]) == after, (before, order)
        assert after[0] == "cool" or remo.settings["cool"] == 27


async def test_an_offset_is_not_read_as_a_temperature(remo, say):
    for state, offset, words in (
        ("auto", 0, "自動運転で、設定は標準である"),
        ("auto", -1, "設定は標準より1度低めである"),
        ("off", 2, "設定は標準より2度高めである"),
        ("dry", 0, "除湿である"),
    ):
        remo.start(state, "auto")
        remo.change(temperature=offset)
        assert words in await say("エアコン何度にしてたっけ")


async def test_a_change_of_mode_is_undone_and_a_chosen_mode_takes_the_temperature(remo, say):
    for before in ("auto", "dry", "cool"):
        remo.start(before)
        was = dict(remo.fields)
        await say("暖房を23度にして")
        await say("やっぱり戻して")
        assert remo.fields == was
    remo.start("dry")
    await say("エアコンを消して")
    remo._attr_current_temperature = 29
    remo.change()
    assert "冷房の26度" in await say("エアコンを26度にして")
    assert (remo.fields["state"], remo.fields["temperature"]) == ("cool", 26)


@pytest.mark.usefixtures("hurried")
async def test_a_device_that_ignores_the_call_has_failed(home, act, say, notices):
    home.devices["lock.front"].change(state="unlocked")
    orders = {
        "light.bedroom": ("on", {}),
        "light.study": ("brightness", {"value": 80}),
        "light.bulb": ("color", {"color": "青"}),
        "switch.kotatsu": ("off", {}),
        "fan.bedroom": ("speed", {"value": 80}),
        "humidifier.bedroom": ("humidity", {"value": 70}),
        "cover.curtain": ("open", {}),
        "climate.living": ("aircon", {"mode": "heat", "temperature": 22}),
        "media_player.tv": ("volume", {"value": 10}),
        "vacuum.robot": ("dock", {}),
    }
    for entity_id in (*orders, "lock.front"):
        deafen(home.devices[entity_id])
    assert "指示を送った" in await say("玄関の鍵をかけて")
    for entity_id, (action, more) in orders.items():
        response = await act("control_device", name=entity_id, action=action, **more)
        assert response["results"][0]["status"] == "underway", entity_id
    await until(lambda: len(notices()) == len(orders) + 1)
    assert "さきほどの玄関の鍵の操作は失敗した" in await say("今何時？")


@pytest.mark.usefixtures("hurried")
async def test_a_lock_that_sticks_has_failed(ha, home, say, notices):
    lock = home.devices["lock.front"]
    shown = ha.states.get(lock.entity_id).attributes
    lock.change(state="unlocked")
    lock.change = lambda **_: ha.states.async_set(lock.entity_id, "locking", shown)
    for end in ("jammed", "unlocked", "locking"):
        ha.states.async_set(lock.entity_id, "unlocked", shown)
        assert "指示を送った" in await say("玄関の鍵をかけて")
        ha.states.async_set(lock.entity_id, end, shown)
        await finished("neko l")
        assert "失敗した" in await say("今何時？"), end
    assert notices()


@pytest.mark.usefixtures("hurried")
async def test_slow_silent_and_overruled_devices_have_not_failed(ha, home, act, say, notices):
    fields = {"id": "light.polled", "name": "門の灯り", "state": "off"}
    await install(ha, "light.polled", Polled(fields), "門の灯り")
    remote = home.devices["light.living"]
    remote._attr_assumed_state = True
    remote.change()
    deafen(remote)
    assert "つけた" in await say("リビングの照明をつけて")

    fan, relay = home.devices["fan.bedroom"], home.devices["switch.kotatsu"]
    report, pulse = fan.change, relay.change
    fan.change = lambda **fields: ha.loop.call_later(0.1, lambda: report(**fields))
    relay.change = lambda **fields: (pulse(**fields), pulse(state="on"))
    deafen(home.devices["light.bedroom"])
    await act("control_device", name="門の灯り、扇風機、寝室の照明", action="on")
    await act("control_device", name="寝室の照明、こたつ", action="off")
    for domain in ("light", "fan", "switch"):
        await finished(f"neko {domain}.")
    assert ha.states.is_state("light.polled", "on")
    assert notices() == []


async def test_the_reply_waits_for_a_report_and_no_longer(ha, home, say, monkeypatch):
    monkeypatch.setattr(controller, "PATIENCE_S", 1000)
    fan, curtain = home.devices["fan.bedroom"], home.devices["cover.curtain"]
    report = fan.change
    fan.change = lambda **fields: ha.loop.call_later(0.05, lambda: report(**fields))
    shown = ha.states.get(curtain.entity_id).attributes
    curtain.change = lambda **_: ha.states.async_set(curtain.entity_id, "opening", shown)
    async with asyncio.timeout(9):
        assert "つけた" in await say("扇風機をつけて")
        assert "つけた" in await say("寝室の照明をつけて")
        assert "指示を送った" in await say("カーテンを開けて")


async def test_a_running_script_is_not_said_to_have_started(ha, act):
    script = {"alias": "就寝準備", "sequence": [{"delay": 60}]}
    assert await async_setup_component(ha, "script", {"script": {"night": script}})
    async_expose_entity(ha, "conversation", "script.night", True)
    for words in ("実行した", "もう動いておる"):
        assert words in (await act("control_device", name="就寝準備", action="on"))["speech"]
    await ha.services.async_call("script", "turn_off", {"entity_id": "script.night"}, True)


async def add_scripts(hass, **sequences):
    scripts = {key: {"sequence": steps} for key, steps in sequences.items()}
    assert await async_setup_component(hass, "script", {"script": scripts})
    for key in scripts:
        async_expose_entity(hass, "conversation", f"script.{key}", True)


async def test_a_script_that_ends_in_an_error_has_failed(ha, act, say, notices):
    error, broken = {"stop": "水がない", "error": True}, {"action": "test.broken"}
    false = {"condition": "template", "value_template": "{{ false }}"}
    async_mock_service(ha, "test", "broken", raise_exception=HomeAssistantError("offline"))
    failing = {
        "stops": [error],
        "raises": [broken],
        "lacks": [{"action": "test.absent"}],
        "nested": [{"if": "{{ true }}", "then": [error]}],
        "soon": [{"delay": 0.05}, error],
        "expires": [
            {"wait_template": "{{ false }}", "timeout": 0.05, "continue_on_timeout": False}
        ],
    }
    sound = {
        "ends": [{"stop": "済んだ"}],
        "declines": [false],
        "goes_on": [broken | {"continue_on_error": True}, false],
    }
    await add_scripts(ha, **failing, **sound)
    for key in failing:
        ha.config.language = "ja"
        with pytest.raises(HomeAssistantError, match="失敗した"):
            await act("control_device", name=f"script.{key}", action="on")
    assert "失敗した" in await say("stopsを実行して")
    for key in sound:
        response = await act("control_device", name=f"script.{key}", action="on")
        assert "実行した" in response["speech"], key
    assert notices() == []


async def test_a_long_script_is_answered_at_once_and_may_fail_late(
    ha, entry, say, notices, monkeypatch
):
    monkeypatch.setattr(controller, "PATIENCE_S", 1000)
    wait = {"wait_for_trigger": [{"trigger": "event", "event_type": "go"}]}
    await add_scripts(ha, waits=[wait, {"stop": "", "error": True}], sleeps=[{"delay": 60}])
    async with asyncio.timeout(9):
        for key in ("sleeps", "waits"):
            assert "実行した" in await say(f"{key}を実行して")
    ha.bus.async_fire("go")
    await until(notices)
    assert "さきほどのwaitsの操作は失敗した" in await say("今何時？")
    await ha.config_entries.async_reload(entry.entry_id)
    assert ha.states.is_state("script.sleeps", "on")
    await ha.services.async_call("script", "turn_off", {"entity_id": "script.sleeps"}, True)


async def test_a_fault_in_one_device_costs_that_device_only(ha, home, act, say, caplog):
    for error in (KeyError("token=hunter2"), asyncio.CancelledError()):

        async def fail(*_args, error=error, **_kwargs):
            raise error

        home.reset({})
        caplog.clear()
        home.devices["fan.bedroom"].async_turn_on = fail
        reply = await say("扇風機と寝室の照明をつけて")
        assert "扇風機の操作に失敗した" in reply
        assert "寝室の照明をつけた" in reply
        logged = [each.getMessage() for each in caplog.records if each.name.endswith(".neko")]
        assert "fan.bedroom" in "".join(logged)
        assert "hunter2" not in "".join(logged)

    ha.states.async_set("climate.living", "cool", {"hvac_modes": ["cool"], "min_temp": "low"})
    ha.states.async_set("light.odd", "on", {"supported_color_modes": 7, "brightness": "dim"})
    ha.states.async_set("fan.odd", "on", {"supported_features": None})
    ha.config.language = "ja"
    with pytest.raises(HomeAssistantError, match="失敗した"):
        await act("control_device", name="climate.living, light.study", action="on", value=25)
    assert home.devices["light.study"].fields["brightness"] == 25
    assert "climate.living" in caplog.text
