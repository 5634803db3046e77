"""Whole turns about the cat's own voice."""

import pytest
from homeassistant.components import tts
from homeassistant.helpers import entity_registry as er

from measure.scripted import Reply
from tests.integration.things import Jukebox, install
from tests.integration.waiting import finished
from tests.integration.watching import ANY_HOUR


@pytest.mark.parametrize("options", [{"unlock_pin": "4821"}])
async def test_it_says_the_last_thing_again_and_does_nothing(say, typed, server, changes, later):
    assert "何も言って" in await say("もう一回言って", "リビング")
    said = await say("テレビの音量上げて", "リビング")
    assert [await say(each, "リビング") for each in ("え、なんて？", "聞こえなかった")] == [
        said
    ] * 2
    assert changes() == {"media_player.tv": {"volume": 35}}
    typed.speakers = say.speakers
    assert "何も言って" in await typed("もう一回言って", "リビング")
    await say("今のなし", "リビング")
    assert changes() == {}

    question = await say("玄関の鍵を開けて", "リビング")
    assert await say("もう一回言って", "リビング") == question
    assert say.result["continue_conversation"]
    await say("4821", "リビング")
    assert list(changes().values()) == [{"state": "unlocked"}]

    question = await typed("玄関の鍵かけて") and await typed("玄関の鍵を開けて")
    later(90)
    assert "時間切れ" in (await typed("もう一回言って")).removeprefix(question)
    assert not typed.result["continue_conversation"]
    later(300)
    assert "何も言って" in await typed("もう一回言って")
    assert server.requests == []


async def test_it_repeats_nothing_that_was_confided_or_forgotten(say, server, act):
    server.will(Reply("指輪とは良いな。"), Reply("旅とは良いな。"))
    assert "指輪" in await say("内緒だけど、指輪を買ったんだ。どう思う？", "寝室")
    assert "繰り返さず" in await say("もう一回言って", "寝室")
    assert await say("旅に出たいなあ", "リビング") == await say("もう一回言って", "リビング")
    await act("forget", everything=True)
    assert "繰り返さず" in await say("もう一回言って", "リビング")
    assert "5566" in await say("金庫の番号は5566って覚えておいて", "寝室")
    assert "何も言って" in await say("もう一回言って", "書斎")
    assert "繰り返さず" in await say("もう一回言って", "寝室")


async def test_another_make_repeats_an_announcement_and_has_its_own_player(
    voice, ha, say, typed, act, server, monkeypatch
):
    registry = er.async_get(ha)
    registry.async_update_entity(voice.entity_id, device_id=voice.device_id)
    say.speakers["リビング"] = typed.speakers["リビング"] = voice.device_id
    await act("speak", text="ご飯である。")
    await finished("neko speak")
    assert await say("もう一回言って", "リビング") == "ご飯である。"
    assert "何も言って" in await typed("もう一回言って", "リビング")

    assert "変えられぬ" in await say("声を小さくして", "リビング")
    assert "切り替えられぬ" in await say("マイクをオフにして", "リビング")
    player = await install(ha, "media_player.own", Jukebox(), "端末")
    registry.async_update_entity(player.entity_id, device_id=voice.device_id)
    await say("声を小さくして", "リビング")
    assert "このまま" in await say("もっと", "リビング")
    await say("今のなし", "リビング")
    assert "まで" in await say("ねこの音量200", "リビング")
    assert "よいのだな？" in await say("ねこの音量0", "リビング")
    await say("いいえ", "リビング")
    assert "10" in await say("Set your volume to 10", "リビング", "en")
    assert (player.levels, server.requests) == ([0.2, 0.4, 1], [])

    monkeypatch.setattr("custom_components.neko.agent.loudness.LOUD_FOR_S", 0)
    await say("ねこの音量1", "リビング")
    await say("息ができない", "リビング")
    await finished("neko loudness")
    assert player.levels[3:] == [0.1, 0.8, 0.1]


async def test_its_speed_reaches_the_engine_past_every_cache(engine, ha, entry, say):
    async def speed_of(message):
        await finished("neko stock phrases")
        stream = tts.async_create_stream(ha, "tts.neko", "ja", {"preferred_format": "wav"})
        stream.async_set_message(message)
        assert [chunk async for chunk in stream.async_stream_result()]
        await finished("tts_load_data_into_cache")
        return [each.get("speed") for each in engine.spoken if each["input"] == message]

    assert await speed_of("昼である。") == [None]
    await say("もっとゆっくり話して")
    assert await speed_of("昼である。") == [None, 0.85]
    # Making the pipeline may cut the first short, and then it is asked for again.
    assert await speed_of("うむ。") in ([1, 0.85], [1, 1, 0.85])
    await ha.config_entries.async_reload(entry.entry_id)
    assert await speed_of("夜である。") == [0.85]
    await say("普通の速さで")
    await say("今のなし")
    assert await speed_of("朝である。") == [0.85]


async def test_with_another_voice_it_cannot_change_speed_but_the_monologue_switches(ha, say):
    assert "変えられぬ" in await say("早口で")
    for text, state in (("独り言やめて", "off"), ("今のなし", "on")):
        await say(text)
        assert ha.states.get("switch.neko_monologue").state == state
    assert "何も鳴らして" in await say("やめて")
    assert "36時間" in await say("100時間黙ってて")


async def test_while_hushed_it_answers_only_when_called(living, engine, changes, act, later):
    assert await living("しばらく静かにして") == ""
    said = await living("照明消して")
    assert await living("え、なんて？") == said
    assert await living("ねこ、今何時？")
    assert [await living(each) for each in ("黙って", "マイクをオフにして")] == ["", ""]
    assert "1時間" in await living("うるさい、ねこ")
    assert await living("今日は疲れたなあ") == ""
    later(20)
    assert (await living("照明つけて"), changes()) == ("", {"light.bulb": {"state": "off"}})
    assert (await act("monologue", **ANY_HOUR))["reason"] == "hushed"
    assert "119" in await living("助けて、転んで動けない")
    later(600)
    assert await living("ねこ、今何時？")
    assert "いつも通り" in await living("もうしゃべっていいよ")
    assert "静かにして" in await living("今のなし")
    assert "いつも通り" in await living("しゃべっていいよ", "button")
    later(20)
    assert await living("照明つけて")
    assert engine.requests == []
