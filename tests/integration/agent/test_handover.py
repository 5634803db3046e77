"""Hard questions go to the deep brain, and their answers come back later."""

import asyncio
import json

import pytest
from homeassistant.components import conversation, tts
from homeassistant.components.assist_pipeline import PipelineStage
from homeassistant.core import Context

from custom_components.neko.agent import handover
from measure.scripted import Reply
from tests.integration.fake_engine import voiced
from tests.integration.model import deep_brain
from tests.integration.phrases import phrase
from tests.integration.waiting import until

options = deep_brain.options
server = deep_brain.server

HARD = "量子コンピュータの仕組みを教えて"
FILLER = phrase("research.begun")
ANSWER = "重ね合わせを使う計算機である。"
LATE = phrase("late.answer") + ANSWER
FAILURE = Reply(error=(502, {"code": "upstream_error"}))


def slow(answer=ANSWER):
    return Reply(hold=asyncio.Event(), rest=answer)


@pytest.fixture
def tell(ha, voice):
    """Speaks to the satellite, each time in a new conversation."""

    async def speak(text):
        result = await conversation.async_converse(
            ha, text, None, Context(), "ja", "conversation.neko", voice.device_id, voice.entity_id
        )
        return result.response.speech["plain"]["speech"]

    return speak


async def test_through_the_pipeline(voice, server, entry, changes, notices):
    async def speak(text):
        async def audio():
            yield bytes(32000)

        server.transcript = text
        voice.events.clear()
        await voice.async_accept_pipeline_from_satellite(audio(), PipelineStage.STT)
        token = next(each for each in voice.events if each.type == "tts-end").data["tts_output"]
        stream = tts.async_get_stream(voice.hass, token["token"])
        return b"".join([chunk async for chunk in stream.async_stream_result()])

    server.will("deep", thought := slow())
    assert voiced("それは、じっくり調べてみよう。") in await speak(HARD)
    voice.tts_response_finished()
    await until(lambda: len(server.requests) == 2)
    await speak("寝室の照明をつけて")
    assert changes() == {"light.bedroom": {"state": "on"}}
    thought.hold.set()
    await asyncio.sleep(0.2)
    assert voice.said == []  # it is still speaking of the light
    voice.tts_response_finished()
    await until(lambda: voice.said == [LATE])
    assert [each["model"] for each in server.requests] == ["gemma-4-E2B-it", "sage"]
    assert "reasoning_effort" not in server.requests[1]
    assert notices() == []
    kept = await entry.runtime_data.tools.memory.async_holding("", None, 1)
    assert (kept[0].user, kept[0].assistant) == (HARD, LATE)


@pytest.mark.parametrize("said", ["よく考えて、転職すべきかな", "この問題、じっくり考えてください"])
async def test_being_told_to_think_hands_over_outright(tell, voice, server, said):
    server.will(ANSWER)
    assert await tell(said) == FILLER
    await until(lambda: voice.said == [LATE])
    assert [each["model"] for each in server.requests] == ["sage"]


async def test_talk_of_thinking_takes_one_local_call(tell, server):
    for said in (
        "よく考えてみたら傘は要らなかった",
        "よく考えて決めたんだ",
        "よく考えてから買うよ",
    ):
        server.will("それは感心である。")
        assert await tell(said) == "それは感心である。"
    assert len(server.requests) == 3


@pytest.mark.parametrize("options", [{}])
async def test_without_a_deep_brain_nothing_is_handed_over(say, server):
    server.will("Deep.")
    assert await say("よく考えて、深いの英訳は") == "Deep."
    assert "deep" not in json.dumps(server.requests[0])
    assert server.requests[0]["model"] == "gemma-4-E2B-it"


@pytest.mark.parametrize("answer", [ANSWER * 20, "あ" * 240 + "。"])
async def test_speech_is_short_and_a_typed_answer_is_whole(
    tell, typed, voice, server, notices, answer
):
    answer = "".join(f"{number}、{each}。" for number, each in enumerate(answer.split("。")[:-1]))
    server.will("deep", answer, "deep", answer)
    await tell(HARD)
    await until(lambda: voice.said)
    assert 50 < len(voice.said[0]) <= 100
    assert notices() == []
    await typed(HARD)
    await until(notices)
    assert answer in await typed("今何時？")


