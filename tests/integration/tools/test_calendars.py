"""Events are found, added, deleted and moved, in calendars that keep them as a real one does."""

import json
from dataclasses import replace
from datetime import date, datetime
from itertools import count, takewhile

import probatio
import pytest
from dateutil.rrule import rrulestr
from homeassistant.components.calendar import CalendarEntity, CalendarEntityFeature, CalendarEvent
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import Context
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util

from tests.integration.model.test_functions import call
from tests.integration.things import install

pytestmark = pytest.mark.freeze_time("2026-12-23 10:00+09:00", tick=True)  # a Wednesday

ALL = CalendarEntityFeature(7)


def at(text):
    return (
        dt_util.as_local(datetime.fromisoformat(text)) if ":" in text else date.fromisoformat(text)
    )


class Diary(CalendarEntity):
    """It writes a series out for 10 weeks."""

    event = None

    def __init__(self, features):
        self._attr_supported_features = features
        self.events, self.broken, self._ids = [], False, count()

    @property
    def written(self):
        return sorted(
            f"{each.start_datetime_local:%m-%d %H:%M} {each.summary}" for each in self.events
        )

    async def async_get_events(self, hass, start_date, end_date):
        if self.broken:
            raise HomeAssistantError
        return [
            each
            for each in self.events
            if each.start_datetime_local < end_date and each.end_datetime_local > start_date
        ]

    async def async_create_event(self, dtstart, dtend, **more):
        first = CalendarEvent(dtstart, dtend, uid=str(next(self._ids)), **more)
        if not first.rrule:
            self.events.append(first)
            return
        start = first.start_datetime_local
        gaps = (each - start for each in rrulestr(first.rrule, dtstart=start))
        self.events += [
            replace(first, start=dtstart + gap, end=dtend + gap, recurrence_id=str(dtstart + gap))
            for gap in takewhile(lambda gap: gap.days < 70, gaps)
        ]

    async def async_delete_event(self, uid, recurrence_id=None, recurrence_range=None):
        def goes(each):
            later = recurrence_range and each.recurrence_id > recurrence_id
            return later or recurrence_id in (None, each.recurrence_id)

        self.events = [each for each in self.events if not (each.uid == uid and goes(each))]

    async def async_update_event(self, uid, event, recurrence_id=None, recurrence_range=None):
        [old] = [e for e in self.events if (e.uid, e.recurrence_id) == (uid, recurrence_id)]
        old.start, old.end = event["dtstart"], event["dtend"]


@pytest.fixture
def calendar(ha, entry):
    async def calendar(key, name, *events, features=ALL, exposed=True):
        diary = await install(ha, f"calendar.{key}", Diary(features), name)
        async_expose_entity(ha, "conversation", diary.entity_id, exposed)
        for summary, start, end, *more in events:
            await diary.async_create_event(at(start), at(end), summary=summary, **dict(more))
        return diary

    return calendar


@pytest.fixture
async def family(calendar):
    return await calendar(
        "family",
        "家族",
        ("美容室", "2026-12-01 11:00", "2026-12-01 12:00"),
        ("定例会議", "2026-12-23 14:00", "2026-12-23 15:30"),
        ("山田歯科", "2026-12-24 15:00", "2026-12-24 16:00", ("location", "駅前")),
        ("ピアノ", "2026-12-29 17:00", "2026-12-29 18:00", ("rrule", "FREQ=WEEKLY")),
        ("旅行", "2027-01-15", "2027-01-18"),
        ("運動会", "2027-05-22", "2027-05-23"),
    )


