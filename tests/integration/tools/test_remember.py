"""What the cat keeps, brings up and forgets."""

import json
from datetime import timedelta
from pathlib import Path

import probatio
import pytest
from homeassistant.core import Context
from homeassistant.exceptions import HomeAssistantError, Unauthorized
from homeassistant.helpers import intent
from homeassistant.util import dt as dt_util

from custom_components.neko.tools import forget
from measure.scripted import Reply

FACT = "娘の名前はひなた"
PASSING = "遠足の行き先は動物園"  # not for the profile


def sent(request):
    return json.dumps(request["messages"], ensure_ascii=False)


@pytest.fixture
def restart(ha, entry, say):
    async def again():
        assert await ha.config_entries.async_reload(entry.entry_id)
        say.conversation_id = None

    return again


@pytest.fixture
def kept(entry):
    async def users():
        return [
            each.user for each in await entry.runtime_data.tools.memory.async_holding("", None, 100)
        ]

    return users


async def test_a_fact_reaches_a_model_that_never_calls_the_tool(say, server, restart):
    server.will("よい一日である。", "うむ。")
    await say(PASSING)
    for _ in range(30):
        await say("こたつ消して")
    await restart()
    await say("遠足の行き先は？")
    assert PASSING in server.requests[1]["messages"][-1]["content"]


async def test_a_correction_is_the_last_thing_read(say, server, restart):
    server.will("うむ。", "うむ。", "うむ。")
    await say(PASSING)
    await say("ごめん、遠足の行き先は水族館だった")
    await restart()
    await say("遠足の行き先は？")
    newest = server.requests[2]["messages"][-1]["content"]
    assert newest.rfind("水族館") > newest.rfind("動物園")


async def test_small_talk_brings_no_reminder(say, server, restart):
    server.will("うむ。", "うむ。")
    await say(PASSING)
    await restart()
    await say("猫はなぜ箱が好きなのだろう")
    assert "動物園" not in sent(server.requests[1])


async def test_the_tool_the_action_and_the_intent_agree(say, server, act, ha):
    server.will("よい名である。", Reply(calls=[("remember", {"query": "娘"})]), "ひなたである。")
    await say(FACT)
    response = await act("remember", query="娘", limit="１")
    assert [(each["user"], each["assistant"]) for each in response["memories"]] == [
        (FACT, "よい名である。")
    ]
    assert response["memories"][0]["ts"].endswith("+09:00")
    answer = await intent.async_handle(ha, "test", "NekoRemember", {"query": {"value": "娘"}})
    assert answer.speech["plain"]["speech"] == response["speech"]
    await say("うちの子のこと")
    assert server.requests[2]["messages"][-1]["content"] == response["speech"]


async def test_skipped_speech_is_not_kept(say, server, kept):
    server.will("skip")
    await say("続いてはスポーツです")
    await say("ご視聴ありがとうございました")
    assert await kept() == []


@pytest.mark.parametrize(
    "said",
    [
        "今のは忘れて",
        "いまの忘れて。",
        "ねこ、さっきの話は忘れてください",
        "ごめん、今のなかったことにして",
        "ｲﾏﾉﾊﾜｽﾚﾃ",
        "今のは内緒、忘れてもらえますか",
        "今の会話を削除して",
    ],
)
async def test_the_last_exchange_is_forgotten_by_voice(say, server, kept, ha, said):
    server.will("うむ。", "うむ。", "うむ。")
    await say(FACT)
    await say("暗証番号はよんよんにーにー")
    assert "忘れた" in await say(said)
    assert await kept() == [FACT]
    await say("退屈だなあ")
    assert "暗証番号" not in sent(server.requests[-1])
    for file in Path(ha.config.path("neko")).iterdir():  # noqa: ASYNC240
        assert "よんよん".encode() not in file.read_bytes()


async def test_saying_it_twice_forgets_no_more(typed, server, kept, restart):
    server.will("うむ。", "うむ。")
    await typed(FACT)
    await typed("へそくりは本棚にある")
    await restart()
    await typed("今のは忘れて")
    await restart()
    assert "残っておらぬ" in await typed("今のは忘れて")
    assert await kept() == [FACT]


@pytest.mark.parametrize(
    "said", ["今のは忘れないで", "傘忘れて", "忘れてた", "今のは忘れてって言われた"]
)
async def test_other_talk_of_forgetting_deletes_nothing(say, server, kept, said):
    server.will("うむ。", "うむ。")
    await say(FACT)
    await say(said)
    assert FACT in await kept()


@pytest.mark.parametrize(
    ("answer", "gone"), [("うん、忘れて", True), ("はい", True), ("いや", False)]
)
async def test_a_topic_is_forgotten_after_a_yes(say, server, kept, answer, gone):
    server.will("うむ。", "うむ。")
    await say(FACT)
    await say("犬の名前はポチ")
    assert FACT in await say("娘の名前は忘れて")
    assert say.result["continue_conversation"]
    await say(answer)
    assert (FACT not in await kept()) == gone
    assert "犬の名前はポチ" in await kept()


