"""Calls can be stored, and are judged again when they are run."""

import json
from dataclasses import asdict

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import Context

from custom_components.neko.callers import async_caller
from custom_components.neko.types.calls import Call, Consent
from custom_components.neko.types.parse import Situation
from custom_components.neko.types.results import Status


@pytest.fixture
def stored(entry):
    """Returns the calls of a sentence, after a journey through JSON."""

    async def calls(text):
        runtime = entry.runtime_data
        parse = await runtime.agent.parsing.async_parse(
            runtime.tools.languages.japanese, text, Situation()
        )
        loaded = [Call(**each) for each in json.loads(json.dumps(list(map(asdict, parse.calls))))]
        assert loaded == list(parse.calls) != []
        return loaded

    return calls


async def test_a_stored_call_passes_every_rule_when_it_is_run(ha, entry, stored, changes):
    for text in (
        "3分と5分のタイマーかけて",
        "8分のタイマー止めて",
        "明日の午後の予定は？",
        "今何時？",
    ):
        await stored(text)
    [light], [door] = await stored("寝室の照明を30%にして"), await stored("玄関の鍵を開けて")
    [kotatsu] = await stored("こたつ消して")
    run = entry.runtime_data.executor.async_run
    caller = await async_caller(entry.runtime_data.tools, Context(), Consent.ASKED)
    async_expose_entity(ha, "conversation", "switch.kotatsu", False)

    assert (await run(door, caller)).status is Status.NO_PIN
    assert (await run(kotatsu, caller)).status is Status.NOT_FOUND
    [outcome] = (await run(light, caller)).outcomes
    assert changes() == {"light.bedroom": {"state": "on", "brightness": 30}}
    await run(outcome.undo, caller)
    assert ha.states.get("light.bedroom").state == "off"


async def test_a_yes_does_not_open_what_is_no_longer_exposed(ha, typed, changes):
    assert (await typed("玄関の鍵を開けて")).endswith("よいのだな？")
    async_expose_entity(ha, "conversation", "lock.front", False)
    assert "見当たらぬ" in await typed("はい")
    assert changes() == {}
