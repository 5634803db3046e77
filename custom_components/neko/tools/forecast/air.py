"""Answers how warm, windy, damp or sunburning it will be, and what to wear."""

from bisect import bisect_right
from collections.abc import Sequence
from datetime import timedelta

from ...types.facts import Fact, Listed, Value
from ...types.weather import Aspect
from .periods import WeatherPeriod, figures_of
from .rain import STRONG_WIND
from .window import Window

# Each word holds below the figure in its place, and the last from there up.
_FEELS = ((10, 16, 25, 30), ("cold", "chilly", "mild", "warm", "hot"))  # the high, in °C
_WINDS = ((5, STRONG_WIND), ("light", "moderate", "strong"))
_UV = ((3, 6, 8), ("low", "moderate", "high", "very_high"))  # the WHO's bands
_COAT_BELOW, _JACKET_BELOW, _COOL_EVENING_BELOW = 13, 20, 15
_NOTICED_DEGREES = 2
_WARMEST_HOUR = 15
_KEYS = {Aspect.WIND: "wind_speed", Aspect.HUMIDITY: "humidity", Aspect.UV: "uv_index"}


def _band(bands: tuple[Sequence[float], Sequence[str]], value: float) -> str:
    return bands[1][bisect_right(bands[0], value)]


def _degrees(periods: Sequence[WeatherPeriod]) -> list[float]:
    return figures_of(periods, "temperature", "templow")


def temperature_figures(windows: Sequence[Window]) -> list[Fact]:
    """Return the high and the low, as far as the periods hold them."""
    periods = [period for each in windows for period in each.periods]
    highs, lows = figures_of(periods, "temperature"), figures_of(periods, "templow")
    if not windows[0].whole_day and len({*highs, *lows}) == 1:
        return [Fact("figure.temperature", degrees=(*highs, *lows)[0])]
    # A daily entry's temperature is its high, so the least of those is no low.
    if len(highs) > 1 and periods[0] not in windows[0].outlook.daily:
        lows += highs
    return [
        *([Fact("figure.high", degrees=max(highs))] if highs else ()),
        *([Fact("figure.low", degrees=min(lows))] if lows else ()),
    ]


def tell_temperature(windows: Sequence[Window], when: Value, aspect: Aspect) -> list[Fact]:
    """Tell the high, the low or both."""
    wanted = {Aspect.HIGH: "figure.low", Aspect.LOW: "figure.high"}.get(aspect)
    finer = [each.finer() for each in windows]
    for some, named in ((windows, when), (finer, when if windows[1:] else finer[0].when)):
        if figures := [each for each in temperature_figures(some) if each.key != wanted]:
            listed = Listed(figures, with_and=False)
            return [Fact("forecast.expected", when=named, figures=listed)]
    what = Fact("weather.low" if aspect is Aspect.LOW else "weather.temperature")
    return [Fact("forecast.lacks", what=what)]


def tell_feel(window: Window) -> list[Fact]:
    """Tell whether it will be cold or hot, and for tomorrow how it differs from today."""
    facts = tell_temperature([window], window.when, Aspect.TEMPERATURE)
    if not (degrees := _degrees(window.periods) or _degrees(window.finer().periods)):
        return facts
    outlook = window.outlook
    felt = max(degrees) if window.whole_day else sum(degrees) / len(degrees)
    feel = Fact(f"feel.{_band(_FEELS, outlook.present.celsius(felt))}")
    today = [each for each in outlook.daily if each.start.date() == outlook.now.date()]
    change = round(felt - max(figures_of(today, "temperature"), default=felt))
    tomorrow = window.whole_day and window.day == outlook.now.date() + timedelta(1)
    # By the evening, today's entry may hold only the hours that are left.
    if tomorrow and outlook.now.hour < _WARMEST_HOUR and abs(change) >= _NOTICED_DEGREES:
        key = "forecast.warmer" if change > 0 else "forecast.colder"
        facts.append(Fact(key, degrees=abs(change)))
    return [Fact("forecast.feels", feel=feel), *facts]


def tell_coat(window: Window) -> list[Fact]:
    """Advise on what to wear, and give the temperatures."""
    facts = tell_temperature([window], window.when, Aspect.TEMPERATURE)
    if not (degrees := _degrees(window.periods) or _degrees(window.finer().periods)):
        return facts
    low, high = map(window.outlook.present.celsius, (min(degrees), max(degrees)))
    felt = high if window.whole_day else low
    if felt < _JACKET_BELOW:
        advice = Fact("advice.coat" if felt < _COAT_BELOW else "advice.jacket")
    else:
        advice = Fact("advice.jacket_at_night" if low < _COOL_EVENING_BELOW else "advice.no_coat")
    return [advice, *facts]


def tell_present(present: WeatherPeriod, aspect: Aspect) -> list[Fact]:
    """Tell the wind or the humidity now, if the entity has it. Ultraviolet is told at its peak."""
    if aspect not in (Aspect.WIND, Aspect.HUMIDITY):
        return []
    return _level(figures_of([present], _KEYS[aspect]), Fact("when.now"), aspect)


def tell_level(windows: Sequence[Window], when: Value, aspect: Aspect) -> list[Fact]:
    """Tell the wind, the humidity or the ultraviolet."""
    finer = [each.finer() for each in windows]
    for some, named in ((finer, when if windows[1:] else finer[0].when), (windows, when)):
        values = figures_of([period for each in some for period in each.periods], _KEYS[aspect])
        if values:
            return _level(values, named, aspect)
    present = windows[0].outlook.present
    now = figures_of([present], _KEYS[aspect]) if windows[0].has_now else []
    lacks = Fact("forecast.lacks", what=Fact(f"weather.{aspect}"))
    return _level(now, Fact("when.now"), aspect) or [lacks]


def _level(values: Sequence[float], when: Value, aspect: Aspect) -> list[Fact]:
    if not values:
        return []
    least, most = round(min(values)), round(max(values))
    if aspect is Aspect.HUMIDITY:
        key = "forecast.humidity" if least == most else "forecast.humidities"
        return [Fact(key, when=when, least=least, most=most)]
    if aspect is Aspect.UV:
        return [Fact("forecast.uv", when=when, level=Fact(f"uv.{_band(_UV, most)}"), index=most)]
    strength = Fact(f"wind.{_band(_WINDS, most)}")
    speed = Fact("wind_speed.most" if least < most else "wind_speed", speed=most)
    return [Fact("forecast.wind", when=when, strength=strength, speed=speed)]
