"""Speech that was not for the cat leaves no trace. The sentences are model-labelled."""

import pytest
from homeassistant.components import conversation
from homeassistant.core import Context

from measure.scripted import Reply

TALK = [
    *("ねーこっち来て", "猫田さんから電話だよ", "180度にして", "自動にして", "今日は何時から？"),
    *("テレビ消す？", "エアコンつけとく？", "テレビつけっぱなしだよ", "ドライにして"),
    *("鍵を開けて！", "お願い、開けて！", "はい", "玄関の鍵かけて", "ガレージ開けて"),
    *("今の話は忘れてくれ", "呼び出しをお願いします", "チャイム鳴らして", "ちゃんと掃除してよ"),
    *("ルンバ止めて", "こたつ消して", "映画モードにして", "牛乳を買い物リストに入れて"),
    *("醤油切れた", "牛乳買った", "卵買っといて", "薬飲んだよ"),
    *("目玉焼きに、何をかけますか？", "38度ありました", "消して", "何時ですか？", "あと何分？"),
    *("隣の家の猫、かわいいよね", "猫が好きなんです", "猫、飼ってるんですか？", "うちの猫"),
    *("明日は雨らしいよ", "娘の誕生日は三月だって覚えておいて", "よく考えて、答えてよ"),
    *(
        "照明をつける",
        "カーテン閉めよう",
        "明かりが欲しい",
        "アレクサ、照明つけて",
        "アレクサ、タイマー5分",
        "アレクサ、おやすみ",
    ),
    *("暖炉つけて", "階段の電気つけて", "30分後に電気消して", "全部消して", "昨日電気つけてたよね"),
    *(
        "テレビをつけましょうか？",
        "今からでも大丈夫でしょうか",
        "湿気と暑さがすごくて",
        "何度ありました？",
    ),
]


async def test_talk_is_dropped_without_a_trace(living, engine, changes, fired, act):
    for line in TALK:
        await living(line)
        assert not any(vars(living.shown).values()), line
    assert (changes(), engine.requests) == ({}, [])
    assert [kind for kind, _ in fired if kind.startswith("neko") or kind == "call_service"] == []
    assert not [line for line in TALK if len(line) > 4 and line in f"{fired}{engine.warm_ups}"]
    assert (await act("remember", query="誕生日"))["memories"] == []


async def test_talk_is_dropped_in_silence_when_the_server_is_down_too(living, engine):
    engine.will(Reply(error=(500, {"code": 500})))
    assert await living("今日は疲れたなあ") == ""
    engine.speech_fails = True
    await living("今日は疲れたなあ")
    assert not any(vars(living.shown).values())
    await living("今日は疲れたなあ", "button")
    assert living.shown.error


async def test_another_assistants_name_is_a_habit_only_after_the_button(living, changes, engine):
    assert await living("ねこ、今何時？")
    assert (await living("アレクサ、照明つけて"), changes()) == ("", {})
    assert await living("アレクサ、照明つけて", "button")
    assert (list(changes()), engine.requests) == (["light.living"], [])


async def test_a_plain_request_needs_no_name(living, home, changes, later, engine):
    for order, entity_id in [
        ("照明つけて", "light.living"),
        ("エアコンを冷房の26度にして", "climate.living"),
        ("寝室の扇風機つけて", "fan.bedroom"),
        ("カーテン閉めて", "cover.curtain"),
        ("テレビ消してくれる？", "media_player.tv"),
        ("暖房つけて", "climate.living"),
    ]:
        home.reset({})
        assert await living(order), order
        assert entity_id in changes(), order
        later(9)
    for question, answer in [
        ("今何時？", "時"),
        ("リビングの温度は？", "23.4"),
        ("玄関の鍵かかってる？", "鍵"),
        ("今日は何曜日？", "曜日"),
        ("テレビついてる？", "テレビ"),
        ("3分タイマー", "3分"),
        ("タイマー止めて", "止めた"),
    ]:
        assert answer in await living(question), question
        assert not living.shown.asks
    assert engine.requests == []


async def test_a_plain_order_is_open_to_follow_ups_alone_and_for_eight_seconds(
    living, changes, later, engine
):
    await living("照明つけて")
    later(7)
    assert await living("もう少し暗く")
    assert await living("もうちょっと")
    assert changes()["light.living"]["brightness"] < 100
    for line in ("今日は何の話をしようか", "こたつも消して", "鍵を開けて", "全部消して"):
        assert await living(line) == "", line
    later(9)
    before = changes()
    assert await living("もうちょっと") == await living("書斎も") == ""
    assert (changes(), engine.requests) == (before, [])


async def test_a_call_opens_a_conversation_until_eight_seconds_pass(living, later, engine, changes):
    assert await living("ねえ、ねこ") == "なんであるか？"
    assert living.shown.asks
    engine.will("息災である。", "よい天気である。", "うむ。")
    assert await living("元気？") == "息災である。"
    later(7)
    assert await living("散歩に行こうかな") == "よい天気である。"
    later(7)
    assert await living("こたつ消して")
    assert changes() == {"switch.kotatsu": {"state": "off"}}
    later(9)
    assert await living("散歩に行こうかな") == ""
    for cue in ("wake_word", "button"):
        later(9)
        assert await living("こたつつけて", cue)
    assert len(engine.requests) == 2


@pytest.mark.parametrize("reply", ["ほう。", "それで、どうなったのだ？"])
async def test_a_television_cannot_keep_a_conversation_going(living, engine, reply):
    engine.will(*[reply] * 20)
    await living("ねこ、聞いてよ")
    replies = [await living(f"そこで{number}番目の犯人が現れた") for number in range(16)]
    assert replies[0]
    assert replies[-3:] == [""] * 3


async def test_an_apology_for_the_model_opens_no_conversation(living, engine):
    engine.will(Reply(error=(500, {"code": 500})))
    assert "エラー" in await living("ねこ、何か話して")
    assert await living("壊れてるのかな") == ""


@pytest.mark.parametrize("options", [{"name": "タマ"}])
async def test_by_name_a_mention_is_no_call(living, engine, changes):
    await living.satellite.async_report(mode="name")
    for line in ("隣の家の猫、かわいいよね", "タマがまた寝てる", "猫舌なんだよね", "照明つけて"):
        assert await living(line) == "", line
    assert (changes(), engine.requests) == ({}, [])
    assert await living("タマ、照明つけて")


async def test_a_fault_in_one_feature_is_an_apology_and_a_log_line(say, ha, caplog):
    class Broken(dict):
        def get(self, *_):
            raise RuntimeError(said)

    await say("今何時？")
    said = "書斎の照明の明るさは？"
    ha.states.get("light.study").attributes = Broken(friendly_name="照明")
    assert "すまぬ" in await say(said)
    [logged] = [each for each in caplog.records if each.levelname == "ERROR"]
    assert "RuntimeError" in logged.getMessage()
    assert said not in logged.getMessage()
    ha.states.async_remove("light.study")
    await say("寝室の照明をつけて")
    assert ha.states.get("light.bedroom").state == "on"


async def test_another_make_of_satellite_does_not_do_it_again(living, ha, home, changes):
    async def other(text):
        said = await conversation.async_converse(
            ha, text, None, Context(), "ja", "conversation.neko", None, "assist_satellite.other"
        )
        return said.response.speech["plain"]["speech"]

    await living("テレビの音量を10上げて")
    assert await other("テレビの音量10上げて") == ""
    assert changes()["media_player.tv"]["volume"] == 40
    assert await other("テレビの音量を10下げて")
    assert await living("テレビの音量を10下げて") == ""
    assert changes() == {}
