"""Time as people say it. The answers are model-labelled, from a calendar and not from the code."""

import sys
from datetime import date, datetime, time, timedelta
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.neko.language.ja.text.folding import spell
from custom_components.neko.language.ja.text.numbers import readings
from custom_components.neko.language.ja.time import (
    Purpose,
    find_times,
    joined,
    last_moment,
    period_of,
    timing_of,
    without,
)
from custom_components.neko.language.ja.time.other_times import other_time
from custom_components.neko.types.timing import LAST, Every, Repeat, Timing

TOKYO = ZoneInfo("Asia/Tokyo")
WEDNESDAY = datetime(2026, 3, 11, 10, tzinfo=TOKYO)
# Under each `now` and purpose: the words, then the first time and any rule or sun.
TIMINGS = {
    ("2026-03-11 10:00", Purpose.DAYTIME): """
        6時半 03-11 18:30
        ６時３０分 03-11 18:30
        六時半 03-11 18:30
        ろくじはん 03-11 18:30
        11時 03-11 11:00
        12時 03-11 12:00
        正午 03-11 12:00
        3時 03-11 15:00
        19時5分 03-11 19:05
        19:05 03-11 19:05
        07:00 03-12 07:00
        午前9時 03-12 09:00
        午後十時十五分 03-11 22:15
        午後0時 03-11 12:00
        夜の12時 03-12 00:00
        夜中の2時 03-12 02:00
        昼の1時 03-11 13:00
        25時 03-12 01:00
        よじ 03-11 16:00
        ごごくじ 03-11 21:00
        しちじ 03-11 19:00
        7時10分前 03-11 18:50
        7時5分過ぎ 03-11 19:05
        夕方 03-11 17:00
        今夜 03-11 20:00
        今夜9時 03-11 21:00
        今日の3時 03-11 15:00
        明日の7時 03-12 07:00
        明日の3時 03-12 15:00
        あしたのあさ 03-12 07:00
        あさっての夕方 03-13 17:00
        しあさっての朝8時 03-14 08:00
        3日後の10時 03-14 10:00
        2週間後の9時 03-25 09:00
        金曜の夜8時 03-13 20:00
        月曜の9時 03-16 09:00
        水曜の9時 03-18 09:00
        水曜の3時 03-11 15:00
        今度の水曜の3時 03-18 15:00
        来週の火曜の10時 03-17 10:00
        再来週の月曜日の午後2時 03-23 14:00
        今週末の10時 03-14 10:00
        20日の9時 03-20 09:00
        5日の9時 04-05 09:00
        はつかの9時 03-20 09:00
        来月1日の9時 04-01 09:00
        月末の9時 03-31 09:00
        4月1日の朝9時 04-01 09:00
        4/1の9時 04-01 09:00
        来月の第2水曜の9時 04-08 09:00
        1か月後の9時 04-11 09:00
        1時間半後 03-11 11:30
        一時間と十五分後 03-11 11:15
        さんじゅっぷんご 03-11 10:30
        あと5分で 03-11 10:05
        90分経ったら 03-11 11:30
        毎朝7時 03-12 07:00 FREQ=DAILY
        毎晩10時 03-11 22:00 FREQ=DAILY
        平日の7時 03-12 07:00 FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR
        月曜から金曜の8時 03-12 08:00 FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR
        土日の9時 03-14 09:00 FREQ=WEEKLY;BYDAY=SA,SU
        月水金の8時 03-13 08:00 FREQ=WEEKLY;BYDAY=MO,WE,FR
        毎週火曜と木曜の朝8時 03-12 08:00 FREQ=WEEKLY;BYDAY=TU,TH
        毎週金曜の夜中の1時 03-14 01:00 FREQ=WEEKLY;BYDAY=SA
        隔週の月曜の8時 03-16 08:00 FREQ=WEEKLY;INTERVAL=2;BYDAY=MO
        毎月1日の9時 04-01 09:00 FREQ=MONTHLY;BYMONTHDAY=1
        毎月1日と15日の9時 03-15 09:00 FREQ=MONTHLY;BYMONTHDAY=1,15
        毎月末の9時 03-31 09:00 FREQ=MONTHLY;BYMONTHDAY=-1
        第2水曜の8時 04-08 08:00 FREQ=MONTHLY;BYDAY=2WE
        第1第3木曜の8時 03-19 08:00 FREQ=MONTHLY;BYDAY=1TH,3TH
        毎月最終金曜の9時 03-27 09:00 FREQ=MONTHLY;BYDAY=-1FR
        毎年5月5日の9時 05-05 09:00 FREQ=YEARLY
        1日おきの8時 03-12 08:00 FREQ=DAILY;INTERVAL=2
        日の入り 03-11 00:00 sunset +0
        日没の30分前 03-11 00:00 sunset -1800
        明日の日の出 03-12 00:00 sunrise +0
        2月30日の9時 none
        7時75分 none
        来週 none
        来月 none
        明日の金曜の9時 none
    """,
    ("2026-03-11 22:00", Purpose.WAKING): """
        7時 03-12 07:00
        6時半 03-12 06:30
        11時 03-12 11:00
        明日の5時 03-12 05:00
    """,
    ("2026-03-11 13:00", Purpose.WAKING): """
        3時 03-11 15:00
        7時 03-12 07:00
    """,
    ("2026-03-11 17:00", Purpose.ALARM): """
        7時 03-11 19:00
        9時 03-12 09:00
    """,
    ("2026-03-11 20:00", Purpose.CLOSING): """
        11時 03-11 23:00
        1時 03-12 01:00
        毎日11時 03-11 23:00 FREQ=DAILY
    """,
    ("2026-03-11 23:50", Purpose.ALARM): """
        7時 03-12 07:00
        12時 03-12 00:00
        0時半 03-12 00:30
        20分後 03-12 00:10
        今夜1時 03-12 01:00
        明日の朝6時 03-12 06:00
    """,
    ("2026-03-12 00:30", Purpose.WAKING): """
        7時 03-12 07:00
        明日の朝7時 03-12 07:00
        今日の7時 03-12 07:00
        今夜2時 03-12 02:00
        今夜9時 03-12 21:00
    """,
    ("2026-12-31 20:00", Purpose.DAYTIME): """
        明日の9時 2027-01-01 09:00
        元日の朝7時 2027-01-01 07:00
        来週の火曜の9時 2027-01-05 09:00
        来月の10日の9時 2027-01-10 09:00
        12月24日の9時 2027-12-24 09:00
        5時間後 2027-01-01 01:00
        2月29日の9時 2028-02-29 09:00
        来年の2月29日の9時 none
    """,
    ("2028-02-28 12:00", Purpose.DAYTIME): """
        明日の9時 02-29 09:00
        あさっての9時 03-01 09:00
        月末の9時 02-29 09:00
        30日の9時 03-30 09:00
        毎月31日の9時 02-29 09:00 FREQ=MONTHLY;BYMONTHDAY=31
    """,
}
PAST = {
    "昨日": ("2026-03-10", 1),
    "おととい": ("2026-03-09", 1),
    "金曜": ("2026-03-06", 1),
    "水曜": ("2026-03-11", 1),
    "週末": ("2026-03-07", 2),
    "先週": ("2026-03-02", 7),
    "先週の日曜": ("2026-03-08", 1),
    "先月": ("2026-02-01", 28),
    "先月の第2水曜": ("2026-02-11", 1),
    "31日": ("2026-01-31", 1),
    "クリスマス": ("2025-12-25", 1),
    "2月29日": ("2024-02-29", 1),
    "去年の8月": ("2025-08-01", 31),
}
NO_TIMES = (
    "アスパラ 朝ごはん 宝くじ にじむ きょうだい こんばんは 一時停止 常夜灯 日曜大工 いつか行きたい"
    " 3分の1 ライト2 26度 おなじ だいじ ごじゃごじゃ くじけた 時々 金魚 水やり 十分に"
)
PIECES = (
    "0 1 7 24 31 999999 二 十 にじゅう 時 分 半 時間 後 前 日 月 年 週間 毎 毎週 毎月 毎年 第"
    " 水曜 平日 明日 来週 来年 先月 月末 朝 夜中 日の入り の と から おき : / . 、 ー ﾞ"
)
jumbles = st.lists(st.sampled_from(PIECES.split()), max_size=8).map("".join)
quick = settings(derandomize=True, database=None, deadline=None, max_examples=300)


