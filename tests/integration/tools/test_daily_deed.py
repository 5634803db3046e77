"""The log of daily deeds, by voice and with no model."""

import pytest

pytestmark = pytest.mark.freeze_time("2027-01-06 00:05:00+00:00", tick=True)  # 9:05 at home


@pytest.fixture
def logged(act, server):
    async def logged():
        return [each["activity"] for each in (await act("activity", op="list"))["activities"]]

    yield logged
    assert server.requests == []


async def test_the_cat_says_what_the_log_holds(say, act, logged, entry):
    assert "服薬は、記録にはない" in await say("今日薬飲んだっけ？")
    await act("activity", op="record", activity="薬", ts="2027-01-05 20:00")
    await act("activity", op="record", activity="薬", evidence="camera", ts="2027-01-06 07:00")
    reply = await say("今日薬飲んだっけ？")
    assert "今日の服薬は、記録にはない。最後の記録は、昨日" in reply
    await act("activity", op="record", activity="仕事")
    assert "9時5分の服薬を記録した" in await say("薬飲んだよ")
    assert "9時5分の服薬がある" in await say("今日薬飲んだっけ？")
    assert "血圧の分かどうかは、記録にはない" in await say("血圧の薬飲んだっけ？")
    latest = await entry.runtime_data.tools.memory.activities.async_latest()
    assert latest.activity == "working"


async def test_a_deed_goes_with_the_words_that_told_of_it(say, logged):
    await say("散歩行ってきた")
    await say("薬飲んだよ")
    await say("花に水あげた")
    await say("今のは忘れて")
    assert await logged() == ["服薬", "散歩"]
    await say("薬のことは忘れて")
    await say("はい")
    await say("ゴミ出したよ")
    await say("あ、間違えた")
    assert await logged() == ["散歩"]
    await say("これから話すことは記録しないで")
    assert "残しておらぬ" in await say("薬飲んだよ")
    assert await logged() == ["散歩"]


async def test_a_user_who_may_not_read_memory_may_only_tell(typed, logged, hass_read_only_user):
    typed.user_id = hass_read_only_user.id
    await typed("薬飲んだよ")
    assert "服薬" not in await typed("今日薬飲んだっけ？")
    assert await logged() == ["服薬"]
