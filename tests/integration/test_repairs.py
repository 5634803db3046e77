"""Repairs come when a trouble lasts, and go with it. Those for posting are in `outside/`."""

from datetime import timedelta

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.config_entries import ConfigEntryDisabler
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.translation import async_get_translations
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import async_fire_time_changed

from custom_components.neko.health.troubles import GRACE
from tests.integration import watching
from tests.integration.waiting import finished, next_poll

remove = watching.remove
server = watching.server


@pytest.fixture
def after(ha):
    """Lets time pass, and returns the English text of each repair that is then open."""

    async def repairs(wait=GRACE):
        await finished("neko repairs")
        async_fire_time_changed(ha, dt_util.utcnow() + wait)
        await ha.async_block_till_done()
        await finished("neko repairs")
        ja, en = [
            await async_get_translations(ha, each, "issues", ["neko"]) for each in ("ja", "en")
        ]
        found = {}
        for issue in ir.async_get(ha).issues.values():
            if issue.domain == "neko":
                key = f"component.neko.issues.{issue.translation_key}.description"
                assert ja[key].format(**issue.translation_placeholders) != en[key]
                found[issue.issue_id] = en[key].format(**issue.translation_placeholders)
        return found

    return repairs


MOMENT = timedelta(seconds=20)


async def test_a_healthy_cat_has_none(engine, entry, after):
    assert await after() == {}


async def test_an_unreachable_engine(ha, engine, entry, after, nowhere):
    async def move_to(url):
        ha.config_entries.async_update_entry(entry, data={"url": url})
        await ha.async_block_till_done()

    await move_to(nowhere)
    assert await after(MOMENT) == {}
    assert nowhere in (await after())["engine_unreachable"]
    await ha.config_entries.async_reload(entry.entry_id)
    assert list(await after(MOMENT)) == ["engine_unreachable"]
    await move_to(engine.url)
    assert await after(MOMENT) == {}


async def test_a_refused_key_is_left_to_reauthentication(ha, engine, entry, after):
    engine.api_key = "changed"
    await next_poll(ha)
    assert await after() == {}
    assert list(entry.async_get_active_flows(ha, {"reauth"}))


async def test_the_fallback_voice(ha, engine, entry, after):
    async def fall_back(on):
        engine.parts["tts"]["fallback"] = on
        await next_poll(ha)

    await fall_back(True)
    await fall_back(False)
    assert await after() == {}
    await fall_back(True)
    assert "Run VOICEVOX" in (await after())["fallback_voice"]
    await fall_back(False)
    assert await after(timedelta()) == {}


async def test_nothing_exposed(ha, engine, entry, after):
    for state in ha.states.async_all():
        async_expose_entity(ha, "conversation", state.entity_id, state.domain == "todo")
    assert await after(MOMENT) == {}
    assert "/config/voice-assistants/expose" in (await after())["nothing_exposed"]
    async_expose_entity(ha, "conversation", "light.bedroom", True)
    assert await after(MOMENT) == {}


async def test_a_home_with_no_speech_at_all(ha, server, entry, after):
    assert await after(MOMENT) == {}
    repairs = await after()
    assert "cannot hear" in repairs["no_local_stt"]
    assert "cannot speak" in repairs["no_local_tts"]
    server.become_engine()
    await next_poll(ha)
    assert await after(timedelta()) == {}


async def test_a_cache_that_keeps_missing(server, say, after):
    async def turns(*cached):
        for count in cached:
            server.timings = {"cache_n": count, "prompt_n": 1000 - count}
            server.will("うむ。")
            await say("退屈だなあ")
        return await after(timedelta())

    assert await turns(0, 0, 0, 0, 950, 3, 3, 3, 3) == {}
    assert "--swa-full" in (await turns(3))["cache_missing"]
    await say("寝室の照明をつけて")
    assert list(await turns()) == ["cache_missing"]
    assert await turns(950) == {}


@pytest.mark.parametrize("how", ["disabled", "removed"])
async def test_they_go_with_neko(ha, engine, entry, after, remove, how):
    engine.parts["tts"]["fallback"] = True
    await next_poll(ha)
    assert await after()
    if how == "removed":
        await remove()
    else:
        await ha.config_entries.async_set_disabled_by(entry.entry_id, ConfigEntryDisabler.USER)
    assert await after() == {}
