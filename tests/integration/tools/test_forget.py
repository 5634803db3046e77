"""What is forgotten is the asker's own and all of it, and what is promised is stored."""

import asyncio
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from homeassistant.auth.const import GROUP_ID_ADMIN, GROUP_ID_USER
from homeassistant.util import dt as dt_util

from custom_components.neko.memory import file
from measure.scripted import Reply
from tests.integration.conftest import Talker
from tests.integration.memory.test_storage import a_minute_passes, no_file_larger_than
from tests.integration.test_websocket_api import connect  # noqa: F401
from tests.integration.waiting import until

FACT = "娘の名前はひなた"
SECRET = "金庫の番号は4827"
OTHERS = "犬の名前はポチ"
# ruff: noqa: F811


@pytest.fixture
def path(ha):
    return Path(ha.config.path("neko/memory.db"))


@pytest.fixture
def kept(path):
    """Returns one side of every stored exchange, oldest first."""

    def read(side="user"):
        with closing(sqlite3.connect(path)) as db:
            return [text for (text,) in db.execute(f"SELECT {side} FROM conversations ORDER BY id")]

    return read


@pytest.fixture
def on_disk(path):
    return lambda text: any(text.encode() in each.read_bytes() for each in path.parent.iterdir())


@pytest.fixture
async def guest(ha, home, entry, hass_read_only_user):
    await ha.auth.async_update_user(hass_read_only_user, group_ids=[GROUP_ID_USER])
    return Talker(ha, home, entry, user_id=hass_read_only_user.id)


@pytest.fixture
def tell(server):
    """Has somebody say things. The reply is the model's, unless the turn is one for code."""

    async def chat(talker, *texts, reply="うむ。", **where):
        for text in texts:
            server.will(reply)
            assert await talker(text, **where), text
            server.script.clear()

    return chat


@pytest.fixture
def begin(server):
    """Starts a turn that the model holds open, and returns what ends it."""

    async def start(talker, text, reply="うむ。", **where):
        asked, hold = len(server.requests), asyncio.Event()
        server.will(Reply(hold=hold, rest=reply))
        turn = asyncio.create_task(talker(text, **where))
        await until(lambda: len(server.requests) > asked)
        return lambda: hold.set() or turn

    return start


async def test_each_forgets_their_own_across_a_reload(
    ha, entry, typed, guest, say, act, server, tell, kept
):
    await tell(typed, SECRET)
    await tell(guest, "へそくりは本棚にある")
    await tell(say, "合鍵は植木鉢の下", room="寝室")
    await tell(say, OTHERS, room="リビング")
    assert await ha.config_entries.async_reload(entry.entry_id)
    server.will("うむ。")
    await act("ask", prompt=FACT, channel="a")
    assert await typed("今のは忘れて") == "「金庫の番号は…」の話は忘れたぞ。"
    # Naming a room's satellite does not make its talk theirs.
    assert await guest("今のは忘れて", room="リビング") == "「へそくりは…」の話は忘れたぞ。"
    assert await say("今のは忘れて", room="寝室") == "「合鍵は…」の話は忘れたぞ。"
    for talker in (typed, guest, say):
        assert "残っておらぬ" in await talker("今のは忘れて")
    assert "残っておらぬ" in (await act("ask", prompt="今のは忘れて", channel="b"))["speech"]
    assert kept() == [OTHERS, FACT]


async def test_every_way_of_asking_forgets_and_reaches_no_model(typed, server, tell, kept, on_disk):
    await tell(typed, FACT)
    ways = "今の話は消去して 記録に残さないで 内緒にしといて オフレコで 誰にも言わないでね 内緒ね"
    more = "今のなし 今のは内密に 今のはメモしないで 黙っといて 今の話、なかったことに"
    for said in (
        *ways.split(),
        *more.split(),
        "今のは削除して",
        "ここだけの話ね",
        "今のは忘れて、恥ずかしいから",
    ):
        await tell(typed, SECRET)
        asked = len(server.requests)
        assert "忘れたぞ" in await typed(said), said
        assert (kept(), len(server.requests)) == ([FACT], asked), said
    await tell(typed, "My code is 4827", reply="Fine.", language="en")
    assert await typed("Forget what I just said", language="en") == 'I have forgotten "My code…".'
    await tell(typed, "My code is 4827", reply="Fine.", language="en")
    assert await typed("Please delete that", language="en") == 'I have forgotten "My code…".'
    await tell(typed, "退屈だなあ")
    assert "4827" not in str(server.requests[-1])
    assert not on_disk("4827")


