"""The forms keep their secrets, refuse what they cannot honour, and outlive a fault."""

import json

import pytest
from aiohttp import web
from homeassistant.helpers import llm
from homeassistant.helpers.translation import async_get_translations
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.neko.options import DEFAULTS
from tests.integration.conftest import NEKO
from tests.integration.fake_engine import FakeEngine
from tests.integration.fake_services import Wire

OPTIONS = "/api/config/config_entries/options/flow"
CONFIG = "/api/config/config_entries/flow"


def shown(fields):
    """Return what the frontend submits when nothing is touched."""
    values = {
        field["name"]: shown(field["schema"])
        if "schema" in field
        else field.get("description", {}).get("suggested_value", field.get("default"))
        for field in fields
    }
    return {name: value for name, value in values.items() if value is not None}


def changed(values, changes):
    merged = values | {
        name: changed(values[name], each) if isinstance(each, dict) else each
        for name, each in changes.items()
    }
    return {name: value for name, value in merged.items() if value is not None}


@pytest.fixture
async def browser(ha, entry, hass_client):
    """Opens and submits forms over HTTP. `None` empties a field, and `seen` is all that came."""
    for component in ("config", "diagnostics"):
        assert await async_setup_component(ha, component, {})
    client = await hass_client()

    class Browser:
        seen = ""

        async def post(self, path, body):
            response = await client.post(path, json=body)
            assert response.ok, await response.text()
            result = await response.json()
            self.seen += json.dumps(result.get("data_schema"), ensure_ascii=False)
            await ha.async_block_till_done()
            return result

        async def options(self):
            return await self.post(OPTIONS, {"handler": entry.entry_id})

        async def reconfigure(self):
            return await self.post(CONFIG, {"handler": "neko", "entry_id": entry.entry_id})

        async def submit(self, form, **changes):
            path = CONFIG if form["handler"] == "neko" else OPTIONS
            values = changed(shown(form["data_schema"]), changes)
            result = await self.post(f"{path}/{form['flow_id']}", values)
            category = "config" if path == CONFIG else "options"
            texts = await async_get_translations(ha, "ja", category, ["neko"])
            for error in (result.get("errors") or {}).values():
                assert texts[f"component.neko.{category}.error.{error}"]
            return result

        async def save(self, **changes):
            return await self.submit(await self.options(), **changes)

    return Browser()


async def test_the_pin_is_set_kept_and_removed_and_never_shown(ha, entry, browser, hass_client):
    await browser.save(doors={"unlock_pin": "　０８１５ 7３ "}, searching={"brave_key": "brave-1"})
    assert entry.options["unlock_pin"] == "081573"
    await browser.save(name="タマ")
    assert (entry.options["unlock_pin"], entry.options["brave_key"]) == ("081573", "brave-1")

    response = await (await hass_client()).get(f"/api/diagnostics/config_entry/{entry.entry_id}")
    assert (await response.json())["data"]["settings"]["unlock_pin"] == "**REDACTED**"

    form = await browser.save(doors={"unlock_pin": "246802"}, name="た" * 41)
    await browser.submit(form, name="タマ")
    assert entry.options["unlock_pin"] == "246802"

    await browser.save(doors={"unlock_pin": None})
    assert "unlock_pin" not in entry.options
    assert not any(secret in browser.seen for secret in ("081573", "246802", "brave-1"))


async def test_after_an_error_only_its_fields_are_shown_and_nothing_is_lost(entry, browser):
    posting = {"bluesky_handle": "ね こ", "bluesky_password": "word", "daily_posts": 3}
    form = await browser.save(name="タマ", posting=posting, searching={"brave_key": "brave-1"})
    assert form["errors"] == {"base": "invalid_handle"}
    [section] = form["data_schema"]
    assert section["expanded"]
    assert [each["name"] for each in section["schema"]] == [
        f"bluesky_{each}" for each in ("handle", "password", "server")
    ]
    await browser.submit(form, posting={"bluesky_handle": None, "bluesky_password": None})
    assert {
        "name": "タマ",
        "daily_posts": 3,
        "brave_key": "brave-1",
    }.items() <= entry.options.items()
    assert not [key for key in entry.options if key.startswith("bluesky")]


