"""Puts a weather entity's forecast into Japanese."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from homeassistant.util import dt as dt_util

from ..devices.readings import WEATHER
from ..language.ja.reflex.meanings import Forecast
from ..language.ja.text.phrasing import figure
from .agenda import tell_when

_HALF_DAY = timedelta(hours=12)
_WET = ("rainy", "pouring", "lightning-rainy", "snowy", "snowy-rainy", "hail")

type _Period = dict[str, Any]


def tell_forecast(asked: Forecast, kind: str, periods: Sequence[_Period]) -> str:
    """Return what forecasts of one kind say of the time asked about, if they cover it."""
    midnight = dt_util.start_of_local_day(dt_util.now().date() + timedelta(asked.days_ahead))
    when = tell_when(asked.days_ahead, asked.hours)
    if asked.hours is None or kind == "daily":
        told = _tell([each for each in periods if _start(each).date() == midnight.date()])
        if told and asked.hours:
            day = tell_when(asked.days_ahead, None)
            return f"{when}だけの予報は届いておらぬ。{day}一日では{told}"
    else:
        start, end = (midnight + timedelta(hours=h) for h in (asked.hours.start, asked.hours.end))
        if kind == "hourly":
            told = _tell([each for each in periods if start <= _start(each) < end])
        else:
            middle = start + (end - start) / 2
            told = _tell([each for each in periods if middle - _HALF_DAY < _start(each) <= middle])
    return told and f"{when}は{told}"


def _start(period: _Period) -> datetime:
    return dt_util.as_local(dt_util.parse_datetime(period["datetime"], raise_on_error=True))


def _tell(periods: Sequence[_Period]) -> str:
    def values(*keys: str) -> list[Any]:
        return [each[key] for each in periods for key in keys if each.get(key) is not None]

    reply = ""
    if skies := values("condition"):
        sky = max(skies, key=skies.count)
        # One wet hour is what 「雨降る？」 wants to know.
        wet = next((each for each in skies if each in _WET and sky not in _WET), None)
        reply = f"{WEATHER.get(sky, '不明')}{f'、一時{WEATHER[wet]}' if wet else ''}の予報である。"
    figures = []
    if degrees := values("temperature", "templow"):
        figures.append(f"最高{figure(max(degrees))}度")
    if len(degrees) > 1:
        figures.append(f"最低{figure(min(degrees))}度")
    if rain := values("precipitation_probability"):
        figures.append(f"降水確率は{figure(max(rain))}%")
    return reply + (f"{'、'.join(figures)}である。" if figures else "")
