"""What is said of calendars and dates, on a Wednesday morning. The examples are model-labelled."""

import json
import random
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from custom_components.neko.language.ja.names.events import stands_for
from custom_components.neko.language.ja.parser import JapaneseParser
from custom_components.neko.types.parse import Pending, Situation

NOW = datetime(2026, 12, 23, 10, tzinfo=UTC)
TOOLS = ("agenda", "event_find", "event_add", "event_edit", "clock")
# A ? marks what holds only if a calendar has such an event.
EXAMPLES = {
    "1月15日の予定は？": "agenda 23 1",
    "先週の金曜の予定なんだった": "agenda -5 1",
    "来月の予定教えて": "agenda 9 31",
    "今後の予定を教えて": "agenda 0 7",
    "あしたなんかあったっけ": "agenda 1 1",
    "タマ、明日の3時半って空いてるかな": "agenda 1 1 [15.5, 16.5] True",
    "明日の3時から5時の間に予定ある？": "agenda 1 1 [15.0, 17.0]",
    "明日の夕方以降の予定は": "agenda 1 1 [16, 24]",
    "仕事のカレンダーの明日の予定は？": "agenda 1 1 仕事",
    "明日の予定は → 1月15日は？ → 午後は？": "agenda 23 1 [12, 24]",
    "次の予定について教えて": "event_find 0",
    "いつだっけ、歯医者": "? event_find 歯医者",
    "おばあちゃんの誕生日いつやったっけ": "? event_find おばあちゃんの誕生日",
    "遠足まであと何回寝たらいい？": "? event_find 遠足 until",
    "あしたごみなんだっけ": "? event_find 1 1 ごみ",
    "カレンダーで運動会いつか調べて": "event_find 運動会",
    "歯医者いつ？ → それ消して": "event_edit delete 歯医者",
    "来週の金曜は何日": "clock day 2027-01-01",
    "令和5年は西暦何年": "clock year 2023-01-01",
    "もういくつ寝るとお正月": "clock until 2027-01-01",
    "あした さんじに はいしゃの よてい いれて": "event_add はいしゃ 12-24T15:00 12-24T16:00",
    "金曜の3時、いや4時にヨガの予定入れといてんか": "event_add ヨガ 12-25T16:00 12-25T17:00",
    "予定入れて、金曜の7時に飲み会": "event_add 飲み会 12-25T19:00 12-25T20:00",
    "明日3時に歯医者があるから予定に入れといて": "event_add 歯医者 12-24T15:00 12-24T16:00",
    "明日の3時から2時間、面談を入れてください": "event_add 面談 12-24T15:00 12-24T17:00",
    "明日の夜10時から2時まで夜勤の予定入れて": "event_add 夜勤 12-24T22:00 12-25T02:00",
    "27日から29日まで旅行ってカレンダーに書いといて": "event_add 旅行 12-27 12-30",
    "誠さんと明日6時に会議の予定を入れて": "event_add 誠さんと会議 12-24T18:00 12-24T19:00",
    "明日、エアコンの修理の予定入れて": "event_add エアコンの修理 12-24 12-25",
    "毎月25日に集金の予定登録して": "event_add 集金 12-25 12-26 FREQ=MONTHLY;BYMONTHDAY=25",
    "来週ランチの予定入れて": "ask.event_day",
    "土曜の夜に映画の予定入れて": "ask.event_hour",
    "土曜の夜に映画の予定入れて → 7時から": "event_add 映画 12-26T19:00 12-26T20:00",
    "金曜に予定入れて → 美容院です": "event_add 美容院 12-25 12-26",
    "予定入れて → やっぱいいや": "left_alone",
    "明日の歯医者キャンセルして": "? event_edit delete 1 1 歯医者",
    "明日の会議キャンセル": "? event_edit delete 1 1 会議 True",
    "明日の飲み会なくなったから予定消しといて": "event_edit delete 1 1 飲み会",
    "予定消して → 明日の歯医者": "event_edit delete 1 1 歯医者",
    "明日の予定は → 4時は": "agenda 1 1 [16.0, 17.0]",
    "明日の予定は → もう29日ですか": "",
    "明日の夜空いてる": "agenda 1 1 [18, 24] True",
    "明日ゴミの日": "? event_find 1 1 ゴミ",
    "前に美容院行ったのいつ": "? event_find 美容院 -1 True",
    "歯医者キャンセルになったから消しといて": "? event_edit delete 歯医者 True",
    "カレンダー全部消して": "event.not_all",
    "明日の会議30分遅らせて": "? event_edit move 1 1 会議 {'seconds': 1800}",
    "明日の会議の予定を変更して → 金曜": "event_edit move 1 1 会議 {'day': '12-25'}",
}
NO_CHANGES = """
7時にお風呂入れて 3時にお茶入れて 明日7時にエアコンつける予定入れて 金曜に美容院の予定入れたよ
金曜は予定入れないで 金曜に予定入れてって言ってた 明日予定入れてもいい？ 金曜に美容院の予定入れた？
明日の予定入れようかな 明日の予定立てて 雨だったら明日の運動会キャンセルして
明日の歯医者キャンセルしたよ
明日の歯医者キャンセルしないで 明日の歯医者キャンセル？ 明日の歯医者キャンセルする 映画消して
カレンダーの予約を全部リセットして 2月30日に旅行の予定入れて 明日から3日間出張の予定入れて
"""
NO_QUESTIONS = """
明日は予定がある 明日予定あるんだよね 今日暇？ 明日は忙しいなあ 明日スーパー空いてる？ 誕生日いつ？
ペットボトルは何ゴミ？ 今日ゴミの日だよ カレンダー買わなきゃ 何年？
"""
WORDS = """
明日 金曜 毎週 来月 2月30日 3時 25時 夜 30分 9999年 から まで の に を は 、 ？ いや 予定 次の
カレンダー 歯医者 ゴミ いつ 何日 あと 空いてる 入れて 消して 変更して にして 全部 それ →
"""


