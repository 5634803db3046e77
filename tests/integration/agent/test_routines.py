"""Routines, greetings and the owner's own sentences, as somebody at home meets them."""

import asyncio
from datetime import timedelta
from pathlib import Path

import pytest
import yaml
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import async_mock_service

from custom_components.neko.schedule import Asker, Item, ItemKind
from custom_components.neko.types.timing import Timing
from measure.case_services import Calendar
from measure.case_weather import Weather

UNLOCK = {"action": "lock.unlock", "target": {"entity_id": "lock.front"}}
WITH_PIN = pytest.mark.parametrize("options", [{"unlock_pin": "4821"}])
MINUTES = {"number": {"min": 1, "max": 30, "unit_of_measurement": "min"}}


def note(text):
    return {"action": "notify.note", "data": {"message": text}}


@pytest.fixture
def notes(ha):
    """Returns what the owner's scripts and automations have done."""
    calls = async_mock_service(ha, "notify", "note")
    return lambda: [each.data["message"] for each in calls]


async def add_scripts(hass, hidden=(), **scripts):
    assert await async_setup_component(hass, "script", {"script": scripts})
    for key in scripts:
        async_expose_entity(hass, "conversation", f"script.{key}", key not in hidden)
    await hass.async_block_till_done()


async def add_triggers(hass, actions_by_sentence):
    automations = [
        {"triggers": {"trigger": "conversation", "command": sentence}, "actions": actions}
        for sentence, actions in actions_by_sentence.items()
    ]
    assert await async_setup_component(hass, "automation", {"automation": automations})
    await hass.async_block_till_done()


async def add_custom_sentences(hass, sentences, **intent_scripts):
    intents = {name: {"data": [data]} for name, data in sentences.items()}
    file = Path(hass.config.path("custom_sentences/ja/mine.yaml"))

    def write():
        file.parent.mkdir(parents=True)
        file.write_text(yaml.dump({"language": "ja", "intents": intents}))

    await hass.async_add_executor_job(write)
    assert await async_setup_component(hass, "intent", {})
    assert await async_setup_component(hass, "intent_script", {"intent_script": intent_scripts})


@WITH_PIN
async def test_a_greeting_runs_an_exposed_routine_behind_the_guard(ha, say, notes, changes):
    await add_scripts(
        ha,
        ["morning"],
        out={"alias": "いってきます", "sequence": [note("out")]},
        morning={"alias": "おはよう", "sequence": [note("morning")]},
        home={"alias": "ただいまモード", "sequence": [UNLOCK]},
    )
    assert "いってきますを実行した" in await say("ねこ、行ってきまーす")
    assert await say("おはようございます") == "おはようである。"
    assert "暗証番号" in await say("ただいまー")
    assert (notes(), changes()) == (["out"], {})
    await say("4821")
    assert changes() == {"lock.front": {"state": "unlocked"}}


async def test_fields_are_asked_for_checked_and_said_back(ha, say, notes, home, monkeypatch):
    fields = {
        "minutes": {"name": "長さ", "required": True, "selector": MINUTES},
        "room": {"name": "場所", "required": True, "selector": {"area": None}},
        "length": {"name": "間隔", "selector": {"duration": {}}},
        "flow": {"required": True, "default": "low", "selector": {"select": {"options": ["low"]}}},
    }
    steps = [note("{{ minutes }} {{ area_name(room) }} {{ flow }}")]
    script = {"alias": "水やり", "fields": fields, "sequence": steps}
    await add_scripts(ha, water=script)
    assert await say("水やりして") == "ふむ。長さは、どのくらいにするのだ？"
    assert say.result["continue_conversation"]
    assert "1分から30分まで" in await say("45分")
    assert "場所は、どこ" in await say("5分")
    assert "水やりを「5分、書斎」で実行し" in await say("書斎")
    assert "場所" in await say("水やり、長さは3分")
    assert "そのまま" in await say("やっぱりいい")
    assert "1時間30分" in (await say("寝室の水やり、長さは2分、間隔は90分")).replace("半", "30分")
    assert notes() == ["5 書斎 low", "2 寝室 low"]

    edited = {"script": {"water": {"alias": "水やり", "sequence": [note("plain")]}}}
    monkeypatch.setattr("homeassistant.config.load_yaml_config_file", lambda *_: edited)
    await ha.services.async_call("script", "reload", blocking=True)
    await say("水やりして")
    assert notes()[2:] == ["plain"]


