"""What was said stays out of the real recorder's database."""

import asyncio
import logging
from urllib.parse import unquote

import pytest
from homeassistant.components.recorder.db_schema import Base
from homeassistant.components.recorder.util import session_scope
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import issue_registry as ir
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import async_capture_events, async_mock_service
from pytest_homeassistant_custom_component.components.recorder.common import (
    async_wait_recording_done,
)

from measure.scripted import Reply
from tests.integration import watching
from tests.integration.things import Notifier, Speaker, install
from tests.integration.waiting import until

muse = watching.muse
sage = watching.sage
server = watching.server

SECRET = "ひなた"


@pytest.fixture
def mock_recorder_before_hass(async_test_recorder):
    """The plugin's hook for tests that have a recorder."""


@pytest.fixture
def recorded(recorder_mock, hass):
    """Returns every row of every table, as text."""

    def dump():
        with session_scope(hass=hass, read_only=True) as session:
            tables = Base.metadata.sorted_tables
            rows = [list(row) for table in tables for row in session.execute(table.select())]
        return unquote(" ".join(str(cell) for row in rows for cell in row))

    async def read():
        await async_wait_recording_done(hass)
        return await recorder_mock.async_add_executor_job(dump)

    return read


async def test_turns_and_monologues(recorded, voice, ha, server, say, muse):
    events = [
        async_capture_events(ha, f"neko_{each}") for each in ("heard", "replied", "monologue")
    ]
    server.will(f"{SECRET}か。")
    await say(f"娘の名前は{SECRET}")
    await muse(f"{SECRET}は偉大である。")
    assert all(SECRET in each[0].data["text"] for each in events)
    assert SECRET not in await recorded()


async def test_the_actions(recorded, voice, ha, server, act, configure):
    speaker = await install(ha, "media_player.kitchen", Speaker())
    echo = await install(ha, "notify.echo", Notifier())
    await act("broadcast", channel="voice", text=f"{SECRET}、起きよ。")
    await configure(speakers=["media_player.kitchen"], alexa_speakers=["notify.echo"])
    server.will("うむ。")
    await act("ask", prompt=f"娘の名前は{SECRET}")
    await act("remember", query=SECRET)
    for channel in ("voice", "alexa_say"):
        await act("broadcast", channel=channel, text=f"{SECRET}、飯である。")
    await act("activity", op="record", activity=f"{SECRET}の迎え", description=SECRET)
    await until(lambda: ha.states.is_state("sensor.neko_activity", "other"))
    assert SECRET in ha.states.get("sensor.neko_activity").attributes["activity"]
    assert SECRET in unquote(speaker.played[0])
    assert SECRET in echo.messages[0]
    assert SECRET in voice.said[0]
    assert SECRET not in await recorded()


async def test_the_schedule(recorded, voice, ha, act, caplog):
    await act("timer", op="start", seconds=2, name=SECRET)
    for when in ("1秒後", "1時間後"):
        await act("schedule", op="add", kind="reminder", when=when, text=SECRET)
    await until(lambda: sum(SECRET in each for each in voice.said) == 2)
    assert ha.states.get("calendar.neko_schedule").attributes["message"] == SECRET
    assert SECRET not in await recorded()
    assert not any(SECRET in e.getMessage() for e in caplog.records if e.levelno >= logging.INFO)


@pytest.mark.parametrize("options", [{"deep_route": "sage"}])
async def test_a_chat_and_its_late_answer(recorded, sage, ha, entry, server, hass_client_no_auth):
    inputs = {"webhook_id": "chat", "notify": "notify.slack"}
    config = {"automation": {"use_blueprint": {"path": "neko/chat.yaml", "input": inputs}}}
    for domain in ("webhook", "automation"):
        assert await async_setup_component(ha, domain, config)
    slack, client = async_mock_service(ha, "notify", "slack"), await hass_client_no_auth()
    server.will(f"{SECRET}か。", "deep", thought := Reply(hold=asyncio.Event(), rest=SECRET))
    await client.post("/api/webhook/chat", json={"text": f"娘の名前は{SECRET}"})
    await until(lambda: len(slack) == 1)
    await client.post("/api/webhook/chat", json={"text": "その名の由来は？"})
    await until(lambda: len(slack) == 2)
    thought.hold.set()
    await until(lambda: len(slack) == 3)
    assert [SECRET in each.data["message"] for each in slack] == [True, False, True]
    assert SECRET not in await recorded()


async def test_everything_else_is_still_recorded(recorded, ha, server, say, act):
    async_mock_service(ha, "notify", "slack")
    server.will("うむ。")
    await say(f"娘の名前は{SECRET}")
    await ha.services.async_call("notify", "slack", {"message": "洗濯が終わった"}, blocking=True)
    await ha.services.async_call("conversation", "process", {"text": "別の相手へ"}, blocking=True)
    await say("寝室の照明をつけて")
    await act("control_device", name="扇風機", action="on")
    rows = await recorded()
    assert all(each in rows for each in ("洗濯が終わった", "別の相手へ", "扇風機"))
    assert '"domain":"light","service":"turn_on","service_data"' in rows


@pytest.mark.parametrize("recorder_config", [{"exclude": {"event_types": ["call_service"]}}])
async def test_the_owners_own_exclusion_stands(recorded, say):
    await say("寝室の照明をつけて")
    assert "service_data" not in await recorded()


async def test_unloading_undoes_it_and_still_keeps_speech_out(
    recorded, recorder_mock, ha, entry, server, say, act
):
    replied, slack = async_capture_events(ha, "neko_replied"), async_mock_service(ha, "notify", "x")
    assert "neko_replied" in recorder_mock.exclude_event_types
    server.will(answer := Reply(f"{SECRET}か。", hold=asyncio.Event(), rest="よい名である。"))
    turn = asyncio.create_task(say(f"娘の名前は{SECRET}"))
    await until(lambda: server.requests)
    assert await ha.config_entries.async_unload(entry.entry_id)
    assert recorder_mock.exclude_event_types == set()

    answer.hold.set()
    await turn
    assert SECRET in replied[0].data["text"]
    ha.bus.async_fire("neko_late_answer", {"text": SECRET}, context=(late := Context()))
    with pytest.raises(ServiceValidationError):
        await act("ask", prompt=SECRET)
    await ha.services.async_call("notify", "x", {"message": "洗濯が終わった"}, blocking=True)
    assert await ha.config_entries.async_setup(entry.entry_id)
    await ha.services.async_call("notify", "x", {"message": SECRET}, True, late)
    server.will(f"{SECRET}か。")
    await say(f"娘の名前は{SECRET}")

    rows = await recorded()
    assert (len(slack), "洗濯が終わった" in rows, SECRET in rows) == (2, True, False)


@pytest.mark.parametrize("recorder_config", [{"exclude": {"event_types": ["neko_heard"]}}])
async def test_the_owners_own_exclusion_outlasts_neko(recorder_mock, ha, entry):
    assert await ha.config_entries.async_unload(entry.entry_id)
    assert recorder_mock.exclude_event_types == {"neko_heard"}


@pytest.fixture
def unfilterable(recorder_mock, monkeypatch):
    monkeypatch.delattr(recorder_mock, "exclude_event_types")


async def test_a_recorder_that_cannot_be_filtered_raises_a_repair(unfilterable, ha, say, changes):
    assert list(ir.async_get(ha).issues) == [("neko", "internal_recorder")]
    await say("寝室の照明をつけて")
    assert changes()
