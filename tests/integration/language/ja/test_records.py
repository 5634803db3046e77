"""Questions about the past, electricity, people and batteries. The examples are model-labelled."""

import random
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from custom_components.neko.language.ja.reflex import ReadingContext
from custom_components.neko.language.ja.reflex.meanings import Use, changes_something
from custom_components.neko.language.ja.reflex.needs_no_name import is_plain
from custom_components.neko.language.ja.reflex.records.targets import read_target
from custom_components.neko.types.history import Interval
from tests.integration.language.ja.conftest import AREAS, DEVICES

NOW = datetime(2026, 12, 23, 21, tzinfo=ZoneInfo("Asia/Tokyo"))
TOOLS = ("history", "electricity", "people", "batteries")
TODAY, YESTERDAY = "23T00-24T00", "22T00-23T00"
# The tool and its arguments, and ways to ask for them.
ASKED = {
    "history binary_sensor.window last True": "窓最後に開いたのいつ？ タマ、窓はいつ開きましたか "
    "まどあけたのなんじやったっけ 窓が開いた時間教えて いつ開いたっけ窓 窓開いたのいつタマ",
    "history lock.front last False": "鍵いつ閉めたっけ 鍵かけたの何時 玄関の鍵最後にかけたのは？",
    "history climate.living since True": "エアコンいつからついてる？ エアコン何時間つけっぱなし "
    "エアコンいつからついてるんだっけ エアコンつけてから何時間経った エアコンついてる？→いつから？",
    "history climate.bed since True": "エアコンいつからついてる→寝室は？",
    "history climate.living since True heat": "暖房何時からついとる",
    f"history vacuum.robot summary True {TODAY}": "ルンバ今日掃除した？ 今日掃除機かけたかな",
    f"history media_player.tv duration True {YESTERDAY}": "昨日テレビどれくらい見た "
    "テレビは昨日何時間ついていましたか 今日テレビ何時間ついてた→昨日は？",
    f"history media_player.tv last False {YESTERDAY}": "昨日テレビ何時までついてた",
    f"history binary_sensor.window count True {TODAY}": "今日窓何回開いたか教えて",
    "history binary_sensor.window summary True": "留守中に窓開いた？",
    f"history sensor.living_h summary True {YESTERDAY}": "昨日の湿度は？ きのうのしつどは "
    "湿度は？→昨日は？ 昨日の温度は→湿度は？ おとといの、いや、昨日の湿度は",
    "history sensor.living_t lowest True 22T18-23T06": "昨日の夜の最低温度は？ "
    "ゆうべ何度まで下がった 昨夜一番寒かったのは何時",
    f"history sensor.out_t highest True {YESTERDAY}": "昨日の最高気温は",
    "history sensor.living_t summary True 23T04-23T12": "今朝何度だった？ 朝は何度やった",
    "history sensor.living_t summary True 22T21-22T21": "昨日の今頃は何度だった",
    "history sensor.living_t mean True 23T18-23T21": "この3時間の平均温度",
    "history sensor.living_t compare True 22T21-22T21": "昨日より寒い？ 今日は昨日より暑いかな",
    f"electricity used {TODAY}": "今日の電気使用量は？ 今日電気どんだけ使った 今日の消費電力 "
    "今日の電気の使用量どのくらいかな 今日は電気たくさん使った？ 今日の電気どれくらい",
    "electricity power": "今の消費電力は？ いま何ワット",
    "electricity used True": "電気今どんくらい使っとる",
    "electricity generated True": "太陽光どれくらい発電してる 今の発電量は？",
    "electricity cost 01T00-01T00": "今月の電気代いくら？ 今月電気代なんぼ 電気代は→先月は？",
    "people": "誰か家にいる？ 家に誰かおる？ みんなどこ 家にいるのは誰 今家って誰もおらんの？",
    "people パパ": "パパ今どこ？ パパはまだ会社？ どこにいるのパパ さくらどこ→パパは？",
    "people さくら last True": "さくらは何時に帰ってきた？ さくら帰ったんいつ",
    "people 桜 last True": "桜は何時に帰ってきた。",
    f"people お母さん last False {TODAY}": "お母さん今日何時に家出た",
    f"people パパ summary True {TODAY} 会社": "パパ今日会社行った？ パパは今日会社に行きましたか",
    "people パパ last False 会社": "パパ何時に会社出た？",
    "batteries": "電池切れそうなのある？ バッテリー低下してるのある 電池替えなあかんやつある？",
    "batteries lock.front": "鍵の電池残量は？ セサミの電池まだもつ？ 鍵の電池そろそろ交換？",
}
NOT_ASKED = (
    "昨日エアコンつけた エアコン何時に消える？ 最後に電気消して 何回も窓開いた 昨日は寒かったね "
    "今日の温度は？ 今日の最高気温は？ 明日の温度は？ 7時に温度教えて 7時に電気代教えて "
    "7時電気代教えて "
    "一番寒い部屋は テレビいつ買った？ 薬いつ飲んだ？ 昨日の予定は？ 今月の電気代高いなあ "
    "電気代もったいないから電気消して 電池ある？ 電池切れた ルンバ充電して さくら帰ってきた "
    "パパ何時に帰ってくる？ パパが帰ってきたら教えて リモコンどこ？ パパの車どこ "
    "テレビ何時に消えるんやったっけ エアコン何時につくんだっけ エアコンあと何分ついてる？ "
    "エアコン何分に設定した？ 最近はやってるのです 家の近くにないんですか？ パパ今日会社行った "
    "一日の電気代いくら？ 今月の電気代いくらになりそう？ "
    "パパどこって聞いてた 昨日の温度は→エアコンつけて 昨日の温度は→今は？ 昨日の温度は→温度は？"
)
PIECES = (
    "昨日 今朝 明日 夜 3時 から まで より の は 99999999日前 過去 9999週間 1999年 2月30日 いつ "
    "何回 最低 平均 温度 窓 開いた ついてる 電気代 電池 パパ どこ 帰った ？ 、 さっき 今頃 いや"
)