@pytest.fixture(scope="module")
def read(names):
    parser = JapaneseParser(names, "タマ", str)

    def read(turns, **more):
        situation = Situation(today=NOW.date(), now=NOW, **more)
        for turn in turns.split(" → "):
            parse = parser.parse(turn, situation)
            mark, parse = ("? ", parse.attempt[1]) if parse.attempt else ("", parse)
            question = next((each for each in parse.facts if each.asks), None)
            situation = replace(situation, topic=parse.topic, pending=Pending(question=question))
        calls = [each for each in parse.calls if each.tool in TOOLS]
        json.dumps([each.arguments for each in calls])
        told = [" ".join(map(str, (each.tool, *each.arguments.values()))) for each in calls]
        text = " ".join((*told, *(each.key for each in parse.facts)))
        return mark + text.replace("2026-", "").replace(":00:00", ":00")

    return read


@pytest.mark.parametrize("said", EXAMPLES)
def test_example(read, said):
    assert read(said) == EXAMPLES[said]


@pytest.mark.parametrize("said", NO_CHANGES.split())
def test_what_is_no_request_changes_no_calendar(read, said):
    assert not any(each in read(said) for each in ("event_add", "event_edit", "ask.event"))


@pytest.mark.parametrize("said", NO_QUESTIONS.split())
def test_talk_is_left_to_the_model(read, said):
    assert read(said) == ""


def test_a_new_request_is_not_taken_for_the_missing_name(read):
    assert "event" not in read("予定入れて → 電気つけて")


def test_overheard_speech_does_nothing(read):
    assert {read(said, overheard=True) for said in EXAMPLES if "タマ" not in said} == {""}


@pytest.mark.parametrize(
    ("name", "title", "fits"),
    [
        ("歯医者の予約", "山田歯科", True),
        ("田中さんとの会議", "MTG（田中）", True),
        ("塾", "太郎 塾", True),
        ("燃えるゴミ", "可燃ごみ", True),
        ("病院", "歯医者", False),
        ("夏", "夏祭り", False),
        ("織田信長の誕生日", "誕生日", False),
        ("燃えるゴミ", "燃えないゴミ", False),
        ("ゴミ", "ゴミ袋を買う", False),
    ],
)
def test_a_name_stands_for_a_title(name, title, fits):
    assert stands_for(name, title) is fits


def test_any_mixture_of_its_words_is_read_or_left(read):
    words = WORDS.split()
    rng = random.Random(13)
    for _ in range(400):
        said = "".join(rng.choices(words, k=rng.randint(1, 8))).strip("→")
        told = read(" → ".join(filter(None, said.split("→"))))
        if "event_add" in told:
            assert "入れて" in said, said


def test_a_day_an_hour_and_a_name_are_read_in_any_order(read):
    rng = random.Random(13)
    for _ in range(60):
        day, hour = rng.randint(24, 31), rng.randint(13, 22)
        name = rng.choice(("ヨガ", "はいしゃ", "PTAの集まり", "たろうの面談"))
        parts = [f"{day}日の{hour}時に", f"{name}を", "カレンダーに"]
        rng.shuffle(parts)
        said = (
            rng.choice(("", "タマ、", "えっと、")) + "".join(parts) + rng.choice(("入れて", "追加"))
        )
        assert read(said) == f"event_add {name} 12-{day}T{hour}:00 12-{day}T{hour + 1}:00", said
