"""Answers a question from a weather entity's forecast."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import groupby
from typing import override

from homeassistant.const import STATE_UNAVAILABLE

from ...language.ja.names.weather_entities import weather_entity
from ...types.catalog import Kind
from ...types.facts import Fact, Listed, Value
from ...types.results import Result, Status
from ...types.weather import Aspect
from ..context import Caller, ToolContext
from ..tool import Arguments, Effect, Tool
from . import air, rain
from .periods import Outlook, async_outlook
from .window import Window, day_words, window_of

MAX_DAYS = 16  # more than any forecast has

_TOLD_SINGLY = 2  # days. More are summed up.
_FALLING = (Aspect.RAIN, Aspect.SNOW, Aspect.THUNDER, Aspect.FOG)
_OF_RAIN = (Aspect.START, Aspect.STOP, Aspect.CHANCE, Aspect.UMBRELLA, Aspect.LAUNDRY)
_LEVELS = (Aspect.WIND, Aspect.HUMIDITY, Aspect.UV)
_TOO_LATE_TO_DRY = 16  # o'clock


class ReadForecast(Tool):
    """Takes `days_ahead`, and perhaps `days`, `hours` and what it is `about`.

    It reads the `entity_id`, or else the entity named for the `town`, or else the home's.
    A question that is `undated` named no time, so the likeliest is taken.
    """

    name = "forecast"
    usual_effect = Effect.READS

    @override
    async def async_run(self, context: ToolContext, caller: Caller, arguments: Arguments) -> Result:
        devices, town = (await context.home.async_catalog()).devices, arguments.get("town", "")
        if entity_id := arguments.get("entity_id"):
            devices = tuple(
                e for e in devices if e.entity_id == entity_id and e.kind is Kind.WEATHER
            )
        if not (device := weather_entity(devices, town)):
            if not town:
                return Result.failure(Status.UNAVAILABLE, Fact("forecast.no_weather"))
            # After this status a model goes on, and so can search.
            status = Status.NOT_FOUND if context.options.web_search else Status.UNAVAILABLE
            return Result.failure(status, Fact("forecast.elsewhere", town=town))
        if (
            not (state := context.hass.states.get(device.entity_id))
            or state.state == STATE_UNAVAILABLE
        ):
            return Result.failure(Status.UNAVAILABLE, Fact("forecast.failed"))
        facts, windows = _answer(
            await async_outlook(context.hass, state, caller.context), arguments
        )
        periods = [dict(period.given) for each in windows for period in each.periods]
        return Result(Status.DONE, tuple(facts), {"forecast": periods})

    @override
    def failure(self, arguments: Arguments) -> Fact:
        return Fact("forecast.failed")


def _answer(outlook: Outlook, arguments: Arguments) -> tuple[list[Fact], list[Window]]:
    aspect, undated = Aspect(arguments.get("about", Aspect.ALL)), bool(arguments.get("undated"))
    if undated and (facts := air.tell_present(outlook.present, aspect)):
        return facts, []
    today = outlook.now.date()
    too_late = undated and aspect is Aspect.LAUNDRY and outlook.now.hour >= _TOO_LATE_TO_DRY
    first = today + timedelta(arguments["days_ahead"] + too_late)
    asked = [
        window_of(outlook, first + timedelta(day), arguments.get("hours"))
        for day in range(min(arguments.get("days", 1), MAX_DAYS))
    ]
    if not (windows := [each for each in asked if each.periods]):
        return [Fact("forecast.none", when=_days_words(asked))], []
    facts = [Fact("forecast.not_by_hour", when=e.instead_of) for e in windows if e.instead_of][:1]
    if len(windows) > _TOLD_SINGLY or (windows[1:] and aspect in _FALLING):
        facts += _of_days(windows, aspect)
    else:
        told = (fact for each in windows for fact in _of_one(each, aspect, undated=undated))
        for fact in told:
            facts += [fact] if fact.key != "forecast.lacks" or fact not in facts else []
    if windows[-1] is not asked[-1]:
        facts.append(Fact("forecast.only_until", day=day_words(windows[-1].day, today)))
    return facts, windows


def _of_one(window: Window, aspect: Aspect, *, undated: bool) -> list[Fact]:
    match aspect:
        case Aspect.ALL | Aspect.SKY:
            return _summary(window, with_figures=aspect is Aspect.ALL)
        case Aspect.START:
            return rain.tell_start(window, onward=undated)
        case _ if aspect in _FALLING:
            return rain.tell_rain(window, aspect)
        case _ if aspect in _LEVELS:
            return air.tell_level([window], window.when, aspect)
        case Aspect.HIGH | Aspect.LOW | Aspect.TEMPERATURE:
            return air.tell_temperature([window], window.when, aspect)
    return {
        Aspect.STOP: rain.tell_stop,
        Aspect.CHANCE: rain.tell_chance,
        Aspect.UMBRELLA: rain.tell_umbrella,
        Aspect.LAUNDRY: rain.tell_laundry,
        Aspect.FEEL: air.tell_feel,
        Aspect.COAT: air.tell_coat,
    }[aspect](window)


def _summary(window: Window, *, with_figures: bool) -> list[Fact]:
    sky, when = rain.sky_of(window.periods), window.when
    figures = [
        *air.temperature_figures([window]),
        *filter(None, [rain.rain_figure(window.periods)]),
    ]
    listed = Listed(figures, with_and=False)
    if not sky:
        return (
            [Fact("forecast.only_figures", when=when, figures=listed)] if figures else _none(when)
        )
    told = [Fact("forecast.figures", figures=listed)] if figures and with_figures else []
    return [Fact("forecast.sky", when=when, sky=sky), *told]


def _none(when: Value) -> list[Fact]:
    return [Fact("forecast.none", when=when)]


def _of_days(windows: Sequence[Window], aspect: Aspect) -> list[Fact]:
    when = _days_words(windows)
    if aspect in (*_FALLING, *_OF_RAIN):
        return rain.tell_wet_days(windows, when, aspect)
    if aspect in _LEVELS:
        return air.tell_level(windows, when, aspect)
    if aspect not in (Aspect.ALL, Aspect.SKY):
        return air.tell_temperature(windows, when, aspect)
    runs = [
        Fact("sky_on_days", when=_days_words(list(run)), sky=sky)
        for sky, run in groupby(windows, lambda each: rain.sky_of(each.periods))
        if sky
    ]
    facts = [Fact("forecast.days", skies=Listed(runs, len(runs), with_and=False))] if runs else []
    if aspect is Aspect.ALL and (figures := air.temperature_figures(windows)):
        facts.append(Fact("forecast.figures", figures=Listed(figures, with_and=False)))
    return facts or _none(when)


def _days_words(windows: Sequence[Window]) -> Value:
    if len(windows) <= _TOLD_SINGLY:
        return Listed([each.when for each in windows])
    return Fact("when.days", first=windows[0].when, last=windows[-1].when)
