"""Recall by keyword and time, with no engine."""

from datetime import datetime

import pytest
from homeassistant.util import dt as dt_util
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.neko.language.ja.recall.periods import split_period
from custom_components.neko.memory.query import Query

NAME = "娘の名前はひなた"
HOUSEHOLD = [
    NAME,
    "息子の名前はそうた",
    "母は元気だよ",
    "今日は天気がいいね",
    "Wi-Fiのパスワードは冷蔵庫に貼ってある",
    "うさぎの好物はにんじん",
    "嫁の誕生日は3月3日",
    "好きな色は青",
    "犬はポチっていうんだけど、どう思う？",
    "いつきが遊びに来た",
    "My dentist is Dr. Sato",
]


async def tell(memory, *texts):
    return [await memory.async_add(text, "うむ。") for text in texts]


async def recalled(memory, query, limit=5):
    return [each.user for each in await memory.async_recall(query, limit)]


async def reminded(memory, utterance):
    return [each.user for each in await memory.async_reminders(utterance)]


async def test_a_fact_survives_a_restart(opened):
    async with opened() as memory:
        (told,) = await tell(memory, NAME)
    async with opened() as memory:
        (found,) = await memory.async_reminders("娘の名前は？")
    assert (found.id, found.user, found.assistant) == (told, NAME, "うむ。")
    assert str(found.ts.tzinfo) == "Asia/Tokyo"


async def test_keywords_are_found_however_they_are_written(memory):
    await tell(memory, *HOUSEHOLD)
    for query, part in {
        "娘": "ひなた",
        "好物": "にんじん",
        "ポチ": "ポチ",
        "ぽち": "ポチ",
        "ﾎﾟﾁ": "ポチ",
        "ヒナタ": "ひなた",
        "ＷＩＦＩ": "冷蔵庫",
        "ウサギ 好物": "にんじん",
        "妻の誕生日": "3月3日",
        "むすめのなまえ": "ひなた",
        "いつき": "いつき",
        "who is my dentist?": "Sato",
    }.items():
        assert part in (await recalled(memory, query))[0], query
    for query in ("宇宙船", "", "？", '" OR * NEAR(', "\ud800\0"):
        assert await recalled(memory, query) == []


async def test_reminders_answer_questions_and_leave_small_talk_alone(memory):
    await tell(memory, *HOUSEHOLD)
    for utterance, part in {
        "娘の名前は？": "ひなた",
        "娘の名前は": "ひなた",
        "ねえ、うちの娘の名前なんだっけ": "ひなた",
        "娘の名前を教えて": "ひなた",
        "娘の名前覚えてる？": "ひなた",
        "私の娘の名前は何ですか": "ひなた",
        "娘の名前、漢字でどう書くの？": "ひなた",
        "奥さんの誕生日っていつ？": "3月3日",
        "僕の好きな色は何でしょう？": "青",
        "うさぎの好物って何だった？": "にんじん",
        "ポチって誰だっけ": "犬",
        "ねこ、犬の名前は？": "ポチ",
        "好きな色は何でしょう？": "青",
        "娘の名前言ってみて": "ひなた",
        "娘の名前答えて": "ひなた",
        "娘の名前を教えてくれる": "ひなた",
        "娘の名前なんていうの": "ひなた",
        "娘の名前何だったか覚えてますか": "ひなた",
        "好きな色は何でしょう": "青",
        "妻の誕生日知ってる？": "3月3日",
        "Wi-Fiのパスワードってどこにあるの": "冷蔵庫",
    }.items():
        assert [part in text for text in await reminded(memory, utterance)] == [True], utterance
    for utterance in (
        "おはよう",
        "元気？",
        "名前は？",
        "いい天気だね",
        "娘と公園に行った",
        "猫の好物は？",
        "父の誕生日は？",
        "何か面白い話して",
        "どう思う？",
    ):
        assert await reminded(memory, utterance) == [], utterance


async def test_a_name_that_ends_like_a_question_is_told(memory):
    names = {"娘": "ほのか", "妻": "あすか", "孫": "かな", "姪": "ことは", "姉": "はるか"}
    await tell(memory, *(f"{who}の名前は{name}" for who, name in names.items()))
    await tell(memory, "娘の名前はあるか", "娘の名前はなにかな", "娘の名前のはなしは")
    for who, name in names.items():
        assert await reminded(memory, f"{who}の名前は？") == [f"{who}の名前は{name}"]


async def test_a_question_may_spell_the_topic_in_kana(memory):
    await tell(memory, fact := "燃えるゴミは火曜と金曜")
    assert await reminded(memory, "燃えるごみって何曜日？") == [fact]


async def test_repeats_and_routine_turns_do_not_bury_a_fact(memory):
    fact = "電気の契約は40アンペア"
    await tell(memory, fact)
    for number in range(150):
        await memory.async_add("電気つけて", "電気をつけたぞ。", routine=True)
        await memory.async_add(f"電気を{number}%にして", "電気を調節したぞ。", routine=True)
        await memory.async_add("電気代が高いなあ", f"{number}回目であるな。")
    found = await recalled(memory, "電気")
    assert fact in found[:2]
    assert len(set(found)) == 5


