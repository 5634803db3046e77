"""The bath, the washer, alarm panels, numbers, selects and automations, through the front door."""

from datetime import timedelta

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.exceptions import ServiceValidationError
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util

from demo.home import Home
from measure.scripted import Reply
from tests.integration.calling import ask, spoken

PANEL = "alarm_control_panel.guard"


@pytest.fixture
def options():
    return {"unlock_pin": "4821"}


def echonet(entity_id, name, hardware="ガス給湯器", **fields):
    made = {"integration": "echonetlite", "hardware": hardware}
    return {"id": entity_id, "name": f"{hardware} {name}", **made, **fields}


async def install(ha, *entities):
    return await Home.async_install(ha, {"areas": [], "entities": list(entities)})


async def helpers(ha, **config):
    for domain, each in config.items():
        assert await async_setup_component(ha, domain, {domain: each})
    await ha.async_block_till_done()
    for entity_id in ha.states.async_entity_ids(tuple(config)):
        async_expose_entity(ha, "conversation", entity_id, True)


def state(ha, entity_id):
    return ha.states.get(entity_id).state


@pytest.fixture
async def bath(ha, entry):
    degrees = {"value": 40, "min": 32, "max": 60, "step": 1, "unit": "°C"}
    return await install(
        ha,
        echonet("switch.fill", "Bath auto mode setting", state="off"),
        echonet("switch.boil", "Bath additional boil-up operation setting", state="off"),
        echonet("number.bath", "Set value of bath temperature", **degrees),
        echonet("number.tap", "Set value of hot water temperature", **degrees),
        echonet("sensor.bath", "Bath operation status monitor", state="Stopped"),
    )


async def test_the_bath_is_filled_and_told_of_as_it_is(ha, say, server, bath):
    assert (await say("お風呂沸いた？")).endswith("いまは、お湯はりも保温もしておらぬ。")
    assert (await say("お風呂沸かして")).endswith("お湯はりを始めたぞ。")
    for monitor, question, told in (
        ("Supplying Hot Water", "あと何分？", "まだお湯はりの途中である。あと何分かは分からぬ。"),
        ("Keeping Bath Temperature", "お風呂沸いた？", "お湯はりは済んで、いまは保温中である。"),
        ("unavailable", "お風呂沸いた？", "オンであるが、沸いたかどうかまでは分からぬ。"),
    ):
        ha.states.async_set("sensor.bath", monitor, ha.states.get("sensor.bath").attributes)
        assert (await say(question)).endswith(told)
    assert (await say("お風呂止めて")).endswith("お湯はりを止めたぞ。")
    assert "41度にした" in await say("お風呂の温度を1度上げて")
    assert (state(ha, "number.bath"), state(ha, "number.tap")) == ("41.0", "40")
    assert "32度から60度" in await say("給湯温度を70度にして")
    assert not server.requests


async def test_scalding_water_is_read_back_to_all_but_an_action(ha, say, act, server, bath):
    assert "48度にした" in await say("給湯温度を48度にして")
    assert "やけど" in await say("給湯温度を1度上げて")
    assert state(ha, "number.tap") == "48.0"
    assert "49度にした" in await say("うん")
    assert "予約はできぬ" in await say("30分後に給湯温度を60度にして")
    hot = {"name": "number.tap", "action": "set", "value": 55}
    server.will(Reply(calls=[("control_device", hot)]))
    assert "やけど" in await say("油汚れが落ちるようにしてほしいんだ")
    assert "確認が要る" in spoken(await ask(ha, "NekoControlDevice", **hot))
    assert state(ha, "number.tap") == "49.0"
    await act("control_device", **hot)
    assert state(ha, "number.tap") == "55.0"


async def test_a_water_heater(ha, say, entry):
    await install(ha, {"id": "water_heater.a", "name": "給湯器", "state": "on", "temperature": 40})
    assert (await say("給湯器を42度にして")).endswith("給湯器を42度にしたぞ。")
    assert (await say("給湯器は何度？")).endswith("給湯器はついていて、設定は42度である。")
    assert (await say("お風呂を41度にして")).endswith("お風呂の温度は、吾輩には変えられぬ。")
    assert (await say("お風呂沸かして")).endswith("お湯はりを操作できる機器は見当たらぬ。")
    await say("家中の全部消して")
    assert state(ha, "water_heater.a") == "on"