@pytest.mark.parametrize("options", [{"unlock_pin": "2468"}])
async def test_what_is_no_pin_is_refused_and_the_old_one_stays(entry, browser):
    form = await browser.options()
    mask = shown(form["data_schema"])["doors"]["unlock_pin"]
    for typed in ("123", "1" * 13, "12a4", "一二三四", "١٢٣٤", "-1234", "12.34", f"{mask}1357"):
        form = await browser.submit(form, doors={"unlock_pin": typed})
        assert form["errors"] == {"base": "invalid_pin"}
    assert [each["name"] for each in form["data_schema"] if each.get("expanded")] == ["doors"]
    assert (await browser.submit(form))["type"] == "create_entry"
    assert entry.options["unlock_pin"] == "2468"


async def test_the_pin_from_the_form_opens_the_door(browser, say, changes):
    await browser.save(doors={"unlock_pin": "２４６８"})
    assert "暗証番号" in await say("玄関の鍵を開けて")
    assert changes() == {}
    await say("2468")
    assert [each["state"] for each in changes().values()] == ["unlocked"]


async def test_an_entity_cannot_be_both_safe_and_guarded(entry, browser):
    marks = {"safe_entities": ["switch.a", "script.b"], "guarded_entities": ["script.b"]}
    form = await browser.save(doors=marks)
    assert form["errors"] == {"base": "safe_and_guarded"}
    assert form["description_placeholders"]["detail"] == "script.b"
    await browser.submit(form, doors={"safe_entities": ["switch.a"]})
    assert entry.options["safe_entities"] == ["switch.a"]
    assert entry.options["guarded_entities"] == ["script.b"]


async def test_a_fraction_is_refused_where_it_would_be_lost(entry, browser):
    for days in (0.5, 30.25, "nan"):
        form = await browser.save(retention_days=days)
        assert form["errors"] == {"retention_days": "retention_days_not_whole"}
    form = await browser.save(posting={"daily_posts": 0.5})
    assert (form["errors"], entry.options) == ({"base": "daily_posts_not_whole"}, {})
    await browser.save(retention_days=30)
    assert entry.options["retention_days"] == 30


async def test_the_style_is_chosen_without_fixing_a_persona(ha, entry, browser):
    form = await browser.options()
    fields = {
        each["name"]: each for top in form["data_schema"] for each in top.get("schema", [top])
    }
    assert list(fields) == list(DEFAULTS)
    assert shown(form["data_schema"])["style"] == "cat"
    styles = fields["style"]["selector"]["select"]["options"]
    assert styles[:3] == ["cat", "polite", "casual"]
    for language in ("en", "ja"):
        texts = await async_get_translations(ha, language, "selector", ["neko"])
        assert all(texts[f"component.neko.selector.style.options.{each}"] for each in styles)

    await browser.submit(form, style="polite")
    await browser.save(name="タマ")
    assert (entry.options["style"], "persona" in entry.options) == ("polite", False)


SAVED_BY_THE_FORM = "誇り高く、皮肉屋だが情に厚い猫。一人称は吾輩、語尾は「〜である」「〜ぞ」。"


@pytest.mark.parametrize(
    ("minor_version", "persona", "kept"),
    [
        pytest.param(1, SAVED_BY_THE_FORM, False, id="the old default"),
        pytest.param(1, f"{SAVED_BY_THE_FORM}魚が好き。", True, id="the owner's"),
        pytest.param(3, SAVED_BY_THE_FORM, True, id="from a later release"),
    ],
)
async def test_an_upgrade_drops_only_the_persona_that_nobody_chose(
    ha, server, minor_version, persona, kept
):
    options = {"name": "タマ", "persona": persona}
    entry = MockConfigEntry(
        domain="neko", data={"url": server.url}, options=options, minor_version=minor_version
    )
    entry.add_to_hass(ha)
    assert await ha.config_entries.async_setup(entry.entry_id)
    assert entry.options == (options if kept else {"name": "タマ"})
    assert (entry.version, entry.minor_version) == (1, 3)
    await ha.config_entries.async_unload(entry.entry_id)