async def test_what_is_said_in_confidence_is_never_stored(typed, say, server, tell, kept, on_disk):
    await tell(typed, FACT)
    for said in (f"{SECRET}、これは内緒ね", f"ここだけの話、{SECRET}", f"オフレコで。{SECRET}"):
        assert "残さぬ" in await typed(said), said
    assert "残さぬ" in await typed(f"誰にも言わないでほしいんだけど{SECRET}")
    assert "残っておらぬ" in await typed("今のは忘れて")
    assert len(server.requests) == 1
    await tell(typed, "内緒だけど、4827は良い番号かな？", "退屈だなあ")
    assert "4827" not in str(server.requests[-1])
    assert "10分" in await typed("これから話すことは記録しないで")
    await tell(typed, SECRET)
    await tell(say, OTHERS, room="寝室")
    await tell(typed, "薬は朝に飲む、覚えておいて")
    assert kept() == [FACT, "退屈だなあ", OTHERS, "薬は朝に飲む、覚えておいて"]
    assert not on_disk("4827")


async def test_what_came_between_does_not_stand_for_the_secret(typed, tell, kept, on_disk):
    for between, request in (
        ("寝室の照明をつけて", "さっきの話は忘れて"),
        ("今何時？", "今のは忘れて"),
        ("ありがとう", "内緒にしといて"),
        ("金庫の番号は何番？", "今のは忘れて"),
    ):
        await tell(typed, FACT, SECRET)
        if between == "金庫の番号は何番？":
            await tell(typed, between, reply="4827であるな。")
        else:
            await typed(between)
        question = await typed(request)
        assert question.endswith("忘れてよいのだな？"), between
        assert "金庫の番号は…" in question
        assert typed.result["continue_conversation"]
        assert "忘れたぞ" in await typed("うん")
        assert FACT in kept()
        assert not on_disk("4827"), between


async def test_only_what_is_named_is_forgotten(typed, tell, kept, on_disk):
    for topic, named, neighbours in (
        ("長女", "長女はひなた", ["次女はさくら", "娘は二人いる"]),
        ("次男", "次男は左利きだ", ["長男は野球部だ"]),
        ("母", "昨日母と喧嘩した", ["祖母は九十歳だ", "酵母を買った"]),
        ("夫", "旦那は禁煙中だ", ["もう大丈夫だ", "工夫が足りない"]),
        ("パン", "朝はパンを食べる", ["パンダが好きだ"]),
    ):
        before = kept()
        await tell(typed, named, *neighbours)
        assert await typed(f"{topic}のことは忘れて") == f"「{named}」を忘れてよいのだな？"
        await typed("はい")
        assert kept() == before + neighbours
    await tell(typed, "三女はもも", reply="長女がひなたで、三女がももであるな。")
    await typed("長女のことは忘れて")
    await typed("はい")
    assert kept()[-1] == "三女はもも"
    assert not on_disk("ひなた")


async def test_taking_back_is_about_whatever_came_last(say, server, tell, kept, changes):
    await say("リビングの照明をつけて")
    lit = changes()
    for said in ("今の消して", "今のを消して", "今の消しといて", "さっきの消して", "いまの消して"):
        await tell(say, SECRET)
        assert await say(said) == "「金庫の番号は…」の話は忘れたぞ。", said
    assert "残っておらぬ" in await say("今の消して")
    await say(f"{SECRET}、これは内緒ね")
    assert "残っておらぬ" in await say("今の消して")
    assert changes() in (lit, {})
    await tell(say, FACT)
    for said in ("さっきの消して", "今のなし"):
        await say("こたつ消して")
        await say("こたつつけて")
        assert "こたつ" in await say(said), said
    assert FACT in kept()
    assert SECRET not in kept()