async def test_earlier_askings_are_no_answer(memory):
    await memory.async_add("娘の名前は？", "知らぬ。")
    await memory.async_add("娘の名前なんだっけ", "さくらであろう。")
    await memory.async_add("娘の名前を教えて", "娘の名前は知らぬ。")
    assert await recalled(memory, "娘の名前") == []
    await tell(memory, NAME)
    assert await recalled(memory, "娘の名前は？") == [NAME]


async def test_what_neko_answered_can_be_asked_about(memory):
    await memory.async_add("おすすめの映画は？", "七人の侍がよいぞ。")
    for query in ("前に聞いたおすすめの映画", "七人の侍"):
        assert await recalled(memory, query) == ["おすすめの映画は？"]


@pytest.mark.parametrize(
    "later",
    [
        ["娘の名前はひなの"],
        ["ごめん、娘の名前はひなたじゃなくてひなのだった"],
        ["違う、ひなのだよ"],
        ["違うよ、ほのか"],
        ["ごめん、ひなのだった"],
        ["あ、ひなのの間違い"],
        ["娘の名前、ひなのに直して"],
        ["あ、間違えた。ひなこ", "違う、ひなの"],
        ["おはよう", "娘の名前は？", "ひなたじゃなくてひなの"],
    ],
)
async def test_a_later_correction_wins(memory, later):
    await tell(memory, NAME, *later, "娘の名前は？", "息子の名前はそうた")
    assert (await recalled(memory, "娘の名前は？"))[0] == later[-1]
    assert (await reminded(memory, "娘の名前は？"))[0] == later[-1]


@pytest.mark.parametrize("later", ["違う、そうじゃないよ", "あ、そうだった", "いや、大丈夫だよ"])
async def test_a_bare_denial_corrects_nothing(memory, later):
    await tell(memory, NAME, later)
    assert await reminded(memory, "娘の名前は？") == [NAME]


async def test_a_replaced_fact_is_no_reminder_and_an_added_one_keeps_the_first(memory):
    await tell(memory, NAME, "娘の名前はひなの", "娘は卵アレルギー", "娘はそばアレルギー")
    assert await reminded(memory, "娘の名前は？") == ["娘の名前はひなの"]
    assert len(await reminded(memory, "娘のアレルギーは？")) == 2


async def test_later_mentions_do_not_bury_a_fact(memory):
    await tell(memory, NAME, *(f"娘の{thing}に名前を書いた" for thing in "靴傘鞄服本箸"))
    assert (await recalled(memory, "娘の名前は？"))[0] == NAME
    assert await reminded(memory, "娘の名前は？") == [NAME]
    assert await reminded(memory, "娘は何歳だっけ") == []


async def test_time_words_are_in_the_homes_zone(memory, freezer):
    for moment, text in {
        "2026-03-03 12:00+09:00": "映画は時代劇を見た",
        "2026-03-10 00:10+09:00": "映画はアニメを見た",
        "2026-03-10 23:50+09:00": "カレーを作った",
        "2026-03-11 00:10+09:00": "映画はホラーを見た",
    }.items():
        freezer.move_to(moment)
        await tell(memory, text)
    assert await recalled(memory, "昨日何を話したっけ？") == [
        "カレーを作った",
        "映画はアニメを見た",
    ]
    assert await recalled(memory, "先週の映画", 1) == ["映画は時代劇を見た"]
    assert await recalled(memory, "きのう見た映画", 1) == ["映画はアニメを見た"]
    assert await reminded(memory, "昨日見た映画は？") == ["映画はアニメを見た"]
    assert await recalled(memory, "先月の話") == []


NOW = datetime(2026, 3, 11, 9, tzinfo=dt_util.get_time_zone("Asia/Tokyo"))  # a Wednesday


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("一昨日", "2026-03-09", "2026-03-10"),
        ("３日前", "2026-03-08", "2026-03-09"),
        ("二週間前", "2026-02-23", "2026-03-02"),
        ("先週の金曜日", "2026-03-06", "2026-03-07"),
        ("先月", "2026-02-01", "2026-03-01"),
        ("3か月前", "2025-12-01", "2026-01-01"),
        ("去年", "2025-01-01", "2026-01-01"),
        ("ゆうべ", "2026-03-10 17:00", "2026-03-11 04:00"),
        ("昨日の朝ごはん", "2026-03-10", "2026-03-11"),
        ("12月24日に話したこと", "2025-12-24", "2025-12-25"),
    ],
)
def test_periods(text, start, end):
    period, _ = split_period(text, NOW)
    assert [period.start, period.end] == [
        datetime.fromisoformat(each).replace(tzinfo=NOW.tzinfo).timestamp() for each in (start, end)
    ]


@pytest.mark.parametrize("text", ["きょうだいの名前", "3月3日は何の日", "2月30日に話した"])
def test_what_only_looks_like_a_period(text):
    assert split_period(text, NOW) == (None, text)


@settings(derandomize=True, database=None, deadline=None)
@given(st.text() | st.text("0１九十月日年週間前の話はってー娘ア-?\"' "))
def test_any_query_gives_terms_that_are_safe_to_quote(text):
    for word in Query.parse(text, NOW).words:
        assert all(terms and all(map(str.isalnum, terms)) for terms in word.spellings)