async def test_a_topic_goes_with_its_repeats_answers_and_corrections(say, server, kept, ha):
    for said in (
        "娘の名前は忘れて",
        "娘の名前忘れて",
        "娘のことは全部忘れて",
        "娘についての記憶を消して",
        "ひなたのことは忘れてください",
        "さっき言った娘の名前は忘れて",
    ):
        server.will(*["うむ。"] * 4)
        for each in (FACT, FACT, "娘の名前は？", "違う、ひなのだよ", "犬の名前はポチ"):
            await say(each)
        assert await say(said) == f"「{FACT}」など4件を忘れてよいのだな？", said
        await say("はい")
        assert set(await kept()) == {"犬の名前はポチ"}
        for file in Path(ha.config.path("neko")).iterdir():  # noqa: ASYNC240
            assert "ひな".encode() not in file.read_bytes()


async def test_a_topic_keeps_its_first_letter(say, server):
    server.will("うむ。", "うむ。")
    await say("母は猫アレルギー")
    await say("父はそばアレルギー")
    assert await say("猫アレルギーのことは忘れて") == "「母は猫アレルギー」を忘れてよいのだな？"
    assert await say("あいりのことは忘れて") == "「あいり」のことは、記憶にない。"


async def test_a_day_is_forgotten_by_voice(say, server, kept, freezer):
    server.will("うむ。", "うむ。")
    for day, text in enumerate((FACT, "へそくりは本棚にある"), 1):
        freezer.move_to(f"2030-04-0{day} 08:00+09:00")
        await say(text)
    freezer.tick(3600)
    assert await say("今のは忘れて") == "「へそくりは…」を忘れてよいのだな？"
    await say("今日話したことは全部忘れて")
    await say("はい")
    assert await kept() == [FACT]


async def test_a_voice_cannot_wipe_everything(say, server, kept, monkeypatch):
    monkeypatch.setattr(forget, "MAX_FORGOTTEN", 1)
    server.will("うむ。", "うむ。")
    await say(FACT)
    await say(FACT)
    for said in (
        "全部忘れて",
        "記憶をすべて消して",
        "今までのことは全部忘れて",
        "今年の話は忘れて",
    ):
        assert "できぬ" in await say(said)
    assert await kept() == [FACT] * 2


async def test_a_guest_forgets_only_their_own_talk(say, act, server, kept, hass_read_only_user):
    server.will("うむ。", "うむ。")
    await say(FACT)
    for prompt in ("今のは忘れて", "娘の名前は忘れて"):
        assert "ぬ。" in (await act("ask", hass_read_only_user, prompt=prompt))["speech"]
    await say("退屈だなあ")
    assert FACT in sent(server.requests[1])
    assert FACT in await kept()


async def test_the_action_forgets_by_id_period_or_everything(say, server, act, kept, freezer):
    server.will(*["うむ。"] * 4)
    for day, text in enumerate(("一つ目の話", "二つ目の話", "三つ目の話"), 1):
        freezer.move_to(f"2030-04-0{day} 08:00+09:00")
        await say(text)
    await act("activity", op="record", activity="working")
    one = {"speech": "1件の話を忘れたぞ。", "forgotten": 1}
    assert await act("forget", start="２０３０/４/２", end="2030-04-03") == one
    assert await act("forget", ids="1") == one
    assert await act("forget", ids="1") == {"speech": "忘れる話は、なかったぞ。", "forgotten": 0}
    assert await kept() == ["三つ目の話"]
    assert await act("forget", everything=True) == {"speech": "すべて忘れたぞ。", "forgotten": 1}
    assert (await act("activity", op="list"))["activities"] == []
    await say("退屈だなあ")
    assert "目の話" not in sent(server.requests[-1])


@pytest.mark.parametrize(
    "data",
    [{}, {"everything": True, "ids": [1]}, {"start": "きのう"}, {"start": "10:00", "end": "9:00"}],
)
async def test_an_unclear_forgetting_is_refused(act, data):
    with pytest.raises(probatio.Invalid):
        await act("forget", **data)


async def test_retention_deletes_what_is_older(say, server, configure, kept, freezer, ha):
    server.will("うむ。", "うむ。")
    await say(FACT)
    freezer.move_to(dt_util.utcnow() + timedelta(days=8))
    await say("犬の名前はポチ")
    await configure(retention_days=7.0)
    assert await kept() == ["犬の名前はポチ"]


async def test_only_admins_and_automations_reach_memory(
    ha, act, hass_admin_user, hass_read_only_user
):
    for action, data in (
        ("remember", {"query": "娘"}),
        ("forget", {"everything": True}),
        ("activity", {"op": "list"}),
    ):
        await act(action, hass_admin_user, **data)
        with pytest.raises(Unauthorized):
            await act(action, hass_read_only_user, **data)
    context = Context(user_id=hass_read_only_user.id)
    answer = await intent.async_handle(
        ha, "test", "NekoRemember", {"query": {"value": "娘"}}, context=context
    )
    assert answer.error_code == intent.IntentResponseErrorCode.FAILED_TO_HANDLE


async def test_the_home_works_with_a_damaged_file(ha, entry, say, act, changes):
    await ha.config_entries.async_unload(entry.entry_id)
    file = Path(ha.config.path("neko/memory.db"))
    file.write_bytes(b"not a database" * 1000)  # noqa: ASYNC240
    assert await ha.config_entries.async_setup(entry.entry_id)
    await say("こたつ消して")
    assert changes() == {"switch.kotatsu": {"state": "off"}}
    assert "使えぬ" in await say("今のは忘れて")
    for action, data in (("remember", {"query": "娘"}), ("forget", {"everything": True})):
        with pytest.raises(HomeAssistantError, match="Repairs"):
            await act(action, **data)
