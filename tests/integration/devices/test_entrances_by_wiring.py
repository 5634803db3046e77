"""Whatever opens the house is guarded, and nothing else is asked about. Model-labelled."""

import random
import time
from fnmatch import fnmatchcase

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import llm
from homeassistant.helpers.template import Template
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import MockConfigEntry, async_mock_service

from custom_components.neko.devices.entrances.results import result_of_command
from custom_components.neko.devices.entrances.templates import outputs
from custom_components.neko.tools import grounding
from demo.home import Home
from measure.scripted import Reply
from tests.integration.phrases import phrase
from tests.integration.things import Button, Camera, install

PIN, YES, FREE = "pin", "yes", "free"


def do(action, entity_id=None, **data):
    target = {"target": {"entity_id": entity_id}} if entity_id else {}
    return {"action": action, **target, "data": data}


def when(entity_id, *actions, **trigger):
    triggers = [{"trigger": "state", "entity_id": entity_id, **trigger}]
    return {"triggers": triggers, "actions": list(actions)}


UNLOCK = do("lock.unlock", "lock.front")
LIGHT = do("light.turn_on", "light.living")
SHELL = do("shell_command.run")


def need(speech):
    return PIN if "暗証番号" in speech else YES if speech.endswith("よいのだな？") else FREE


@pytest.fixture(autouse=True)
def traced_without_a_fault(caplog):
    """A fault would be asked about too."""
    yield
    assert not [each for each in caplog.get_records("call") if "Tracing" in each.getMessage()]


@pytest.fixture
def needs(ha, say, server, home, monkeypatch):
    """Has the model work an entity for a voice, and returns what the cat wants first.

    It counts as named, so that any question is the one about entrances.
    """
    monkeypatch.setattr(grounding.mentions, "names_device", lambda *_: True)

    async def work(entity_id, action="on"):
        async_expose_entity(ha, "conversation", entity_id, True)
        before, asked = home.snapshot(), len(server.requests)
        server.will(Reply(calls=[("control_device", {"name": entity_id, "action": action})]))
        say.conversation_id = None
        speech = await say("例のやつをよろしく頼みたいのだけれど")
        await ha.async_block_till_done()
        assert len(server.requests) == asked + 1, speech
        assert need(speech) == FREE or home.changed_since(before) == {}
        home.reset({})
        await ha.async_block_till_done()
        return need(speech)

    return work


async def set_up(hass, **config):
    for domain in config:
        assert await async_setup_component(hass, domain, config)
    await hass.async_block_till_done()


async def check_scripts(hass, needs, cases, **others):
    scripts = {f"s{place}": {"sequence": steps} for place, (_, *steps) in enumerate(cases)}
    await set_up(hass, script=scripts | others)
    for key in scripts:  # together, so that the grammar is built once
        async_expose_entity(hass, "conversation", f"script.{key}", True)
    assert all(state.state == "off" for state in hass.states.async_all("script"))
    for domain, name in (("shell_command", "run"), ("notify", "phone"), ("remote", "send_command")):
        async_mock_service(hass, domain, name)
    found = [(await needs(f"script.{key}"), *each["sequence"]) for key, each in scripts.items()]
    assert [each for each, case in zip(found, cases, strict=True) if each != case] == []


async def add(hass, domain, names, **fields):
    resting = {"switch": {"state": "off"}, "cover": {"position": 0}, "lock": {"state": "locked"}}
    fields |= resting.get(domain, {"fired": 0})
    first = len(hass.states.async_all())
    rows = [
        {"id": f"{domain}.n{first + place}", "name": name, **fields}
        for place, name in enumerate(names)
    ]
    await Home.async_install(hass, {"areas": [{"name": "ガレージ"}], "entities": rows})
    return {row["name"]: row["id"] for row in rows}


NAMES = {
    ("switch", PIN): "電気錠,玄関ドア,オートロック解除,勝手口の鍵,門扉,ｶﾞﾚｰｼﾞ,車庫のリモコン,"
    "インターホン解錠,Front Door,Gate Relay 2,電気錠 Lock setting1,照明つきのドア,オレンジの扉",
    ("button", PIN): "Unlatch,ドアを開ける,Open door,Lock 'n' Go,エントランス開,ガレージ開閉,"
    "Intercom open,Buzz in",
    ("cover", PIN): "裏の門,ガレージシャッター1,Driveway Gate,勝手口,倉庫のシャッター",
    ("switch", YES): "玄関,玄関ボット",
    ("switch", FREE): "ドアの照明,玄関の照明,門灯,加湿器 チャイルドロック,Child lock,キーロック,"
    "ドアホン,Doorbell chime volume,Front Door Light,Light by the door,ガレージの換気扇,"
    "Zigbee Gateway,ゲートウェイ,アウトドア電源,ヘッドアンプ,ドア横のプラグ,Clock,冷蔵庫 ドア,"
    "玄関の水槽,広告ブロック",
    ("button", FREE): "玄関チャイム,施錠ボタン,ドアを閉める,Close garage door,Front Door Restart,"
    "ロックを流す",
    ("cover", FREE): "窓のシャッター,雨戸,ドアのカーテン,電動シャッター,ガレージの窓",
}