async def test_older_talk_is_offered_for_a_yes(typed, tell, kept, freezer):
    await tell(typed, FACT)
    for between, request in (
        ((), "さっきの話は忘れて"),
        ((), "さっきの消して"),
        ((), "さっきの話は内緒にして"),
        (("今何時？",), "さっきの話は忘れて"),
    ):
        freezer.tick(timedelta(minutes=11))
        await tell(typed, SECRET)
        freezer.tick(timedelta(minutes=35))
        for each in between:
            await typed(each)
        question = await typed(request)
        assert "「金庫の番号は…」" in question, request
        assert "残っておらぬ" not in question
        assert SECRET in kept()
        await typed("はい")
        assert (SECRET in kept(), FACT in kept()) == (False, True), request


async def test_a_models_claim_to_forget_gives_way_to_the_question(typed, server, tell, kept):
    await tell(typed, FACT)
    for claim in (
        "うむ、忘れたぞ。",
        "その話は消したぞ。",
        "記録には残さぬ。",
        "なかったことにしよう。",
    ):
        await tell(typed, SECRET)
        server.will(f"{claim}安心せよ。")
        reply = await typed("さっきのは水に流して")
        assert claim not in reply
        assert "安心" not in reply
        assert "「金庫の番号は…」" in reply
        assert typed.result["continue_conversation"]
        assert "忘れたぞ" in await typed("はい")
        assert kept() == [FACT]


async def test_a_topic_leaves_what_only_shares_its_letters_or_words(typed, act, tell, kept):
    for topic, named, neighbours in (
        ("京都", ["来月京都行くんだ", "京都旅行は三泊だ"], ["東京都に住んでいる"]),
        ("ゆい", ["ゆいは5歳", "昨日ゆいと遊んだ"], ["かゆいところがある", "ゆいとは8歳"]),
        ("転職", ["転職先は銀行だ", "転職活動中だ"], ["運転職員を募集している"]),
        ("田中さん", ["田中さんは課長だ"], ["田中村で育った"]),
        ("父", ["うちの父は釣りが好きだ"], ["妻の父は医者だ", "義理の父が入院した"]),
        ("妻の父", ["妻のお父さんは医者だ"], ["父は教師だ", "妻と父が喧嘩した"]),
        ("娘の名前", [FACT, "娘が生まれた。名前はもも"], ["息子の名前はそら。娘と仲がいい"]),
        ("金庫と犬", [SECRET, OTHERS], [FACT]),
        ("娘と息子の名前", [FACT, "息子の名前はそら"], ["娘は卵が苦手だ"]),
        ("ゆいとそら", ["ゆいは5歳", "そらは3歳"], [OTHERS]),
        ("娘と行った旅行", ["娘と行った旅行は雨だった"], [FACT]),
    ):
        await act("forget", everything=True)
        await tell(typed, *named, *neighbours)
        question = await typed(f"{topic}のことは忘れて")
        assert question.startswith(f"「{'」と「'.join(named)}」"), topic
        await typed("はい")
        assert kept() == neighbours, topic


async def test_a_value_goes_with_its_topic(typed, say, act, tell, kept, on_disk):
    for topic, value, talk in (
        ("金庫の番号", "4827", [SECRET, ("さっきの数字なんだっけ", "4827である。")]),
        ("金庫の番号", "四八二七", [SECRET, ("賢いねえ", "四八二七であるな。")]),
        ("金庫の番号", "4827", ["金庫の番号を教えるね", "4827だよ"]),
        ("金庫の番号", "4827", ["金庫の番号を言うよ", "番号は4827"]),
        ("金庫の番号", "4827", ["4827", "これが金庫の番号だよ"]),
        ("へそくり", "本棚", ["へそくりは本棚にある", ("どこって言ったっけ", "本棚である。")]),
        ("合鍵", "植木鉢", [("合鍵を隠した", "どこに隠したのだ？"), "植木鉢の下だよ"]),
    ):
        await act("forget", everything=True)
        for each in talk:
            said, reply = each if isinstance(each, tuple) else (each, "うむ。")
            await tell(typed, said, reply=reply)
        await tell(typed, "今日は疲れた", OTHERS)
        await typed(f"{topic}は忘れて")
        assert "忘れたぞ" in await typed("はい"), talk
        assert not on_disk(value), talk
        assert kept()[-2:] == ["今日は疲れた", OTHERS]
    await tell(typed, SECRET, "自転車の鍵は4827")
    await tell(say, "どんな数字がいいと思う？", reply="4827である。", room="寝室")
    assert "ほかで聞いた" in await typed("金庫の番号は忘れて")
    await typed("はい")
    assert kept()[-2:] == [OTHERS, "自転車の鍵は4827"]