def understood(reflex, turns):
    states, dialogue = {row[0]: row[3] for row in DEVICES}, None
    for turn in turns.split("→"):
        situation = ReadingContext(
            AREAS["living"], states.get, dialogue, today=NOW.date(), now=NOW, people=("さくら",)
        )
        understanding = reflex.understand(turn, situation)
        dialogue = understanding and understanding.dialogue
    return understanding


def calls_of(understanding):
    requests = understanding.requests if understanding else ()
    return [each.call for each in requests if isinstance(each, Use) and each.call.tool in TOOLS]


def described(call):
    def words(key, value):
        if key == "interval":
            return "-".join(each[8:13] for each in value)
        return ",".join(value) if isinstance(value, list) else str(value)

    return " ".join((call.tool, *(words(*each) for each in call.arguments.items())))


@pytest.mark.parametrize(
    ("said", "expected"), [(said, call) for call, ways in ASKED.items() for said in ways.split()]
)
def test_a_question_is_read_and_needs_the_cats_name(reflex, said, expected):
    understanding = understood(reflex, said)
    assert [*map(described, calls_of(understanding))] == [expected]
    assert not is_plain(reflex.names, said, understanding, follows_up=True)


@pytest.mark.parametrize("said", NOT_ASKED.split())
def test_other_speech_is_left_alone(reflex, said):
    assert calls_of(understood(reflex, said)) == []


@pytest.mark.parametrize("seed", range(3))
def test_no_jumble_breaks_a_reader_or_looks_up_the_future(reflex, seed):
    rng = random.Random(seed)
    for _ in range(300):
        said = "".join(rng.choices(PIECES.split(), k=rng.randint(1, 6)))
        understanding = understood(reflex, f"{rng.choice(('昨日の温度は', '電気代は'))}→{said}")
        target = read_target(said, NOW)
        intervals = [Interval.from_arguments(each.arguments) for each in calls_of(understanding)]
        for each in filter(None, (*intervals, target and target.asked.interval)):
            assert each.start <= min(NOW, each.end), said
        if calls_of(understanding):
            assert not any(map(changes_something, understanding.requests)), said