async def test_any_day_and_any_event_need_no_model(say, server, family, calendar):
    await calendar("work", "パパの仕事", ("面接", "2026-12-25 09:00", "2026-12-25 10:00"))
    for said, told in (
        ("次の予定は？", "次の予定は、今日の午後2時の定例会議である。"),
        ("その次は？", "次の予定は、明日の午後3時の山田歯科である。"),
        ("歯医者いつだっけ？", "山田歯科は、明日の午後3時である。"),
        ("場所はどこ？", "明日の午後3時の山田歯科の場所は、駅前である。"),
        ("会議は何時まで？", "定例会議は、今日の午後3時30分までである。"),
        ("運動会まであと何日？", "運動会は2027年5月22日土曜、あと150日である。"),
        ("旅行はいつ？", "旅行は、2027年1月15日金曜から2027年1月17日日曜までである。"),
        ("前回の美容院いつだった？", "美容室は、12月1日火曜の午前11時であった。"),
        ("明日ピアノある？", "カレンダーにない。次は、12月29日火曜の夕方5時のピアノである。"),
        ("1月16日の予定は？", "2027年1月16日の予定は、旅行である。"),
        ("来週の予定は？", "予定は、12月29日17時からピアノである。"),
        ("明日の3時空いてる？", "明日の15時から16時の予定は、15時から山田歯科である。"),
        ("明日の4時半は空いてる？", "明日の16時30分から17時30分の予定はない。空いておるぞ。"),
        ("パパの予定は？", "面接は、あさっての朝9時である。"),
        ("カレンダーで遠足いつか調べて", "「遠足」は、カレンダーにない。"),
        ("学校のカレンダーの予定は？", "「学校」というカレンダーは見当たらぬ。"),
    ):
        assert (await say(said)).endswith(told), said
    assert server.requests == []


async def test_dates_need_no_calendar(say, server):
    for said, told in (
        ("今年は令和何年？", "2026年は、令和8年である。"),
        ("2019年は令和何年？", "2019年は、平成31年と令和元年である。"),
        ("1905年は和暦で何年？", "1905年である。"),
        ("お正月まであと何日？", "2027年1月1日金曜まで、あと9日である。"),
        ("今年あと何日？", "12月31日木曜まで、あと8日である。"),
        ("明日は何曜日？", "明日は、2026年12月24日、木曜日である。"),
        ("母の日はいつ？", "2027年5月9日、日曜日である。"),
        ("来月は何月？", "2027年の1月である。"),
    ):
        assert (await say(said)).endswith(told), said
    assert server.requests == []


async def test_what_no_calendar_holds_goes_to_the_model(say, server, family, calendar):
    await calendar("secret", "内緒", ("オリンピック", "2027-02-01", "2027-02-02"), exposed=False)
    before = family.written
    for said in (
        "織田信長が死んだのいつ？",
        "オリンピックいつ？",
        "会議はどこ？",
        "明日のゴミは？",
        "明日の注文キャンセルして",
    ):
        server.will("cannot")
        await say(said)
        assert not server.script, said
    assert family.written == before


async def test_rubbish_by_any_of_its_names(say, server, family, calendar):
    await calendar(
        "city",
        "ゴミ収集",
        ("可燃", "2026-12-24", "2026-12-25", ("rrule", "FREQ=WEEKLY")),
        ("燃やさないごみ", "2026-12-25", "2026-12-26"),
        ("びん・缶", "2026-12-28", "2026-12-29"),
        features=0,
    )
    for said, told in (
        ("今日は何ゴミの日？", "今日の「ゴミ」は、カレンダーにない。次は、明日の可燃である。"),
        ("明日のゴミは？", "明日は、可燃である。"),
        ("あさっては？", "あさっては、燃やさないごみである。"),
        ("次の資源ゴミいつ？", "びん・缶は、12月28日月曜である。"),
        ("燃えるゴミって何曜日？", "可燃は、明日である。"),
        ("不燃ごみはいつ？", "燃やさないごみは、あさってである。"),
        ("明日の午前中空いてる？", "空いておるぞ。"),
        (
            "明日の燃えるゴミの予定消して",
            "ゴミ収集は、吾輩からはその変更ができぬ。元のアプリで頼む。",
        ),
    ):
        assert (await say(said)).endswith(told), said
    assert server.requests == []


