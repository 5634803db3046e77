"""One life of Home Assistant in a simulated month: Neko, its far ends, and the people who ask."""

import asyncio
from bisect import bisect_right
from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path
from types import MappingProxyType
from typing import Any
from zoneinfo import ZoneInfo

from aiohttp import ThreadedResolver
from homeassistant import auth, bootstrap, config_entries, loader
from homeassistant.components import assist_satellite, notify
from homeassistant.components.intent import TimerEventType, async_register_timer_handler
from homeassistant.core import Context, HomeAssistant
from homeassistant.helpers.aiohttp_client import DATA_RESOLVER
from homeassistant.setup import async_setup_component

from demo.devices import Light, Simulated
from demo.home import Home

from .schedule_month_clock import Clock, FastLoop
from .schedule_month_oracle import is_spoken_alarm
from .schedule_month_plan import LAMPS, ZONES, Plan, Request, Wish, World

WATCHFUL_S = 400  # after a start or a change, in which no time is leapt over
SPEAKER, PHONE = "assist_satellite.speaker", "notify.phone"
_DAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")

type Note = Callable[..., None]


class _Lamp(Light):
    """The lamp and its brightness tell which wish it was. Somebody soon switches it off again."""

    def __init__(self, index: int, note: Note) -> None:
        fields = {"id": f"light.lamp{index}", "name": f"ランプ{index}", "brightness": 100}
        super().__init__(fields | {"state": "off"})
        self._index, self._note = index, note

    async def async_turn_on(self, *args: Any, **kwargs: Any) -> None:
        await super().async_turn_on(**kwargs)
        self._note("lit", number=(self.fields["brightness"] - 1) * LAMPS + self._index)
        self.hass.loop.call_later(20, partial(self.change, state="off"))


class _Speaker(Simulated, assist_satellite.AssistSatelliteEntity):
    _attr_supported_features = assist_satellite.AssistSatelliteEntityFeature.ANNOUNCE
    note: Note

    async def async_internal_announce(self, *args: Any, **kwargs: Any) -> None:
        self.note("spoken", text=kwargs["message"])
        await asyncio.sleep(3)

    def async_get_configuration(self) -> assist_satellite.AssistSatelliteConfiguration:
        return assist_satellite.AssistSatelliteConfiguration([], [], 0)

    async def async_set_configuration(self, config: object) -> None:
        raise NotImplementedError

    def on_pipeline_event(self, event: object) -> None:
        raise NotImplementedError


class _Phone(Simulated, notify.NotifyEntity):
    note: Note

    async def async_send_message(self, message: str, title: str | None = None) -> None:
        self.note("notified", text=message)


