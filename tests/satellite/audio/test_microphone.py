"""A microphone that is open but gives nothing useful."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from neko_satellite.audio import microphone
from tests.satellite.peers import eventually
from tests.satellite.sounds import noise


class Device:
    """Gives one block over and over, and notes what the satellite is told."""

    def __init__(self, block):
        self.block, self.openings, self.faults = block, 0, []

    @asynccontextmanager
    async def capture(self, hear):
        async def feed():
            while True:
                await asyncio.sleep(0.005)
                if self.block:
                    hear(self.block)

        self.openings += 1
        feeding = asyncio.create_task(feed())
        try:
            yield
        finally:
            feeding.cancel()

    def set_microphone_fault(self, fault):
        self.faults.append(fault)

    def set_microphone(self, _is_open):
        pass

    def hear(self, _pcm):
        pass


@pytest.mark.parametrize("block", [b"", bytes(1024), b"\xff\x7f" * 512], ids=["none", "0", "full"])
async def test_it_is_reported_once_and_reopened_until_it_hears(block, monkeypatch, caplog):
    for name, seconds in {"CHECK_S": 0.02, "STALLED_S": 0.1, "FLAT_S": 0.1, "RETRY_S": 0}.items():
        monkeypatch.setattr(microphone, name, seconds)
    device = Device(block)
    watching = asyncio.create_task(microphone.Microphone(device.capture, device).run())
    await eventually(lambda: device.openings == 3)
    assert (device.faults, len(caplog.records)) == ([True], 1)
    device.block = noise(0.032)
    await eventually(lambda: device.faults == [True, False])
    watching.cancel()


async def test_a_noise_gate_is_not_a_fault_once_it_has_been_heard_to_open(monkeypatch):
    for name, seconds in {"CHECK_S": 0.01, "STALLED_S": 60, "FLAT_S": 0.03}.items():
        monkeypatch.setattr(microphone, name, seconds)
    device = Device(bytes(1024))
    watched = microphone.Microphone(device.capture, device)
    watching = asyncio.create_task(watched.run())

    async def speak_after_a_silence():
        """No device is opened afresh between this check and the sound."""
        await eventually(lambda: watched._heard_at - watched._opened_at > microphone.FLAT_S)
        watched._hear(noise(0.032))

    async def stay_silent():
        openings = device.openings
        await eventually(lambda: device.openings > openings)

    await eventually(lambda: device.faults)
    await speak_after_a_silence()
    await stay_silent()
    assert device.faults == [True, False]

    monkeypatch.setattr(microphone, "GATED_FLAT_S", 0)
    await speak_after_a_silence()
    await stay_silent()
    assert device.faults == [True, False, True]
    watching.cancel()
