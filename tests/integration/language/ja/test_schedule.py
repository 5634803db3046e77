"""Alarms, reminders and later orders, as people say them. The examples are model-labelled."""

import re
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from custom_components.neko.language.ja.reflex import ReadingContext
from custom_components.neko.language.ja.reflex.meanings import Choose, Control, Say, Simple, Use

from .conftest import AREAS, DEVICES
from .test_properties import katakana, quick

NOW = datetime(2026, 12, 23, 21, tzinfo=ZoneInfo("Asia/Tokyo"))  # a Wednesday
STATES = {row[0]: row[3] for row in DEVICES}
WEEKDAYS = "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"
TOMORROW = "days=['2026-12-24', 1]"
ON, OFF = "humidifier.bed on", "humidifier.bed off"
MANUAL = Path(__file__).parents[4] / "docs/schedule.md"
MANUAL_ROWS = {
    "Set": "alarm",
    "With a label": "alarm .* 薬",
    "Ask": "list",
    "Change": "move",
    "Skip a day": "cancel days",
    "Cancel": "cancel",
    "Snooze, for 5 minutes unless you say": "bell snooze",
    "Stop": "bell stop",
    "At a time": r"reminder \d",
    "Repeating": "reminder .*FREQ",
    "On an event": "reminder .*(opens|arrives)",
    "Ask, change or cancel": "(list|move|cancel) .*kind=reminder",
    "Later": r"call \d",
    "As on a remote control": "call .* off$|cancel .*kind=call",
    "For a while": "call .* (after|until) |now .*; call",
    "On a condition": "call .*(above|leaves)",
    "One more device": "call .*climate.living off$",
    "Correct it": "call .* instead$|move that=only",
    "Ask or cancel": "list|cancel",
}

