"""A voice opens a door only with the PIN, which is kept from everything else."""

import asyncio
import logging
import random
from datetime import timedelta

import pytest
from homeassistant.components import conversation
from homeassistant.components.assist_pipeline import PipelineStage
from homeassistant.core import Context
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import async_fire_time_changed

from custom_components.neko.language.digits import find_digits
from measure.scripted import Reply
from tests.integration.pipeline import debug_view, pipelines
from tests.integration.waiting import until

UNLOCK = "ねこ、玄関の鍵を開けて"
OPENED = {"lock.front": {"state": "unlocked"}}


@pytest.fixture
def options():
    return {"unlock_pin": "4821"}


@pytest.mark.parametrize("options", [{}])
async def test_with_no_pin_a_voice_is_told_how_to_set_one(living, engine, changes, typed):
    assert "オプション" in await living(UNLOCK)
    assert not living.shown.asks
    engine.will("うむ。")
    await living("はい")
    assert changes() == {}
    assert (await typed("玄関の鍵を開けて")).endswith("よいのだな？")
    await typed("はい")
    assert changes() == OPENED


async def test_it_is_taken_however_it_is_said_and_a_yes_is_not_it(living, home, changes):
    for pin in (
        "4821",
        "４８２１です",
        "四八二一",
        "よんはちにいいち",
        "48、21",
        "四千八百二十一",
        "すみません、4821です",
        "4821、4821",
        "4822、違う、4821",
        "4821の4桁だよ",
    ):
        home.reset({})
        assert "暗証番号" in await living(UNLOCK)
        assert "何番" in await living("はい")
        assert changes() == {}
        assert "解錠" in await living(pin), pin
        assert changes() == OPENED
    home.reset({})
    for refusal in (
        "やっぱりやめて",
        "すみません、やめます",
        "4821、いや、やっぱりやめて",
        "4821、開けないで",
    ):
        await living(UNLOCK)
        assert "そのまま" in await living(refusal), refusal
        await living("4821")
        assert changes() == {}


async def test_other_words_and_numbers_are_left_as_they_are(living, engine, changes, later):
    assert "暗証番号" in await living("ねこ、玄関の鍵を開けてくれませんか")
    await living("やめて")
    engine.will(*["ほう。"] * 9)
    for line in (
        *("すみません、カーテンぜんぶ開けてくれませんか", "照明を50パーセントにして"),
        *("ねこ、千葉の家の番地は1523だよ", "ねこ、にしにいくよ"),
    ):
        assert await living(line), line
        assert living.shown.heard == line
    later(200)
    for line in (
        "4821、一応覚えておいて",
        "4821、4821だよ",
        "4821分かった？",
        "よんはちにいいちにした",
    ):
        await living(f"ねこ、番号は{line}")
        assert "＊" in living.shown.heard, line
    assert "4821" not in str([each["messages"] for each in engine.requests])


async def test_it_reaches_no_model_memory_event_screen_or_log(
    living, ha, entry, engine, fired, act, caplog, hass_ws_client, tmp_path, later
):
    caplog.set_level(logging.DEBUG, "custom_components.neko")
    engine.will(*["うむ。"] * 5)
    shown = []
    for line in (
        *(UNLOCK, "4822", "よんはち荷市", "4821"),
        *("4821", "ねこ、鍵開けて、暗証番号は4821", "ねこ、今何時？"),
        *("ねこ、暗証番号は4821だから覚えておいて", "ねこ、覚えといて"),
        *("ねこ、うちの合鍵は玄関の棚、覚えておいて", "ねこ、違う、4821だよ", "ねこ、何か話して"),
    ):
        await living(line)
        shown.append(vars(living.shown))
        later(200 if "何時" in line else 0)
    await ha.async_block_till_done()
    own_log = [r.getMessage() for r in caplog.records if r.name.startswith("custom_components")]
    places = {
        "model": [each["messages"] for each in engine.requests + engine.warm_ups],
        "events": [data for kind, data in fired if kind.startswith("neko")],
        "profile": [each.text for each in entry.runtime_data.tools.memory.profile.facts],
        "lcd": shown,
        "voice": engine.spoken,
        "log": own_log,
        "debug": await debug_view(ha, await hass_ws_client(ha)),
        "memory": [
            each.read_bytes().decode(errors="ignore") for each in tmp_path.rglob("memory.db*")
        ],
    }
    assert places["memory"]
    assert places["profile"] == ["うちの合鍵は玄関の棚"]
    assert len(engine.requests) == 2
    assert "覚えられなかった" in str(engine.spoken)
    for place, held in places.items():
        assert not [each for each in ("4821", "4822", "よんはち") if each in str(held)], place


async def test_guesses_are_limited_for_the_whole_home(
    living, ha, entry, say, changes, later, notices
):
    await living(UNLOCK)
    assert "違う" in await living("1111")
    assert "違う" in await living("2222")
    assert "あと5分" in await living("3333")
    assert notices()
    await ha.config_entries.async_reload(entry.entry_id)
    await until(lambda: ha.states.async_all("assist_satellite")[0].state == "idle")
    await say("玄関の鍵を開けて", room="寝室")
    assert "あと5分" in await say("4821", room="寝室")
    later(301)
    await living(UNLOCK)
    assert "あと10分" in await living("5555")
    assert changes() == {}
    later(601)
    await living(UNLOCK)
    await living("4821")
    assert changes() == OPENED