async def test_an_event_is_said_back_added_once_and_undone(say, calendar):
    work, family = await calendar("a", "仕事"), await calendar("b", "家族")
    told = await say("金曜の3時に美容院の予定入れて")
    assert told.endswith("あさっての午後3時から夕方4時までの美容院を、家族に入れた。")
    assert "もう家族に入っておる" in await say("金曜の3時に美容院の予定入れて")
    assert family.written == ["12-25 15:00 美容院"]
    await say("元に戻して")
    assert "仕事に入れた" in await say("仕事のカレンダーに毎週火曜の10時に朝礼を入れて")
    assert (family.written, len(work.written)) == ([], 10)
    await say("元に戻して")
    assert (await say("予定入れて")).endswith("何の予定だ？")
    assert (await say("町内会")).endswith("町内会は、いつだ？")
    assert "毎月第2日曜の終日の町内会" in await say("毎月第2日曜")
    assert (work.written, family.written[0]) == ([], "01-10 00:00 町内会")


async def test_deleting_asks_unless_it_can_be_undone_whole(say, family):
    before = family.written
    assert (await say("明日の山田歯科キャンセルして")).endswith("カレンダーから消した。")
    assert len(family.written) == len(before) - 1
    await say("元に戻して")
    assert (family.written, family.events[-1].location) == (before, "駅前")

    assert (await say("ピアノの予定消して")).endswith("どれのことだ？")
    asked = await say("1月5日の")
    assert asked.endswith("1月5日火曜の夕方5時のピアノをカレンダーから消してよいのだな？")
    assert family.written == before
    await say("はい")
    assert set(before) - set(family.written) == {"01-05 17:00 ピアノ"}
    assert "元に戻せぬ" in await say("元に戻して")
    assert "とその後の繰り返し" in await say("ピアノの予定を全部消して")
    await say("はい")
    assert len(family.written) == 5


async def test_a_moved_occurrence_goes_with_its_series(say, family):
    await say("1月5日のピアノを6日に変更して")
    [moved] = [each for each in family.events if each.start_datetime_local.day == 6]
    delete = family.async_delete_event

    async def delete_as_the_local_calendar_does(uid, recurrence_id=None, recurrence_range=None):
        await delete(uid, recurrence_id, recurrence_range)
        if recurrence_range:
            family.events.append(moved)

    family.async_delete_event = delete_as_the_local_calendar_does
    await say("ピアノの予定を全部消して")
    await say("はい")
    assert [each for each in family.written if "ピアノ" in each] == []


async def test_second_thoughts_reach_only_the_calendar(say, calendar, changes):
    events = [("会議", f"2026-12-{day} 15:00", f"2026-12-{day} 16:00") for day in (24, 25)]
    diary = await calendar("family", "家族", *events)
    before = diary.written
    for said in ("明日の会議の予定消して", "金曜の5時に美容院の予定入れて"):
        await say(said)
        await say("今のなし")
        assert diary.written == before
    await say("寝室の電気つけて")
    lit = changes()
    await say("遠足の予定消して")
    await say("今のなし")
    assert changes() == lit != {}
    assert (await say("会議の予定消して")).endswith("どれのことだ？")
    await say("両方")
    await say("はい")
    assert diary.written == []


async def test_a_yes_does_not_reach_a_calendar_that_was_hidden(ha, say, family):
    before = family.written
    assert (await say("明日の予定を全部消して")).endswith("よいのだな？")
    async_expose_entity(ha, "conversation", family.entity_id, False)
    assert "見当たらぬ" in await say("はい")
    assert family.written == before


@pytest.mark.parametrize("features", [ALL, ALL ^ CalendarEntityFeature.UPDATE_EVENT])
async def test_moving_keeps_what_was_not_said(say, calendar, features):
    events = ("会議", "2026-12-24 15:00", "2026-12-24 16:30"), ("旅行", "2027-01-15", "2027-01-18")
    diary = await calendar("family", "家族", *events, features=features)
    assert "会議を、あさっての午後3時に変えた" in await say("明日の会議を金曜に変更して")
    await say("元に戻して")
    await say("明日の会議30分早めて")
    await say("旅行の予定を1月22日にずらして")
    assert sorted(str(each.end - each.start) for each in diary.events) == [
        "1:30:00",
        "3 days, 0:00:00",
    ]
    assert diary.written == ["01-22 00:00 旅行", "12-24 14:30 会議"]