async def test_the_morning_briefing_tells_what_the_home_has(home, entry, say, freezer):
    freezer.move_to(dt_util.start_of_local_day() + timedelta(days=1, hours=6))
    now = dt_util.now()
    sky = {"id": "weather.home", "name": "天気", "state": "sunny", "high": 12, "low": 3}
    events = [[f"{now.month}/{now.day}", "授業参観"]]
    await home.async_add(Weather(sky))
    await home.async_add(
        diary := Calendar({"id": "calendar.ours", "name": "予定", "events": events})
    )
    diary.refill(now)
    items = [
        Item(text, kind, Timing(now + timedelta(hours=hours)), Asker(), now, text=text)
        for kind, hours, text in [
            (ItemKind.REMINDER, 2, "ゴミ出し"),
            (ItemKind.REMINDER, 26, "歯医者"),
            (ItemKind.ALARM, 25, ""),
        ]
    ]
    await entry.runtime_data.tools.schedule.async_put(items)
    briefing = await say("おはよう")
    assert briefing.startswith("おはようである。")
    assert briefing.index("晴れ") < briefing.index("12度") < briefing.index("授業参観")
    assert briefing.endswith("今日知らせるのは、朝8時の「ゴミ出し」である。")
    assert "明日の朝7時のアラーム" in await say("おやすみ")
    assert await say("ただいま") == "おかえりである。"
    await diary.async_remove()


async def test_a_farewell_offers_to_see_to_what_is_left(say, home, changes):
    home.reset({"lock.front": {"state": "unlocked"}, "fan.bedroom": {"state": "on"}})
    before = changes()
    told = await say("おやすみ", "寝室")
    assert "玄関の鍵が開いて" in told
    assert "こたつ" in told
    assert "扇風機" not in told
    assert told.endswith("消して、玄関の鍵も閉めておくか？")
    await say("ううん", "寝室")
    assert changes() == before
    assert "扇風機" in await say("いってきます", "玄関")
    await say("うん、お願い", "玄関")
    off = {"light.study", "light.bulb", "media_player.tv", "switch.kotatsu"}
    assert set(changes()) == off  # the lock and the fan are as they were at first
    assert await say("いってきます", "玄関") == "気をつけて行くのだぞ。"


async def test_greetings_between_people_get_nothing(living, ha, notes, later, engine):
    await add_scripts(ha, night={"alias": "おやすみ", "sequence": [note("night")]})
    for line in ("おやすみ", "おはよう", "行ってきます", "ただいまー"):
        assert await living(line) == "", line
    assert await living("ねこ、照明つけて")
    later(2)
    assert await living("おやすみなさい") == await living("いってきます") == ""
    assert (notes(), engine.requests) == ([], [])
    assert await living("おやすみ、ねこ")
    assert await living("おやすみ", "wake_word")
    assert await living("ねえ、ねこ")
    assert await living("おやすみ", "answer")
    assert notes() == ["night"] * 3


async def test_a_trigger_fires_once_and_only_for_speech_to_the_cat(living, ha, notes, changes):
    await add_triggers(
        ha,
        {
            "お風呂わかして": [note("bath"), {"set_conversation_response": "わかします"}],
            "照明つけて": [note("light")],
            "{item}を注文して": [note("{{ trigger.slots.item }}")],
        },
    )
    assert await living("お風呂わかして") == await living("照明つけて") == ""
    assert notes() == []
    assert await living("お風呂わかして。", "wake_word") == "わかします"
    assert await living("ねこ、お風呂、わかして？") == "わかします"
    assert await living("照明つけて、ねこ") == "うむ。承ったぞ。"
    assert await living("照明つけて", "button") == "完了"
    assert await living("お米を注文して、ねこ")
    assert (notes(), changes()) == (["bath", "bath", "light", "light", "お米"], {})