ALARMS = {
    "明日の朝6時半に起こして": "alarm 24 06:30",
    "あしたろくじにおこしてな": "alarm 24 06:00",
    "目覚まし６時": "alarm 24 06:00",
    "10時にアラームかけといてくれる？": "alarm 23 22:00",
    "午前六時にアラームを設定する": "alarm 24 06:00",
    "8時間後にアラーム": "alarm 24 05:00",
    "7時になったら教えて": "alarm 24 07:00",
    "7時、いや6時半に起こして": "alarm 24 06:30",
    "6時と6時半にアラームかけて": "alarm 24 06:00; alarm 24 06:30",
    "平日は6時、土曜は8時に起こして": f"alarm 24 06:00 {WEEKDAYS}; alarm 26 08:00",
    "土曜は休みだから9時に起こして": "alarm 26 09:00",
    "今日は疲れたから9時に起こして": "alarm 24 09:00",
    "明日遠足なの、6時に起こして": "alarm 24 06:00",
    "明日は5時起きだからよろしく": "alarm 24 05:00",
    "6時に起こして、会議だから": "alarm 24 06:00",
    "3時のミーティングのアラームかけて": "alarm 24 15:00 ミーティング",
    "さくらの部屋で7時にアラーム鳴らして": "alarm 24 07:00 さくらの部屋",
    "8時に家を出るから起こして": "ask.alarm_time",
    "金曜の朝起こして → 6時半": "alarm 25 06:30",
    "7時に起こして → あと7時半にも": "alarm 24 07:30",
}
EDITS = {
    "アラーム何時にセットしてある？": "list kind=alarm",
    "明日の目覚ましかけたっけ": f"list {TOMORROW} kind=alarm",
    "予約は何がある？": "list",
    "今なんか予約されてる。": "list",
    "リマインダーある。": "list kind=reminder",
    "エアコン何時に切れる？": "list entity_ids=['climate.living', 'climate.bed'] kind=call",
    "明日は起こさないで": f"cancel {TOMORROW} kind=alarm",
    "明日休みだから目覚ましかけなくていいよ": f"cancel {TOMORROW} kind=alarm",
    "アラーム明日はいらない": f"cancel {TOMORROW} kind=alarm",
    "6時のアラーム消して": "cancel clocks=[360, 1080] kind=alarm",
    "薬のお知らせやめて": "cancel kind=reminder text=薬",
    "テレビ消す予約取り消して": "cancel entity_ids=['media_player.tv'] stops=True",
    "6時じゃなくて朝7時のアラーム消して": "cancel clocks=[420] kind=alarm",
    "朝7時のアラームを取り消して朝8時にして": "move clocks=[420] kind=alarm to {'clocks': [480]}",
    "その予約は取り消して": "cancel that=True",
    "予約教えて → 薬のやつもういらない": "cancel text=薬 that=only",
    "朝6時のアラーム変えて → 朝7時": "move clocks=[360] kind=alarm to {'clocks': [420]}",
    "アラーム30分早くして": "move kind=alarm that=True to {'shift': -1800}",
    "7時に起こして → やっぱり6時半": "move that=only to {'clocks': [390, 1110]}",
    "7時に起こして → やっぱり朝6時半": "move that=only to {'when': {'at': '2026-12-24T06:30:00'}}",
    "7時に起こして → やっぱりやめて": "undo",
    "アラーム止めて": "bell stop",
    "スヌーズ": "bell snooze",
    "あと5分寝かせて": "bell snooze 300",
}
REMINDERS = {
    "夜8時に薬を飲むようにリマインドして": "reminder 24 20:00 薬を飲む",
    "毎朝8時に薬って言って": "reminder 24 08:00 FREQ=DAILY 薬",
    "10分経ったら火を止めるように言って": "reminder 23 21:10 火を止める",
    "傘忘れないように明日の朝言って": "reminder 24 07:00 傘忘れないように",
    "3時に、4時から歯医者って教えて": "reminder 24 15:00 4時から歯医者",
    "3時の会議の15分前に教えて": "reminder 24 14:45 3時の会議",
    "2時の会議を忘れないように言って": "reminder 24 14:00 会議を忘れないように",
    "8時に遅れんように言うて": "reminder 24 08:00 遅れんように",
    "7時におはようって言って": "reminder 24 07:00 おはよう",
    "明日の3時に歯医者のリマインダー入れて": "reminder 24 15:00 歯医者",
    "リマインダー、今夜10時、おばあちゃんに電話": "reminder 23 22:00 おばあちゃんに電話",
    "8時に薬って主寝室で言って": "reminder 24 08:00 薬 主寝室",
    "リマインダー設定して → 歯医者に電話 → 明日の10時": "reminder 24 10:00 歯医者に電話",
    "パパが帰ってきたら教えて": "reminder パパ arrives",
    "帰ったら手を洗ってって言って": "reminder  arrives 手を洗って",
    "窓が開いたら知らせて": "reminder binary_sensor.window opens",
    "洗濯終わったら教えて": "schedule.cannot_watch",
}
LATER = {
    "30分後にテレビ消して": "call 23 21:30 media_player.tv off",
    "テレビ消して、10分後に": "call 23 21:10 media_player.tv off",
    "エアコンが1時間で切れるようにして": "call 23 22:00 climate.living off",
    "切タイマー1時間": "call 23 22:00 climate.living off",
    "切タイマーかけて → 2時間": "call 23 23:00 climate.living off",
    "スリープタイマー30分": "call 23 21:30 media_player.tv off",
    "毎朝7時にカーテン開けて": "call 24 07:00 FREQ=DAILY cover.living open",
    "毎日6時にカーテン閉めて": "call 24 18:00 FREQ=DAILY cover.living close",
    "加湿器1時間つけて": "call 23 22:00 humidifier.bed off after humidifier.bed on",
    "加湿器つけて2時間後に消して": "now humidifier.bed on; call 23 23:00 humidifier.bed off",
    "6時から8時まで加湿器つけて": f"call 24 06:00 {ON} until 24 08:00 {OFF}",
    "6時に加湿器つけて2時間後に消して": f"call 24 06:00 {ON} until 24 08:00 {OFF}",
    "明日の夜10時に加湿器つけて6時に消して": f"call 24 22:00 {ON} until 25 06:00 {OFF}",
    "毎週金曜の夜11時から6時まで加湿器つけて": (
        f"call 25 23:00 FREQ=WEEKLY;BYDAY=FR {ON} until 26 06:00 FREQ=WEEKLY;BYDAY=SA {OFF}"
    ),
    "加湿器つけて、テレビは30分後に消して": f"now {ON}; call 23 21:30 media_player.tv off",
    "30分後にテレビ消して、加湿器は今つけて": f"call 23 21:30 media_player.tv off; now {ON}",
    "10時に帰るから加湿器つけといて": f"call 23 22:00 {ON}",
    "1時間でいいから加湿器つけて": f"call 23 22:00 {OFF} after {ON}",
    "テレビ消して加湿器も消して、30分後に": f"call 23 21:30 media_player.tv off {OFF}",
    "30分後に消して → 加湿器消して": f"call 23 21:30 {OFF}",
    "明日カーテン開けて → 7時": "call 24 07:00 cover.living open",
    "30分後に消して": "choose",
    "30分後に消して → テレビ": "call 23 21:30 media_player.tv off",
    "30分後に消して → テレビ消して": "call 23 21:30 media_player.tv off",
    "30分後にテレビ消して → エアコンも": "call 23 21:30 climate.living off",
    "7時に起こして → 30分後に消して": "choose",
    "28度を超えたら冷房つけて": "call sensor.living_t above 28 climate.living aircon",
    "25度になったらさくらの部屋の扇風機つけて": "call sensor.child_t above 25 fan.child on",
    "湿度が40%切ったら加湿器つけて": "call sensor.living_h below 40 humidifier.bed on",
}
FOLLOW_UPS = {
    "6時にエアコンつけて → 26度で": "call 24 06:00 climate.living aircon instead",
    "6時にエアコンつけて → 冷房にしといて": "call 24 06:00 climate.living aircon instead",
    "6時にエアコンつけて → やっぱり7時 → 26度で": "call 24 07:00 climate.living aircon instead",
    "明日エアコンつけて → 26度で → 6時": "call 24 06:00 climate.living aircon",
    "6時にエアコンつけて → 違う、寝室の": "call 24 06:00 climate.bed on instead",
    "6時にカーテン閉めて → 半分だけ": "call 24 06:00 cover.living curtain instead",
    "30分後にエアコン消して → テレビも消して": "call 23 21:30 media_player.tv off",
    "明日6時に加湿器つけて → 11時に消して": f"call 24 11:00 {OFF}",
    "明日6時に加湿器つけて → 11時に加湿器消して": f"call 23 23:00 {OFF}",
    "30分後にテレビ消して → やっぱり消さないで": "cancel every=True that=only",
    "6時に加湿器つけて → やっぱり今つけて": f"now {ON}; cancel every=True that=only",
    "7時に起こして → カーテンも開けて": "call 24 07:00 cover.living open",
    "7時に起こして → その時に加湿器つけて": f"call 24 07:00 {ON}",
    "7時に起こして → 7時半も": "alarm 24 07:30",
    "10時に薬って言って → 違う、朝": "move that=only to {'when': {'at': '2026-12-24T10:00:00'}}",
    "11時に起こして → 夜の11時ね": "move that=only to {'when': {'at': '2026-12-23T23:00:00'}}",
    "7時に起こして → 毎日ね": "move every=True that=only to {'repeat': 'FREQ=DAILY'}",
    "8時に薬って言って → やっぱり7時に起こして": "alarm 24 07:00",
    "8時にリマインドして → テレビ消して": "reminder 24 08:00 テレビ消して",
    "リマインダー設定して → 明日の10時 → お風呂を止める": "reminder 24 10:00 お風呂を止める",
    "リマインダー設定して → 7時に起こして": "alarm 24 07:00",
}
FOR_NOW = {
    "2時間もついてるからエアコン消して": "now climate.living off",
    "加湿器つけて7時に起こして": f"now {ON}; alarm 24 07:00",
    "30分後に消して → テレビの音量下げて": "now media_player.tv volume",
    "6時にエアコンつけて → 今26度にして": "now climate.living aircon",
    "6時にエアコン消して → 26度にして": "now climate.living aircon",
    "7時に起こして → 加湿器もつけて": f"now {ON}",
}
REQUESTS = ALARMS | EDITS | REMINDERS | LATER | FOLLOW_UPS | FOR_NOW
WHILE_RINGING = {
    "あと5分": "bell snooze 300",
    "10分後にまた起こして": "bell snooze 600",
    "まだ眠い": "bell snooze",
    "もう起きたよ": "bell stop",
    "目覚まし全部止めて": "bell stop",
    "うるさい止めて": "bell stop",
}
NOT_FOR_THE_SCHEDULE = """
    昨日は6時に起きた 7時に起きる 毎朝7時に起きてる 7時にアラームかけたよ 7時に起こしてほしい？
    7時に起こしてって言ったのに アラームかけなくていいよ アラームって何？ アラーム鳴らなかった
    アラームの止め方教えて スマホのアラーム止めて 目覚まし時計が壊れた 7時にアラーム止めて
    あと5分 生地を30分寝かせて 3時に何があるか教えて 10時に着く電車教えて 明日の運勢を教えて
    今日もかわいいって言って 明日も頑張れって言って パパに8時に帰るって伝えて 分かったら教えて
    7時に傘持っていって 毎週水用の朝7時にゴミって教えて 毎日1時前に寝るようリマインドして
    1時間おきに水飲むように言って 会議の5分前にリマインドして 歯医者の予約キャンセルして 通知消して
    もう7時、カーテン開けて 7時にカーテン開けないで 7時にカーテン開けた？ 1時間前に電気消して
    オーブンのタイマー10分 雨が降ったらカーテン閉めて 7時に起こして→消して 予約教えて→やっぱりやめて
    6時になったから電気つけて 朝から暑いからエアコンつけて 1時間出かけるからエアコン消して
    6時のアラームは消さないで7時のを消して 7時に起こさないで8時に起こして 7時以外のアラーム消して
    ほかのアラーム消して 金曜までアラーム止めて 金曜まで毎日8時に薬って言って
    月曜から毎朝6時に起こして 6時のアラーム消して→7時も カーテン開けて7時に起こして
    6時に加湿器つけて→26度で 来週は毎朝6時に起こして
    明日から6時に起こして 明日のアラーム大丈夫かな アラームは7時で大丈夫 7時に起こして→あ、いいね
    アラーム教えて→明日はそれでいい アラームかけて→7時じゃない 7時にアラームかけようかな
    明日やること教えて 夜におすすめの映画教えて 3時のおやつって言って 毎日帰ったら手洗いって言って
    リマインダー設定して→今何時 リマインダー設定して→なんでもない 8時にリマインドして→ストップ
"""


