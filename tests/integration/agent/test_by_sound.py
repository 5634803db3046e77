"""Transcripts that are right in sound and wrong in spelling, with the real engine's dictionary."""

import json
import subprocess
import time
import urllib.request
from contextlib import suppress

import aiohttp
import pytest
from homeassistant.components import stt
from homeassistant.helpers import area_registry as ar

from custom_components.neko.agent import by_sound
from devkit import toolchain

BEDROOM_ON = {"light.bedroom": {"state": "on"}}
HEATING = {"climate.living": {"state": "heat", "temperature": 22}}
KOTATSU_OFF = {"switch.kotatsu": {"state": "off"}}
TV_OFF = {"media_player.tv": {"state": "off"}}
_known = {}


@pytest.fixture(scope="module")
def real_engine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("engine")
    settings = {"stt": {"backend": "whisper", "whisper_model": "."}}
    settings |= {part: {"enabled": False} for part in ("chat", "embeddings")}
    (folder / "engine.yaml").write_text(json.dumps(settings))
    command = [toolchain.engine().with_name("neko-engine"), "--config", folder / "engine.yaml"]
    environment = toolchain.process_environment() | {"NEKO_API_KEY": ""}
    with subprocess.Popen(
        [*command, "--port", "0"], env=environment, stderr=subprocess.PIPE, text=True
    ) as process:
        yield next(line.split()[-1] for line in process.stderr if "Listening on" in line)
        process.terminate()


@pytest.fixture
def dictionary(engine, real_engine, monkeypatch):
    """Ask for this before `say`."""
    monkeypatch.setattr(by_sound, "PATIENCE_S", 60)  # on a busy machine
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(600):
        with suppress(OSError), direct.open(f"{real_engine}/health", timeout=10) as health:
            if json.load(health)["parts"]["readings"]["state"] == "ready":
                break
        time.sleep(0.1)

    async def read(texts):
        if new := [text for text in texts if text not in _known]:
            url = f"{real_engine}/v1/readings"
            async with aiohttp.request("POST", url, json={"texts": new}) as response:
                _known.update(zip(new, (await response.json())["readings"], strict=True))
        return [_known[text] for text in texts]

    engine.lend(read)


@pytest.fixture
def outcome(say, home, server):
    """Says the turns afresh. Returns what changed, the reply, or that the model was asked."""

    async def run(*turns, room="リビング"):
        home.reset({})
        say.speakers.clear()
        before = home.snapshot()
        for text in turns:
            server.requests.clear()
            server.will("skip")
            reply = await say(text, room)
        await say.hass.async_block_till_done()
        return home.changed_since(before) or ("model" if server.requests else reply)

    return run


async def test_the_whole_grammar_is_matched_by_sound(dictionary, outcome):
    wanted = {
        "今の弾棒を22度にして": HEATING,
        "暖房を二重二度にして": HEATING,
        "真実の伝統をつけて": BEDROOM_ON,
        "小立つ決して。": KOTATSU_OFF,
        "船空機つけて": {"fan.bedroom": {"state": "on"}},
        "もうご飯だから、ケレビ消して": TV_OFF,
        "こたつをつけて、やったり消して": KOTATSU_OFF,
        "牛丼を買い物リストに追加市て": {"todo.shopping": {"items": ["牛乳", "牛丼"]}},
    }
    assert {text: await outcome(text) for text in wanted} == wanted
    assert "47" in await outcome("室道は？")
    assert "19.2" in await outcome("室道は？", "真実の音頭は")
    assert "鳴らせぬ" in await outcome("参軍対魔")
    assert "タイマーはない" in await outcome("あと何君")


async def test_a_rare_kanji_in_a_name_is_read_by_the_dictionary(dictionary, ha, home, outcome):
    ar.async_get(ha).async_update(home.areas["寝室"], name="瑠璃の間")
    await ha.async_block_till_done()
    assert await outcome("ルリのまの照明つけて") == BEDROOM_ON


async def test_nothing_is_guessed_across_what_matters(dictionary, outcome):
    left = [
        *("小立つ決さないで", "小立つ決した", "小立つ決したよ", "小立つ月ないで"),
        "小立つ決してって言われた",
        *("弾棒を22.度にして度", "暖房をにちゅうにどにして"),
        *("玄関の旅開けて", "限界の鍵開けて", "ガレーシ開けて"),
        *("電話切って", "元気出して", "趣味とかありますか？", "お元気ですか", "カーテン洗って"),
        *("クラシックロックを聞きたい", "宜しくお願いします", "あ" * 40),
        *(
            "全部オフ" * 9 + "ぬぺ",
            "電気を2回つけて",
            "テレビ消していい？",
            "ケレビ決していい？",
            "誰もいない部屋の電気は消して",
        ),
    ]
    for text in left:
        assert await outcome(text) == "model", text
    assert "照明が消えたらこたつを切っておく" in await outcome("伝記が消えたら小立つ決して")
    assert "見当たらぬ" in await outcome("会談の電気つけて")
    assert "暗証番号" in await outcome("玄関の鍵明手")