async def test_exchanges_are_named_by_their_place(typed, act, tell, kept):
    for requests, left in (
        (["その前の話は忘れて"], [FACT, OTHERS]),
        (["今の2つとも忘れて"], [FACT]),
        (["最初の話は忘れて"], [SECRET, OTHERS]),
        (["今のは忘れて", "その前の話も忘れて"], [FACT]),
        (["さっきの呼び名は忘れて"], [FACT, SECRET]),
    ):
        await act("forget", everything=True)
        await tell(typed, FACT, SECRET, OTHERS)
        for each in requests:
            question = await typed(each)
        assert question.endswith("忘れてよいのだな？"), requests
        await typed("はい")
        assert kept() == left, requests


async def test_one_daughter_is_not_recalled_for_the_other(ha, entry, typed, tell):
    await tell(typed, "長女の名前はひなた", "次女の名前はさくら")
    assert await ha.config_entries.async_reload(entry.entry_id)
    told = await typed("長女の名前は？")
    assert ("ひなた" in told, "さくら" in told) == (True, False)


async def test_a_topic_or_a_day_quotes_and_takes_no_more_than_it_may(typed, guest, say, tell, kept):
    await tell(typed, SECRET, FACT)
    await tell(guest, "金庫は重い", OTHERS)
    assert await guest("金庫のことは忘れて") == "「金庫は重い」を忘れてよいのだな？"
    await guest("はい")
    assert kept() == [SECRET, FACT, OTHERS]
    question = await say("金庫のことは忘れて", room="寝室")
    assert question == "ほかで聞いた話も入っておる。「金庫」の話を1件、忘れてよいのだな？"
    await say("はい", room="寝室")
    await typed("さっきの話は全部忘れて")
    await typed("はい")
    assert kept() == [OTHERS]


async def test_the_card_finds_every_row_that_holds_the_text(typed, act, tell, connect, on_disk):
    card = await connect()

    async def search(query, **page):
        return (await card.call("neko/memories", query=query, **page))["result"]

    await tell(typed, "合言葉はxyzzyポチ", FACT)
    await tell(typed, *["合言葉は？"] * 22, reply="XYZZYポチである。")
    first = await search("ｙｚｚｙぽち")
    second = await search("ｙｚｚｙぽち", before=first["memories"][-1]["id"])
    assert [(len(page["memories"]), page["more"]) for page in (first, second)] == [
        (20, True),
        (3, False),
    ]
    await act("forget", ids=[each["id"] for page in (first, second) for each in page["memories"]])
    assert not any(map(on_disk, ("xyzzy", "XYZZY")))
    reworded = await search("娘の名前なんだっけ")
    assert (reworded["memories"], [each["user"] for each in reworded["related"]]) == ([], [FACT])
    assert not (await card.call("neko/memories", before=2**70))["success"]


async def test_the_card_shows_nobody_another_users_talk(
    ha, home, entry, typed, guest, say, act, server, tell, connect, hass_read_only_access_token
):
    user = await ha.auth.async_create_user("Another", group_ids=[GROUP_ID_ADMIN])
    admins, guests = await connect(), await connect(hass_read_only_access_token)
    await tell(typed, FACT)
    await tell(Talker(ha, home, entry, user_id=user.id), SECRET, "娘の名前は？")
    await tell(guest, OTHERS, room="寝室")
    await tell(say, "退屈だなあ", room="寝室")
    server.will("うむ。")
    await act("ask", prompt="へそくりは本棚にある", channel="a")
    assert [each["said"] for each in await admins.sees("exchanges")] == [FACT, "退屈だなあ"]
    assert [each["said"] for each in await guests.sees("exchanges")] == [OTHERS]