async def test_the_washer(ha, say, entry):
    def sensor(name, value, **attributes):
        ha.states.async_set(f"sensor.{len(name)}", value, {"friendly_name": name, **attributes})
        async_expose_entity(ha, "conversation", f"sensor.{len(name)}", True)

    end = (dt_util.utcnow() + timedelta(minutes=22, seconds=50)).isoformat()
    for left, attributes, run, told in (
        ("1380", {"device_class": "duration", "unit_of_measurement": "s"}, "run", "あと23分"),
        (end, {"device_class": "timestamp"}, "rinsing", "あと23分"),
        ("01:05", {}, "unknown", "あと1時間5分"),
        ("unknown", {}, "run", "まだ動いておる。あと何分かは分からぬ"),
        ("45", {"unit_of_measurement": "min"}, "stop", "いまは止まっておる"),
        ("0", {"unit_of_measurement": "min"}, "finished", "もう終わっておる"),
        ("9", {"unit_of_measurement": "min"}, "pause", "途中で止まっておる"),
        ("unavailable", {}, "unavailable", "分からぬ"),
    ):
        sensor("Washer Remaining time", left, **attributes)
        sensor("Washer State", run, device_class="enum")
        assert told in await say("洗濯あと何分？"), left


async def test_only_a_stronger_guard_needs_no_pin(ha, say, entry):
    await install(ha, {"id": PANEL, "name": "防犯", "state": "disarmed"})
    assert (await say("在宅警戒にして")).endswith("防犯を在宅警戒にしたぞ。")
    assert (await say("防犯を警戒にして")).endswith("防犯はもう在宅警戒になっておるぞ。")
    assert (await say("防犯を旅行モードにして")).endswith("防犯に長期不在の警戒はない。")
    assert (await say("防犯を外出にして")).endswith("防犯を外出警戒にしたぞ。")
    for weaker in ("元に戻して", "防犯を夜間にして", "防犯を解除して"):
        assert "暗証番号が要る" in await say(weaker)
        assert state(ha, PANEL) == "armed_away"
    assert (await say("4821")).endswith("防犯の警戒を解除したぞ。")
    assert (await say("防犯どうなってる？")).endswith("防犯は警戒が解除されておる。")


async def test_a_panel_that_needs_its_own_code(ha, say, act, entity_registry, entry):
    manual = {"platform": "manual", "name": "Guard", "code": "9999", "arming_time": 0}
    await helpers(ha, alarm_control_panel=[manual | {"unique_id": "a"}])
    assert "専用のコードが要る" in await say("警戒して")
    with pytest.raises(ServiceValidationError) as refused:
        await act("control_device", name=PANEL, action="select", option="home")
    assert refused.value.translation_key == "tool_needs_code"
    entity_registry.async_update_entity_options(PANEL, PANEL[:19], {"default_code": "9999"})
    await say("警戒して")
    assert state(ha, PANEL) == "armed_away"


async def test_what_leads_to_disarming_is_an_entrance(ha, say, entry):
    await install(ha, {"id": PANEL, "name": "防犯", "state": "armed_night"})

    def script(name, action):
        step = {"action": f"alarm_control_panel.{action}", "target": {"entity_id": PANEL}}
        return {"alias": name, "sequence": [step]}

    scripts = {"a": ("あか", "alarm_disarm"), "b": ("あお", "alarm_arm_home")}
    await helpers(
        ha,
        script={key: script(*each) for key, each in scripts.items()}
        | {"c": script("きいろ", "alarm_arm_away")},
    )
    apply = {"scene_id": "d", "entities": {PANEL: "disarmed"}}
    assert await async_setup_component(ha, "scene", {})
    await ha.services.async_call("scene", "create", apply, blocking=True)
    async_expose_entity(ha, "conversation", "scene.d", True)
    for name in ("script.a", "script.b", "scene.d"):
        assert "確認が要る" in spoken(await ask(ha, "NekoControlDevice", name=name, action="on"))
    assert "あかは防犯の警戒をゆるめる" in await say("あかを実行して")
    assert "警戒をゆるめることは、予約できぬ" in await say("5分後に防犯を解除して")
    assert state(ha, PANEL) == "armed_night"
    await ask(ha, "NekoControlDevice", name="script.c", action="on")
    assert state(ha, PANEL) == "armed_away"


