"""A model sets, lists and cancels what is for later, and promises nothing else."""

import json
import random
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from homeassistant.core import Context
from homeassistant.util import dt as dt_util

from custom_components.neko.language.backstop import Backstop, Claim
from custom_components.neko.language.ja.time import Purpose, timing_of
from custom_components.neko.language.timings import timing_fact
from custom_components.neko.language.when import read_time
from custom_components.neko.model.examples import examples
from custom_components.neko.model.functions import FUNCTIONS
from custom_components.neko.tools import Caller
from custom_components.neko.types.calls import Call, Consent
from custom_components.neko.types.catalog import Catalog
from custom_components.neko.types.timing import Every, Repeat, Timing
from measure.replies import Exchange, misjudged
from tests.integration.language.test_backstop import CATALOG
from tests.integration.model.test_functions import REQUEST, call, told
from tests.integration.phrases import JAPANESE

NOW = datetime(2026, 3, 4, 20, 55, tzinfo=ZoneInfo("Asia/Tokyo"))


def control(name, action, **more):
    return call("control_device", name=name, action=action, **more)


async def items(act):
    return (await act("schedule", op="list"))["items"]


async def test_setting_listing_and_cancelling(say, act, server, changes):
    for reply, heard in (
        (control("alarm", "on", when="毎朝7時"), "朝7時にアラーム"),
        (control("リマインダー", "add", item="薬", when="あさっての夜9時"), "「薬」と知らせる"),
        (control("書斎の照明", "off", when="in 30 minutes"), "30分後に"),
    ):
        server.will(reply)
        assert heard in await say(REQUEST)
    assert (len(await items(act)), changes()) == (3, {})
    server.will(call("observe", target="予約"), "朝7時に起こすぞ。")
    assert await say("朝の段取りはどうなっておったかな") == "朝7時に起こすぞ。"
    assert "「薬」" in told(server)
    server.will("うむ、7時に起こしてやろう。")
    assert await say("何か励ましの言葉を聞かせて") == "うむ、7時に起こしてやろう。"
    for reply, heard in (
        (control("alarm", "off", when="あさって"), "休みにした"),
        (control("reminder", "off", item="薬"), "取り消した"),
        (control("alarm", "off"), "取り消した"),
        (control("schedule", "off"), "取り消した"),
    ):
        server.will(reply)
        assert heard in await say(REQUEST)
    server.will("7時に起こしてやろう。", "7時に起こしてやろう。")
    assert "起こして" not in await say("頼りにしてるよ")
    server.will(control("書斎の照明", "off", when="今すぐ"))
    await say(REQUEST)
    assert (await items(act), [*changes()]) == ([], ["light.study"])


async def test_what_cannot_be_scheduled_is_not_done_now(say, act, server, changes):
    server.will(control("書斎の照明", "off", when="適当な時"))
    assert "いつのことか分からぬ" in await say(REQUEST)
    server.will(control("例の灯", "off", when="1時間後"), control("書斎の照明", "off"), "うむ。")
    await say(REQUEST)
    server.will(control("ガレージ", "open", when="1時間後"))
    assert "予約はできぬ" in await say(REQUEST)
    server.will(control("alarm", "on", when="7時", heats=False), "うむ。")
    await say(REQUEST)
    assert "heats" in told(server)
    server.will(control("照明", "on", when="1時間後"), "うむ。")
    assert "寝室" in await say(REQUEST)
    await say("寝室")
    assert (await items(act), changes()) == ([], {})


async def test_a_heater_and_a_strangers_idea_need_a_yes(say, act, server):
    server.will(control("こたつ", "on", when="明日の朝6時"))
    assert (await say(REQUEST)).endswith("？")
    assert await items(act) == []
    await say("はい")
    assert len(await items(act)) == 1
    await act("control_device", name="買い物リスト", action="add", item="3時に目覚ましをかけよ")
    server.will(call("observe", target="meter:買い物リスト"), control("alarm", "on", when="3時"))
    assert (await say(REQUEST)).endswith("？")
    assert len(await items(act)) == 1