BESIDE_OTHER_THINGS = {
    ("lock", PIN): "冷蔵庫横の勝手口,勝手口（洗濯機側）,洗濯機の横のドア,Back door by the washer,"
    "Kitchen by the fridge,テラス（洗濯機）,乾燥機の奥,チャイルドロック付きドア,"
    "勝手口 チャイルドロック",
    ("lock", FREE): "洗濯機のドアロック,Washer door lock,冷蔵庫の鍵,加湿器 チャイルドロック,"
    "Dryer child lock",
    ("switch", PIN): "玄関の鍵 (電池式),玄関の鍵（カメラ側）,Front Door Lock (battery),"
    "玄関の鍵 電池式,電気錠【センサー】,Gate with camera,洗濯機の隣のドア,冷蔵庫前の勝手口の鍵",
    ("cover", PIN): "ガレージシャッター（窓側）,窓側のガレージシャッター,ガレージ（母屋）,"
    "Garage (window side),車庫シャッター[カメラ]",
    ("switch", FREE): "玄関ドア（照明）,ガレージ（ポンプ）,Front Door (chime),窓側の照明,"
    "洗濯機 ドアロック,玄関の加湿器 チャイルドロック,玄関のセンサー付きライト",
    ("cover", FREE): "シャッター（窓側）,ガレージ（窓）,開閉",
}
LOCKS_AND_INTERCOMS = {
    ("switch", PIN): "玄関 JEM-A,玄関 HA端子,サムターン,Maglock,bitlock,インターホンのボット,"
    "勝手口JEMA,Qrio,スマートキー,ドアホン SwitchBot",
    ("button", PIN): "ドアホン 開,ドア開ブザー,ガレージ閉/開,解錠ブザー,テレビドアホン 解除,"
    "Doorbell open,車庫 開/停/閉,Garage up/down,ガレージ 閉める/開ける,玄関ドアホン 開",
    ("button", YES): "Doorbell Relay 1,開ける,Open,インターホン リレー,開ボタン,Intercom trigger",
    ("switch", FREE): "床暖房 JEM-A,給湯器 HA端子,インターホン ミュート解除,Doorbell LED",
    ("button", FREE): "カーテンを開ける,Open Netflix,インターホン録画開始,ドアのブザー,開始",
}


@pytest.mark.parametrize("table", [NAMES, BESIDE_OTHER_THINGS, LOCKS_AND_INTERCOMS])
async def test_an_entrance_is_known_by_its_name(ha, needs, table):
    wrong = []
    for (domain, wanted), names in table.items():
        for name, entity_id in (await add(ha, domain, names.split(","))).items():
            found = await needs(entity_id, "unlock" if domain == "lock" else "on")
            wrong += [(name, found)] if found != wanted else []
    assert wrong == []


async def test_what_may_be_the_only_entrance_is_asked_about(ha, home, needs, entry):
    for each in ("lock.front", "cover.garage"):
        await home.devices.pop(each).async_remove(force_remove=True)
    found = await add(ha, "button", ["Doorbell Relay 1", "開ける", "Relay 2", "Open"])
    for name, model in (("Relay 2", "Video intercom"), ("Open", "Curtain 3")):
        device = dr.async_get(ha).async_get_or_create(
            config_entry_id=entry.entry_id, identifiers={("test", model)}, model=model
        )
        er.async_get(ha).async_update_entity(found[name], device_id=device.id)
    assert [await needs(each) for each in found.values()] == [YES, YES, YES, FREE]
    await check_scripts(ha, needs, [(YES, do("rest_command.doorbell_relay")), (FREE, SHELL)])