async def test_helpers_are_guarded_only_where_they_lead_to_a_door(ha, say, entry, changes):
    def opens(alias, **trigger):
        step = {"action": "cover.open_cover", "target": {"entity_id": "cover.garage"}}
        return {"alias": alias, "triggers": [trigger], "actions": [step]}

    await helpers(
        ha,
        input_select={"at": {"name": "在宅状態", "options": ["在宅", "外出", "帰宅"]}},
        input_number={"n": {"name": "接近度", "min": 0, "max": 10}},
        counter={"c": {"name": "来客数", "minimum": 0}},
        input_button={"b": {"name": "ごはんボタン"}},
        automation=[
            opens("お迎え", trigger="state", entity_id="input_select.at", to="帰宅"),
            opens("お出迎え", trigger="numeric_state", entity_id="input_number.n", above=5),
            {"alias": "人感センサー", "triggers": [], "actions": [{"event": "ran"}, {"delay": 0}]},
        ],
    )
    for said, told in (
        ("在宅状態を外出にして", "在宅状態を外出にしたぞ"),
        ("在宅状態は？", "在宅状態は外出になっておる"),
        ("在宅状態を旅行にして", "旅行"),
        ("在宅状態を帰宅にして", "暗証番号"),
        ("在宅状態を次にして", "暗証番号"),
        ("接近度を3にして", "接近度を3にしたぞ"),
        ("接近度を3上げて", "暗証番号"),
        ("来客数を2増やして", "来客数を2にしたぞ"),
        ("来客数をマイナス1にして", "0が限度"),
        ("ごはんボタン押して", "押した"),
        ("お迎えの自動化を実行して", "暗証番号"),
        ("お迎えの自動化を止めて", "お迎えを無効にしたぞ"),
        ("お迎えの自動化を有効にして", "よいのだな？"),
        ("人感センサーの自動化は有効？", "人感センサーは有効である"),
    ):
        assert told in await say(said), said
        if told in ("暗証番号", "よいのだな？"):
            await say("やめて")
    assert (state(ha, "input_select.at"), changes()) == ("外出", {})


async def test_an_automation_is_run(ha, say, entry):
    steps = [{"action": "cover.close_cover", "target": {"entity_id": "cover.curtain"}}]
    steps.insert(0, steps[0] | {"action": "cover.open_cover"})
    await helpers(ha, automation=[{"alias": "ひなたぼっこ", "triggers": [], "actions": steps}])
    assert (await say("ひなたぼっこを実行して")).endswith("ひなたぼっこを実行したぞ。")
    await ha.async_block_till_done()
    assert ha.states.async_all("automation")[0].attributes["last_triggered"]


async def test_a_select_that_opens_an_entrance(ha, entry):
    ways = {"state": "stop", "options": ["open", "close", "stop"]}
    await install(
        ha,
        echonet("select.garage", "Operation setting", "ガレージシャッター", **ways),
        echonet("select.window", "Operation setting", "寝室の雨戸", **ways),
        echonet("select.lock", "Mode", "A1", state="lock", options=["lock", "unlock"]),
    )
    for name, option, guarded in (
        ("select.garage", "open", True),
        ("select.lock", "unlock", True),
        ("select.window", "open", False),
    ):
        await ask(ha, "NekoControlDevice", name=name, action="select", option=option)
        assert (state(ha, name) != option) == guarded


async def test_an_appliances_numbers_stay_out_of_the_prompt(ha, say, server, bath):
    await helpers(ha, input_number={"n": {"name": "給餌量", "min": 0, "max": 50}})
    server.will(Reply("さあな。"))
    await say("宇宙はどうして広いの")
    prompt = server.requests[-1]["messages"][0]["content"]
    assert "給餌量" in prompt
    assert "温度" not in prompt


async def test_an_option_is_asked_for_or_kept_for_later(ha, say, act, entry):
    vane = {"swing_mode": "up", "swing_modes": ["swing", "up", "down"]}
    await install(
        ha,
        {"id": "climate.a", "name": "エアコン", "state": "heat", "temperature": 22, **vane},
        {"id": "number.feed", "name": "給餌量", "value": 20, "min": 5, "max": 50, "unit": "g"},
    )
    for answer, option in (("下", "down"), ("スイング", "swing")):
        assert "スイング、上、下のどれ" in await say("エアコンの風向き変えて")
        await say(answer)
        assert ha.states.get("climate.a").attributes["swing_mode"] == option
    later = {"op": "add", "kind": "call", "when": "10分後", "name": "エアコン", "action": "select"}
    assert (
        "風向きを上に" in (await act("schedule", **later, option="up", setting="swing"))["speech"]
    )
    with pytest.raises(ServiceValidationError):
        await act("control_device", name="給餌量", action="set", temperature=30)
    assert float(state(ha, "number.feed")) == 20
