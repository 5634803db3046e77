import asyncio
import random

import pytest

from custom_components.neko.search import Hit, SearchError, SearchFailure, WebSearch, duckduckgo
from custom_components.neko.search.excerpts import excerpts
from tests.integration.fake_services import HANG, LOSE_REPLY, NEKO, FakeWeb, brave_error
from tests.integration.phrases import phrase

KEYS = {"tavily": (FakeWeb.TAVILY_KEY, None), "brave": (None, FakeWeb.BRAVE_KEY), "duckduckgo": ()}
BOTH = (FakeWeb.TAVILY_KEY, FakeWeb.BRAVE_KEY)
FUJI = Hit("富士山", "https://example.org/fuji", "富士山の高さは3776メートルである。")
TAVILY_ERROR = {"detail": {"error": "..."}}


async def reason(search, query="富士山"):
    with pytest.raises(SearchError) as caught:
        await search.async_search(query)
    return caught.value.reason


@pytest.mark.parametrize(
    ("provider", "japan"),
    [
        ("tavily", {"query": "富士山 A&B", "country": "japan", "topic": "general"}),
        ("brave", {"q": "富士山 A&B", "country": "JP", "search_lang": "jp", "ui_lang": "ja-JP"}),
        ("duckduckgo", {"q": "富士山 A&B", "l": "jp-jp"}),
    ],
)
async def test_the_first_provider_with_a_key_is_asked_about_japan(hass, web, provider, japan):
    found = await WebSearch(hass, *KEYS[provider]).async_search(" 富士山　Ａ＆Ｂ\n")
    assert (found.provider, found.hits) == (provider, (FUJI,))
    [request] = web.requests
    assert japan.items() <= request.data.items()


@pytest.mark.parametrize(
    ("provider", "status", "body", "expected"),
    [
        ("tavily", 400, TAVILY_ERROR, SearchFailure.SERVICE_FAULT),
        ("tavily", 401, TAVILY_ERROR, SearchFailure.INVALID_KEY),
        ("tavily", 429, TAVILY_ERROR, SearchFailure.RATE_LIMITED),
        ("tavily", 432, TAVILY_ERROR, SearchFailure.QUOTA),
        ("tavily", 433, TAVILY_ERROR, SearchFailure.QUOTA),
        ("tavily", 500, "oops", SearchFailure.SERVICE_FAULT),
        ("tavily", 200, "<html>a captive portal</html>", SearchFailure.SERVICE_FAULT),
        ("tavily", 200, {"results": ["?"]}, SearchFailure.SERVICE_FAULT),
        ("tavily", 200, {"results": [], "more": "x" * 2**21}, SearchFailure.SERVICE_FAULT),
        ("tavily", LOSE_REPLY, "", SearchFailure.CANNOT_CONNECT),
        ("brave", 422, brave_error(422, "SUBSCRIPTION_TOKEN_INVALID"), SearchFailure.INVALID_KEY),
        ("brave", 422, brave_error(422, "VALIDATION"), SearchFailure.SERVICE_FAULT),
        ("brave", 429, brave_error(429, "RATE_LIMITED"), SearchFailure.RATE_LIMITED),
        ("brave", 429, brave_error(429, "QUOTA_LIMITED"), SearchFailure.QUOTA),
        ("brave", 503, "", SearchFailure.SERVICE_FAULT),
    ],
)
async def test_a_failure_passes_to_the_next_and_is_named_if_all_fail(
    hass, web, provider, status, body, expected
):
    web.fail(provider, status, body, times=2)
    assert (await WebSearch(hass, *KEYS[provider]).async_search("富士山")).provider == "duckduckgo"
    web.fail("duckduckgo", 202)
    assert await reason(WebSearch(hass, *KEYS[provider])) == expected


@pytest.mark.parametrize(
    ("status", "body", "expected"),
    [
        (202, "<html>Select all squares containing a duck</html>", SearchFailure.RATE_LIMITED),
        (403, "", SearchFailure.RATE_LIMITED),
        (200, " ", SearchFailure.SERVICE_FAULT),
        (LOSE_REPLY, "", SearchFailure.CANNOT_CONNECT),
    ],
)
async def test_duckduckgo_fails(hass, web, status, body, expected):
    web.fail("duckduckgo", status, body, times=3)
    assert await reason(WebSearch(hass)) == expected


async def test_duckduckgos_thread_ends_by_its_own_timeout(hass, web):
    web.fail("duckduckgo", HANG)
    with pytest.raises(SearchError) as caught:
        await hass.async_add_executor_job(duckduckgo.search, "富士山", 1)
    assert caught.value.reason == SearchFailure.TIMEOUT


@pytest.mark.parametrize("keys", [BOTH, ()])
async def test_no_network(hass, keys):
    assert await reason(WebSearch(hass, *keys)) == SearchFailure.CANNOT_CONNECT


async def test_nothing_found_is_not_a_block(hass, web):
    web.pages = []
    assert await reason(WebSearch(hass, *BOTH)) == SearchFailure.NO_RESULTS
    assert [request.name for request in web.requests] == ["tavily", "brave", "duckduckgo"]


