"""Questions about the weather and other clocks, by kind. The sentences are model-labelled."""

from datetime import datetime

import pytest

from custom_components.neko.language.ja.parser import JapaneseParser
from custom_components.neko.language.ja.reflex import ReadingContext
from custom_components.neko.language.ja.reflex.meanings import ClockIn, Forecast, Read, Say, Use
from custom_components.neko.types.parse import Situation

NOW = datetime.fromisoformat("2026-12-23T10:00+09:00")  # a Wednesday
# The aspect; the days ahead, or `?` if none was said; the days; the hours.
ASKED = {
    "umbrella ?": "傘いる？ かさいる 傘持ってったほうがいい タマ、傘いるん？ 出かけるけど傘いる？",
    "umbrella 0": "今日傘いる？",
    "umbrella 1": "傘いる？→明日は？ 明日の天気は→傘いる？",
    "umbrella 0 18-24": "今晩は傘が必要ですか",
    "start ?": "何時から雨降る？ 雨が降る日はいつ",
    "stop ?": "雨いつやむ この雨いつまで降るの 雨何時ごろ上がる？ あと何分で雨やむ？",
    "rain 1": "あした雨ふる 明日雨降るんかな",
    "rain 0 12-24": "午後から雨？",
    "rain 0 15-17": "3時から5時まで雨降る？",
    "rain 0 5": "日曜まで雨降らない？ 今週雨の日ある？",
    "all 0 15-16": "3時の天気教えて",
    "all 0 12-13": "2時間後の天気は",
    "all 0 20-21": "8時の天気は",
    "all 2": "あさっての天気はどないや 明日、いや、あさっての天気教えて",
    "all 3 2": "週末の天気は？",
    "all 0 7": "週間天気教えて 週末の天気は→週間天気は",
    "all 0 2": "今日と明日の天気",
    "all 1 18-24": "明日の天気は→夜は？",
    "snow ? 7": "今度いつ雪降る",
    "low 1": "明日の最低気温は？ 明日の天気は→最低気温は？",
    "temperature 0": "今日の最高気温と最低気温は",
    "feel 1": "明日寒い 明日は今日より寒い？",
    "chance ?": "降水確率は？ 雨降る確率は何パーセント",
    "wind ?": "風強い？ 風速どれくらい",
    "humidity ?": "外の湿度は？",
    "uv ?": "紫外線強い？ 日焼け止めいる？",
    "coat 0": "今日コート着ていったほうがいいかな 今日何着ていけばいい",
    "laundry ?": "布団干せる？ 洗濯物乾くかな",
    "weather.home": "天気は？ 今雨降ってる？",
    "sensor.living_h": "湿度は？ 今日の湿度は？",
    "sensor.living_t": "今朝は寒いね、何度？ 今朝は寒いね何度 今夜は冷えるね、何度？",
    "sensor.out_t": "今朝は冷えるな、外は何度？",
    "clock day": "今日は月曜ですか 明日って木曜だっけ 今日は23日？",
    "clock remaining": "正午まであと何時間 5時まであと何分？ 明日の7時まで何時間ある？",
    "clock then": "3時間後は何時？ 今から45分後って何時",
    "forecast.elsewhere": "大阪の天気は？ 沼津の明日の天気 明日の札幌は雪？ 明日の天気は→大阪は？",
    "forecast.lacks": "花粉どう？ 台風来る？",
    "clock sunset": "日の入り何時？ 今日は何時に日が沈む 日没は→明日は？ 何時に暗くなる？",
    "clock sunrise": "初日の出何時",
    "clock difference": "パリとの時差は 韓国って時差ある？",
    "clock converted": "日本の9時はロンドンの何時？ ニューヨーク時間の夜8時はこっちで何時？",
    "Europe/London": "イギリスのロンドンの時間を教えて パリは今何時→ロンドンは？",
    "America/New_York": "現在の東部時間は",
}
NOT_ASKED = (
    "今日は寒いね 明日は雨だよ 傘忘れた 寒い？ 明日雨降るらしい 洗濯物ある？"
    " いい天気だね 運動会の天気は その日の天気は ロシアって寒い？ 明日傘持っていくよ"
    " 7時に天気教えて 昨日の天気は？ ゆきいる？"
    " 明日の朝傘持っていくって教えて 日の出に教えて 風強くして 扇風機つけて→風強い？ 布団干して"
    " 明日の天気は→寒い 今朝の温度は？ 今日の最高湿度は？"
    " 天気を調べて、いいようにして 本当のことを言って 今日すべきことは何ですか 傘持った？"
    " 天気はもつね、自転車で行こうかな 手袋ある？ かさどこ？ 今日は月曜だ ハワイまで何時間？"
    " タイマーの時間は ロンドンで3時間過ごした"
)


def describe(request):
    match request:
        case Forecast(_, ahead, hours, days, about, undated):
            part = f" {hours.start}-{hours.end}" if hours else ""
            return f"{about} {'?' if undated else ahead}{f' {days}' * (days > 1)}{part}"
        case Read(devices):
            return devices[0].entity_id
        case Say(fact) if fact.key.startswith("forecast"):
            return fact.key
        case Use(call) if call.tool == "clock":
            return f"clock {call.arguments['tell']}"
        case ClockIn(_, zone):
            return zone
    return None


@pytest.fixture
def ask(reflex):
    def ask(turns, **more):
        dialogue, here = None, reflex.names.area("リビング")
        for turn in turns.split("→"):
            context = ReadingContext(
                here, lambda _: "on", dialogue, today=NOW.date(), now=NOW, **more
            )
            read = reflex.understand(turn, context)
            dialogue = read and read.dialogue
        return read and describe(read.requests[0])

    return ask


@pytest.mark.parametrize(("wanted", "sentences"), ASKED.items(), ids=list(ASKED))
def test_asked(ask, wanted, sentences):
    assert {said: ask(said) for said in sentences.split()} == dict.fromkeys(
        sentences.split(), wanted
    )


def test_not_asked(ask):
    assert [said for said in NOT_ASKED.split() if ask(said) not in (None, "fan.child")] == []


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("今日の天気と予定教えて", "forecast 0; agenda 0 for 1"),
        ("明日の予定と天気は？", "agenda 1 for 1; forecast 1"),
        ("今日の天気と明日の予定は？", "forecast 0; agenda 1 for 1"),
        ("日付と時間教えて", "date; time"),
    ],
)
def test_two_topics_get_two_answers(hear, said, meant):
    assert hear(said) == meant


def test_what_the_home_lacks_is_left_to_a_model_that_can_search(ask):
    for said in ("大阪の天気は？", "大阪、今日の天気は？", "明日の天気は→大阪は？", "花粉どう？"):
        assert ask(said, can_search=True) is None


def test_none_of_it_answers_overheard_speech(names):
    parser = JapaneseParser(names, "タマ", str)
    situation = Situation(today=NOW.date(), now=NOW, overheard=True)
    for said in (
        "傘いる？",
        "大阪の天気は？",
        "パリは今何時？",
        "128かける7は？",
        "日の入り何時？",
    ):
        assert not parser.parse(said, situation).understood