def _calls(calls):
    return [f"{','.join(each['entity_ids'])} {each['action']}" for each in calls]


def _added(item):
    when = item["when"]
    if "at" in when:
        at = datetime.fromisoformat(when["at"])
        parts = [f"{at.astimezone(NOW.tzinfo) if at.tzinfo else at:%d %H:%M}", when.get("repeat")]
    else:
        subject = when["person"] if "person" in when else ",".join(when["entity_ids"])
        parts = [f"{subject} {when['change']}", when.get("limit") and f"{when['limit']:g}"]
    first = [f"after {each}" for each in _calls(item.get("now", ()))]
    rest = [item.get("text"), item.get("target"), *_calls(item.get("calls", ())), *first]
    rest += [f"until {_added({'kind': '', **item['until']})}"] if "until" in item else []
    rest += ["instead"] if item.get("amends") else []
    return " ".join(filter(None, [item["kind"], *parts, *rest]))


def _describe(request):
    match request:
        case Use(call) if call.tool == "schedule_add":
            return _added(call.arguments)
        case Use(call) if call.tool == "schedule_edit":
            which = [f"{key}={value}" for key, value in sorted(call.arguments["which"].items())]
            to = [f"to {call.arguments['to']}"] if "to" in call.arguments else []
            return " ".join([call.arguments["op"], *which, *to])
        case Use(call) if call.tool == "bell":
            return f"bell {call.arguments['op']} {call.arguments.get('seconds', '')}".strip()
        case Control(devices, command):
            return f"now {devices[0].entity_id} {command.action}"
        case Say(fact):
            return fact.key
    return "choose" if isinstance(request, Choose) else "undo" if request is Simple.UNDO else ""