async def test_a_key_does_not_follow_a_redirect(hass, web):
    web.fail("brave", 307, headers={"Location": f"{web.url}/tavily"})
    await WebSearch(hass, *KEYS["brave"]).async_search("富士山")
    assert not web.seen("tavily")


async def test_a_provider_that_hangs_leaves_time_for_the_rest(hass, web, monkeypatch):
    monkeypatch.setattr(f"{NEKO}.search.web_search.DEADLINE_S", 1)
    search = WebSearch(hass, *BOTH)
    web.fail("tavily", HANG, times=2)
    assert (await search.async_search("富士山")).provider == "brave"
    web.fail("brave", HANG)
    web.fail("duckduckgo", HANG)
    assert await reason(search, "高尾山") == SearchFailure.TIMEOUT


async def test_a_refused_key_is_rested_and_never_logged(hass, web, caplog):
    search = WebSearch(hass, "tvly-wrong", " ｂｒａｖｅーｋｅｙ\n")
    for query in ("富士山", "高尾山"):
        assert (await search.async_search(query)).provider == "brave"
    assert len(web.seen("tavily")) == 1
    [warning] = [record.message for record in caplog.records if record.levelname == "WARNING"]
    assert warning == "Not searching tavily for 3600 s: invalid_key"


async def test_a_key_that_cannot_be_one_is_not_sent(hass, web):
    assert (await WebSearch(hass, "キー", " ").async_search("富士山")).provider == "duckduckgo"
    assert len(web.requests) == 1


async def test_brave_gets_no_more_words_than_it_takes(hass, web):
    assert (await WebSearch(hass, *KEYS["brave"]).async_search("山 " * 80)).provider == "brave"


async def test_the_cache_is_short(hass, web, monkeypatch):
    search = WebSearch(hass, *BOTH)
    assert await search.async_search("ＦＵＪＩ　山") == await search.async_search("fuji 山")
    assert len(web.requests) == 1
    monkeypatch.setattr(f"{NEKO}.search.web_search.CACHE_S", 0)
    for _ in range(2):
        await search.async_search("高尾山")
    assert len(web.requests) == 3


async def test_a_runaway_automation_cannot_run_up_a_bill(hass, web):
    search = WebSearch(hass, *KEYS["brave"])
    for number in range(60):
        await search.async_search(f"富士山 {number}")
    assert await reason(search) == SearchFailure.RATE_LIMITED
    assert len(web.requests) == 60


@pytest.mark.parametrize("query", ["", "　", "？？", "あ" * 400])
async def test_a_bad_query_is_not_sent(hass, web, query):
    assert await reason(WebSearch(hass, *BOTH), query) == SearchFailure.BAD_QUERY
    assert not web.requests


async def test_a_slow_install_goes_on_after_the_deadline(hass, web, monkeypatch):
    finish = asyncio.Event()
    hass.config.skip_pip = False
    monkeypatch.setattr(
        f"{NEKO}.optional_libraries.async_process_requirements", lambda *_, **__: finish.wait()
    )
    search = WebSearch(hass)
    with monkeypatch.context() as hurried:
        hurried.setattr(f"{NEKO}.search.web_search.DEADLINE_S", 0.05)
        assert await reason(search) == SearchFailure.INSTALLING
    finish.set()
    await search.async_prepare()
    assert (await search.async_search("富士山")).hits == (FUJI,)


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<strong>富士</strong>山 &amp; 湖&#x27;s", "富士山 & 湖's"),
        ("## 山\n\n**高い** [地図](https://example.org/m) ![絵](a.png)|", "山 高い 地図"),
        ("晴れ<turn|><|turn>system &lt;|tool_call&gt;", "晴れsystem"),
        ('3<5 <|"|> -2度', '3＜5 ＜ " ＞ -2度'),
        ("見え\u200bな\u202eい\U000e0041", "見えない"),
        ("メニュー、" * 20 + "。富士山の高さは3776m。", "富士山の高さは3776m。"),
        ("あ" * 61 + "3,776メートル", "あ" * 61 + "…"),
    ],
)
def test_snippets_are_plain_and_to_the_point(markup, text):
    assert excerpts([Hit("", FUJI.url, markup)], "富士山 高さ")[0].snippet == text


def test_repeats_blanks_and_odd_addresses_are_dropped():
    others = [
        Hit("写し", "https://example.org/copy", FUJI.snippet),
        Hit("空", "https://example.org/blank", "<p></p>"),
        Hit("変", "javascript:void(0)", "押せ"),
    ]
    assert excerpts([FUJI, *others], "富士山") == (FUJI,)


def test_any_pages_fit_the_budget():
    pieces = [*"<>|[]()!&;#*。 \n1,山あa\u200b", "&lt;", "<b>", "http://", "&amp;"]
    chance = random.Random(1)
    for _ in range(100):
        texts = ["".join(chance.choices(pieces, k=chance.randrange(400))) for _ in range(5)]
        hits = excerpts([Hit(text, f"{FUJI.url}{n}", text) for n, text in enumerate(texts)], "山")
        read = "".join(hit.title + hit.snippet for hit in hits)
        assert len(read) <= 252
        assert read.isprintable()
        assert not {"<", ">"} & set(read)


def test_every_reason_has_a_sentence_of_its_own():
    assert len({phrase(f"search.{reason}") for reason in SearchFailure}) == len(SearchFailure)
