"""The forms, against servers on loopback."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from homeassistant.config_entries import ConfigEntryState
from homeassistant.helpers.translation import async_get_translations

from custom_components.neko import form_checks
from tests.integration.fake_engine import FakeEngine
from tests.integration.waiting import next_poll

pytestmark = pytest.mark.usefixtures("_unload")
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


@pytest.fixture
async def _unload(ha, server):
    yield
    for entry in ha.config_entries.async_entries("neko"):
        await ha.config_entries.async_unload(entry.entry_id)


async def submit(hass, form, **values):
    result = await hass.config_entries.flow.async_configure(form["flow_id"], values)
    await hass.async_block_till_done()
    return result


async def add(hass, **values):
    form = await hass.config_entries.flow.async_init("neko", context={"source": "user"})
    assert [str(field) for field in form["data_schema"].schema] == ["url", "api_key"]
    return await submit(hass, form, **values)


async def error_of(hass, form):
    """Return the form's one error, which must have words in both languages."""
    [error] = form["errors"].values()
    for language in ("en", "ja"):
        texts = await async_get_translations(hass, language, "config", ["neko"])
        assert texts[f"component.neko.config.error.{error}"]
    return error


@asynccontextmanager
async def answering(handler):
    """Yield the address of a server that answers everything in one way."""
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", handler)
    async with TestServer(app, host="127.0.0.1") as other:
        yield str(other.make_url(""))


def speech_entities(hass):
    return {*hass.states.async_entity_ids(("stt", "tts"))}


async def test_a_bare_chat_server_is_enough(ha, server):
    result = await add(ha, url=server.url)
    assert result["result"].state is ConfigEntryState.LOADED
    assert result["data"] == {"url": server.url}
    assert server.warm_ups[0]["tools"]
    assert ha.states.get("conversation.neko")
    assert speech_entities(ha) == set()


async def test_a_bare_server_that_also_speaks_and_hears_is_used_for_both(ha, server):
    server.offers_speech = True
    await add(ha, url=server.url)
    assert speech_entities(ha) == {"stt.neko", "tts.neko"}


async def test_the_engine_is_accepted_while_its_model_downloads(ha, engine):
    engine.parts["chat"] |= {"state": "downloading", "percent": 12}
    engine.models = []
    assert (await add(ha, url=engine.url))["result"].state is ConfigEntryState.LOADED
    assert speech_entities(ha) == {"stt.neko", "tts.neko"}
    assert engine.warm_ups == []


@pytest.mark.parametrize(
    "pasted",
    [
        "http://{}/",
        "http://{}/v1",
        "http://{}/v1/",
        "http://{}/v1/chat/completions",
        "http://{}/v1/models",
        "http://{}/health",
        "http://{}/V1/audio/speech",
        "http://{}/api/chat",
        "http://{}/index.html",
        "<http://{}>",
        "「http://{}」",
        "\ufeffhttp://{}\u200b",
        "http://{}/#/chat",
        "HTTP://{}",
        "{}",
        "　http://{} \n",
    ],
)
async def test_a_pasted_address_is_the_same_server(ha, server, pasted):
    url = pasted.format(server.url.removeprefix("http://"))
    assert (await add(ha, url=url))["data"] == {"url": server.url}


@pytest.mark.parametrize("stop", ["．", "。"])
async def test_an_address_and_key_typed_in_full_width(ha, server, stop):
    server.api_key = "secret-1"
    url = server.url.translate(FULL_WIDTH).replace("．", stop)
    result = await add(ha, url=url, api_key=" secret-1\n".translate(FULL_WIDTH))
    assert result["data"] == {"url": server.url, "api_key": "secret-1"}


@pytest.mark.parametrize(
    "url",
    [
        "",
        "http://",
        "ftp://127.0.0.1",
        "http:/127.0.0.1:4100",
        "http://me:secret@127.0.0.1",
        "127.0.0.1:99999",
        "127.0.0.1:port",
        "127.0.0.1 4100",
        "http://[::1",
    ],
)
async def test_what_is_not_an_address(ha, url):
    form = await add(ha, url=url)
    assert await error_of(ha, form) == form["errors"]["url"] == "invalid_url"


@pytest.mark.parametrize(
    ("key", "error"),
    [
        ("", "invalid_auth"),
        ("wrong", "invalid_auth"),
        ("ひみつ", "invalid_key"),
        ("a\nb", "invalid_key"),
    ],
)
async def test_a_bad_key_keeps_the_address_and_can_be_put_right(ha, server, key, error):
    server.api_key = "secret"
    form = await add(ha, url=server.url, api_key=key)
    assert await error_of(ha, form) == error
    assert next(iter(form["data_schema"].schema)).description["suggested_value"] == server.url
    assert (await submit(ha, form, url=server.url, api_key="secret"))["type"] == "create_entry"


async def test_nothing_listens(ha, nowhere):
    form = await add(ha, url=nowhere.removeprefix("http://"))
    assert await error_of(ha, form) == "cannot_connect"


