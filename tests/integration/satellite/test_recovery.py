"""Whatever fails, in whatever state, the next utterance works. `scripts/bench` times it."""

import asyncio
import logging
import os
import signal

import pytest
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import device_registry as dr

from custom_components.neko.satellite import announcement_player, pipeline_run, wire
from custom_components.neko.satellite import link as client
from demo.instance import prefer_neko
from measure.scripted import Reply
from measure.soak_rig import speech, until
from tests.integration import fake_engine

STATES = ("idle", "listening", "recording", "thinking", "speaking")


async def bring_to(cat, state):
    if state == "idle":
        await cat.room.async_send("microphone", open=False)
    elif state == "recording":
        await cat.room.async_play(bytes(20_000) + speech())
    elif state != "listening":
        asked = len(cat.engine.requests)
        cat.engine.will(Reply("よかろう。" if state == "speaking" else "", hold=asyncio.Event()))
        await cat.hears("ねこ、何か話して")
        await until(lambda: len(cat.engine.requests) > asked)
    await cat.room.async_reach(state=state)


async def works(cat):
    await cat.room.async_send("microphone", open=True)
    await cat.room.async_reach(connected=True)
    await cat.rests()
    cat.engine.will("息災である。")
    assert await cat.turn("ねこ、元気かい") == "息災である。"


def own_devices(hass, entry):
    return {
        each.id for each in dr.async_entries_for_config_entry(dr.async_get(hass), entry.entry_id)
    }


def warnings(caplog):
    found = [
        record.getMessage()
        for record in caplog.records
        if record.levelno >= logging.WARNING and record.name != "asyncio"  # its slow callbacks
    ]
    caplog.clear()
    return found


@pytest.mark.parametrize("fault", ["drop", "half open", "home restarts", "satellite restarts"])
async def test_the_next_utterance_works_after_one_warning(
    ha, neko, cat, process, network, caplog, monkeypatch, fault
):
    if fault == "half open":
        monkeypatch.setattr(wire, "TIMEOUT_S", 3)  # a busy machine must not look like the fault
        monkeypatch.setattr(client, "PING_INTERVAL_S", 0.1)
        await ha.config_entries.async_reload(neko.entry_id)
        await cat.rests()
    devices = own_devices(ha, neko)
    for state in STATES:
        await bring_to(cat, state)
        caplog.clear()
        cat.states.clear()
        logged = (await process.async_log()).count("WARNING")
        if fault == "drop":
            network.drop()
        elif fault == "half open":
            network.half_open()
        elif fault == "home restarts":
            await ha.config_entries.async_reload(neko.entry_id)
        else:
            os.kill(process.pid, signal.SIGKILL)
            await process.async_stop()
            await process.async_start()
            await cat.room.async_enter(process.hat_port)
        await until(lambda: "unavailable" in cat.states)
        await works(cat)
        assert len(warnings(caplog)) == (fault != "home restarts"), state
        more = (await process.async_log()).count("WARNING") - logged
        assert more == (fault != "satellite restarts"), state
    assert own_devices(ha, neko) == devices


async def test_an_engine_that_fails_costs_one_turn_and_one_warning(cat, caplog):
    await cat.mode("open")  # in which any speech may be shown an error
    for state in STATES:
        cat.engine.speech_fails = False
        await bring_to(cat, "listening" if state in ("thinking", "speaking") else state)
        caplog.clear()
        if state == "recording":
            cat.engine.speech_fails = True
            await cat.room.async_play(bytes(40_000))
            await until(lambda: cat.room.status["error"])
        elif state in ("thinking", "speaking"):
            cat.engine.will(Reply("よかろう。" if state == "speaking" else "", break_off=True))
            await cat.turn("ねこ、何か話して")
        cat.engine.speech_fails = False
        await works(cat)
        assert len(warnings(caplog)) == (state not in ("idle", "listening")), state


@pytest.mark.parametrize("arguments", [["--no-pairing"]])
async def test_a_lost_audio_stop_in_either_direction_does_not_stick(cat, network, monkeypatch):
    # The announcement comes first, so that no late frame of a turn can stand in for its own.
    monkeypatch.setattr(announcement_player, "PLAYBACK_GRACE_S", 0.5)
    network.lose("satellite", "audio-stop")
    with pytest.raises(HomeAssistantError):
        await cat.call("announce", message="昼である。")
    await until(lambda: "audio-stop" in cat.room.messages)
    await works(cat)

    monkeypatch.setattr(pipeline_run, "STALL_TIMEOUT_S", 0.5)
    for towards in ("home", "satellite"):
        network.lose(towards, "audio-stop")
        await works(cat)


@pytest.mark.parametrize("arguments", [["--no-pairing"]])
async def test_a_bad_frame_costs_only_its_connection(cat, network):
    status = b'{"type": "user-event", "data": {"name": "neko.status", "data": {"volume": "x"}}}\n'
    for towards, frame in [
        ("home", b"not json\n"),
        ("home", b"[]\n"),
        ("home", b"x" * 100_000),
        ("home", b'{"type": "audio-chunk", "payload_length": 1000000000}\n'),
        ("home", status),
        ("satellite", b"not json\n"),
    ]:
        cat.states.clear()
        network.inject(towards, frame)
        await until(lambda: "unavailable" in cat.states)
        await works(cat)


@pytest.mark.parametrize("arguments", [["--no-pairing", "--mode", "open"]])
async def test_without_pairing_the_stock_wyoming_integration_completes_turns(
    ha, neko, engine, process, room, changes, monkeypatch
):
    # It resamples, and the usual fake voice is too short to survive that.
    monkeypatch.setattr(fake_engine, "voiced", lambda *_: bytes(4800))
    prefer_neko(ha)
    flows = ha.config_entries.flow
    form = await flows.async_init("wyoming", context={"source": "user"})
    result = await flows.async_configure(
        form["flow_id"], {"host": "127.0.0.1", "port": process.port}
    )
    await ha.async_block_till_done()
    await room.async_reach(connected=True)
    for engine.transcript, changed in (
        ("リビングの照明をつけて", 1),
        ("リビングの照明を消して", 0),
    ):
        room.messages.clear()
        await room.async_say("リビングの照明をつけて")
        await until(lambda: "audio-stop" in room.messages)
        await room.async_reach(state="listening", heard=engine.transcript, error="")
        assert ("照明" in room.status["reply"], len(changes())) == (True, changed)
    assert room.sound
    await ha.config_entries.async_unload(result["result"].entry_id)