def said_in(text):
    return joined(find_times(spell(text)))


def describe(text, now, purpose):
    spelt = spell(text)
    if left := without(spelt, find_times(spelt)).strip():
        return f"leaves {left}"
    if not (timing := timing_of(said_in(text), now, purpose)):
        return "none"
    at = timing.at.astimezone(TOKYO) if timing.at.tzinfo else timing.at
    sun = timing.sun and f"{timing.sun} {timing.offset:+}"
    told = (f"{at:%Y-%m-%d %H:%M}".removeprefix(f"{now.year}-"), timing.repeat, sun)
    return " ".join(map(str, filter(None, told)))


@pytest.mark.parametrize(("now", "purpose"), TIMINGS)
def test_a_time_is_the_sensible_one(now, purpose):
    wanted = dict(line.split(maxsplit=1) for line in TIMINGS[now, purpose].strip().splitlines())
    moment = datetime.fromisoformat(now).replace(tzinfo=TOKYO)
    read = {text: describe(text, moment, purpose) for text in wanted}
    assert {text: each for text, each in read.items() if each != wanted[text]} == {}


def test_days_in_the_past():
    found = {text: period_of(said_in(text), WEDNESDAY.date(), past=True) for text in PAST}
    assert {text: (str(each.first), each.days) for text, each in found.items()} == PAST