async def test_https_to_a_plain_server(ha, server):
    assert await error_of(ha, await add(ha, url=server.url.replace("http", "https"))) == "tls"


def _json_error(status, **error):
    return {"status": status, "text": web.json_response({"error": error}).text}


@pytest.mark.parametrize(
    ("response", "error"),
    [
        ({"text": "<html>", "content_type": "text/html"}, "not_api"),
        ({"text": "[]", "content_type": "application/json"}, "not_api"),
        ({"status": 404}, "not_api"),
        ({"status": 302, "headers": {"Location": "/login"}}, "not_api"),
        ({"status": 502}, "cannot_connect"),
        (_json_error(503, message="Loading model", type="unavailable_error"), "loading"),
        (_json_error(404, message='model "default" not found'), "no_model"),
        (_json_error(400, type="exceed_context_size_error"), "overflow"),
        (_json_error(429, message="Rate limit reached"), "rate_limited"),
        (_json_error(500, message="out of memory"), "internal_error"),
    ],
)
async def test_each_wrong_answer_is_named(ha, response, error):
    async def answer(_request):
        return web.Response(**response)

    async with answering(answer) as url:
        assert await error_of(ha, await add(ha, url=url)) == error


async def test_a_refusal_is_quoted_as_plain_text(ha):
    async def refuse(_request):
        return web.Response(**_json_error(400, message="![x](/x) <b>does not support tools"))

    async with answering(refuse) as url:
        form = await add(ha, url=url)
    assert await error_of(ha, form) == "rejected"
    detail = form["description_placeholders"]["detail"]
    assert "does not support tools" in detail
    assert not set(detail) & set("![]()<>")


async def test_a_server_that_never_answers(ha, monkeypatch):
    monkeypatch.setattr(form_checks, "PROBE_TIMEOUT_S", 0.05)
    over = asyncio.Event()

    async def hang(request):
        if request.method == "POST":
            await over.wait()
        return web.json_response({"data": []})

    async with answering(hang) as url:
        form = await add(ha, url=url)
        over.set()
    assert await error_of(ha, form) == "timeout"


async def test_a_home_has_one_cat_even_from_two_forms_at_once(ha, server):
    flows = ha.config_entries.flow
    forms = [await flows.async_init("neko", context={"source": "user"}) for _ in range(2)]
    await asyncio.gather(*(submit(ha, form, url=server.url) for form in forms))
    assert len(ha.config_entries.async_entries("neko")) == 1
    again = await flows.async_init("neko", context={"source": "user"})
    assert again["reason"] == "already_configured"


async def test_a_changed_key_is_asked_for_while_commands_go_on(ha, server, entry, say, changes):
    server.api_key = "new"
    await next_poll(ha)
    [form] = ha.config_entries.flow.async_progress_by_handler("neko")
    assert form["step_id"] == "reauth_confirm"
    await say("寝室の照明をつけて")
    assert changes() == {"light.bedroom": {"state": "on"}}

    assert await error_of(ha, await submit(ha, form, api_key="old")) == "invalid_auth"
    assert (await submit(ha, form, api_key="new"))["reason"] == "reauth_successful"
    server.will("うむ。")
    assert await say("退屈だなあ") == "うむ。"


@pytest.mark.parametrize("options", [{"name": "タマ", "model": "only-on-the-old-server"}])
async def test_moving_to_another_server(ha, server, entry, say):
    other = FakeEngine(models=["theirs"], api_key="secret")
    async with other.serving():
        form = await entry.start_reconfigure_flow(ha)
        assert await error_of(ha, await submit(ha, form, url=other.url)) == "invalid_auth"
        assert entry.data == {"url": server.url}

        result = await submit(ha, form, url=f"{other.url}/v1", api_key="secret")
        assert result["reason"] == "reconfigure_successful"
        other.will("うむ。")
        assert await say("退屈だなあ") == "うむ。"
    assert other.requests[0]["model"] == "theirs"
    assert entry.options == {"name": "タマ"}


async def test_gemma_is_the_default_model(ha, server, entry, say):
    server.models = ["embeddinggemma", "llama3", "gemma4:e2b"]
    await next_poll(ha)
    server.will("うむ。")
    await say("退屈だなあ")
    assert server.requests[0]["model"] == "gemma4:e2b"


async def test_name_persona_and_model_reach_the_request(ha, server, entry, say):
    form = await ha.config_entries.options.async_init(entry.entry_id)
    chosen = {"name": " タマ ", "persona": "{{ 関西弁 }}で話す。", "model": "llama3"}
    await ha.config_entries.options.async_configure(form["flow_id"], chosen)
    await ha.async_block_till_done()
    server.will("うむ。")
    await say("退屈だなあ")
    [request] = server.requests
    assert request["model"] == "llama3"
    assert "「タマ」" in request["messages"][0]["content"]
    assert chosen["persona"] in request["messages"][0]["content"]