class Life:
    """`note` appends to the journal."""

    def __init__(self, folder: Path, url: str, plan: Plan, clock: Clock, note: Note) -> None:
        self._folder, self._url, self._plan, self._clock, self._note = (
            folder,
            url,
            plan,
            clock,
            note,
        )
        wishes = {each.wish for each in plan.requests}
        self._dues = sorted(
            {at for e in wishes for z in ZONES for _, at in e.times(z, plan.days + 10)}
        )
        self._speaker = _Speaker({"id": SPEAKER, "name": "スピーカー"})
        self._ringers = {device: each for each in wishes if (device := _device(each))}
        self._watchful_until = self._next = 0.0

    async def async_start(self) -> None:
        """Start Home Assistant with no more than Neko needs. Its model server is down."""
        hass = self.hass = HomeAssistant(str(self._folder))
        hass.config.skip_pip, hass.config.language = True, "ja"
        resolver: Any = ThreadedResolver()  # the usual one starts mDNS, with a thread
        hass.data[DATA_RESOLVER] = resolver
        loader.async_setup(hass)
        hass.config_entries = config_entries.ConfigEntries(hass, {})
        await loader.async_get_custom_components(hass)
        await bootstrap.async_load_base_functionality(hass)
        hass.auth = await auth.auth_manager_from_config(hass, [], [])
        await hass.config.async_set_time_zone(self._plan.world(self._clock.t).zone.key)
        with _loop().standing_still():  # ffmpeg is asked for its version
            for domain in "homeassistant", "ffmpeg":
                await async_setup_component(hass, domain, {})
        await async_setup_component(hass, "conversation", {})
        phone, home = _Phone({"id": PHONE, "name": "電話"}), Home(hass, {}, {})
        phone.note = self._speaker.note = self._note
        for device in phone, self._speaker, *(_Lamp(n, self._note) for n in range(LAMPS)):
            await home.async_add(device)
        await self._async_follow_world()
        for device_id, wish in self._ringers.items():
            async_register_timer_handler(hass, device_id, partial(self._on_timer, wish))
        await async_setup_component(hass, "neko", {})
        if not hass.config_entries.async_entries("neko"):
            await hass.config_entries.async_add(self._entry())
        await hass.async_start()
        self._neko = hass.config_entries.async_entries("neko")[0].runtime_data
        # Nobody speaks here, and building the grammar would take half of each life.
        self._neko.agent.parsing.async_prepare = partial(asyncio.sleep, 0)
        self._watchful_until = self._clock.t + WATCHFUL_S

    def _entry(self) -> config_entries.ConfigEntry:
        return config_entries.ConfigEntry(
            data={"url": self._url},
            discovery_keys=MappingProxyType({}),
            domain="neko",
            minor_version=2,
            options={"notify_targets": [PHONE], "speakers": [SPEAKER]},
            source="user",
            subentries_data=(),
            title="Neko",
            unique_id=None,
            version=1,
        )

    def _on_timer(self, wish: Wish, event: TimerEventType, _timer: object) -> None:
        if event is TimerEventType.FINISHED:
            self._note("rang", number=wish.number)

    async def async_live(self, until: float) -> None:
        """Follow the plan up to a moment."""
        clock = self._clock
        _loop().waiting.idle_for = self._idle_for
        steps: list[World | Request] = [*self._plan.worlds, *self._plan.requests]
        steps.sort(key=lambda each: each.t)
        for step in [each for each in steps if clock.t < each.t < until]:
            await self._async_wait(step.t)
            await (
                self._async_ask(step) if isinstance(step, Request) else self._async_follow_world()
            )
        await self._async_wait(until)

    async def _async_wait(self, t: float) -> None:
        self._next = t
        await asyncio.sleep(t - self._clock.t + 0.001)

    def _idle_for(self) -> float:
        """Return how long nothing is to happen. Whatever still does is found after the leap."""
        contents, clock = self._neko.tools.schedule.contents, self._clock
        index = bisect_right(self._dues, (wall := clock.wall()) - 25)
        if contents.firings or contents.timers or clock.t < self._watchful_until:
            return 0
        return min([self._next - clock.t, *(e - wall - 11 for e in self._dues[index : index + 1])])

    async def _async_follow_world(self) -> None:
        world, self._watchful_until = self._plan.world(self._clock.t), self._clock.t + WATCHFUL_S
        self._speaker.change(state="unavailable" if world.speaker_away else "idle")
        if self.hass.config.time_zone != world.zone.key:
            await self.hass.config.async_update(time_zone=world.zone.key)

    async def _async_ask(self, request: Request) -> None:
        from custom_components.neko.tools import Caller  # on the path only now
        from custom_components.neko.types.calls import Call, Consent

        about = {"number": request.wish.number, "op": request.op, "day": str(request.day)}
        self._note("asked", **about)
        caller = Caller(Context(), print, consent=Consent.ASKED, device_id=_device(request.wish))
        call = Call(*_call(request, self._plan.world(self._clock.t).zone))
        result = await self._neko.executor.async_run(call, caller)
        self._note("yes" if result.status.ok else "no", **about, status=result.status.value)


def _loop() -> FastLoop:
    loop = asyncio.get_running_loop()
    assert isinstance(loop, FastLoop)
    return loop


def _device(wish: Wish) -> str | None:
    """Each timer, and each alarm that is not spoken, has a phone of its own."""
    rings = wish.kind in ("alarm", "timer") and not is_spoken_alarm(wish)
    return f"phone{wish.number}" if rings else None


def _call(request: Request, zone: ZoneInfo) -> tuple[str, dict[str, Any]]:
    wish, number = request.wish, request.wish.number
    if wish.kind == "timer":
        return "timer", {"op": "start", "seconds": wish.seconds, "name": f"T{number}"}
    if request.op != "add":
        at: datetime = wish.first.astimezone(zone) if wish.first.tzinfo else wish.first
        days = {"days": [str(request.day), 1]} if request.op == "skip" else {}
        which = {"clocks": [60 * at.hour + at.minute], **days}
        return "schedule_edit", {"op": request.op, "which": which}
    when = {"at": wish.first.isoformat()}
    if wish.weekdays:
        when["repeat"] = f"FREQ=WEEKLY;BYDAY={','.join(_DAYS[each] for each in wish.weekdays)}"
    lamp = {"entity_ids": [f"light.lamp{number % LAMPS}"], "value": number // LAMPS + 1}
    more: dict[str, dict[str, Any]] = {
        "reminder": {"text": f"R{number}"},
        "call": {"calls": [lamp | {"action": "brightness"}]},
    }
    return "schedule_add", {"kind": wish.kind, "when": when, **more.get(wish.kind, {})}
