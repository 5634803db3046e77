"""Keeps the machine's microphone open, except while muted, and opens it again when it fails."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress

import numpy as np

from ..errors import MicrophoneError
from ..status import Status
from .base import Listener

_LOGGER = logging.getLogger(__name__)

CHECK_S = 0.5
STALLED_S = 2.0
FLAT_S = 5.0
RETRY_S = 2.0
# A microphone with a noise gate is also flat in a quiet room, and each reopening loses a moment.
LONGEST_FLAT_S = 120.0
GATED_FLAT_S = 24 * 3600.0  # before one that is known to have a gate is taken for dead
# Resampling dithers a constant by a step or two either way.
FLAT_RANGE = 4

Capture = Callable[[Callable[[bytes], None]], AbstractAsyncContextManager[None]]


def is_flat(pcm: bytes) -> bool:
    """Return whether every sample is the same, which no room's sound is."""
    samples = np.frombuffer(pcm, "<i2")
    return not len(samples) or int(samples.max()) - int(samples.min()) <= FLAT_RANGE


class Microphone:
    """Watches over one device."""

    def __init__(self, capture: Capture, listener: Listener) -> None:
        self._capture = capture
        self._listener = listener
        self._muted = False
        self._changed = asyncio.Event()
        self._fault = False
        self._flat_limit = FLAT_S
        self._trusted_until = 0.0  # for one with a noise gate, or a mute switch of its own
        self._heard_at = self._varied_at = self._opened_at = 0.0

    def show(self, status: Status) -> None:
        """Follow the mute switch."""
        if status.preferences.muted != self._muted:
            self._muted = status.preferences.muted
            self._changed.set()

    async def run(self) -> None:
        """Feed the listener until cancelled."""
        while True:
            self._changed.clear()
            if self._muted:
                self._listener.set_microphone(False)
                self._set_fault(None)
                await self._changed.wait()
                continue
            try:
                async with self._capture(self._hear):
                    self._listener.set_microphone(True)
                    await self._watch()
            except MicrophoneError as err:
                self._listener.set_microphone(False)
                self._set_fault(str(err))
                await self._rest(RETRY_S)

    async def _watch(self) -> None:
        """Return when the device should be closed, or opened afresh."""
        self._heard_at = self._varied_at = self._opened_at = time.monotonic()
        while not self._changed.is_set():
            await self._rest(CHECK_S)
            if time.monotonic() - self._heard_at > STALLED_S:
                raise MicrophoneError("The microphone has stopped")
            if self._heard_at - self._varied_at > self._flat_limit:
                if self._heard_at > self._trusted_until:
                    self._set_fault("The microphone gives a constant signal")
                self._flat_limit = min(LONGEST_FLAT_S, self._flat_limit * 2)
                return

    async def _rest(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._changed.wait()

    def _hear(self, pcm: bytes) -> None:
        self._heard_at = time.monotonic()
        # Opening a device makes a click, even on a dead one.
        if self._heard_at - self._opened_at > CHECK_S and not is_flat(pcm):
            # A dead one comes back by being opened afresh, and a gate opens by itself.
            if self._trusted_until or self._heard_at - self._varied_at > FLAT_S:
                self._trusted_until = self._heard_at + GATED_FLAT_S
            self._varied_at, self._flat_limit = self._heard_at, FLAT_S
            self._set_fault(None)
        self._listener.hear(pcm)

    def _set_fault(self, reason: str | None) -> None:
        if bool(reason) == self._fault:
            return
        if reason:
            _LOGGER.warning("%s. Trying again; `neko-satellite doctor` may say why", reason)
        self._fault = bool(reason)
        self._listener.set_microphone_fault(self._fault)
