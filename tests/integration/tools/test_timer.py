"""A timer request reaches the timer that was meant, and no other. Model-labelled."""

import pytest
from homeassistant.components.intent import async_register_timer_handler
from homeassistant.helpers import intent

# The minutes of the timers before, what is said, the minutes left after (negative if paused),
# and part of the last reply.
CASES = [
    ([3], "タイマー止めて", [], "止めた"),
    ([3, 8], "8分のタイマー止めて", [3], "8分のタイマーを止めた"),
    ([3, 8], "八分タイマーをキャンセルして", [3], "止めた"),
    ([3, 90], "1時間30分のタイマー消して", [3], "止めた"),
    ([3, 5, 8], "3分と8分のタイマー止めて", [5], "2つとも"),
    ([3, 8], "5分のタイマー止めて", [3, 8], "5分のタイマーはない"),
    ([3], "5分のタイマー止めて", [3], "5分のタイマーはない"),
    ([3], "5分のタイマー一時停止", [3], "5分のタイマーはない"),
    ([3, 8], "タイマー止めて", [3, 8], "どれのことか？"),
    ([3, 8], "タイマー止めて → 8分の方", [3], "止めた"),
    ([3, 8], "タイマー止めて → 3分のタイマー", [8], "止めた"),
    ([3, 8], "タイマー止めて → 8分のを止めて", [3], "止めた"),
    ([3, 8], "タイマー止めて → 両方", [], "2つとも"),
    ([3, 8], "タイマー全部止めて", [], "2つとも"),
    ([3, 3, 8], "3分のタイマー止めて", [3, 3, 8], "2つある"),
    ([3, 3, 8], "3分のタイマー全部止めて", [8], "2つとも"),
    ([3], "タイマー止めて → 5分タイマー", [5], "かけた"),
    ([3], "タイマー一時停止", [-3], "一時停止した"),
    ([3], "タイマーを一時停止して", [-3], "一時停止した"),
    ([3], "タイマー一旦止めて", [-3], "一時停止した"),
    ([3], "タイマーちょっと止めて", [-3], "一時停止した"),
    ([3], "ちょっとタイマー止めといて", [-3], "一時停止した"),
    ([3], "タイマーを少しだけ止めて", [-3], "一時停止した"),
    ([3], "タイマーちょっとの間止めて", [-3], "一時停止した"),
    ([3], "しばらくタイマー止めて", [-3], "一時停止した"),
    ([3], "タイマー一回ストップ", [-3], "一時停止した"),
    ([3, 8], "タイマーちょっと止めて → 8分の方", [-8, 3], "一時停止した"),
    ([3], "ちょっと、タイマー止めて", [], "止めた"),
    ([3], "タイマー止めて、ちょっとだけ", [-3], "一時停止した"),
    ([3], "あ、タイマー止めて", [], "止めた"),
    ([3], "タイマーちょっとキャンセルして", [], "止めた"),
    ([3], "タイマー一時停止 → タイマーあと何分？", [-3], "一時停止しておる"),
    ([3], "タイマー一時停止 → タイマー再開して", [3], "再開した"),
    ([3], "タイマー一時停止 → 再開して", [3], "再開した"),
    ([3], "タイマーを一時停止して → タイマーの一時停止を解除して", [3], "再開した"),
    ([3], "タイマー再開", [3], "もう動いておる"),
    ([3, 8], "8分のタイマーを一時停止して", [-8, 3], "一時停止した"),
    ([3, 3], "タイマー全部一時停止して", [-3, -3], "一時停止した"),
    ([8], "タイマーを3分に変更して", [3], "3分に変えた"),
    ([8], "タイマー3分に変えて → 3分のタイマー止めて", [], "止めた"),
    ([8], "タイマーを3分にして", [3], "3分に変えた"),
    ([8], "やっぱり5分にして", [5], "5分に変えた"),
    ([8], "5分のタイマーに変更して", [5], "5分に変えた"),
    ([8], "タイマーを10分に延ばして", [10], "10分に変えた"),
    ([8], "タイマーかけ直して", [8], "かけ直した"),
    ([5, 8], "8分のタイマーを3分に変更して", [3, 5], "3分に変えた"),
    ([5, 8], "タイマーを8分から3分に変えて", [3, 5], "3分に変えた"),
    ([5, 8], "タイマーを3分に変更して → 8分のやつ", [3, 5], "3分に変えた"),
    ([], "タイマーを3分に変更して", [], "タイマーはない"),
    ([], "タイマーを3分にして", [3], "かけた"),
    ([8], "タイマーを3分にセットして", [3, 8], "かけた"),
    ([8], "3分のタイマーを追加して", [3, 8], "かけた"),
    ([8], "3分計って", [3, 8], "かけた"),
    ([], "3分と5分のタイマーかけて", [3, 5], "3分と5分"),
    ([], "3分タイマー、いや5分", [5], "かけた"),
    ([8], "タイマー2分延長して", [10], "2分延ばした"),
    ([8], "あと2分追加して", [10], "2分延ばした"),
    ([8], "タイマーに2分足して", [10], "2分延ばした"),
    ([3, 8], "8分のタイマーを2分延ばして", [3, 10], "2分延ばした"),
    ([8], "タイマー2分減らして", [6], "2分縮めた"),
    ([3], "タイマーを5分短縮して", [3], "縮められぬ"),
    ([8], "タイマー延長して", [8], "長さも"),
    ([3, 8], "8分のタイマーあと何分？", [3, 8], "タイマーは残り"),
]


async def minutes_left(ha, device_id):
    response = await intent.async_handle(ha, "test", intent.INTENT_TIMER_STATUS)
    return sorted(
        round(each["total_seconds_left"] / 60) * (1 if each["is_active"] else -1)
        for each in response.speech_slots["timers"]
        if each["device_id"] == device_id
    )


@pytest.fixture
async def speakers(ha, say):
    for room in ("リビング", "寝室"):
        await say("今何時？", room)
        async_register_timer_handler(ha, say.speakers[room], lambda kind, timer: None)
    yield say.speakers
    await intent.async_handle(ha, "test", intent.INTENT_CANCEL_ALL_TIMERS)


async def test_only_the_timer_that_was_meant_changes(ha, say, server, speakers):
    wrong = []
    for before, said, after, told in CASES:
        await intent.async_handle(ha, "test", intent.INTENT_CANCEL_ALL_TIMERS)
        await say("今何時？", "リビング")
        for minutes in before:
            await say(f"{minutes}分タイマー", "リビング")
        for sentence in said.split(" → "):
            reply = await say(sentence, "リビング")
        left = await minutes_left(ha, speakers["リビング"])
        if left != after or told not in reply:
            wrong.append((said, left, reply))
    assert wrong == []
    assert server.requests == []


async def test_another_rooms_timer_of_the_same_length_is_left_alone(ha, say, speakers):
    for room in speakers:
        await say("8分タイマー", room)
    for said in ("タイマー一時停止", "タイマー再開", "タイマー1分延長", "タイマーを3分に変更して"):
        await say(said, "リビング")
    assert await minutes_left(ha, speakers["リビング"]) == [3]
    await say("タイマー全部止めて", "リビング")
    assert await minutes_left(ha, speakers["リビング"]) == []
    assert await minutes_left(ha, speakers["寝室"]) == [8]