@pytest.fixture(scope="session")
def read(reflex):
    def read(turns, *, ringing=False):
        dialogue, asked = None, ""
        for turn in turns.split("→"):
            situation = ReadingContext(
                AREAS["living"], STATES.get, dialogue, today=NOW.date(), now=NOW, asked=asked,
                ringing=ringing,
            )  # fmt: skip
            found = reflex.understand(turn.strip(), situation)
            dialogue = found and found.dialogue
            asked = "; ".join(map(_describe, found.requests)) if found else ""
        return asked

    return read


@pytest.mark.parametrize(("said", "meant"), REQUESTS.items())
def test_request(read, said, meant):
    assert read(said) == meant


@pytest.mark.parametrize(("said", "meant"), WHILE_RINGING.items())
def test_while_an_alarm_rings(read, said, meant):
    assert read(said, ringing=True) == meant


@pytest.mark.parametrize("said", NOT_FOR_THE_SCHEDULE.split())
def test_other_talk_sets_nothing_and_works_nothing(read, said):
    assert read(said) == ""


def test_agreeing_to_a_guess_keeps_its_time(reflex):
    situation = ReadingContext(AREAS["living"], STATES.get, guessed="30分後にテレビ消して", now=NOW)
    (request,) = reflex.understand("うん、テレビ消して", situation).requests
    assert _describe(request) == "call 23 21:30 media_player.tv off"