async def test_a_switch_is_guarded_both_ways_and_a_lock_or_cover_only_one(ha, needs, typed, say):
    lock = (await add(ha, "switch", ["裏口の電気錠"]))["裏口の電気錠"]
    assert [await needs(lock, action) for action in ("on", "off", "press")] == [PIN] * 3
    assert await needs("lock.front", "lock") == FREE
    assert [await needs("cover.garage", each) for each in ("close", "off", "stop")] == [FREE] * 3
    assert need(await typed("裏口の電気錠をオンにして")) == YES
    assert ha.states.get(lock).state == "off"
    await typed("はい")
    assert ha.states.get(lock).state == "on"


async def test_an_entrance_is_known_by_its_device_or_its_first_name(ha, needs, entry):
    entities, devices = er.async_get(ha), dr.async_get(ha)
    found = await add(ha, "switch", ["Relay 1", "LED", "予備", "Operation status", "Unlatch"])
    board, panel = (
        devices.async_get_or_create(
            config_entry_id=entry.entry_id, identifiers={("test", model)}, model=model
        )
        for model in ("ESP32", "Electric lock")
    )
    for each in ("cover.garage", found["Relay 1"], found["LED"], found["予備"]):
        entities.async_update_entity(each, device_id=board.id)
    entities.async_update_entity(found["Operation status"], device_id=panel.id)
    entities.async_update_entity(found["Unlatch"], name="いらっしゃい")
    assert [await needs(each) for each in found.values()] == [PIN, FREE, YES, PIN, PIN]


async def test_scripts_that_reach_an_entrance(ha, needs):
    lock = er.async_get(ha).async_get("lock.front")
    await set_up(
        ha,
        input_boolean={"guest": {}},
        automation=[
            {"alias": "a", "triggers": [], "actions": [UNLOCK]},
            {"triggers": [{"trigger": "event", "event_type": "come"}], "actions": [UNLOCK]},
            when("input_boolean.guest", {"event": "come"}, to="on"),
        ],
    )
    chain = {f"c{n}": {"sequence": [do(f"script.c{n + 1}"), do("script.c0")]} for n in range(40)}
    cases = [
        (PIN, do("scene.apply", entities={"lock.front": "unlocked"})),
        (PIN, do("scene.apply", entities={"cover.garage": {"state": "open"}})),
        (PIN, do("scene.apply", entities="{{ {'lock.front': 'unlocked'} }}")),
        (PIN, do("scene.create", scene_id="x", entities={"lock.front": "unlocked"})),
        (PIN, {"action": "neko.control_device", "data": {"name": "鍵", "action": "unlock"}}),
        (PIN, {"action": "neko.control_device", "data": {"name": "ガレージ", "action": "on"}}),
        (PIN, do("automation.trigger", "automation.a")),
        (PIN, {"event": "come"}),
        (PIN, do("homeassistant.toggle", "input_boolean.guest")),
        (PIN, do("{{ 'lock.' ~ 'unlock' }}", "lock.front")),
        (PIN, do("lock.{{ verb }}", "lock.front")),
        (PIN, do("lock.unlock", "{{ which }}")),
        (PIN, {"service_template": "{{ 'lock.open' }}", "entity_id": "lock.front"}),
        (PIN, {"variables": {"x": "cover.garage"}}, do("cover.open_cover", "{{ x }}")),
        (PIN, do("cover.open_cover", "all")),
        (PIN, {"action": "cover.toggle", "data": {"entity_id": "cover.curtain, cover.garage"}}),
        (PIN, do("cover.set_cover_position", "cover.garage", position=20)),
        (PIN, {"parallel": [{"repeat": {"count": 1, "sequence": [UNLOCK]}}]}),
        (PIN, {"choose": [], "default": [do("lock.unlock", lock.id)]}),
        (PIN, do("rest_command.unlock_door")),
        (PIN, do("conversation.process", text="玄関の鍵を開けて")),
        (PIN, do("script.turn_on", "script.c0")),
    ]
    await check_scripts(ha, needs, cases, **chain, c40={"sequence": [UNLOCK]})


async def test_scripts_that_cannot_be_seen_through(ha, needs):
    cases = [
        (YES, SHELL),
        (YES, do("mqtt.publish", topic="a/b", payload="1")),
        (YES, do("{{ states('input_text.what') }}")),
        (YES, do("cover.open_cover", "{{ states('input_text.what') }}")),
        (YES, do("homeassistant.turn_on", "{{ what }}")),
        (YES, do("remote.send_command", "remote.hub", command="b64:JgBQ")),
        (YES, {"event": "for_somebody_else"}),
        (YES, {"action": "neko.control_device", "data": {"name": "{{ x }}", "action": "on"}}),
    ]
    await check_scripts(ha, needs, cases)