async def test_triggers_run_for_an_action_but_not_for_chat(ha, say, act, notes, monkeypatch):
    forward = {"agent_id": "conversation.neko", "text": "{{ trigger.sentence }}", "language": "ja"}
    await add_triggers(
        ha,
        {
            "おやすみ": [note("night")],
            "長い仕事": [
                {"wait_for_trigger": {"trigger": "event", "event_type": "go"}},
                note("end"),
            ],
            "今何時": [
                {"action": "conversation.process", "data": forward, "response_variable": "r"},
                {"set_conversation_response": "{{ r.response.speech.plain.speech }}"},
            ],
        },
    )
    await act("ask", prompt="おやすみ")
    await act("ask", prompt="おやすみ", channel="chat")
    assert notes() == []
    await say("おやすみなさい。")
    assert "時" in await say("今何時？")
    monkeypatch.setattr("custom_components.neko.tools.sentence.PATIENCE_S", 0)
    assert "動かしておるところ" in await say("長い仕事")
    for _ in range(20):
        await asyncio.sleep(0)
    ha.bus.async_fire("go")
    await ha.async_block_till_done(wait_background_tasks=False)
    assert notes() == ["night", "end"]


async def test_custom_sentences_beat_neko_and_built_in_ones_do_not(living, ha, say, notes, changes):
    await add_custom_sentences(
        ha,
        {"Bins": {"sentences": ["今日は何ゴミ"]}, "Quiet": {"sentences": ["テレビ消して"]}},
        Bins={"speech": {"text": "燃えるゴミです"}},
        Quiet={"action": [note("quiet")]},
    )
    assert await living("今日は何ゴミ？") == ""
    assert await living("今日は何ゴミ？", "wake_word") == "燃えるゴミです"
    assert await living("ねこ、今日は何ゴミ？") == "燃えるゴミです"
    assert await say("テレビ消して。") == "うむ。承ったぞ。"
    assert (notes(), changes()) == (["quiet"], {})
    assert "こたつを" in await say("こたつをオフにして")


async def test_sentences_in_the_configuration_count_too(ha, say, monkeypatch):
    config = {"conversation": {"intents": {"Hello": ["調子はどう"]}}}
    monkeypatch.setattr("homeassistant.config.load_yaml_config_file", lambda *_: config)
    await ha.services.async_call("conversation", "reload", blocking=True)
    scripts = {"Hello": {"speech": {"text": "上々です"}}}
    assert await async_setup_component(ha, "intent_script", {"intent_script": scripts})
    assert await say("ねこ、調子はどう？") == "上々です"


@WITH_PIN
async def test_a_sentence_that_opens_a_door_needs_the_pin(ha, say, changes, home, notes):
    await add_custom_sentences(
        ha,
        {
            "Sesame": {"sentences": ["ひらけごま"]},
            "HassTurnOff": {"sentences": ["{name}を解除"]},
            "HassTurnOn": {"sentences": ["{name}を固定"]},
        },
        Sesame={"action": [UNLOCK]},
    )
    choices = [
        {"conditions": {"condition": "trigger", "id": key}, "sequence": [step]}
        for key, step in {"入れて": UNLOCK, "鳴らせ": note("ring")}.items()
    ]
    triggers = [{"trigger": "conversation", "command": e, "id": e} for e in ("入れて", "鳴らせ")]
    automation = {"triggers": triggers, "actions": [{"choose": choices}]}
    assert await async_setup_component(ha, "automation", {"automation": automation})
    await say("鳴らせ")
    assert notes() == ["ring"]
    for order in ("ひらけごま", "玄関の鍵を解除", "ねこ、入れて"):
        assert "暗証番号" in await say(order), order
        assert changes() == {}
        await say("4821")
        assert changes() == {"lock.front": {"state": "unlocked"}}, order
        await say("玄関の鍵を固定")
        assert changes() == {}
