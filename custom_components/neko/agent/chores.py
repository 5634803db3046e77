"""Lists, the agenda and the forecast, through Home Assistant's own actions."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import wraps
from typing import Any, Concatenate

from homeassistant.components.weather import WeatherEntityFeature
from homeassistant.const import ATTR_ENTITY_ID
from homeassistant.util import dt as dt_util

from ..const import LOGGER
from ..home.abilities import has_feature
from ..home.catalog import Device
from ..home.house import House
from ..home.readings import WEATHER
from ..japanese.folding import fold
from ..japanese.phrasing import figure, listing, remark
from ..tools.base import TOOL_TIMEOUT_S
from .agenda import async_tell_agenda
from .turn import Utterance

MAX_ITEMS_READ = 10
_DAYS = ("今日", "明日", "あさって")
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
    async def async_agenda(self, days_ahead: int, days: int) -> str:
        """Tell what is planned."""
        return await async_tell_agenda(self.house.hass, self.utterance.context, days_ahead, days)

    @_or_else("天気予報を取れなかった。")
    async def async_forecast(self, device: Device, days_ahead: int) -> str:
        """Tell a day's forecast."""
        day = dt_util.now().date() + timedelta(days=days_ahead)
        when = _DAYS[days_ahead] if days_ahead < len(_DAYS) else f"{day.month}月{day.day}日"
        state = self.house.hass.states.get(device.entity_id)
        kind = next(
            (kind for kind, flag in _FORECASTS.items() if state and has_feature(state, flag)), None
        )
        forecast = (
            await self._async_action(device, "get_forecasts", True, type=kind) if kind else {}
        )
        periods = [
            period
            for period in forecast.get("forecast", ())
            if dt_util.as_local(
                dt_util.parse_datetime(period["datetime"], raise_on_error=True)
            ).date()
            == day
        ]
        return _forecast(when, periods) if periods else f"{when}の予報は、届いておらぬ。"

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


def _forecast(when: str, periods: Sequence[dict[str, Any]]) -> str:
    def values(*keys: str) -> list[Any]:
        return [each[key] for each in periods for key in keys if each.get(key) is not None]

    skies = values("condition")
    reply = (
        f"{when}は{WEATHER.get(max(skies, key=skies.count), '不明')}の予報である。" if skies else ""
    )
    figures = []
    if degrees := values("temperature", "templow"):
        figures.append(f"最高{figure(max(degrees))}度")
    if len(degrees) > 1:
        figures.append(f"最低{figure(min(degrees))}度")
    if rain := values("precipitation_probability"):
        figures.append(f"降水確率は{figure(max(rain))}%")
    return reply + (f"{'、'.join(figures)}である。" if figures else "")