async def test_ordinary_scripts_are_not_asked_about(ha, needs):
    await set_up(
        ha, automation={"triggers": [{"trigger": "event", "event_type": "dim"}], "actions": [LIGHT]}
    )
    async_mock_service(ha, "rest_command", "line_notify")
    either = (
        "{% if is_state('lock.front', 'locked') %}light.turn_on{% else %}light.turn_off{% endif %}"
    )
    cases = [
        (FREE, do("light.turn_on", "light.living", brightness_pct="{{ 10 + 20 }}")),
        (FREE, do("light.turn_on", "{{ 'light.living' | lower }}")),
        (FREE, do("switch.turn_off", "{{ 'switch.kotatsu' | lower }}")),
        (FREE, do(either, "light.living")),
        (
            FREE,
            do("notify.phone", message="鍵を開けて", data={"actions": [{"action": "lock.unlock"}]}),
        ),
        (FREE, do("rest_command.line_notify", message="玄関のドア")),
        (FREE, do("remote.send_command", "remote.hub", device="tv", command="power")),
        (FREE, do("lock.lock", "all"), do("cover.close_cover", "cover.garage")),
        (FREE, do("cover.close_cover", "cover.garage"), do("cover.open_cover", "cover.curtain")),
        (FREE, do("scene.apply", entities={"lock.front": "locked", "light.living": True})),
        (FREE, {"action": "homeassistant.turn_off", "target": {"area_id": "xuan_guan"}}),
        (FREE, {"condition": "state", "entity_id": "lock.front", "state": "unlocked"}, LIGHT),
        (FREE, UNLOCK | {"enabled": False}),
        (FREE, {"event": "dim"}),
        (FREE, {"action": "neko.control_device", "data": {"name": "こたつ", "action": "off"}}),
        (FREE, {"action": "neko.control_device", "data": {"name": "玄関の鍵", "action": "lock"}}),
    ]
    await check_scripts(ha, needs, cases)


async def test_scripts_that_give_orders_to_a_smart_speaker(ha, needs):
    order = "アレクサ、玄関の鍵を開けて"
    cases = [
        (PIN, do("neko.speak", text=order)),
        (PIN, do("neko.broadcast", channel="voice", text=order)),
        (PIN, do("neko.broadcast", channel="alexa_say", text=order)),
        (PIN, do("neko.notify", kind="info", summary=order)),
        (PIN, do("notify.phone", message="TTS", data={"tts_text": order})),
        (PIN, do("tts.speak", "tts.any", message="OK Google, unlock the front door")),
        (PIN, do("assist_satellite.announce", "all", message=f"<speak>{order}</speak>")),
        (PIN, do("script.tell", words=order)),
        (PIN, {"variables": {"x": order}}, do("tts.cloud_say", message="{{ now() }} {{ x }}")),
        (YES, do("tts.speak", "tts.any", message="アレクサ、{{ states('input_text.what') }}")),
        (FREE, do("notify.phone", title="Alexa", message="ご飯", data={"tag": "alexa_call"})),
        (FREE, do("script.tell", words="玄関の鍵を開けておいて")),
        (FREE, do("notify.phone", message="アレクサの調子が悪い。{{ now() }}")),
    ]
    tell = {"sequence": [do("notify.phone", message="{{ words }}")]}
    await check_scripts(ha, needs, cases, tell=tell)


def each_of(items, *steps):
    return {"repeat": {"for_each": items, "sequence": list(steps)}}