def test_the_last_such_moment():
    wanted = {"8時": "11 08:00", "11時": "10 23:00", "夜9時": "10 21:00", "1時間前": "11 09:00"}
    assert {text: f"{last_moment(said_in(text), WEDNESDAY):%d %H:%M}" for text in wanted} == wanted
    assert not any(last_moment(said_in(each), WEDNESDAY) for each in ("明日の8時", "5分後", "先週"))


def test_words_that_only_look_like_times():
    assert [each for each in NO_TIMES.split() if find_times(spell(each))] == []


def test_another_time_than_now():
    past = ("昨日の夜の温度", "さっきの湿度", "数時間前は", "留守の間に", "今朝の気温", "3日前は")
    assert [other_time(each).past for each in (*past, "夜中は")] == [True] * len(past) + [False]
    now = (
        "今日の温度",
        "昨日より暑い",
        "朝からついてる",
        "クリスマスの電気",
        "昨日は寒かったが今は",
    )
    assert list(filter(other_time, now)) == []


def test_a_length_is_real_time_when_the_clocks_change():
    now = datetime(2026, 3, 29, 0, 30, tzinfo=ZoneInfo("Europe/London"))
    assert timing_of(said_in("1時間後"), now, Purpose.ALARM).at.astimezone(now.tzinfo).hour == 2


@quick
@given(jumbles | st.text(max_size=20), st.sampled_from(Purpose))
def test_any_text_gives_spans_in_order_and_no_error(text, purpose):
    spelt = spell(text)
    times = find_times(spelt)
    edges = [0, *(edge for each in times for edge in (each.start, each.end)), len(spelt.letters)]
    assert all(a <= b for a, b in pairwise(edges))
    assert all(each.start < each.end for each in times)
    without(spelt, times)
    other_time(text)
    for each in filter(None, (*times, joined(times))):
        period_of(each, WEDNESDAY.date(), past=True)
        last_moment(each, WEDNESDAY)
        if timing := timing_of(each, WEDNESDAY, purpose):
            assert Timing.from_arguments(timing.as_arguments()) == timing


@pytest.mark.parametrize(
    "piece", ["1", "一", "に", "月", "第1", "毎週", "1日と", "朝", "今度", "7時"]
)
def test_the_work_grows_no_faster_than_the_text(piece):
    def calls(count):
        spelt, made = spell(piece * count), []
        sys.setprofile(lambda *_: made.append(None))
        try:
            find_times(spelt)
        finally:
            sys.setprofile(None)
        return len(made)

    assert calls(80) < 2.5 * calls(40)


@quick
@given(
    st.builds(datetime.combine, st.dates(date(2026, 3, 12), date(2027, 3, 1)), st.times()),
    st.booleans(),
)
def test_a_written_time_reads_back(moment, kanji):
    month, day, hour, minute = (
        readings(each)[1] if kanji and each else str(each)
        for each in (moment.month, moment.day, moment.hour % 12, moment.minute)
    )
    text = f"{month}月{day}日の{'午後' if moment.hour >= 12 else '午前'}{hour}時{minute}分"
    timing = timing_of(said_in(text), WEDNESDAY, Purpose.DAYTIME)
    assert timing == Timing(moment.replace(second=0, microsecond=0))


def some(values):
    return st.sets(st.sampled_from(values), min_size=1, max_size=3).map(lambda e: tuple(sorted(e)))


@quick
@given(
    st.builds(Repeat, st.sampled_from(Every), st.integers(1, 4))
    | st.builds(Repeat, st.just(Every.WEEK), st.integers(1, 4), some(range(7)))
    | st.builds(Repeat, st.just(Every.MONTH), weekdays=some(range(7)), nth=some([LAST, 1, 2, 5]))
    | st.builds(Repeat, st.just(Every.MONTH), days=some([LAST, 1, 15, 29, 31])),
    st.dates(date(2026, 1, 1), date(2028, 12, 31)),
)
def test_a_rule_reads_back_and_runs_forward(repeat, first):
    assert Repeat.read(str(repeat)) == repeat
    start = datetime.combine(first, time(7))
    times = list(islice(repeat.times(start), 3))
    assert start <= times[0] < times[1] < times[2] < start + timedelta(366 * 16)
