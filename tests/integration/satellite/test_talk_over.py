"""Speech over the real satellite's, judged by a real Home Assistant."""

import asyncio
from dataclasses import replace

import pytest
from homeassistant.components.assist_satellite.const import DATA_COMPONENT
from wyoming.event import Event
from wyoming.user_event import UserEvent

from custom_components.neko.agent.interjections import Interjections
from custom_components.neko.language.ja.reflex.called_by_name import repeats, stops_the_cat
from custom_components.neko.runtime import async_get_runtime
from custom_components.neko.types.parse import Pending
from measure.soak_rig import silence, speech, until
from tests.integration import fake_engine
from tests.integration.waiting import finished


async def test_only_words_for_the_cat_end_what_it_is_saying(cat, changes, monkeypatch):
    words = await asyncio.to_thread(speech, "リビングの照明をつけて")
    monkeypatch.setattr(fake_engine, "voiced", lambda *_: words * 30)

    async def talk_over(text):
        cat.room.messages.clear()
        cat.engine.transcript = text
        await cat.room.async_play(silence(0.6) + words + silence(0.7))
        await until(lambda: "audio-cancel" in cat.room.messages)

    async def announce():
        cat.room.messages.clear()
        speaking = cat.call("announce", message="ねこは黙らぬ。")
        await until(lambda: "audio-stop" in cat.room.messages)
        return speaking

    cat.room.lingers = True
    speaking = await announce()
    await talk_over("照明つけて")
    await until(lambda: "audio-stop" in cat.room.messages)
    assert (speaking.done(), changes(), cat.room.status["heard"]) == (False, {}, "")
    await talk_over("ストップ！")
    await speaking
    assert cat.room.messages == ["audio-cancel"]

    def send(event, send=cat.satellite.link.send):
        if event.data.get("name") == "neko.verdict":  # the turn must reuse the first transcript
            cat.engine.transcript = "ねこ、テレビつけて"
        send(event)

    speaking = await announce()
    monkeypatch.setattr(cat.satellite.link, "send", send)
    await talk_over("ねこ、照明つけて")
    await cat.room.async_play(silence(1))
    await speaking
    await until(changes)
    assert changes() == {"light.living": {"state": "on"}}
    assert (cat.engine.transcript, cat.engine.requests) == ("ねこ、テレビつけて", [])


async def test_what_may_answer_a_question_early(cat, monkeypatch):
    words = await asyncio.to_thread(speech, "リビングの照明をつけて")
    sent = []
    monkeypatch.setattr(cat.satellite.link, "send", sent.append)
    runtime = async_get_runtime(cat.hass)
    entity = cat.hass.data[DATA_COMPONENT].get_entity(cat.entity_id)
    judge = Interjections(runtime.tools, runtime.agent, cat.satellite, entity.async_choose_pipeline)

    async def verdict(text, *, at_end):
        cat.engine.transcript = text
        data = {"interjection": 1, "saying": "開けてもいいですか？", "answering": True}
        for event in (
            UserEvent("neko.interjection", data | {"at_end": at_end}).event(),
            Event("audio-chunk", {"interjection": 1, "voiced": True}, words),
            Event("audio-stop", {"interjection": 1}),
        ):
            judge.async_on_event(cat.entity_id, event)
        await finished("neko interjection")
        return [each.data["data"] for each in sent if "verdict" in str(each.data)][-1]["verdict"]

    assert await verdict("はい", at_end=True) == "answer"
    assert await verdict("はい", at_end=False) == "other"
    assert await verdict("いいです", at_end=True) == "echo"
    situation = runtime.agent.attention.situation(cat.entity_id, None)
    wants_pin = replace(situation, pending=Pending(wants_pin=True))
    monkeypatch.setattr(runtime.agent.attention, "situation", lambda *_: wants_pin)
    assert await verdict("4821", at_end=True) == "answer"
    assert await verdict("開けても", at_end=True) == "echo"


@pytest.mark.parametrize(
    ("text", "stops"),
    [
        *(
            (each, True)
            for each in ("ストップ。", "Stop!", "トップ", "もうやめてよ", "タマ、ちょっと黙って")
        ),
        *(
            (each, False)
            for each in ("うん", "わかった", "ストーブ", "テレビ止めて", "タマ", "ストップウォッチ")
        ),
    ],
)
def test_what_tells_it_to_stop_talking(text, stops):
    assert stops_the_cat(text, "タマ") == stops


@pytest.mark.parametrize(
    ("text", "saying", "own"),
    [
        ("ねこ", "吾輩は猫である", True),
        ("とめて", "「止めて」と言うがよい", True),
        ("Stop.", "ストップと言えば", True),
        ("ねこ、電気消して", "長い話である。" * 30 + "ねこ、電気を消して", True),
        ("。", "吾輩は猫である", False),
        ("ストップ", "吾輩は猫である", False),
        ("ねこ、電気消して", "吾輩は猫である", False),
    ],
)
def test_its_own_words_are_known_however_they_are_written(text, saying, own):
    assert repeats(text, saying, "タマ") == own
