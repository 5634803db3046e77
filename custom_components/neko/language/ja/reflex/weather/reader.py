"""Turns a question about the weather into the forecast that answers it."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import groupby

from .....types.calls import Call
from .....types.catalog import Device, Kind
from .....types.facts import Fact
from .....types.weather import Aspect
from ...names.weather_entities import weather_entity
from ...text.folding import Pause, Spelling, fold, spell
from ...text.patterns import any_of
from ...time import SaidTime
from ..calls import period_arguments
from ..covering import WordCut, small_words
from ..dialogue import ANY_TIME, Dialogue, Understanding
from ..meanings import Agenda, Forecast, Read, Request, Say, Use
from ..readers import Sentence
from ..unanswerable_questions import opens_with_a_remark
from .aspects import NOT_FORECAST, OF_THE_SUN, aspects_of
from .cutting import cut_up
from .periods import WEEK, ForecastSpan, span_of

MAX_ASPECTS = 3

_MAY_BE_WEATHER = re.compile(
    "[天雨雪雷霧晴曇風傘降寒暑暖涼冷温湿乾干着袖靴套]|"
    + any_of(
        "予報 予想 見通 気象 空 確率 最高 最低 氷点 何度 なんど 何℃ 紫外 uv 日焼 日差 日ざし 花粉"
        " 黄砂 警報 注意報 洗濯 服装 手袋 羽織 合羽 積 止む 止み 止ん 止ま 夕立 真夏 日の 日没 日暮"
        " 日が 日沈 夜明 夜が 夕暮 てんき よほう きおん しつど かくりつ あめ ゆき はれ くも かさ"
        " かぜ かみなり ふる ふり ふら ふって やむ やみ やん やま さむ さぶ あつ あった あたた"
        " すずし ぬく ひえ ほせ かわ せんたく うわぎ かふん たいふう しがいせん ひので ひのいり"
        " コート ジャ ダウン セーター カーディガン マフラー サングラス カッパ ブーツ ジメ 折りたた"
        " 荒れ 暗くな 凍 熱中 蒸"
    )
)
_REMARK = re.compile("(?:[ねよわさ]|ねえ|なあ?|のう)$")
_ORDER_OR_DEED = re.compile("(?:(?<!く)て|(?<![だや]っ)た)$")
_MEASURED = re.compile("(?:今朝|けさ)[^外気予]*$")  # 「今朝の温度は？」
_QUOTED = re.compile("(?:って|と|ように)$")
_OF_A_ROOM_TOO = {Aspect.TEMPERATURE, Aspect.FEEL, Aspect.HUMIDITY}
_IN_THE_STATE = {Aspect.ALL, Aspect.SKY, Aspect.RAIN, Aspect.SNOW, Aspect.TEMPERATURE, Aspect.FEEL}
_TIMES = {"time", "days", "week", "soon"}


@dataclass(frozen=True, slots=True)
class _WeatherTalk:
    """What was asked, for 「明日は？」 and 「最低気温は？」."""

    aspects: tuple[str, ...]
    span: ForecastSpan | None = None  # if no time was said
    town: str = ""


def read_weather(sentence: Sentence) -> Understanding | None:
    """Read 「傘いる？」, 「週末の天気は？」 or 「日の入り何時？」."""
    text, situation, dialogue = sentence.text, sentence.scope.situation, sentence.scope.dialogue
    last = dialogue.subject if isinstance(dialogue.subject, _WeatherTalk) else None
    if not (last or _MAY_BE_WEATHER.search(text.letters)):
        return None
    cuts = cut_up(text, small_words(sentence.lexicon))
    now = situation.now or datetime.combine(situation.today or ANY_TIME.date(), ANY_TIME.time())
    if not cuts or not (talk := _talk(text, cuts, now, last)) or not _asks(text, cuts, talk, last):
        return None
    if opens_with_a_remark(text.source) or _is_a_record(cuts, talk) or _ends_otherwise(text, cuts):
        return None
    if _is_for_later(text, cuts) or _is_of_a_fan(sentence, cuts, talk):
        return None
    names = sentence.scope.names
    if talk.town and (names.is_room(talk.town) or _is_an_appliance(sentence, talk.town)):
        return None
    if _OF_A_ROOM_TOO.issuperset(talk.aspects) and _is_indoors(sentence, cuts, talk):
        return None
    requests = [_request(sentence, cuts, replace(talk, aspects=(a,)), now) for a in talk.aspects]
    # 「今の天気と気温」 is one reading.
    distinct = tuple(each for each, _ in groupby(requests) if each)
    return Understanding(distinct, Dialogue(subject=talk)) if all(requests) else None


def read_forecast(said: str, now: datetime) -> Call | None:
    """Return the call for 「明日の午後の雨」 or 「大阪 3日間」. This blocks the first time."""
    text = spell(said)
    talk = (cuts := cut_up(text)) and _talk(text, cuts, now, _WeatherTalk((Aspect.ALL,)))
    if not talk or len(talk.aspects) > 1 or (aspect := talk.aspects[0]) in NOT_FORECAST:
        return None
    span = talk.span or ForecastSpan()
    if aspect in OF_THE_SUN:
        return None if talk.town else _sun(aspect, span, now)
    town = {"town": talk.town} if talk.town else {}
    period = period_arguments(Agenda(span.days_ahead, span.days, span.hours))
    return Call("forecast", {**period, "about": str(aspect), **town})


def _talk(
    text: Spelling, cuts: list[WordCut], now: datetime, last: _WeatherTalk | None
) -> _WeatherTalk | None:
    kinds = {cut.kind for cut in cuts}
    aspects, towns = aspects_of(cuts), [cut for cut in cuts if cut.kind == "town"]
    if aspects is None or len(aspects) > MAX_ASPECTS:
        return None
    # 「兵庫の神戸」 is one town, and 「大阪と神戸」 two.
    if towns[1:] and text.letters[towns[0].end : towns[-1].start] not in ("", "の"):
        return None
    town = towns[-1].value if towns else ""
    if not aspects:  # 「明日は？」 and 「大阪は？」
        if not last or "predicate" in kinds or kinds.isdisjoint({*_TIMES, "town", "here", "now"}):
            return None
        aspects, town = list(last.aspects), town or ("" if "here" in kinds else last.town)
    elif last and kinds.isdisjoint({*_TIMES, "here", "outside", "now"}):
        town = town or last.town
    if kinds.isdisjoint(_TIMES):
        same = last and not ("now" in kinds or any(_is_now(cut) for cut in cuts))
        return _WeatherTalk(tuple(aspects), last.span if last and same else None, town)
    before = last.span if last and kinds & _TIMES == {"time"} else None
    span = span_of(text, cuts, now, before or ForecastSpan())
    return _WeatherTalk(tuple(aspects), span, town) if span else None


def _is_now(cut: WordCut) -> bool:
    return cut.kind == "verb" and "now" in cut.value


def _is_a_record(cuts: list[WordCut], talk: _WeatherTalk) -> bool:
    """「今日の最高温度」 and 「最高湿度」 are what a sensor has measured."""
    words = {(cut.kind, cut.value) for cut in cuts if cut.kind in ("thing", "heading")}
    extreme = words & {("thing", ("high",)), ("thing", ("low",))}
    measured = words & {("thing", ("temperature",)), ("heading", ("humidity",))}
    return bool(extreme and measured) and not (talk.span and talk.span.days_ahead)


def _ends_otherwise(text: Spelling, cuts: list[WordCut]) -> bool:
    """「傘持った？」 and 「天気を調べて、いいようにして」 end in some other verb."""
    said = [cut for cut in cuts if cut.kind not in ("filler", "asks")]
    return bool(
        said and said[-1].kind == "small" and _ORDER_OR_DEED.search(text.letters, 0, said[-1].end)
    )


def _is_for_later(text: Spelling, cuts: list[WordCut]) -> bool:
    """「7時に天気教えて」 and 「明日の朝、傘がいるって教えて」 are for the schedule."""
    if not (tells := next((cut for cut in cuts if cut.kind == "tells"), None)):
        return False
    quotes = _QUOTED.search(text.letters, 0, tells.start)
    return bool(quotes) or any(_is_deadline(text, cut) for cut in cuts)


def _is_of_a_fan(sentence: Sentence, cuts: list[WordCut], talk: _WeatherTalk) -> bool:
    """Tell whether 「風強い？」 follows an order for something that blows."""
    blows = any(each.kind in (Kind.FAN, Kind.CLIMATE) for each in sentence.scope.dialogue.devices)
    placed = talk.span or talk.town or any(cut.kind == "outside" for cut in cuts)
    return blows and Aspect.WIND in talk.aspects and not placed


def _is_deadline(text: Spelling, cut: WordCut) -> bool:
    if cut.kind != "time" or text.letters.startswith(("の", "は"), cut.end):
        return False
    said: SaidTime = cut.value
    return said.after or said.hour is not None or text.letters.startswith("に", cut.end)


def _asks(
    text: Spelling, cuts: list[WordCut], talk: _WeatherTalk, last: _WeatherTalk | None
) -> bool:
    """Tell it from 「明日は雨だよ」, where there may be no question mark."""
    if Pause.QUESTION in text.pauses or any(cut.kind in ("asks", "tells", "when") for cut in cuts):
        return True
    if _REMARK.search(text.letters):
        return False
    final = next(cut for cut in reversed(cuts) if cut.kind != "filler")
    if final.kind == "particle":
        return text.letters[final.start : final.end] in ("は", "の")
    if final.kind == "feeling":  # 「今日寒い」 is a complaint
        return any(cut.kind == "time" for cut in cuts) and talk.span != ForecastSpan()
    if final.kind == "time":
        return bool(last or final.value.sun) or any(cut.kind == "heading" for cut in cuts)
    return final.kind in ("heading", "verb", "predicate") and not _is_now(final)


def _is_an_appliance(sentence: Sentence, name: str) -> bool:
    names = sentence.scope.names
    return names.is_device(name) and not weather_entity(names.catalog.devices, name)


def _is_indoors(sentence: Sentence, cuts: list[WordCut], talk: _WeatherTalk) -> bool:
    """Tell whether a sensor answers 「今日の湿度は？」, or nothing makes it the weather's."""
    if talk.town:
        # 「ロシアって寒い？」 asks of no day.
        return talk.aspects == (Aspect.FEEL,) and not talk.span
    if talk.span and talk.span != ForecastSpan():
        if Aspect.FEEL in talk.aspects:
            return any(cut.kind == "here" for cut in cuts)
        return bool(_MEASURED.search(sentence.text.letters))
    plainly = sentence.read(sentence.text.source, Dialogue())
    for request in plainly.requests if plainly else ():
        if isinstance(request, Read) and request.devices[0].kind is Kind.WEATHER:
            return False
        if not isinstance(request, Forecast):
            return True
    return not (talk.span or any(cut.kind == "outside" for cut in cuts))


