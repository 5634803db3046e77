"""Questions in other words than the fact's, with an engine whose answers are given."""

import asyncio

import pytest
from aiohttp import web
from hypothesis import given, settings
from hypothesis import strategies as st

from custom_components.neko.language.ja.recall import statements, synonyms, words
from custom_components.neko.language.ja.recall.statements import Permanence
from custom_components.neko.memory import memory as facade
from tests.integration.fake_engine import FakeEngine

from .test_recall import recalled, reminded, tell

DICTIONARY = [
    {"written": "チャリ", "spellings": [], "synonyms": ["自転車", "バイシクル"]},
    {"written": "ゆい", "spellings": ["唯", "結衣"], "synonyms": []},
]


@pytest.fixture
async def engine(socket_enabled, monkeypatch):
    """It takes every text for equally near to every query."""
    monkeypatch.setattr("custom_components.neko.memory.embeddings.QUIET_S", 0)
    fake = FakeEngine()
    fake.become_engine()
    fake.parts["embeddings"] = {"state": "ready", "backend": "llama-server", "instance": "first"}
    fake.parts["readings"] = {"state": "ready", "backend": "sudachi"}
    fake.keys, fake.queries, fake.added = set(), [], asyncio.Event()
    fake.answering, fake.has_synonyms = asyncio.Event(), True
    fake.answering.set()

    async def keys(_request):
        return web.json_response({"keys": list(fake.keys)})

    async def add(request):
        fake.keys.update((await request.json())["texts"])
        fake.added.set()
        return web.json_response({})

    async def search(request):
        fake.queries.append((await request.json())["query"])
        await fake.answering.wait()
        return web.json_response({"matches": dict.fromkeys(fake.keys, 0.5)})

    async def dictionary(request):
        text = (await request.json())["text"]
        await fake.answering.wait()
        if not fake.has_synonyms:
            raise web.HTTPNotFound
        return web.json_response({"words": [e for e in DICTIONARY if e["written"] in text]})

    fake.app.add_routes(
        [
            web.get("/v1/index", keys),
            web.post("/v1/index/add", add),
            web.post("/v1/index/search", search),
            web.post("/v1/synonyms", dictionary),
        ]
    )
    async with fake.serving():
        yield fake
        fake.answering.set()


async def test_synonyms_and_readings_count_as_the_word(opened, engine):
    async with opened(engine.url) as memory:
        await tell(memory, "自転車の番号は4827", "金庫の番号は1192", "結衣の好物はコロッケ")
        assert await reminded(memory, "チャリの番号は？") == ["自転車の番号は4827"]
        assert await reminded(memory, "ゆいちゃんの好物は？") == ["結衣の好物はコロッケ"]
    assert engine.queries[-1] == "結衣ちゃんの好物は"


async def test_a_guess_needs_a_question_about_what_was_told(opened, engine):
    async with opened(engine.url) as memory:
        await tell(memory, fact := "妻は看護師をしている")
        await engine.added.wait()

        async def guessed(text, **how):
            return [each.user for each in await memory.async_reminders(text, **how)]

        assert await guessed("奥さんの職業は？", of_memory=True) == [fact]
        assert await guessed("息子の職業は？", of_memory=True) == []
        assert await guessed("日本の首都は？") == []
        engine.queries.clear()
        assert await guessed("奥さんの職業は？", of_memory=True, private=True) == []
        assert engine.queries == []


async def test_an_older_or_a_slow_engine_leaves_the_keywords(opened, engine, monkeypatch):
    monkeypatch.setattr(facade, "REMINDER_PATIENCE_S", 0.05)
    monkeypatch.setattr(facade, "FILE_PATIENCE_S", 30)
    async with opened(engine.url) as memory:
        await tell(memory, fact := "自転車の番号は4827")
        engine.has_synonyms = False
        assert await recalled(memory, "自転車") == [fact]
        engine.answering.clear()
        assert await reminded(memory, "自転車の番号は？") == [fact]


async def test_a_name_stands_for_its_bearer_until_it_is_forgotten(memory):
    naming, *_ = await tell(
        memory, "犬の名前はポチだよ", fact := "ポチの好物はささみ", "犬は雷が苦手"
    )
    assert await reminded(memory, "犬の好物は？") == [fact]
    assert await reminded(memory, "ポチは何が苦手？") == ["犬は雷が苦手"]
    await memory.async_forget(ids=[naming])
    assert await reminded(memory, "犬の好物は？") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("傘を借りたって覚えておいて", Permanence.KEPT),
        ("合鍵は植木鉢の下", Permanence.STANDING),
        ("毎朝6時に起きる", Permanence.STANDING),
        ("駅で友達に会った", Permanence.PASSING),
        ("今日は寒い", Permanence.PASSING),
    ],
)
def test_permanence(text, expected):
    assert statements.permanence(text) is expected


@settings(derandomize=True, database=None, deadline=None, max_examples=50)
@given(*[st.text('犬の名前はポチってちゃんいう私っけ？、 "*a1', min_size=1)] * 2)
def test_any_alternative_is_safe_to_quote(text, other):
    found = synonyms.alternatives(text, [synonyms.DictionaryWord(text[:2], [other], [other])])
    for word in words.content_words(text):
        found += synonyms.other_name(word, f"{text}の名前は{other}")
    assert all(each.terms and all(map(str.isalnum, each.terms)) for each in found)
    assert statements.gist(text)
