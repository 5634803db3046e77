"""The bath, the washing, alarm panels and helpers. The examples are model-labelled."""

import random

import pytest

from .household_home import HOMES, hear_in

BATH = "progress sensor.bath,switch.auto"
PANEL = "alarm_control_panel.home"
READINGS = {
    "echonet": {
        "switch.auto on": "お風呂沸かして おふろいれてー 悪いけど風呂ためてくれんかの お湯張って "
        "お湯はりして ふろ自動オン そろそろお風呂お願い お風呂にお湯入れて 沸かして、お風呂 "
        "お風呂の用意しといて 自動でお風呂沸かして お風呂入るから沸かして お風呂沸かそう "
        "お風呂沸いた？→じゃあ沸かして",
        "switch.auto off": "お風呂止めて お湯はり中止 お風呂沸かすのやめて お風呂沸かして→止めて",
        "switch.reheat on": "追い焚きして おいだき お風呂温め直して お風呂ぬるいから追い炊きして "
        "お風呂沸かして、いや追い焚きして お風呂冷めたから温めて お風呂あっためなおして",
        "switch.add on": "足し湯して お湯足して",
        "bath.cannot": "お風呂保温して さし水して 浴室暖房つけて",
        "light.bath off": "お風呂の電気消して",
        "switch.auto on; choose light.bath,light.hall": "お風呂沸かして電気つけて",
        "number.bath set 41": "お風呂の温度を41度にして ふろ温度四十一度 お風呂４１度で "
        "お湯の温度を41度にして→お風呂のほう お風呂42度にして→やっぱり41度",
        "number.bath set +1": "お風呂もうちょっと熱くして お風呂41度にして→もう1度上げて",
        "number.bath set 41; switch.auto on": "お風呂41度で沸かして お風呂41度にして沸かして",
        "number.tap set 42": "給湯温度を42度にして 給湯器を42度にして シャワー42度にして "
        "台所のお湯を42度にして",
        "choose number.tap,number.bath": "お湯の温度を40度にして",
        "read number.bath": "お風呂何度？ お風呂の温度は",
        "select.dryer select drying": "浴室乾燥つけて お風呂の乾燥かけて",
        "select.dryer select stop": "浴室乾燥止めて 浴室乾燥、止めて",
        "select.dryer select ventilation": "お風呂の換気して お風呂の換気扇回して",
        "already.bath.off": "お風呂の換気止めて",
        "read select.dryer": "お風呂の換気ついてる？",
        "schedule_add select.dryer": "浴室乾燥3時間後につけて 7時にお風呂の換気して",
        "read sensor.tank": "エコキュートのお湯あとどれくらい？ お湯の残りは お湯まだ残ってる？",
        "schedule_add switch.auto": "30分後にお風呂沸かして 毎日19時にお湯はりして",
        "schedule_add": "お風呂沸いたら教えて",
        BATH: "お風呂沸いた？ 風呂わいたかな お風呂わいとる お風呂まだ？ お風呂もう入れる？ "
        "お風呂沸くまであとどれくらい？ お風呂沸かして→沸いた？ お風呂沸かして→あと何分？",
        "progress sensor.left": "洗濯あと何分？ 洗濯終わった？ 洗濯機の残り時間は？ 残り時間は？ "
        "洗濯何時に終わる 洗濯機まだ回ってる？ 洗濯終わった？→あと何分？",
        "progress sensor.dishes": "食洗機終わった？",
        "progress sensor.rice": "ご飯炊けた？",
        "model": "お風呂入った お風呂入ってくる お風呂入って お風呂に入れて 子供をお風呂に入れて "
        "お風呂沸かしたよ お風呂沸かさないで お風呂沸かしてって言ってた お風呂沸かす？ "
        "お風呂沸かしてくる お風呂沸いたよ お風呂消して お風呂のお湯抜いて お湯沸かして お湯入れて "
        "追い焚きって何？ お風呂42度だった お湯を90度にして 洗濯終わったよ 洗濯できる？ ご飯まだ？",
    },
    "bot": {
        "switch.bot on": "お風呂沸かして",
        "button.reheat on": "追い焚きして",
        "bath.cannot_stop": "お風呂止めて 追い焚き止めて",
        "bath.no_temperature": "お風呂41度にして",
        "water_heater.boiler set 42": "給湯器を42度にして エコキュート42度",
        "water_heater.boiler off": "給湯器切って",
        "read water_heater.boiler": "エコキュート何度？ 給湯器ついてる？",
        "switch.dryer on": "浴室乾燥して 浴室乾燥、つけて",
        "bath.cannot": "お風呂の換気して",
    },
    "named": {
        "switch.add on": "足し湯して 足し湯つけて",
        "model": "お湯つけて お湯消して お湯の残りは 朝の準備して",
    },
    "helpers": {
        "select.presence select 外出": "在宅状態を外出にして 在宅状態を在宅から外出に変えて",
        "select.presence next": "在宅状態を次にして",
        "read select.presence": "在宅状態は？ 在宅状態は外出？ 在宅状態は誰",
        "number.feed set 30": "給餌量を30グラムにして 給餌量30",
        "number.feed set +2": "給餌量を2上げて",
        "number.wait set 10": "消灯までの時間を10分にして",
        "number.wait set 60": "消灯までの時間を1時間にして",
        "media_player.tv volume +5": "音量上げて",
        "switch.guests off": "来客モードを無効にして 来客モード解除して",
        "switch.guests on": "来客モードにして",
        "siren.hall on": "サイレン鳴らして",
        f"{PANEL} on": "防犯を警戒にして セキュリティかけて 留守にするから防犯かけて Alarmoオン",
        f"{PANEL} select armed_away": "防犯を外出にして 外出モードで警備開始",
        f"{PANEL} select armed_night": "寝るから夜間警戒にして",
        f"{PANEL} off": "警戒を解いて 防犯切って",
        f"read {PANEL}": "警戒中？ セキュリティかかってる？",
        "switch.camera on": "防犯カメラつけて",
        "automation.motion off": "人感センサーの自動化を止めて",
        "automation.hall off": "廊下の照明のオートメーションを無効にして",
        "automation.morning press": "朝のルーティンを実行して",
        "light.hall off": "廊下の照明消して 廊下消して",
        "model": "在宅状態は外出だよ 在宅状態を外出にしないで 給餌量を30度にして 警戒しないで "
        "防犯解除した 自動化全部止めて",
    },
}


