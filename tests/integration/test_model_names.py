"""A model's name is checked against the server, in the form and afterwards."""

import pytest
from aiohttp import web

from tests.integration.fake_engine import FakeEngine
from tests.integration.waiting import next_poll

OLLAMA = ["llama3:latest", "gemma4:e2b", "qwen3:4b", "embeddinggemma"]


@pytest.fixture
async def server(socket_enabled):
    """While it `knows` some names, it refuses the others as Ollama does."""
    fake = FakeEngine()
    fake.knows = None

    @web.middleware
    async def refuse(request, handler):
        picky = fake.knows is not None and request.path == "/v1/chat/completions"
        if picky and (model := (await request.json())["model"]) not in fake.knows:
            error = {"message": f"model '{model}' not found", "type": "not_found_error"}
            return web.json_response({"error": error}, status=404)
        return await handler(request)

    fake.app.middlewares.append(refuse)
    async with fake.serving():
        yield fake


@pytest.fixture
def save(ha, entry):
    async def submit(**values):
        form = await ha.config_entries.options.async_init(entry.entry_id)
        result = await ha.config_entries.options.async_configure(form["flow_id"], values)
        await ha.async_block_till_done()
        return result

    return submit


async def test_a_mistyped_name_is_refused_with_the_servers_own(server, entry, save):
    server.models = server.knows = OLLAMA
    form = await save(model="qwen3:4")
    assert (form["errors"], entry.options) == ({"model": "unknown_model"}, {})
    named = form["description_placeholders"]["detail"].split(", ")
    assert (named[0], {*named}) == ("qwen3:4b", {*OLLAMA[:3]})
    assert (await save(thinking={"deep_route": "sage"}))["errors"] == {"base": "unknown_model"}

    await save(model="「Ｑｗｅｎ３：４ｂ」", thinking={"deep_route": "llama3"})
    assert (entry.options["model"], entry.options["deep_route"]) == ("qwen3:4b", "llama3:latest")


async def test_a_long_list_is_cut_and_holds_no_markup(server, save):
    server.models = [f"![m{number}](/x)" for number in range(500)]
    detail = (await save(model="m7"))["description_placeholders"]["detail"]
    assert (detail.count(","), detail[-1], {*detail} & {*"![]()"}) == (10, "…", set())


@pytest.mark.parametrize("listed", [[], ["model.gguf"]], ids=["no list", "one model"])
async def test_an_unlisted_name_is_kept_if_the_server_answers_to_it(
    ha, server, entry, save, listed
):
    server.models, server.knows = listed, ["mine"]
    error = "unknown_model" if listed else "no_models_listed"
    assert (await save(model="mien"))["errors"] == {"model": error}
    await save(model="mine")
    assert entry.options["model"] == "mine"
    assert ha.states.get("binary_sensor.neko_local_model").state == "on"


async def test_the_engines_default_does_not_stand_in_for_a_mistyped_name(engine, entry, save):
    assert (await save(model="gemma"))["errors"] == {"model": "unknown_model"}
    engine.models, engine.parts["chat"]["state"] = [], "downloading"
    assert (await save(model="gemma"))["type"] == "create_entry"


@pytest.mark.parametrize("options", [{"model": "gemma-4-E2B-it"}])
async def test_only_a_new_name_needs_the_server(server, entry, save):
    server.api_key = "changed"
    assert (await save(model="llama3"))["errors"] == {"model": "model_unchecked"}
    await save(model="gemma-4-E2B-it", name="タマ")
    assert entry.options["name"] == "タマ"


@pytest.mark.parametrize("options", [{"model": "gemma-4-E2B-it"}])
async def test_a_model_that_the_server_has_lost_is_down(ha, server, entry):
    for models, state in [(OLLAMA, "off"), (["gemma-4-E2B-it"], "on")]:
        server.models = server.knows = models
        await next_poll(ha)
        assert ha.states.get("binary_sensor.neko_local_model").state == state
        status = await ha.services.async_call(
            "neko", "get_status", blocking=True, return_response=True
        )
        assert status["backends"]["local"]["up"] is (state == "on")
