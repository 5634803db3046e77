"""Lists, the agenda, the forecast and cleaning by room, through Home Assistant's own actions."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate

from homeassistant.components.vacuum import VacuumEntityFeature
from homeassistant.components.weather import WeatherEntityFeature
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er

from ..const import LOGGER
from ..devices.house import House
from ..language.ja.reflex.meanings import Agenda, Control, Forecast
from ..language.ja.text.folding import fold
from ..language.ja.text.phrasing import listing, remark
from ..states import has_feature, is_usable
from ..tools.base import TOOL_TIMEOUT_S
from ..types.catalog import Device
from .agenda import async_tell_agenda, tell_when
from .forecast import tell_forecast
from .turn import Utterance

MAX_ITEMS_READ = 10
_FORECASTS = {
    "daily": WeatherEntityFeature.FORECAST_DAILY,
    "twice_daily": WeatherEntityFeature.FORECAST_TWICE_DAILY,
    "hourly": WeatherEntityFeature.FORECAST_HOURLY,
}

type _Chore[**P] = Callable[Concatenate[Chores, P], Awaitable[str]]


def _or_else[**P](failure: str) -> Callable[[_Chore[P]], _Chore[P]]:
    """Give a chore its timeout, and its reply for when it fails."""

    def decorate(chore: _Chore[P]) -> _Chore[P]:
        @wraps(chore)
        async def guarded(self: Chores, /, *args: P.args, **kwargs: P.kwargs) -> str:
            try:
                async with asyncio.timeout(TOOL_TIMEOUT_S):
                    return await chore(self, *args, **kwargs)
            except Exception as err:  # noqa: BLE001  # integrations let their vendors' errors through
                # Only the type, since the message may quote a list's item.
                LOGGER.warning("%s failed: %s", chore.__name__, type(err).__name__)
                return failure

        return guarded

    return decorate


@dataclass(frozen=True, slots=True)
class Chores:
    """Each method returns the reply."""

    house: House
    utterance: Utterance

    @_or_else("リストを読めなかった。")
    async def async_read_list(self, device: Device) -> str:
        """Tell what is still on a list."""
        items = [item["summary"] for item in await self._async_items(device)]
        name = self.house.label(device)
        return (
            f"{name}には、{listing(items, MAX_ITEMS_READ)}がある。"
            if items
            else f"{name}は空である。"
        )

    @_or_else("リストを直せなかった。")
    async def async_edit_list(self, device: Device, items: Sequence[str], *, remove: bool) -> str:
        """Add what is not on the list yet, or tick off what is."""
        name = self.house.label(device)
        present = {fold(item["summary"]): item for item in await self._async_items(device)}
        wanted = [item for item in items if (fold(item) in present) == remove]
        for item in wanted:
            if remove:
                uid = present[fold(item)].get("uid", item)
                await self._async_action(device, "update_item", item=uid, status="completed")
            else:
                await self._async_action(device, "add_item", item=item)
        reply = ""
        if wanted:
            reply = remark(f"{listing(wanted)}を{name}{'から外した' if remove else 'に加えた'}")
        if rest := [item for item in items if item not in wanted]:
            reply += (
                f"{listing(rest)}は、{name}に{'載っておらぬ' if remove else 'もう載っておる'}。"
            )
        return reply

    async def _async_items(self, device: Device) -> list[dict[str, Any]]:
        response = await self._async_action(device, "get_items", True, status="needs_action")
        return list(response["items"])

    @_or_else("カレンダーを読めなかった。")
    async def async_agenda(self, agenda: Agenda) -> str:
        """Tell what is planned."""
        return await async_tell_agenda(self.house.hass, self.utterance.context, agenda)

    @_or_else("天気予報を取れなかった。")
    async def async_forecast(self, asked: Forecast) -> str:
        """Tell the forecast for a day, or for a part of one."""
        state = self.house.hass.states.get(asked.device.entity_id)
        kinds = [kind for kind, flag in _FORECASTS.items() if state and has_feature(state, flag)]
        for kind in reversed(kinds) if asked.hours else kinds:
            response = await self._async_action(asked.device, "get_forecasts", True, type=kind)
            if reply := tell_forecast(asked, kind, response.get("forecast") or ()):
                return reply
        return f"{tell_when(asked.days_ahead, asked.hours)}の予報は、届いておらぬ。"

    def can_clean(self, control: Control) -> bool:
        """Return whether a vacuum has each of these rooms on its map."""
        hass, entity_id = self.house.hass, control.devices[0].entity_id
        state, entry = hass.states.get(entity_id), er.async_get(hass).async_get(entity_id)
        if not (control.rooms and state and entry and is_usable(hass, entity_id)):
            return False
        options = entry.options.get(state.domain)
        mapped = (options and options.get("area_mapping")) or {}
        return has_feature(state, VacuumEntityFeature.CLEAN_AREA) and all(
            map(mapped.get, control.rooms)
        )

    @_or_else("掃除を頼めなかった。")
    async def async_clean(self, control: Control) -> str:
        """Send a vacuum to some rooms."""
        (device,), rooms = control.devices, sorted(control.rooms)
        await self._async_action(device, "clean_area", cleaning_area_id=rooms)
        areas = filter(None, map(ar.async_get(self.house.hass).async_get_area, rooms))
        where = listing([area.name for area in areas])
        return remark(f"{self.house.label(device)}に{where}の掃除を頼んだ")

    async def _async_action(
        self, device: Device, action: str, answers: bool = False, /, **data: Any
    ) -> dict[str, Any]:
        response: Any = await self.house.hass.services.async_call(
            device.kind,
            action,
            {ATTR_ENTITY_ID: device.entity_id, **data},
            blocking=True,
            context=self.utterance.context,
            return_response=answers,
        )
        return dict(response[device.entity_id]) if answers else {}