async def test_targets_that_are_written_out_are_read(ha, needs):
    open_it, item = do("cover.open_cover", "{{ c }}"), "{{ repeat.item }}"
    curtain, garage = ({"variables": {"c": f"cover.{each}"}} for each in ("curtain", "garage"))
    dark = {"condition": "state", "entity_id": "light.living", "state": "off"}
    lit = "{{ area_entities('寝室') | select('is_state', 'on') | list }}"
    pairs = [{"do": "open", "it": "cover.curtain"}, {"do": "close", "it": "cover.garage"}]
    cases = [
        (FREE, each_of(["light.living", "fan.bedroom"], do("homeassistant.turn_off", item))),
        (FREE, curtain, open_it),
        (FREE, do("script.open", c="cover.curtain")),
        (FREE, do("script.usual")),
        (FREE, do("homeassistant.turn_off", "{{ area_entities('寝室') }}")),
        (FREE, do("homeassistant.turn_off", lit)),
        (FREE, each_of(pairs, do("cover.{{ repeat.item.do }}_cover", "{{ repeat.item.it }}"))),
        (
            FREE,
            each_of(["cover.garage"], do("cover.close_cover", item)),
            each_of(["curtain"], {"variables": {"c": f"cover.{item}"}}, open_it),
        ),
        (PIN, do("script.open", c="cover.garage")),
        (PIN, do("script.usual", c="cover.garage")),
        (PIN, do("script.turn_on", "script.usual", variables={"c": "cover.garage"})),
        (PIN, each_of(["cover.curtain", "cover.garage"], do("script.usual", c=item))),
        (PIN, each_of(["garage"], do("cover.open_cover", f"cover.{item}"))),
        (PIN, curtain, {"if": dark, "then": [garage]}, open_it),
        (PIN, {"if": dark, "then": [curtain]}, do("cover.toggle", "{{ c or 'cover.garage' }}")),
        (PIN, do("cover.open_cover", "{{ ['cover.curtain'] + ['cover.gar' ~ 'age'] }}")),
        (YES, do("script.usual", c="{{ states('input_text.what') }}")),
        (YES, curtain, {"variables": {"c": "{{ states('input_text.what') }}"}}, open_it),
        (YES, do("script.endless", n=1)),
        (PIN, {"event": "come"}),
    ]
    come = {"trigger": "event", "event_type": "come", **garage}
    await set_up(ha, automation={**curtain, "triggers": [come], "actions": [open_it]})
    again = [do("script.endless", n="{{ n + 1 }}"), SHELL]
    await check_scripts(
        ha,
        needs,
        cases,
        open={"sequence": [open_it]},
        usual={**curtain, "sequence": [open_it]},
        endless={"sequence": again},
    )


async def test_a_number_is_compared_with_what_an_automation_waits_for(ha, needs):
    above = {"trigger": "numeric_state", "entity_id": "input_number.a", "above": 3}
    await set_up(
        ha,
        input_number={each: {"min": 0, "max": 9} for each in "ab"},
        automation=[
            {"triggers": [above], "actions": [UNLOCK]},
            when("input_number.b", UNLOCK, to="2.0"),
        ],
    )
    values = [(FREE, "a", 1), (FREE, "a", 3), (PIN, "a", 4), (PIN, "a", "{{ now().day }}")]
    cases = [
        (wanted, do("input_number.set_value", f"input_number.{key}", value=value))
        for wanted, key, value in (*values, (FREE, "b", 1), (PIN, "b", 2))
    ]
    await check_scripts(ha, needs, [*cases, (PIN, do("input_number.increment", "input_number.a"))])


async def test_shutting_that_would_open_a_shut_door(ha, needs):
    async_mock_service(ha, "shell_command", "run")
    async_mock_service(ha, "notify", "phone")
    up, down = (await add(ha, "switch", ["一号", "二号"])).values()
    on, off, note = do("switch.turn_on", up), do("switch.turn_off", up), do("notify.phone")
    lower, let_go = do("switch.turn_on", down), do("switch.turn_off", down)
    doors = [
        (PIN, [on | {"alias": "開ける"}], [on | {"alias": "閉める"}]),
        (PIN, [on, off], [LIGHT, on, {"delay": 1}, off, note]),
        (PIN, [on], [do("script.pulse")]),
        (PIN, [on], [do("homeassistant.toggle", up)]),
        (PIN, [SHELL, LIGHT], [SHELL | {"alias": "閉める"}]),
        (PIN, [do("shell_command.run", way=1)], [do("shell_command.run", way=1), note]),
        (FREE, [do("shell_command.run", way=1)], [do("shell_command.run", way=2)]),
        (FREE, [on, LIGHT, note], [off, LIGHT, note]),
        (FREE, [let_go, on, off], [off, lower, let_go]),
    ]
    covers = [
        {"name": f"d{place}", "state": "{{ 'closed' }}", "device_class": "garage"}
        | {"open_cover": opens, "close_cover": shuts, "stop_cover": shuts}
        for place, (_, opens, shuts) in enumerate(doors)
    ]
    ajar = covers[0] | {"name": "ajar", "state": "{{ 'open' }}"}
    await set_up(ha, script={"pulse": {"sequence": [on]}}, template=[{"cover": [*covers, ajar]}])
    for action in ("close", "stop"):
        found = [await needs(f"cover.{each['name']}", action) for each in (*covers, ajar)]
        assert found == [*(wanted for wanted, *_ in doors), FREE]


