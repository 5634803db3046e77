"""Sums and conversions, as they are answered. The sentences are model-labelled."""

import pytest
from homeassistant.exceptions import HomeAssistantError

from measure.scripted import Reply

# In order, since some go on from the one before.
ANSWERS = {
    "128かける7は？": "128かける7は、896である",
    "それに3足して": "896たす3は、899である",
    "1980円の3割引きは？": "1980円の3割引きは、1386円である",
    "税込みだと？": "1386円の消費税10%込みは、約1525円である",
    "500円に消費税8%入れるといくら": "540円である",
    "税込み1100円の消費税は": "100円である",
    "3人で8000円、割り勘だといくら": "一人2666円で、あまりは2円である",
    "17を5で割った余りは": "17わる5は、3あまり2である",
    "5に3を足して2で割って": "かっこ5たす3かっことじわる2は、4である",
    "1+2×3": "7である",
    "3分の1たす2分の1は": "6分の5である",
    "0.1たす0.2": "0.3である",
    "ルート2は": "約1.414である",
    "27の立方根は": "27の3乗根は、3である",
    "3万5千円の15%は": "5250円である",
    "30は120の何パーセント": "25%である",
    "にじゅうごかけるよんは": "100である",
    "5割る0は": "0で割ることはできぬ",
    "9の99乗は": "16桁まで",
    "ルートマイナス4は": "実数にはない",
    "大さじ3は何cc？": "大さじ3は、45ccである",
    "お米2合は何グラム？": "お米2合は、約300グラムである",
    "塩小さじ1って何グラム": "塩小さじ1は、約6グラムである",
    "砂糖は？": "砂糖小さじ1は、約3グラムである",
    "大さじ1/2は何グラム": "水大さじ0.5は、約7.5グラムである",
    "華氏350度は摂氏何度？": "摂氏約177度である",
    "5フィート10インチは何センチ": "177.8センチである",
    "150ポンドは何キロ": "約68キログラムである",
    "30坪は何平米": "約99.2平方メートルである",
    "100分は何時間": "1時間40分である",
    "風速10メートルは時速何キロ": "時速36キロである",
    "600ワットで3分は500ワットだと何分？": "500ワットでは3分36秒である",
    "700ワットだと？": "700ワットでは約2分34秒である",
    "600ワットで3分は5ワットだと何分？": "100ワットから3000ワット",
    "あと何分？": "タイマー",
}


async def test_sums_need_no_model_and_start_nothing(say, server, changes):
    told = {said: await say(said) for said in ANSWERS}
    assert {said: text for said, text in told.items() if ANSWERS[said] not in text} == {}
    assert "残り" not in told["あと何分？"]
    assert not server.requests
    assert not changes()


async def test_actions_and_a_model_calculate_through_observe(say, act, server):
    for sum_, value in (("1980*0.7", 1386), ("2**10", 1024), ("5 mi to km", 8.04672)):
        assert (await act("observe", target=f"calc:{sum_}"))["value"] == value
    assert "45cc" in (await act("observe", target="calc:大さじ3は何cc"))["speech"]
    for wrong in ("", "1/0", "abs(3)", "(" * 45 + "1", "9^9^9", "5 kg to km"):
        with pytest.raises(HomeAssistantError):
            await act("observe", target=f"calc:{wrong}")
    server.will(Reply(calls=[("observe", {"target": "calc:300/3*4"})]), "400グラムである。")
    assert "400グラム" in await say("3人前で300グラムなら4人前は？")
    assert "400" in server.requests[-1]["messages"][-1]["content"]