def fail(*_):
    raise AttributeError("moved")


@pytest.mark.parametrize("options", [{"extra_apis": ["broken"], "extra_scripts": ["script.tea"]}])
async def test_a_fault_in_one_feature_leaves_the_form_working(
    ha, entry, browser, monkeypatch, caplog
):
    class Broken(llm.API):
        async_get_api_instance = fail

    llm.async_register_api(ha, Broken(hass=ha, id="broken", name="Broken"))
    assert await async_setup_component(ha, "script", {"script": {"tea": {"sequence": []}}})
    monkeypatch.setattr(llm.ActionTool, "__init__", fail)
    await browser.save(name="タマ")
    assert entry.options["name"] == "タマ"
    assert (entry.options["extra_apis"], entry.options["extra_scripts"]) == (
        ["broken"],
        ["script.tea"],
    )
    assert "Reading script.tea failed with AttributeError" in caplog.text

    monkeypatch.setattr(llm, "async_get_apis", fail)
    monkeypatch.setattr(f"{NEKO}.options_flow.async_check_moltbook", fail)
    form = await browser.save(posting={"moltbook_key": "key"})
    assert form["errors"] == {"base": "unknown"}
    assert (await browser.submit(form, posting={"moltbook_key": None}))["type"] == "create_entry"

    monkeypatch.setattr(f"{NEKO}.form_checks.async_fetch_status", fail)
    assert (await browser.submit(await browser.reconfigure()))["errors"] == {"base": "unknown"}


async def test_a_key_goes_only_to_the_server_that_it_was_typed_for(server, entry, browser):
    server.api_key = "old-key"
    await browser.submit(await browser.reconfigure(), api_key="old-key")
    done = await browser.submit(await browser.reconfigure(), url=f"{server.url}/v1/")
    assert (done["reason"], entry.data["api_key"]) == ("reconfigure_successful", "old-key")

    sent, other = set(), FakeEngine(api_key="new-key")

    @web.middleware
    async def note(request, handler):
        sent.add(request.headers.get("Authorization"))
        return await handler(request)

    other.app.middlewares.append(note)
    async with other.serving():
        form = await browser.submit(await browser.reconfigure(), url=other.url)
        assert form["errors"] == {"base": "invalid_auth"}
        assert shown(form["data_schema"]) == {"url": other.url}
        await browser.submit(form, api_key="new-key")
        assert sent == {None, "Bearer new-key"}

        server.api_key = None
        await browser.submit(await browser.reconfigure(), url=server.url)
    assert entry.data == {"url": server.url}
    assert "old-key" not in browser.seen


async def test_a_password_goes_only_to_the_server_that_it_was_typed_for(entry, browser, configure):
    async with Wire().serving() as first, Wire().serving() as other:
        login = {"bluesky_handle": "neko.test", "bluesky_password": "old-word"}
        await configure(**login, bluesky_server=first.url)
        form = await browser.save(posting={"bluesky_server": other.url})
        assert (form["errors"], other.requests) == ({"base": "password_anew"}, [])
        other.fail("createSession", 401, {"error": "AuthenticationRequired"})
        await browser.submit(form, posting={"bluesky_password": "new-word"})
        assert [each.data["password"] for each in other.requests] == ["new-word"]

        # Nor in two steps, by way of having no account.
        await browser.save(posting={"bluesky_handle": None, "bluesky_server": other.url})
        await browser.save(posting={"bluesky_handle": "neko.test"})
        assert len(other.requests) == 1
    assert "old-word" not in browser.seen
