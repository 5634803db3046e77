"""Puts the parts together."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .audio.base import Listener, Speaker
from .audio.bluetooth import BluetoothSpeaker
from .audio.echo_canceller import EchoCanceller
from .audio.echo_filter import EchoFilter
from .audio.microphone import Microphone
from .audio.watched_speaker import WatchedSpeaker
from .errors import StartupError
from .face.screen import Screen
from .face.text import load_fonts
from .hats.browser import Browsers
from .identity import Identity, load_id
from .link.discovery import advertise
from .link.pairing import Pairing
from .link.server import Server
from .satellite import Satellite, Timeouts
from .settings import Settings
from .watchdog import notify_systemd, restart_unless

if TYPE_CHECKING:
    from .audio.system import SoundSystem

_LOGGER = logging.getLogger(__name__)

Job = Coroutine[Any, Any, None]


@dataclass(frozen=True)
class Ports:
    """The ports in use, which the system picks where the settings say 0."""

    wyoming: int
    hat: int | None


def sound_system(settings: Settings) -> "SoundSystem":
    """Return the machine's sound cards."""
    try:
        # Importing this loads PortAudio, which browser audio does without.
        from .audio.system import SoundSystem
    except OSError as err:
        raise StartupError(f"{err}. Run: sudo apt install libportaudio2") from err
    return SoundSystem(settings.microphone, settings.speaker, whisplay=settings.hat == "whisplay")


def _echo_filter() -> EchoFilter | None:
    try:
        return EchoFilter()
    except StartupError as err:
        _LOGGER.warning("Speech cannot interrupt the cat: %s", err)
        return None


@asynccontextmanager
async def running(settings: Settings, timeouts: Timeouts) -> AsyncIterator[Ports]:
    """Run a satellite for the length of the block. A part that crashes ends the block."""
    identity = Identity(load_id(settings.state_folder), settings.name)
    browsers = Browsers()
    sound = sound_system(settings) if settings.audio == "system" else None
    speaker: Speaker = sound or browsers
    if settings.bluetooth_speaker:
        speaker = BluetoothSpeaker(settings.bluetooth_speaker, fallback=speaker)
    echo_filter = _echo_filter() if sound and settings.talk_over else None

    def echo_is_cancelled() -> bool:
        if isinstance(speaker, BluetoothSpeaker) and not speaker.away:
            return False
        # A browser cancels its own.
        return echo_filter is not None if sound else settings.talk_over

    watched = WatchedSpeaker(speaker)
    satellite = Satellite(settings, watched, timeouts, echo_is_cancelled)
    pairing = None
    if settings.pairing:
        pairing = Pairing(settings.state_folder, satellite.set_pairing_code)

    async with AsyncExitStack() as stack:
        hat_port = board = None
        # Each board's library is imported only for that board, to save memory.
        if settings.hat == "virtual":
            from .hats.virtual import VirtualHat

            page = VirtualHat(Screen(load_fonts(settings.font)), browsers, has_audio=not sound)
            satellite.subscribe(page.show)
            hat_port = await stack.enter_async_context(
                page.listen(settings.hat_host, settings.hat_port, satellite)
            )
            _LOGGER.info("The virtual HAT is at http://%s:%d/", settings.hat_host, hat_port)
        elif settings.hat == "whisplay":
            from .hats.whisplay import Whisplay

            board = Whisplay(Screen(load_fonts(settings.font)), stack.enter_context(ExitStack()))
            satellite.subscribe(board.show)
        server = Server(identity, satellite, pairing)
        bound = await stack.enter_async_context(server.listen(*settings.uri))

        jobs = [satellite.run_clock(), notify_systemd()]
        if speaker is not browsers:  # a page that is closed is not a speaker that is dead
            jobs.append(watched.run(satellite.set_speaker_fault))
        if board:
            jobs.append(board.run(satellite))
        if sound:
            listener: Listener = satellite
            if echo_filter:
                listener = canceller = EchoCanceller(echo_filter, satellite)
                sound.on_playback = canceller.follow
            microphone = Microphone(sound.capture, listener)
            satellite.subscribe(microphone.show)
            jobs += [microphone.run(), restart_unless(sound.responds)]
        if settings.discovery:
            jobs.append(advertise(identity, bound))
        await stack.enter_async_context(_in_background(jobs))
        _LOGGER.info("Waiting for Home Assistant on tcp://%s:%d", *bound[0])
        yield Ports(bound[0][1], hat_port)


@asynccontextmanager
async def _in_background(jobs: list[Job]) -> AsyncIterator[None]:
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(job) for job in jobs]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