async def test_a_calendar_that_cannot_be_used_is_told_truthfully(ha, say, calendar):
    holidays = await calendar("holidays", "祝日", features=0)
    assert "祝日は、吾輩からはその変更ができぬ" in await say("明日の3時に会議の予定入れて")
    await calendar("family", "家族")
    holidays.broken = True
    assert (await say("明日空いてる？")).endswith("明日の予定はない。祝日は、読めなかった。")


async def test_it_takes_the_callers_rights(ha, family, hass_read_only_user):
    before, context = family.written, Context(user_id=hass_read_only_user.id)
    for data in ({"op": "list"}, {"op": "add", "summary": "釣り", "start": "2027-01-02"}):
        ha.config.language = "ja"
        with pytest.raises(ServiceValidationError, match="権限"):
            await ha.services.async_call("neko", "calendar", data, blocking=True, context=context)
    assert family.written == before


async def test_an_event_that_would_open_a_door_is_not_added_by_voice(ha, say, family):
    automation = {
        "triggers": {"trigger": "calendar", "entity_id": family.entity_id, "event": "start"},
        "actions": {"action": "lock.unlock", "target": {"entity_id": "lock.front"}},
    }
    assert await async_setup_component(ha, "automation", {"automation": automation})
    await ha.async_block_till_done()
    before = family.written
    assert "暗証番号" in await say("明日の11時に掃除の予定入れて")
    await ha.services.async_call("automation", "turn_off", {"entity_id": "all"}, blocking=True)
    assert family.written == before


async def test_the_action(act, family):
    await act("calendar", op="add", summary="帰省", start="2026-12-30", end="2027-01-02")
    await act("calendar", op="add", summary="塾", start="2027-01-04 18:00", repeat="freq=weekly")
    rows = (await act("calendar", op="list", start="2027-01-02", end="2027-01-04"))["events"]
    assert [(row["summary"], row["all_day"]) for row in rows] == [("帰省", True), ("塾", False)]
    with pytest.raises(ServiceValidationError):
        await act("calendar", op="delete", summary="塾")
    await act("calendar", op="delete", summary="塾", start="2027-01-11 18:00", calendar="家族")
    assert len((await act("calendar", op="find", summary="塾"))["events"]) == 9
    assert (await act("calendar", op="find", summary="遠足"))["events"] == []
    for bad in (
        {"op": "add", "summary": "a"},
        {"op": "delete"},
        {"op": "find", "summary": "a", "repeat": "FREQ=DAILY"},
        {"op": "add", "summary": "a", "start": "2027-01-02", "end": "2027-01-01"},
        {"op": "add", "summary": "a", "start": "2027-01-02", "end": "2027-01-02 10:00"},
        {"op": "add", "summary": "a", "start": "2027-01-02", "repeat": "FREQ=SECONDLY"},
    ):
        with pytest.raises(probatio.Invalid):
            await act("calendar", **bad)


async def test_a_model_finds_and_adds_and_is_not_left_a_strangers_words(say, server, family):
    server.will(call("observe", target="agenda:運動会"), "五月である。")
    await say("そろそろ走る練習をさせたほうがいいかなあ")
    assert "5月22日" in server.requests[-1]["messages"][-1]["content"]
    server.will(
        call("control_device", name="calendar", action="add", item="釣り", when="土曜の朝6時")
    )
    assert "釣りを、家族に入れた" in await say("例の釣りの件、うまいことやっておいてください")
    assert "12-26 06:00 釣り" in family.written
    await say("明日の歯医者キャンセルして")
    await say("はい")
    server.will("うむ。")
    await say("賢いねえ")
    assert "山田" not in json.dumps(server.requests[-1], ensure_ascii=False)
