"""What the profile keeps of what is said, and what takes the place of what."""

import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.neko.language import statements
from custom_components.neko.memory import facts, file, profile
from devkit.toolchain import ROOT
from measure.profile_cases import kept, load

PIECES = [
    *["娘", "の", "名前", "は", "ひな", "、", "。", "？", "違う", "じゃなくて", "覚えといて", "卵"],
    *["アレルギー", "好き", "も", "5月", "3日", "だった", "ß", "㌖", "\n", "(", "金庫に入れた"],
    *["my ", "daughter", "'s ", " is ", "not ", "remember ", "no, "],
]


def test_the_corpus():
    cases = load(ROOT / "cases/memory/profile.tsv")
    missed = [each for each in cases if not each.is_met()]
    assert Counter(each.kind for each in missed) <= Counter(
        {"fact": 3, "not": 1, "replaces": 23, "adds": 2}
    )
    assert sum(each.misleads() for each in missed) <= 7


@pytest.mark.parametrize(
    ("said", "left"),
    [
        ("娘の名前はひなた|違う、ひなのだよ", "娘の名前はひなの"),
        ("娘の名前はひなた|今日は晴れだね|ひなたじゃなくてひなの", "娘の名前はひなの"),
        ("娘の名前はひなた|娘の名前は？|違う、ひかりだよ", "娘の名前はひかり"),
        ("娘の名前はひなた|娘の名前はさくら", "娘の名前はひなた|娘の名前はさくら"),
        ("妻の名前はゆうこ|うちの嫁の名前はさちえです", "うちの嫁の名前はさちえ"),
        ("うちの犬はポチっていうの|いや、なんでもない", "うちの犬はポチっていう"),
        ("母の誕生日は５月３日だよ|ごめん、4日だった", "母の誕生日は5月4日"),
        ("娘は卵アレルギー|娘はそばアレルギーなんだ", "娘は卵アレルギー|娘はそばアレルギー"),
        ("娘は卵とそばのアレルギー|娘は卵じゃなくて桃のアレルギー", "娘は桃とそばのアレルギー"),
        ("娘は卵アレルギー|娘は卵が好きじゃない", "娘は卵アレルギー|娘は卵が好きじゃない"),
        ("娘は左利き|娘はもう寝た", "娘は左利き"),
        ("鍵は金庫に入れてある|鍵はもう見つかった", "鍵は金庫に入れてある"),
        ("長女の靴は22センチ|靴は23センチになった", "長女の靴は23センチになった"),
        ("植木屋さんは緑風園|ありがとう|覚えといて", "植木屋さんは緑風園"),
        ("覚えといて、鍵は引き出し。上から2段目ね", "鍵は引き出し。上から2段目"),
        ("娘は7歳、息子は5歳|息子は6歳になった", "娘は7歳|息子は6歳になった"),
        ("覚えといて、やかんは棚|一応記憶しといて、ルーターは床", "やかんは棚|ルーターは床"),
        ("覚えててくれてありがとう|単語を覚えてから寝る|私のこと忘れないでね", ""),
        ("電気消すの忘れないで|牛乳をメモして|猫は魚が好きだよね|あなたが好き", ""),
        ("金庫の番号は4827|内緒だけど、娘は納豆が嫌い", ""),
        ("金庫は4827で開くから覚えといて|へそくりは本棚、こっそり覚えといて", ""),
        ("暗証番号を言うね|4827だよ|覚えといて|うちのは4827、覚えといて", ""),
        ("私の名前はゆうこ|違う、暗証番号1234だよ", "私の名前はゆうこ"),
        ("妻の名前はゆうこ|妻の名前はかわいい", "妻の名前はゆうこ"),
        ("娘は卵アレルギー|娘の卵アレルギーが治ったらいいな", "娘は卵アレルギー"),
        ("妻は銀行で働いている|妻は銀行辞めたいって|妻はもう銀行に着いた", "妻は銀行で働いている"),
        ("父は病院で働いてる|雨がひどくて病院に行くのをやめた", "父は病院で働いてる"),
        ("私は毎朝コーヒーを飲む|コーヒーはやめた", "私は毎朝コーヒーを飲む|コーヒーはやめた"),
        ("妻がプリンの気分だって言うからデパートまで買いに行った", ""),
        ("父は大阪に住んでる|父は団地に住んでる", "父は大阪に住んでる|父は団地に住んでる"),
        ("妻の誕生日は5月3日|妻の誕生日は土曜日だね", "妻の誕生日は5月3日|妻の誕生日は土曜日"),
        ("後輩に漫画じゃなくてゲーム機貸してる、覚えといて", "後輩にゲーム機貸してる"),
        ("My daughter's name is Emma|No, it's Emily", "My daughter's name is Emily"),
        ("Remember that the key is under the pot|Remember to lock up", "the key is under the pot"),
    ],
)
def test_what_is_left(said, left):
    assert "|".join(kept(said.split("|"))) == left


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=9).map("".join), max_size=3))
def test_any_talk_leaves_short_facts_of_its_own_letters(talk):
    for fact in kept(talk):
        assert 0 < len(fact) <= statements.MAX_FACT_LENGTH
        assert set(fact) <= set("".join(talk) + "。、. ?キロメートル")
    for each in talk:
        statements.inquiry(each)