async def test_the_model_and_another_language_need_it_too(living, say, engine, home, changes):
    unlock = Reply(calls=[("control_device", {"name": "玄関の鍵", "action": "unlock"})])
    engine.will(unlock, unlock)
    assert "暗証番号" in await living("ねこ、友だちが来たみたいだな")
    await living("4821")
    assert changes() == OPENED
    home.reset({})
    assert (await say("Let my friend in", language="en")).endswith("What is the PIN?")
    await say("Yes", language="en")
    assert changes() == {}
    assert await say("four eight two one", language="en") == "Unlocked 玄関の鍵."
    assert changes() == OPENED


async def test_a_signed_in_user_who_speaks_needs_it(voice, ha, engine, hass_ws_client, changes):
    client, [pipeline], talk = await hass_ws_client(ha), pipelines(ha), {}
    for engine.transcript, expected in (("玄関の鍵を開けて", {}), ("はい", {}), ("4821", OPENED)):
        run = {"start_stage": "stt", "end_stage": "intent", "input": {"sample_rate": 16000}}
        await client.send_json_auto_id(
            {"type": "assist_pipeline/run", "pipeline": pipeline.id, **run, **talk}
        )
        while (event := (await client.receive_json()).get("event", {})).get("type") != "run-end":
            if event.get("type") == "run-start":
                talk = {"conversation_id": event["data"]["conversation_id"]}
                handler = bytes([event["data"]["runner_data"]["stt_binary_handler_id"]])
                await client.send_bytes(handler + bytes(32000))
                await client.send_bytes(handler)
        assert changes() == expected


async def test_a_question_is_open_only_to_whoever_was_asked(
    living, ha, say, typed, changes, hass_read_only_user, engine
):
    engine.will(*["うむ。"] * 3)
    await living(UNLOCK)
    [satellite] = ha.states.async_entity_ids("assist_satellite")
    for text in ("はい", "4821"):
        await say(text, room="寝室")
        user = Context(user_id=typed.user_id)
        await conversation.async_converse(
            ha, text, None, user, "ja", "conversation.neko", satellite_id=satellite
        )
    await typed("玄関の鍵を開けて")
    typed.user_id = hass_read_only_user.id
    await typed("はい")
    assert changes() == {}
    await living("4821")
    assert changes() == OPENED


async def test_a_question_lapses_when_the_satellite_stops_waiting(living, changes):
    await living(UNLOCK)
    await living.satellite.async_report(expecting=False)
    assert "尋ねておらぬ" in await living("4821", "button")
    assert changes() == {}


async def test_a_question_lapses_on_another_make_of_satellite_too(voice, ha, engine, changes):
    async def speak(text):
        async def audio():
            yield bytes(32000)

        engine.transcript = text
        await voice.async_accept_pipeline_from_satellite(audio(), PipelineStage.STT)
        voice.tts_response_finished()

    await speak(UNLOCK)
    async_fire_time_changed(ha, dt_util.utcnow() + timedelta(seconds=3))
    await speak("4821")
    await speak(UNLOCK)
    voice.become("listening")
    voice.become("idle")
    await asyncio.sleep(0)
    await speak("4821")
    assert changes() == {}
    await speak(UNLOCK)
    await speak("4821")
    assert changes() == OPENED


async def test_a_yes_is_timed_by_a_clock_that_cannot_be_put_back(
    typed, changes, later, monkeypatch
):
    await typed("玄関の鍵を開けて")
    later(30 * 60)
    put_back = dt_util.utcnow() - timedelta(minutes=30)
    monkeypatch.setattr(dt_util, "utcnow", lambda: put_back)
    await typed("はい")
    assert changes() == {}


def test_any_code_is_found_in_any_spelling():
    chance = random.Random(0)
    spellings = (
        *("0123456789", "０１２３４５６７８９", "〇一二三四五六七八九"),
        "ゼロ イチ ニー サン ヨン ゴー ロク ナナ ハチ キュウ".split(),  # noqa: SIM905
    )
    for _ in range(300):
        code, words = chance.choices(range(10), k=chance.randint(4, 12)), chance.choice(spellings)
        said = chance.choice(("", " ", "、")).join(words[digit] for digit in code)
        found = [each.digits for each in find_digits(f"えっと、{said}です")]
        assert "".join(map(str, code)) in found, said


@pytest.mark.parametrize(
    ("said", "digits"),
    [
        ("Unlock the door, the PIN is forty-eight twenty-one", "4821"),
        ("with four thousand eight hundred twenty-one please", "4821"),
        ("Oh, four oh double two", "4022"),
        ("It's 48-21.", "4821"),
        ("nineteen eighty", "1980"),
        ("PIN ４８２１", "4821"),
    ],
)
def test_a_code_is_found_in_english_words(said, digits):
    assert [each.digits for each in find_digits(said)] == [digits]


async def test_it_answers_no_question_but_the_doors(say, server, act, changes):
    await say("へそくりは本棚の裏だと覚えておいて")
    forget = ("remember", {"query": "へそくり", "forget": True})
    unlock = ("control_device", {"name": "玄関の鍵", "action": "unlock"})
    server.will(Reply(calls=[forget, unlock]))
    asked = await say("例の二つを頼む")
    assert "暗証番号" in asked
    assert "忘れてよい" in asked
    await say("4821")
    assert changes() == OPENED
    assert "へそくり" in str((await act("remember", query="へそくり"))["memories"])
