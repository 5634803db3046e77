"""Questions, errands and answers, said in the living room."""

import pytest

EXAMPLES = {
    "いま何度？": "read sensor.living_t",
    "しつどなんパー": "read sensor.living_h",
    "温度と湿度教えて": "read sensor.living_t,sensor.living_h",
    "CO2濃度は大丈夫ですか": "read sensor.living_c",
    "さくらの部屋暑い？": "read sensor.child_t",
    "さくらの部屋寒くないかな、何度？": "read sensor.child_t",
    "なんか集中できん、CO2どのくらい溜まってる？": "read sensor.living_c",
    "外は何度": "read sensor.out_t",
    "寝室の室温は": "read room climate.bed",
    "冷蔵庫の温度は？": "read sensor.fridge_t",
    "キッチン何度？": "missing 温度計 in kitchen",
    "エアコン何度にしてたっけ": "read climate.living",
    "テレビの音量いくつ": "read media_player.tv",
    "テレビ消して大丈夫？": "read media_player.tv",
    "テレビ消してええ？": "read media_player.tv",
    "鍵かけたっけ": "read lock.front",
    "窓開いてない？": "read binary_sensor.window",
    "エアコンオン？": "read climate.living",
    "どの部屋のエアコンが動いてる？": "list climate.living,climate.bed",
    "書斎で何がついてる": "list light.one,light.two,switch.heater",
    "湿度は？ → さくらの部屋だと？": "read sensor.child_h",
    "湿度は？ → さくらの部屋は？": "read sensor.child_h",
    "さくらの部屋の温度は → じゃあ湿度は？": "read sensor.child_h",
    "湿度は？ → さくらの部屋だったら？": "read sensor.child_h",
    "頭ぼーっとするんだけどCO2いくつ？": "read sensor.living_c",
    "出かける前に、書斎で何がついてるか教えて": "list light.one,light.two,switch.heater",
    "霧ヶ峰の設定て何度やったかいな": "read climate.bed",
    "エアコンの設定温度を聞きたいです": "read climate.living",
    "扇風機ついたままか？": "read fan.child",
    "エアコン何度がいい？": None,
    "なんで電気ついてるの": "explain",
    "光の速さってどれくらい": None,
    "今何時": "time",
    "今日は何曜日だっけ": "date",
    "天気は？": "read weather.home",
    "明日雨降る？": "forecast 1",
    "明日の天気教えて → あさっては？": "forecast 2",
    "土曜の天気は": "forecast 3",
    "来週の天気は": "forecast 5",
    "明日の予定は？": "agenda 1 for 1",
    "今日なんか予定あったっけ": "agenda 0 for 1",
    "あさって何か予定入ってる？": "agenda 2 for 1",
    "今週の予定教えて": "agenda 0 for 5",
    "来週のスケジュールを確認して": "agenda 5 for 7",
    "月曜の予定は → 週末は？": "agenda 3 for 2",
    "今日の予定は → 月曜は？": "agenda 5 for 1",
    "来週の金曜の予定は": "agenda 9 for 1",
    "今度の水曜の予定は": "agenda 7 for 1",
    "次の土曜の予定は → 午後は？": "agenda 3 for 1 at 12-24",
    "明日の天気は → 夜は？": "forecast 1 at 18-24",
    "明日の天気は → 今夜は？": "forecast 0 at 18-24",
    "今朝は寒いね、何度？": "read sensor.living_t",
    "明日の3時の予定は": None,
    "2時間後の天気は": "forecast 0 at 14-15",
    "イランの天気は": "say forecast.elsewhere",
    "大阪、今日の天気は？": "say forecast.elsewhere",
    "今日大阪行くんだけど、天気は？": "say forecast.elsewhere",
    "洗濯したいんだけど、今日雨降る？": "forecast 0",
    "傘いる？": "forecast 0",
    "今日なんかあったっけ": None,
    "明日は予定がある": None,
    "明日の予定を消して": None,
    "やることは？": "read todo.chores",
    "タスク教えて": "read todo.chores",
    "ToDoは？": "read todo.chores",
    "今日やること何かある？": "read todo.chores",
    "3分タイマー": "timer 180",
    "タイマー1時間半でセットして": "timer 5400",
    "1分30秒経ったら教えて": "timer 90",
    "タイマーあと何分？": "timer_status",
    "タイマー止めて": "cancel_timer",
    "3分のタイマー止めて": "cancel_timer",
    "まだ時間ある？": "time",
    "イヤホンを買い物リストに入れといて": "add イヤホン",
    "ねえ、買い物リストに卵とバターを追加して": "add 卵,バター",
    "買い物リストにさといも追加": "add さといも",
    "買い物リストから牛乳を消して": "remove 牛乳",
    "買い物リスト読んで": "read todo.shopping",
    "ご視聴ありがとうございました。": "noise",
}


@pytest.mark.parametrize("said", EXAMPLES)
def test_question(hear, said):
    assert hear(said) == EXAMPLES[said]


def test_without_a_room_it_asks_which(hear):
    assert hear("湿度は？", None) == "choose sensor.living_h,sensor.child_h"
    assert hear("湿度は？ → リビング", None) == "read sensor.living_h"


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("はい", "yes"),
        ("うん、開けて", "yes"),
        ("ええ、お願いします", "yes"),
        ("ううん", "no"),
        ("はい、いや、やめて", "no"),
        ("開けないで", "no"),
        ("うーん", None),
        ("はい？", None),
        ("えーと", None),
        ("はい、テレビ消して", "media_player.tv off"),
    ],
)
def test_confirmation(hear, said, expected):
    assert hear(said, confirming=True) == expected


def test_a_yes_to_nothing_is_for_the_model(hear):
    assert hear("はい") is None