@pytest.mark.parametrize("home", READINGS)
def test_what_is_read(home):
    wanted = {said: meant for meant, some in READINGS[home].items() for said in some.split()}
    assert {said: hear_in(home, said) for said in wanted} == wanted


@pytest.mark.parametrize("home", HOMES)
def test_all_off_leaves_them_alone(home):
    swept = "light.bath,light.hall,climate.living,media_player.tv off"
    assert hear_in(home, "家中全部消して") == swept


def test_stopping_the_bath_stops_what_is_running():
    assert hear_in("echonet", "お風呂止めて", states={"switch.reheat": "on"}) == "switch.reheat off"
    assert hear_in("named", "お湯止めて", states={"switch.fill": "on"}) == "switch.fill off"


def test_a_timer_keeps_its_own_name():
    assert hear_in("echonet", "洗濯あと何分？", timers=("洗濯",)) == "timerstatus"
    assert hear_in("echonet", "洗濯あと何分？", timers=("パスタ",)) == "progress sensor.left"
    assert hear_in("echonet", "残り時間は？", timers=("パスタ",)) == "timerstatus"


def test_no_report_or_refusal_works_anything():
    rng = random.Random(1)
    orders = {
        "echonet": ("お風呂沸かし", "追い焚きし", "給湯温度を42度にし", "お風呂止め"),
        "helpers": ("防犯を解除し", "在宅状態を外出にし", "給餌量を2上げ"),
    }
    openings = ("", "えっと", "さっき", "タマ、", "もう")
    endings = (
        "た",
        "たよ",
        "ないで",
        "なくていい",
        "てって言われた",
        "た？",
        "てある？",
        "ちゃだめ",
    )
    for _ in range(150):
        home = rng.choice(list(orders))
        said = rng.choice(openings) + rng.choice(orders[home]) + rng.choice(endings)
        heard = hear_in(home, said).split()[0]
        assert heard in ("model", "read", "progress", "other_time"), said