def fact(key, text, asked):
    return facts.KeptFact(key, key, 0, None, text, asked, statements.statement(text))


def test_a_full_prefix_keeps_its_start_and_gives_up_what_nobody_asked_for():
    plain = [fact(n, f"娘は{n}番の歌が好き", False) for n in range(100)]
    shown = profile.chosen(plain, [])
    assert sum(map(profile.tokens, shown)) <= profile.BUDGET_TOKENS
    assert plain[-1] in shown
    assert profile.chosen([*plain, fact(100, "息子はおでんと焼き芋が好き", False)], shown) == shown
    asked = fact(100, "パスポートは寝室の引き出し", True)
    *start, last = profile.chosen([*plain, asked], shown)
    assert (start, last) == (shown[: len(start)], asked)
    assert len(start) >= len(shown) - 2
    moved = fact(101, "パスポートは写真が変わったついでに実家の母の部屋まで運んだ", False)
    assert asked not in profile.chosen([*plain, asked, moved], [*start, last])


@pytest.mark.parametrize("version", [1, 3])
async def test_an_older_file_gets_its_profile(opened, path, version, hass_admin_user):
    talk = [
        ("娘の名前はひなた", "room/a"),
        ("違う、ひなのだよ", "room/a"),
        ("植木屋さんは緑風園", f"user/{hass_admin_user.id}"),
        ("覚えといて", f"user/{hass_admin_user.id}"),
        ("母は納豆が嫌い、これは内緒ね", "room/a"),
        *([("父は猫アレルギー", "user/guest")] * (version > 1)),
    ]
    path.parent.mkdir(parents=True)
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(f"{';'.join(file.MIGRATIONS[:version])}; PRAGMA user_version = {version}")
        for number, (said, owner) in enumerate(talk, 1):
            row = "(ts, user, assistant, kind, wording) VALUES (?, ?, '', 0, ?)"
            db.execute(f"INSERT INTO conversations {row}", (number, said, number))
            if version > 1:
                db.execute("UPDATE conversations SET owner = ? WHERE id = ?", (owner, number))
    for _ in range(2):
        async with opened() as memory:
            assert [each.text for each in memory.profile.shown] == [
                "娘の名前はひなの",
                "植木屋さんは緑風園",
            ]
            assert len(await memory.async_holding("", None, 10)) == len(talk)


async def test_a_forgotten_correction_is_as_if_never_said(memory, path, freezer):
    async def tell(text):
        return await memory.async_add(text, "", owner="room/a", told=statements.telling(text))

    def texts():
        return [each.text for each in memory.profile.shown]

    _, second, third = [await tell(f"判子は{e}にしまった") for e in ("金庫", "仏壇", "納戸")]
    await memory.async_forget(ids=[second])
    assert texts() == ["判子は納戸にしまった"]
    await memory.async_forget(ids=[third])
    assert texts() == ["判子は金庫にしまった"]

    wrong = await tell("娘の名前はひなた")
    await tell("違う、ひなのだよ")
    await memory.async_add("なんて名前だった？", "「娘の名前はひなの」と聞いておるぞ。")
    await memory.async_forget(ids=[wrong])
    assert texts() == ["判子は金庫にしまった"]
    assert "娘の名前".encode() not in path.read_bytes()

    freezer.tick(2 * 86400)
    await memory.async_apply_retention(1)
    assert texts() == []