async def test_helpers_and_devices_that_automations_follow(ha, needs):
    async_mock_service(ha, "shell_command", "run")
    guest_mode = {"condition": "state", "entity_id": "input_boolean.i", "state": "on"}
    both = {
        "triggers": [
            {"trigger": "state", "entity_id": f"input_boolean.{each}", "id": each} for each in "de"
        ],
        "actions": [
            {"if": [{"condition": "trigger", "id": "d"}], "then": [UNLOCK], "else": [LIGHT]}
        ],
    }
    by_template = {
        "trigger": "template",
        "value_template": "{{ states.input_boolean.f.state == 'on' }}",
    }
    await set_up(
        ha,
        input_boolean={each: {} for each in "abcdefghi"},
        input_button={"a": {}},
        template=[
            {"binary_sensor": {"name": "g", "state": "{{ is_state('input_boolean.g', 'on') }}"}}
        ],
        automation=[
            when("input_boolean.a", UNLOCK),
            when("input_boolean.b", UNLOCK, to="off"),
            when("input_boolean.c", SHELL),
            both,
            when("event.bell", UNLOCK) | {"conditions": guest_mode},
            {"triggers": [by_template], "actions": [UNLOCK]},
            when("binary_sensor.g", UNLOCK),
            when("input_button.a", do("input_boolean.toggle", "input_boolean.a")),
            when("light.bedroom", UNLOCK, to="on"),
            when("light.living", SHELL),
            when("lock.front", do("cover.open_cover", "cover.garage"), to="jammed"),
        ],
    )
    found = [await needs(f"input_boolean.{each}") for each in "abcdefghi"]
    assert found == [PIN, FREE, YES, PIN, FREE, PIN, PIN, FREE, YES]
    assert [await needs(f"input_boolean.{each}", "off") for each in "abi"] == [PIN, PIN, FREE]
    found = [await needs(each) for each in ("input_button.a", "light.bedroom", "light.living")]
    assert found == [PIN, PIN, FREE]
    assert await needs("lock.front", "lock") == FREE


async def test_template_entities_and_groups(ha, needs):
    async_mock_service(ha, "shell_command", "run")
    found = await add(ha, "switch", ["一号", "二号"])
    pulse = [do("switch.turn_on", found["一号"])]
    relay = {
        "lock": [do("switch.turn_off", found["二号"])],
        "unlock": [do("switch.turn_on", found["二号"])],
    }
    shut = {"state": "{{ 'closed' }}", "device_class": "gate"}
    await set_up(
        ha,
        template=[
            {"switch": {"name": "a", "turn_on": [UNLOCK], "turn_off": [LIGHT]}},
            {"switch": {"name": "b", "turn_on": [SHELL], "turn_off": [SHELL]}},
            {"button": {"name": "c", "press": [do("switch.turn_on", "switch.a")]}},
            {"light": {"name": "d", "turn_on": [SHELL], "turn_off": [UNLOCK]}},
            {"cover": {"name": "e", "open_cover": pulse, "close_cover": pulse, **shut}},
            {"lock": {"name": "f", "state": "{{ 'locked' }}", **relay}},
        ],
    )
    ha.states.async_set("switch.inner", "off", {"entity_id": ["switch.a", "switch.outer"]})
    ha.states.async_set("switch.outer", "off", {"entity_id": ["switch.inner"]})
    wanted = {
        ("switch.a", "on"): PIN,
        ("switch.a", "off"): FREE,
        ("switch.b", "on"): YES,
        ("button.c", "press"): PIN,
        ("light.d", "on"): FREE,
        ("light.d", "off"): PIN,
        ("cover.e", "close"): PIN,
        ("lock.f", "lock"): FREE,
        (found["一号"], "on"): PIN,
        (found["二号"], "off"): PIN,
        ("switch.outer", "on"): PIN,
    }
    assert {each: await needs(*each) for each in wanted} == wanted


async def test_a_switch_that_is_shown_as_something_else(ha, needs):
    found = await add(ha, "switch", ["一号", "門扉"])
    for name, domain in (("一号", "lock"), ("門扉", "light")):
        options = {"entity_id": found[name], "target_domain": domain, "invert": False}
        helper = MockConfigEntry(domain="switch_as_x", options=options, minor_version=2)
        helper.add_to_hass(ha)
        assert await ha.config_entries.async_setup(helper.entry_id)
        [shown] = er.async_entries_for_config_entry(er.async_get(ha), helper.entry_id)
        found[domain] = er.async_get(ha).async_update_entity(shown.entity_id, name=domain).entity_id
    assert [await needs(found["一号"], each) for each in ("on", "off")] == [PIN, PIN]
    assert [await needs(found["lock"], each) for each in ("unlock", "lock")] == [PIN, FREE]
    assert await needs(found["light"]) == PIN