def _request(
    sentence: Sentence, cuts: list[WordCut], talk: _WeatherTalk, now: datetime
) -> Request | None:
    devices, span = sentence.scope.names.catalog.devices, talk.span or ForecastSpan()
    (aspect,) = talk.aspects
    if aspect in NOT_FORECAST:
        today = span == ForecastSpan() and not talk.town
        if today and (sensors := _sensors(devices, NOT_FORECAST[aspect])):
            return Read(sensors)
        return _declined(sentence, Fact("forecast.lacks", what=Fact(f"weather.{aspect}")))
    device = weather_entity(devices, talk.town)
    if talk.town and (aspect in OF_THE_SUN or not device):
        return _declined(sentence, Fact("forecast.elsewhere", town=talk.town))
    if aspect in OF_THE_SUN:
        return Use(_sun(aspect, span, now), changes=False)
    if not device:
        # A model can judge a coat by a thermometer.
        return None if aspect == Aspect.COAT else _declined(sentence, Fact("forecast.no_weather"))
    about = Aspect(aspect)
    if not talk.span and _is_of_the_present(about, cuts):
        return Read((device,))
    if (
        not talk.span
        and about in (Aspect.SNOW, Aspect.SKY)
        and any(cut.kind == "when" for cut in cuts)
    ):
        span = ForecastSpan(days=WEEK)
    return Forecast(device, span.days_ahead, span.hours, span.days, about, undated=not talk.span)


def _is_of_the_present(about: Aspect, cuts: list[WordCut]) -> bool:
    if any(cut.value == ("forecast",) for cut in cuts) or about not in _IN_THE_STATE:
        return False
    said_now = any(cut.kind in ("now", "outside") or _is_now(cut) for cut in cuts)
    coming = any(cut.kind == "verb" and not _is_now(cut) for cut in cuts)
    return not coming and (said_now or about in (Aspect.ALL, Aspect.TEMPERATURE))


def _declined(sentence: Sentence, fact: Fact) -> Say | None:
    """Leave it to a model only if that could look it up."""
    return None if sentence.scope.situation.can_search else Say(fact)


def _sensors(devices: tuple[Device, ...], words: tuple[str, ...]) -> tuple[Device, ...]:
    meters = (each for each in devices if each.kind in (Kind.SENSOR, Kind.BINARY_SENSOR))
    return tuple(each for each in meters if any(w in fold(n) for n in each.names for w in words))


def _sun(event: str, span: ForecastSpan, now: datetime) -> Call:
    day = now.date() + timedelta(span.days_ahead)
    return Call("clock", {"tell": str(event), "day": day.isoformat()})