async def test_a_doubt_is_asked_about_and_a_yes_does_it(dictionary, outcome, say):
    assert await outcome("暖炉つけて") == "暖房か？"
    assert say.result["continue_conversation"]
    assert (await outcome("暖炉つけて", "うん"))["climate.living"]["state"] == "heat"
    assert "そのまま" in await outcome("暖炉つけて", "ううん")
    assert await outcome("暖炉つけて", "今何時？", "はい") == "model"
    assert await outcome("暖炉つけて", "開けて") == "model"
    assert await outcome("こたつ消して", "暖炉つけて", "うん、つけて") == KOTATSU_OFF | {
        "climate.living": {"state": "heat"}
    }
    assert await outcome("戦闘機止めて") == "扇風機か？"
    # A real verb, a verb between two opposites, and one of the opposites for another.
    assert await outcome("扇風機買って") == "「扇風機切って」か？"
    assert (await outcome("リビングのカーテンを投げて")).endswith("て」か？")
    assert await outcome("音量を開けて") == "「音量を上げて」か？"


async def test_the_integration_alone_knows_homophones(outcome):
    wanted = {
        "心室の証明つけて": BEDROOM_ON,
        "こたつ決して": KOTATSU_OFF,
        "段房を22度にして": HEATING,
        "旋風機つけて": {"fan.bedroom": {"state": "on"}},
        "怨霊揚げて": {"media_player.tv": {"volume": 35}},
        "過失器つけて": {"humidifier.bedroom": {"state": "on"}},
        "ケレビ消して": "model",
        # Real words, which only a loose or a rare reading would make 調光, 風量, 時間 or 曜日.
        **dict.fromkeys(
            ("調子はどう？", "調子は？", "不良は？", "地元はどう？", "予備は？"), "model"
        ),
    }
    assert {text: await outcome(text) for text in wanted} == wanted
    for question, answer in (("音頭は？", "23.4"), ("質度は？", "47"), ("今難度？", "23.4")):
        assert answer in await outcome(question)


async def test_a_dictionary_that_fails_costs_only_the_guessing(dictionary, engine, outcome):
    assert await outcome("ケレビ消して") == TV_OFF
    engine.dictionary = None
    assert await outcome("心室の証明つけて") == BEDROOM_ON
    assert await outcome("テレビ貸して") == "model"


async def transcribe(hass, engine, best, *alternatives):
    async def audio():
        yield bytes(3200)

    engine.transcript, engine.alternatives = best, alternatives
    shape = stt.SpeechMetadata("ja", stt.AudioFormats.WAV, stt.AudioCodecs.PCM, 16, 16000, 1)
    entity = stt.async_get_speech_to_text_entity(hass, "stt.neko")
    return (await entity.internal_async_process_audio_stream(shape, audio())).text


async def test_the_recognisers_other_hypotheses_help_within_the_guards(
    dictionary, ha, engine, outcome
):
    assert await outcome(await transcribe(ha, engine, "こたつ決定", "こたつ消して")) == KOTATSU_OFF
    assert (
        await outcome(await transcribe(ha, engine, "戦闘機止めて", "扇風機止めて")) == "扇風機か？"
    )
    for heard in (
        ("こたつ貸して", "こたつ消して"),
        ("音量を5にちってん", "音量を50にして"),
        ("音量ナデテ", "音量上げて", "音量下げて"),
    ):
        assert isinstance(await outcome(await transcribe(ha, engine, *heard)), str), heard
    for best in ("こたつ消した", "こたつ消さないで", "玄関の旅開けて"):
        assert await outcome(await transcribe(ha, engine, best, "こたつ消して")) != KOTATSU_OFF
    assert (
        await outcome(await transcribe(ha, engine, "玄関の旅開けて", "玄関の鍵開けて")) == "model"
    )


@pytest.mark.parametrize("options", [{"name": "タマ"}])
async def test_the_cats_name_is_known_by_its_sound(dictionary, ha, engine, outcome):
    assert await outcome("玉こたつ消して") == KOTATSU_OFF
    assert await transcribe(ha, engine, "多摩、おはよう") == "タマ、おはよう"
    assert await transcribe(ha, engine, "玉ねぎ買ってきて") == "玉ねぎ買ってきて"
    assert await transcribe(ha, engine, "玉こたつ消して") == "タマこたつ消して"


async def test_a_request_with_words_of_its_own_has_a_keyword_mended(dictionary, say):
    for text, reply in {
        "明日の10時に銀行に電話するってリマエンドして": "「銀行に電話する」と知らせる",
        "毎週水用の朝7時に古紙回収って知らせて": "毎週水曜の朝7時に「古紙回収」",
        "明日の朝6時半にアラーム駆けといて": "の朝6時30分にアラーム",
        "明日だけアラームスキックして": "取り消した",
        "明日の朝8時に薬を飲むように行って": "「薬を飲む」と知らせる",
        "明日の朝6時に真室の照明つけて": "朝6時に寝室の照明をつけておく",
        "毎週月曜と目曜の朝7時にごみ出しって言って": "毎週月曜と木曜の朝7時に「ごみ出し」",
        "20群後にテレビ消して": "20分後にテレビを消しておく",
    }.items():
        assert reply in await say(text, "リビング"), text
    for text in ("明日の朝7時に傘持って行って", "明日の7時に駅で待っていて"):
        assert "モデル" in await say(text, "リビング"), text
    assert (await say("30Vタイマー", "リビング")).endswith("「30分タイマー」か？")