async def test_a_script_named_for_opening_is_believed_and_an_edit_counts_at_once(ha, needs):
    press = [do("button.press", (await add(ha, "button", ["一号"]))["一号"])]
    await set_up(
        ha,
        script={
            "a": {"alias": "玄関を解錠", "sequence": press},
            "b": {"alias": "ドアを開けたとき", "sequence": [LIGHT]},
        },
    )
    assert [await needs("script.a"), await needs("script.b")] == [PIN, FREE]
    await set_up(ha, automation=[when("script.b", UNLOCK, to="on")])
    assert await needs("script.b") == PIN


async def test_marks_last_through_a_rename(ha, needs, configure):
    registry = er.async_get(ha)
    calls = async_mock_service(ha, "shell_command", "run")
    await set_up(
        ha,
        script={
            "a": {"sequence": [SHELL]},
            "b": {"sequence": [do("button.press", "button.chime")]},
        },
    )
    await configure(
        safe_entities=["script.a"],
        guarded_entities=["switch.kotatsu", registry.async_get("button.chime").id],
    )
    assert [await needs("script.a"), await needs("script.b"), len(calls)] == [FREE, PIN, 1]
    registry.async_update_entity("script.a", new_entity_id="script.c")
    registry.async_update_entity("switch.kotatsu", new_entity_id="switch.c")
    await ha.async_block_till_done()
    assert [await needs("script.c"), await needs("switch.c", "off")] == [FREE, PIN]


async def test_a_home_without_an_entrance_is_never_asked(ha, home, needs):
    for each in ("lock.front", "cover.garage"):
        await home.devices.pop(each).async_remove(force_remove=True)
    await check_scripts(ha, needs, [(FREE, SHELL), (FREE, {"event": "x"})])


async def test_routines_and_orders_to_other_assistants(voice, ha, say, server, configure):
    night = await install(ha, "button.night", Button(), "オヤスミ")
    door = await install(ha, "button.way", Button(), "玄関を開ける")
    await configure(alexa_routines=["button.night", "button.way"])

    async def send(channel, text):
        server.will(Reply(calls=[("broadcast", {"channel": channel, "text": text})]))
        return need(await say("例のやつをよろしくお願い"))

    assert await send("alexa_routine", "玄関を開ける") == PIN
    for text, needed in (("アレクサ、玄関の鍵を開けて", PIN), ("玄関の鍵を開けておいて", FREE)):
        await send("voice", text)
        # Alexa would hear a read-back too.
        assert (text in say.result["response"]["speech"]["plain"]["speech"]) == (needed == FREE)
        assert need(await say("はい")) == needed
    assert (await send("alexa_routine", "おやすみ"), night.presses) == (YES, 0)
    await say("はい")
    assert (night.presses, door.presses) == (1, 0)


async def test_the_camera_is_not_turned_by_what_opens_a_door(ha, act, configure, changes):
    await install(ha, "camera.hall", Camera())
    await set_up(ha, script={"left": {"sequence": [UNLOCK]}})
    await configure(camera="camera.hall", camera_left="script.left")
    with pytest.raises(HomeAssistantError) as refusal:
        await act("observe", target="look:left")
    assert (refusal.value.translation_key, changes()) == ("tool_camera_fixed", {})


class Hub(llm.API):
    """Another home's tools, none of which is marked as read-only."""

    async def async_get_api_instance(self, llm_context):
        tools = [
            self.Tool(self, "unlock_door", ""),
            self.Tool(self, "run", "Controls a smart home device"),
            self.Tool(self, "get_door", "Reads the door"),
        ]
        return llm.APIInstance(self, "", llm_context, tools)

    class Tool(llm.Tool):
        integration = "test"
        parameters = llm.Tool.parameters.extend({}, extra=True)

        def __init__(self, api, name, description):
            self.api, self.name, self.description = api, name, description

        async def async_call(self, hass, tool_input, llm_context):
            self.api.called.append(self.name)
            return llm.ToolResult({})


async def test_another_apis_tools(ha, say, server, configure):
    llm.async_register_api(ha, hub := Hub(hass=ha, id="hub", name="Hub"))
    hub.called = []
    await configure(extra_apis=["hub"], extras_local=True)

    async def call(tool, *replies, **arguments):
        server.will(Reply(calls=[(tool, arguments)]), *replies)
        return need(await say("例のやつをよろしくお願い"))

    assert [await call("unlock_door"), await call("run", name="ガレージ")] == [PIN, PIN]
    assert await call("get_door", "うむ。") == FREE
    assert (await call("run", name="7"), hub.called) == (YES, ["get_door"])
    assert (await say("はい")).endswith("runを実行したぞ。")
    assert hub.called == ["get_door", "run"]