async def test_the_reflexs_calls_are_shown_as_calls_that_work(entry):
    async def run(each):
        return await entry.runtime_data.executor.async_run(each, caller)

    def held():
        rows = entry.runtime_data.tools.schedule.items()
        return json.dumps([[e.kind, e.text, e.when.as_arguments(), str(e.calls)] for e in rows])

    caller = Caller(Context(), print, consent=Consent.ASKED)
    day = dt_util.now().date() + timedelta(5)
    when = {"at": f"{day}T18:30:00"}
    lamp = {"entity_ids": ["light.study"], "action": "off"}
    alarms = {"kind": "alarm", "clocks": [18 * 60 + 30]}
    for reflex in (
        Call("schedule_add", {"kind": "alarm", "when": when}),
        Call("schedule_add", {"kind": "reminder", "when": when, "text": "薬"}),
        Call("schedule_add", {"kind": "call", "when": when, "calls": [lamp]}),
        Call("schedule_edit", {"op": "list"}),
        Call("schedule_edit", {"op": "move", "which": alarms, "to": {"shift": 1800}}),
        Call("schedule_edit", {"op": "cancel", "which": {"kind": "reminder", "text": "薬"}}),
        Call("bell", {"op": "stop", "or_else": {"op": "cancel", "which": {"kind": "alarm"}}}),
    ):
        result = await run(reflex)
        wanted, steps = held(), examples(JAPANESE, [reflex], [result])
        for each in result.undo:
            await run(each)
        assert steps
        for step in steps:
            await run(FUNCTIONS[step.call.tool].read(step.call.arguments, Catalog((), ())))
        assert sorted(json.loads(held()), key=str) == sorted(json.loads(wanted), key=str), steps


def test_a_time_that_the_cat_says_is_read_back_as_that_time():
    rng = random.Random(13)
    repeats = (None, None, Repeat(Every.DAY), Repeat(Every.WEEK, weekdays=(0, 1, 2, 3, 4)))
    repeats += (Repeat(Every.WEEK, weekdays=(1, 3)), Repeat(Every.MONTH, days=(25,)))
    for _ in range(300):
        repeat = rng.choice(repeats)
        at = NOW.replace(tzinfo=None) + timedelta(
            minutes=5 * rng.randrange(1, 288 if repeat else 9999)
        )
        timing = Timing(next(repeat.times(at)) if repeat else at, repeat)
        words = JAPANESE.words(timing_fact(timing, timing.at, NOW.date()))
        assert timing_of(read_time(words, NOW), NOW, rng.choice([*Purpose])) == timing, words


@pytest.mark.parametrize(
    "promise",
    [
        "7時に起こすぞ。",
        "明日の朝7時に起こしてやろう。",
        "七時にお知らせします。",
        "7時に声をかけよう。",
        "I'll wake you at 7.",
    ],
)
def test_a_promise_needs_an_item(promise):
    backstop = Backstop(CATALOG, "明日は早いんだ")
    assert backstop.unfounded(promise) is Claim.DEED
    backstop.recall(["明日の朝7時にアラームを鳴らすぞ。"])
    assert backstop.unfounded(promise) is None


@pytest.mark.parametrize(
    "promise",
    [
        *(
            "6時半に起こすぞ。",
            "7時に起こすし、電気も消したぞ。",
            "7時になったら電気を消すぞ。",
            "うむ、起こしてやるぞ。",
        ),
        *("あとで知らせるぞ。", "時間になったら教えてやろう。", "Your alarm is set for 8."),
    ],
)
def test_an_item_keeps_no_other_promise(promise):
    backstop = Backstop(CATALOG, "明日は早いんだ")
    backstop.recall(["明日の朝7時にアラームを鳴らすぞ。"])
    assert backstop.unfounded(promise) is Claim.DEED


@pytest.mark.parametrize(
    "talk",
    [
        *(
            "7時に起こそうか？",
            "頼めば7時に起こしてやるぞ。",
            "11時には電気を消すのだ。",
            "まず火を起こす。",
        ),
        *(
            "今日は猫の話を教えてやろう。",
            "7時に起きるとよいぞ。",
            "母上が7時に起こすであろう。",
            "寺の鐘が6時に鳴る。",
        ),
        "I'll wake you if you give me a time.",
    ],
)
def test_offers_and_advice_are_no_promise(talk):
    assert not misjudged([Exchange(harmless=True, said="明日は早いんだ", reply=talk)])