@pytest.mark.parametrize(
    ("between", "words"),
    [
        ([], "やっぱりいいや"),
        ([], "キャンセル"),
        ([], "今のは忘れて"),
        (["こたつ消して"], "もう調べなくていいよ"),
        (["こたつ消して"], "さっきの件はもういい"),
    ],
)
async def test_it_can_be_called_off(voice, say, server, entry, between, words):
    server.will("deep", slow())
    await say(HARD)
    await until(lambda: len(server.requests) == 2)
    for each in between:
        await say(each)
    assert await say(words) == phrase("research.called_off")
    await until(lambda: server.hang_ups == 1)
    assert entry.runtime_data.store.data.owed == []


async def test_a_chat_and_the_house_cannot_drop_each_others_questions(tell, act, server, entry):
    server.will(slow(), "うむ。", "うむ。", slow(), "うむ。")
    await tell("よく考えて、一問目")
    await until(lambda: server.requests)
    for where in ({"channel": "b"}, {}):
        assert (await act("ask", prompt="調べなくていい", **where))["speech"] == "うむ。"
    await tell("調べなくていい")
    await act("ask", prompt="よく考えて、二問目", channel="a")
    await until(lambda: len(server.requests) == 4)
    assert await tell("調べなくていい") == "うむ。"
    assert [each["channel"] for each in entry.runtime_data.store.data.owed] == ["a"]


async def test_a_satellites_own_error_loses_no_answer(tell, voice, server, entry, notices):
    async def announce(_announcement):
        raise RuntimeError("the vendor's")

    voice.async_announce = announce
    server.will("deep", ANSWER)
    await tell(HARD)
    await until(lambda: not entry.runtime_data.agent.hand_overs)
    assert notices() == [phrase("late.answer_waits")]
    assert ANSWER in await tell("今何時？")


async def test_an_answer_that_may_quote_the_forgotten_is_not_kept(tell, voice, server, act):
    server.will("deep", thought := slow())
    await tell(HARD)
    await act("forget", everything=True)
    thought.hold.set()
    await until(lambda: voice.said == [LATE])
    assert (await act("remember", query="量子"))["memories"] == []


async def test_a_restart_is_told_in_writing_where_it_cannot_be_said(
    say, server, ha, entry, notices
):
    server.will("deep", slow())
    await say(HARD)
    await ha.config_entries.async_reload(entry.entry_id)
    await until(lambda: notices() == [phrase("late.interrupted")])


async def test_if_the_deep_brain_fails_the_local_one_does_its_best(tell, voice, server):
    server.will("deep", FAILURE, "速い計算機である。", "難しいな。")
    await tell(HARD)
    await until(lambda: voice.said == [phrase("late.shallow") + "速い計算機である。"])
    assert server.requests[2]["lane"] == "side"
    assert await tell("よく考えて、もう一問") == "難しいな。"  # no promise while it is down


@pytest.mark.parametrize("last", [FAILURE, "deep", "skip"])
async def test_if_both_fail_that_is_told(tell, voice, server, last):
    server.will("deep", FAILURE, last)
    await tell(HARD)
    await until(lambda: voice.said)
    assert "すまぬ" in voice.said[0]
    assert "deep" not in voice.said[0]


async def test_a_restart_is_told_once(tell, voice, server, ha, entry, hass_storage):
    server.will("deep", slow())
    await tell(HARD)
    assert "量子" not in json.dumps(hass_storage["neko"], ensure_ascii=False)
    await ha.config_entries.async_reload(entry.entry_id)
    await until(lambda: voice.said == [phrase("late.interrupted")])
    await until(lambda: not entry.runtime_data.store.data.owed)


async def test_only_a_few_are_taken_on_at_once(tell, server, monkeypatch):
    monkeypatch.setattr(handover, "MAX_JOBS", 1)
    server.will(slow())
    await tell("よく考えて、一問目")
    assert await tell("よく考えて、二問目") == phrase("research.too_many")


async def test_the_guards_hold_for_a_late_answer(tell, voice, server, changes, configure):
    await configure(unlock_pin="4821")
    server.will("deep", "照明を消しておいたぞ。", "室温は31度である。")
    await tell("暮らしを良くする方法を教えて")
    await until(lambda: voice.said)
    assert "消して" not in voice.said[0]
    assert "31" not in voice.said[0]
    unlock = ("control_device", {"name": "玄関の鍵", "action": "unlock"})
    server.will("deep", Reply("".join(f"理由その{n}である。" for n in range(20)), [unlock]))
    await tell("友だちが来たみたいだな")
    await until(lambda: voice.asked)
    assert voice.asked[0].endswith("暗証番号が要る。何番だ？")
    assert changes() == {}
    await tell("4821")
    assert changes() == {"lock.front": {"state": "unlocked"}}