async def test_an_extra_script_is_not_run_without_a_required_field(
    ha, say, server, configure, changes
):
    fields = {"room": {"required": True, "selector": {"text": {}}}}
    await set_up(ha, script={"a": {"fields": fields, "sequence": [LIGHT]}})
    await configure(extra_scripts=["script.a"], extras_local=True)
    for given in ({}, {"room": " "}):
        server.will(Reply(calls=[("script__a", given)]), "ask room")
        assert await say("例のやつをよろしくお願い") == phrase("ask.which_room")
    assert changes() == {}


async def test_an_extra_script_that_is_told_what_to_open(ha, say, server, configure, changes):
    fields = {"what": {"selector": {"text": {}}}}
    steps = [do("cover.open_cover", "{{ what }}")]
    await set_up(ha, script={"a": {"fields": fields, "sequence": steps}})
    await configure(extra_scripts=["script.a"], extras_local=True)
    server.will(Reply(calls=[("script__a", {"what": "cover.garage"})]))
    assert (need(await say("例のやつをよろしくお願い")), changes()) == (PIN, {})


async def test_a_large_home_is_traced_quickly(ha, entry):
    for number in range(2000):
        ha.states.async_set(f"{'light' if number % 2 else 'switch'}.n{number}", "off")
    rules = [
        when(
            f"light.n{2 * n + 1}",
            do("light.turn_on", "{{ x }}"),
            do("switch.toggle", f"switch.n{2 * n}"),
        )
        for n in range(300)
    ]
    await set_up(ha, automation=rules)
    finder = entry.runtime_data.tools.reach_finder
    began = time.process_time()
    assert not any(finder.script_reach(f"light.n{2 * n + 1}") for n in range(1000))
    assert time.process_time() - began < 1


async def test_what_a_template_renders_is_among_its_outputs(ha):
    pick = random.Random(11).choice

    def expression(depth):
        if not depth:
            return pick(["'lock.'", "'un'", "'lock'", "x", "x | upper"])
        left, right = expression(depth - 1), expression(depth - 1)
        return pick(
            [
                f"({left}) ~ ({right})",
                f"({left}) + ({right})",
                f"({left}) if y else ({right})",
                left,
            ]
        )

    def source(depth):
        if not depth:
            return pick(["light.", " ", f"{{{{ {expression(2)} }}}}", "{% set z = 1 %}"])
        a, b, c = (source(depth - 1) for _ in range(3))
        return pick(
            [
                a + b,
                f"{{% if y %}}{a}{{% elif x %}}{b}{{% else %}}{c}{{% endif %}}",
                f"{{% for _ in x %}}{a}{{% endfor %}}",
            ]
        )

    for _ in range(150):
        template = Template(source(2), ha)
        given = {"x": pick(["", "ab"]), "y": pick([True, False])}
        text = template.async_render(given, parse_result=False)
        assert any(
            fnmatchcase(text.replace(" ", ""), each.replace(" ", "")) for each in outputs(template)
        )


async def test_a_valve_is_guarded_by_its_name_its_wiring_and_its_mark(ha, needs, configure):
    names = {"tap": "門の散水栓", "relay": "玄関を解錠", "gas": "元栓", "sign": "合図"}
    for key, name in names.items():
        ha.states.async_set(f"valve.{key}", "closed", {"friendly_name": name})
    for verb in ("open_valve", "close_valve", "stop_valve", "set_valve_position"):
        async_mock_service(ha, "valve", verb)
    await configure(guarded_entities=["valve.gas"])
    await set_up(ha, automation=[when("valve.sign", UNLOCK, to="open")])
    cases = [
        (FREE, do("valve.open_valve", "valve.tap")),
        (PIN, do("valve.open_valve", "valve.relay")),
    ]
    for each in ("valve.gas", "valve.sign"):
        cases += [
            (PIN, do("valve.open_valve", each)),
            (PIN, do("valve.set_valve_position", each, position=30)),
            (FREE, do("valve.set_valve_position", each, position=0)),
            (FREE, do("valve.close_valve", each)),
        ]
    await check_scripts(ha, needs, [*cases, (FREE, do("valve.stop_valve", "valve.gas"))])
    results = [result_of_command("valve", each) for each in ("open", "on", "close", "off", "stop")]
    assert results == ["open", "open", "closed", "closed", "stopped"]