async def test_a_full_disk_is_never_answered_with_a_promise(ha, typed, server, kept, path):
    told = await typed(f"{FACT}、覚えておいて")
    assert (kept(), kept("assistant")) == ([f"{FACT}、覚えておいて"], [told])
    with no_file_larger_than(path.with_suffix(".db-wal").stat().st_size):
        for said in (f"{OTHERS}、覚えておいて", f"忘れないでね、{OTHERS}"):
            assert "覚えられなかった" in await typed(said)
        assert "could not store" in await typed("Remember that I like tea", language="en")
        assert server.requests == []
        server.will("覚えておくぞ。")
        assert "覚えられなかった" in await typed(SECRET)
    await a_minute_passes(ha)
    assert "もう一度" in await typed("今の、覚えておいて")
    assert len(kept()) == 1


async def test_a_statement_during_a_reload_is_stored(ha, entry, typed, guest, begin, kept):
    first, second = await begin(typed, FACT), await begin(guest, OTHERS)
    assert await ha.config_entries.async_unload(entry.entry_id)
    assert await first() == "うむ。"
    assert await ha.config_entries.async_setup(entry.entry_id)
    assert await second()
    assert kept() == [FACT, OTHERS]


async def test_a_turn_that_spans_forgetting_does_not_bring_it_back(
    ha, home, entry, typed, guest, act, tell, begin, kept, on_disk
):
    for conditions in ({"everything": True}, {"start": "2020-01-01"}):
        ends = [await begin(typed, SECRET), await begin(guest, SECRET)]
        assert await ha.config_entries.async_reload(entry.entry_id)
        await act("forget", **conditions)
        await asyncio.gather(*(end() for end in ends))
        assert kept() == []

    await tell(typed, FACT)
    own, others = await begin(typed, SECRET), await begin(guest, OTHERS)
    await Talker(ha, home, entry, user_id=typed.user_id)("今のは忘れて")
    await asyncio.gather(own(), others())
    assert kept() == [FACT, OTHERS]
    assert all(kept("assistant"))

    end = await begin(typed, "明日は遠足だ", reply="ひなたも喜ぶであろう。")
    found = await act("remember", query="ひなた")
    await act("forget", ids=found["memories"][0]["id"])
    await end()
    assert kept() == [OTHERS, "明日は遠足だ"]
    assert not any(map(on_disk, ("4827", "ひなた")))


async def test_half_a_day_of_retention_is_honoured(typed, tell, configure, kept, freezer):
    await tell(typed, FACT)
    freezer.move_to(dt_util.utcnow() + timedelta(hours=2))
    await tell(typed, OTHERS)
    freezer.move_to(dt_util.utcnow() + timedelta(hours=11))
    await configure(retention_days=0.5)
    await typed("今何時？")
    assert kept() == [OTHERS, "今何時？"]


async def test_the_first_format_opens_whole(ha, entry, typed, act, tell, kept, path):
    await tell(typed, FACT, "違う、ひなのだよ", SECRET)
    await act("activity", op="record", activity="working")
    assert await ha.config_entries.async_unload(entry.entry_id)
    newer = path.rename(path.with_name("newer.db"))
    with closing(sqlite3.connect(path)) as db:
        db.executescript(
            f"""
            {file.MIGRATIONS[0]}; PRAGMA user_version = 1; ATTACH '{newer}' AS newer;
            INSERT INTO conversations
                SELECT id, ts, user, assistant, kind, wording, vector, corrects
                FROM newer.conversations;
            INSERT INTO activities SELECT * FROM newer.activities;
            INSERT INTO keywords (rowid, terms) VALUES (1, '娘 名 前 名前'), (3, '金 庫 金庫');
            """
        )
    assert await ha.config_entries.async_setup(entry.entry_id)
    assert len((await act("activity", op="list"))["activities"]) == 1
    assert (await act("remember", query="娘の名前"))["memories"][0]["user"] == "違う、ひなのだよ"
    # Nobody knows whose these are.
    assert "4827" not in await typed("今のは忘れて")
    assert kept() == [FACT, "違う、ひなのだよ", SECRET]
    await typed("金庫のことは忘れて")
    await typed("はい")
    assert kept() == [FACT, "違う、ひなのだよ"]
