"""Answers whether and when it will rain or snow, and whether an umbrella or the washing is safe."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import dropwhile, takewhile

from ...types.facts import Fact, Listed, Value
from ...types.weather import Aspect
from .periods import HOUR, WeatherPeriod, figures_of
from .window import Window, day_words, moment_words

LIKELY_PERCENT, POSSIBLE_PERCENT = 50, 30
STRONG_WIND = 10  # m/s, where the Japan Meteorological Agency's やや強い風 begins
_DRYING_HOURS = range(8, 17)

_SNOWY = ("snowy", "snowy-rainy")
_WET = ("rainy", "pouring", "lightning-rainy", "hail", *_SNOWY)
_BRIGHT = ("sunny", "partlycloudy", "clear-night", "windy")
_SKIES = {
    Aspect.SNOW: _SNOWY,
    Aspect.THUNDER: ("lightning", "lightning-rainy"),
    Aspect.FOG: ("fog",),
}
_WET_MM_IN_AN_HOUR, _WET_MM = 0.3, 1
_WAKING_HOUR = 6

type _Test = Callable[[WeatherPeriod], bool]


def is_wet(period: WeatherPeriod) -> bool:
    """Go by whichever it has: the condition, the probability or the amount."""
    least = _WET_MM_IN_AN_HOUR if period.end - period.start <= HOUR else _WET_MM
    return (
        period.sky in _WET
        or (period.figure("precipitation_probability") or 0) >= LIKELY_PERCENT
        or (period.figure("precipitation") or 0) >= least
    )


def _may_be_wet(period: WeatherPeriod) -> bool:
    chance = period.figure("precipitation_probability") or 0
    return chance >= POSSIBLE_PERCENT or bool(period.figure("precipitation"))


def _test(aspect: Aspect) -> _Test:
    return (lambda period: period.sky in _SKIES[aspect]) if aspect in _SKIES else is_wet


def _fall(periods: Sequence[WeatherPeriod], aspect: Aspect = Aspect.RAIN) -> Fact:
    """Return what falls in these periods."""
    kinds = _SKIES.get(aspect, _WET)
    skies = [each.sky for each in periods if each.sky in kinds] or [kinds[0]]
    return Fact(f"sky.{max(skies, key=skies.count)}")


def sky_of(periods: Sequence[WeatherPeriod]) -> Fact | None:
    """Return the usual condition. One wet hour is worth telling too."""
    skies = ["sunny" if e.sky == "clear-night" else e.sky for e in periods if e.sky]
    if not skies:
        return None
    sky = Fact(f"sky.{(usual := max(skies, key=skies.count))}")
    if usual in _WET or {*skies}.isdisjoint(_WET):
        return sky
    return Fact("sky_at_times", sky=sky, other=_fall(periods))


def rain_figure(periods: Sequence[WeatherPeriod]) -> Fact | None:
    """Return the probability, or failing that the amount."""
    if chances := figures_of(periods, "precipitation_probability"):
        return Fact("figure.rain", percent=max(chances))
    amount = round(sum(figures_of(periods, "precipitation")), 1)
    return Fact("figure.amount", mm=amount) if amount else None


def _with_figure(periods: Sequence[WeatherPeriod], *facts: Fact) -> list[Fact]:
    figure = rain_figure(periods)
    return [*facts, *([Fact("forecast.figures", figures=Listed([figure]))] if figure else ())]


def _says_nothing(window: Window, aspect: Aspect) -> bool:
    keys = () if aspect in _SKIES else ("precipitation_probability", "precipitation")
    return not (any(each.sky for each in window.periods) or figures_of(window.periods, *keys))


def _falls_now(window: Window, aspect: Aspect) -> list[Fact]:
    """Tell what is falling, if the forecast does not."""
    present, test = window.outlook.present, _test(aspect)
    unforeseen = window.has_now and test(present) and not test(window.periods[0])
    return [Fact("forecast.now", sky=_fall([present], aspect))] if unforeseen else []


def _first_spell(periods: Sequence[WeatherPeriod], test: _Test) -> list[WeatherPeriod]:
    return list(takewhile(test, dropwhile(lambda each: not test(each), periods)))


def tell_rain(window: Window, aspect: Aspect) -> list[Fact]:
    """Tell whether it will rain, snow, thunder or be foggy, and when."""
    window, test = window.finer(), _test(aspect)
    periods, when = window.periods, window.when
    if _says_nothing(window, aspect):
        return [Fact("forecast.lacks", what=_fall((), aspect))]
    found = [each for each in periods if test(each)]
    sky, today = _fall(found, aspect), window.outlook.now.date()
    if not found:
        unsure = aspect not in _SKIES and any(map(_may_be_wet, periods))
        told = Fact("forecast.perhaps" if unsure else "forecast.dry", when=when, sky=sky)
    elif not window.by_hour or len(found) == len(periods):
        told = Fact("forecast.sky", when=when, sky=sky)
    else:
        start, end = (moment_words(e, window.day, today) for e in (found[0].start, found[-1].end))
        if len(_first_spell(periods, test)) < len(found):
            sky = Fact("sky_on_and_off", sky=sky)
        bounds = ("from" * (found[0] != periods[0]), "until" * (found[-1] != periods[-1]))
        shape = "_".join(filter(None, bounds)) or "throughout"
        spell = Fact(f"spell.{shape}", start=start, end=end, sky=sky)
        told = Fact("forecast.sky", when=when, sky=spell)
    facts = (*_falls_now(window, aspect), told)
    return [*facts] if aspect in _SKIES else _with_figure(periods, *facts)


def tell_wet_days(windows: Sequence[Window], when: Value, aspect: Aspect) -> list[Fact]:
    """Tell on which of several days it will."""
    if all(_says_nothing(each, aspect) for each in windows):
        return [Fact("forecast.lacks", what=_fall((), aspect))]
    wet = [each for each in windows if any(map(_test(aspect), each.finer().periods))]
    sky = _fall([period for each in wet for period in each.finer().periods], aspect)
    if not wet:
        return [Fact("forecast.dry", when=when, sky=sky)]
    days = Listed([each.when for each in wet], limit=len(wet))
    return [Fact("forecast.sky", when=days, sky=sky)]


def tell_start(window: Window, *, onward: bool) -> list[Fact]:
    """Tell when the rain begins. If it may look `onward`, that may be on any day."""
    outlook, fine = window.outlook, window.finer()
    if onward and not any(map(is_wet, fine.periods)) and not _says_nothing(fine, Aspect.RAIN):
        today, last = outlook.now.date(), fine.periods[-1]
        for period in (*outlook.hourly, *(outlook.daily or outlook.twice_daily)):
            if period.end <= last.end:
                continue
            if is_wet(last := period):
                hourly = period in outlook.hourly
                at = moment_words(period.start, today, today)
                when = at if hourly else day_words(period.start.date(), today)
                next_rain = Fact("forecast.next", when=when, sky=_fall([period]))
                return [*_falls_now(fine, Aspect.RAIN), next_rain]
        until = Fact("when.until", day=day_words(last.start.date(), today))
        return [*_falls_now(fine, Aspect.RAIN), Fact("forecast.dry", when=until, sky=_fall(()))]
    facts = tell_rain(window, Aspect.RAIN)
    untimed = not fine.by_hour and any(map(is_wet, fine.periods)) and not window.instead_of
    return [facts[0], Fact("forecast.no_hours")] if untimed else facts


def tell_stop(window: Window) -> list[Fact]:
    """Tell when the rain ends, which may be on a later day."""
    fine, outlook = window.finer(), window.outlook
    if not (fine.by_hour and any(map(is_wet, fine.periods))):
        return tell_start(window, onward=False)
    later = [each for each in outlook.hourly if each.start >= fine.periods[0].start]
    spell = _first_spell(later, is_wet)
    today, sky = outlook.now.date(), _fall(spell)
    start, end = (moment_words(each, today, today) for each in (spell[0].start, spell[-1].end))
    if spell[-1] == later[-1]:
        return [Fact("forecast.goes_on", sky=sky, end=end)]
    key = "forecast.stops" if spell[0] == later[0] and fine.has_now else "forecast.starts_and_stops"
    return [Fact(key, sky=sky, start=start, end=end)]


def tell_chance(window: Window) -> list[Fact]:
    """Tell the probability, or that it has none and what it has instead."""
    for each in (window, window.finer()):
        if chances := figures_of(each.periods, "precipitation_probability"):
            figures = Listed([Fact("figure.rain", percent=max(chances))])
            return [Fact("forecast.only_figures", when=each.when, figures=figures)]
    lacks = Fact("forecast.lacks", what=Fact("weather.chance"))
    return (
        [lacks] if _says_nothing(window, Aspect.RAIN) else [lacks, *tell_rain(window, Aspect.RAIN)]
    )


def tell_umbrella(window: Window) -> list[Fact]:
    """Advise, and give the reason. Rain in the small hours of another day wets nobody."""
    fine = window.finer()
    if fine.whole_day and fine.by_hour and not fine.has_now:
        waking = [each for each in fine.periods if each.start.hour >= _WAKING_HOUR]
        if any(map(is_wet, fine.periods)) and not any(map(is_wet, waking)):
            return [Fact("advice.no_umbrella_by_day"), *tell_rain(window, Aspect.RAIN)[:1]]
    if _says_nothing(fine, Aspect.RAIN):
        return tell_rain(window, Aspect.RAIN)
    if any(map(is_wet, fine.periods)) or _falls_now(fine, Aspect.RAIN):
        advice = Fact("advice.umbrella")
    elif any(map(_may_be_wet, fine.periods)):
        advice = Fact("advice.folding_umbrella")
    else:
        advice = Fact("advice.no_umbrella")
    return [advice, *tell_rain(window, Aspect.RAIN)]


def tell_laundry(window: Window) -> list[Fact]:
    """Advise on hanging it out in daylight, and give the reason."""
    fine = window.finer()
    daylight = [each for each in fine.periods if each.start.hour in _DRYING_HOURS]
    if fine.whole_day and fine.by_hour and daylight:
        when = Fact("when.daytime", day=window.when)
        fine = replace(fine, periods=daylight, when=when, whole_day=False)
    periods, rain = fine.periods, tell_rain(fine, Aspect.RAIN)
    if _says_nothing(fine, Aspect.RAIN):
        return rain
    if any(map(is_wet, periods)) or _falls_now(fine, Aspect.RAIN):
        return [Fact("advice.dry_indoors"), *rain]
    if any(map(_may_be_wet, periods)):
        return [Fact("advice.watch_the_sky"), *rain]
    if max(figures_of(periods, "wind_speed"), default=0) >= STRONG_WIND:
        advice = Fact("advice.peg_well")
    elif 2 * sum(each.sky in _BRIGHT for each in periods) < len(periods):
        advice = Fact("advice.dries_slowly")
    else:
        advice = Fact("advice.dry_outside")
    sky = sky_of(periods)
    told = [advice, Fact("forecast.sky", when=fine.when, sky=sky) if sky else rain[0]]
    # It is to be taken in before the evening's rain.
    later = (each for each in window.finer().periods if each.start > periods[-1].start)
    return [*told, tell_rain(window, Aspect.RAIN)[0]] if any(map(is_wet, later)) else told