def _examples():
    """Yield what the tables of docs/schedule.md say, each with the start of its request."""
    for section in MANUAL.read_text(encoding="utf-8").split("\n## "):
        for row, examples in re.findall(r"^\| (.+?) \| (「.+」) \|$", section, re.MULTILINE):
            for said in re.findall(r"「.+?」(?: → 「.+?」)*", examples):
                yield re.sub("[「」]", "", said), MANUAL_ROWS[row]


@pytest.mark.parametrize(("said", "meant"), list(_examples()))
def test_example_in_the_manual(read, said, meant):
    assert re.match(meant, read(said))


clocks = st.tuples(st.integers(1, 11), st.integers(1, 59))
openers = st.sampled_from(["", "ねえ、", "タマ、", "えーと、", "悪いけど"])
requests = st.sampled_from(["起こして", "アラームかけて", "目覚ましをセットして"])


@quick
@given(
    clocks, openers, requests, st.sampled_from(["", "ね", "ください", "くれる？"]), st.booleans()
)
def test_manner_does_not_change_an_alarm(read, clock, opener, request_, ending, shouted):
    said = f"{opener}明日の朝{clock[0]}時{clock[1]}分に{request_}{ending}"
    assert read(katakana(said) if shouted else said) == f"alarm 24 {clock[0]:02}:{clock[1]:02}"


@quick
@given(
    st.sampled_from([said for said in ALARMS | REMINDERS | LATER if said.endswith("て")]),
    st.sampled_from(["って言われた", "ほしくない", "くれなかった", "もらった", "ごめん", "はだめ"]),
)
def test_a_report_or_a_refusal_sets_nothing(read, said, ending):
    assert not read(said + ending).startswith(("alarm", "reminder", "call", "now"))


@quick
@given(st.text("鯖鰯鮪薬傘トマ", min_size=1, max_size=12))
def test_a_message_is_kept_as_it_was_written(read, message):
    assert read(f"明日の朝8時に{message}って言って") == f"reminder 24 08:00 {message}"


@quick
@given(st.lists(st.sampled_from([*ALARMS, *EDITS, *REMINDERS, *LATER]), max_size=3), st.data())
def test_scraps_of_requests_raise_nothing(read, said, data):
    text = "".join(said)
    start, end = (data.draw(st.integers(0, len(text))) for _ in range(2))
    assert isinstance(read(text[:start] + text[end:]), str)
