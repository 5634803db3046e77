"""Reads 「ドア最後に開いたのいつ？」 and 「昨日の夜の最低温度は？」."""

import re
from dataclasses import dataclass, replace
from typing import Any

from .....types.calls import Call
from .....types.catalog import Device, Kind
from .....types.history import Query
from ...names.names import prefer
from ...text.folding import spell
from ...text.patterns import any_of
from ..clause import Clause, Target
from ..daily_deeds import read_daily_deed
from ..dialogue import Dialogue, Understanding
from ..meanings import Choose, ListActive, Missing, Read
from ..questions import QuestionResolver, measures
from ..readers import Sentence
from ..targets import Scope, sort_noun
from ..words import Mood, Part
from .asking import Heard, answered, asked_in, clauses_of, is_asking
from .cues import MAY_LOOK_BACK, ONLY_LINKS, Asked, rewritten

# Words that only a question about the past has, and what the grammar knows in their place.
_REWORDED = {
    re.compile(
        "(?:使|つか)っ(?=[たてと])|(?:反応|検知|感知)し|(?:見|観)(?=た|てた|ていた|とった)"
    ): "つけ",
    re.compile("(?:使|つか)い(?=まし)"): "つけ",
    re.compile("(?:終わ|おわ)っ(?=た)"): "切れ",
    re.compile("(?:開閉|開け閉め)(?:され|し)"): "開け",
    re.compile("(?<=[寒暑高低])かった|(?<=暖か|涼し)かった|(?<=あったか)かった"): "い",
    re.compile("(?<=た)の(?:は|って)$"): "?",
    re.compile("ずっと|合計で?|全部で|合わせて|今のところ|今までに?|連続で"): "",
}
_PAST_TENSE = re.compile("[っしいけめきえれてり見]た(?![いら])|っけ")
_ONGOING = re.compile("[てで]い?(?:る|ます|ん|な|へん|お|あ)|と[るうんら]|ちょる|っぱ|っ放|まま|中")
_AT_REST = re.compile(
    f"^{any_of('消 けし きえ 切 きっ きれ 止 とま とめ 停 閉 締 しま しめ とじ 施錠 ロック オフ off 終 戻 もど 帰')}"
)
_FASTENS = re.compile("^(?:か[けかっ]|掛|し)")  # of a lock
_SWITCHING = frozenset(
    [
        "lit",
        "on",
        "off",
        "start",
        "stop",
        "apply",
        "light",
        "unlight",
        "quit",
        "play",
        "dock",
        "set",
        "level",
        "be",
        "drop",
    ]
)
_OPENING = frozenset({"ajar", "open", "close", "lock", "unlock", "draw"})
_OUTDOORS = re.compile("気温|きおん")


@dataclass(frozen=True, slots=True)
class PastTalk:
    """The last turn asked this of the past, or asked which device it was about."""

    asked: Asked
    heard: Heard
    is_past: bool
    choosing: bool = False


def read_past(sentence: Sentence) -> Understanding | None:
    """Return the call that looks a device's past up."""
    dialogue, text = sentence.scope.dialogue, sentence.text
    talk = dialogue.subject if isinstance(dialogue.subject, PastTalk) else None
    if not (talk or MAY_LOOK_BACK.search(text.letters)) or not (asked := asked_in(sentence)):
        return None
    if not (talk or asked.query or asked.has_time):
        return None
    is_past = bool(_PAST_TENSE.search(spell(asked.rest).letters))
    if asked.is_due and not is_past:
        return None
    rest = spell(asked.rest)
    gaps = [(*e.span(), new) for old, new in _REWORDED.items() for e in old.finditer(rest.letters)]
    words = rewritten(rest, gaps) + "?" * asked.asks
    if follow_up := _follow_up(sentence, asked, words, talk):
        return follow_up
    if not (asked.query or asked.is_over or (asked.has_time and (is_past or not asked.is_current))):
        return None
    for heard in clauses_of(sentence, words):
        asks = is_asking(heard.clause) or asked.asks
        if asks and (found := _read(sentence.scope, asked, heard, is_past=is_past)):
            return None if read_daily_deed(sentence) else found
    return None


def _follow_up(
    sentence: Sentence, asked: Asked, words: str, talk: PastTalk | None
) -> Understanding | None:
    """Read 「昨日は？」, 「最高は？」 and 「寝室は？」, and the answer to "which?"."""
    scope, before = sentence.scope, sentence.scope.dialogue.clause
    if talk:
        timed = asked if asked.has_time else talk.asked
        query = asked.query or (
            talk.asked.query if timed.query is not Query.COMPARE else timed.query
        )
        if query in (Query.COMPARE, Query.SINCE) and asked.has_time and not asked.query:
            query = None
        cues, heard = asked.cues or talk.asked.cues, talk.heard
        asked = replace(timed, query=query, cues=cues, is_over=True)
    elif (
        before and before.is_question and scope.dialogue.devices and (asked.is_over or asked.query)
    ):
        heard = Heard(before, "ていた")
    else:
        return None
    is_past = not talk or talk.is_past or asked.interval != talk.asked.interval
    if ONLY_LINKS.fullmatch(spell(words).letters):
        fresh = words != sentence.text.source
        return _read(scope, asked, heard, is_past=is_past) if fresh else None
    for fragment in (each.clause for each in clauses_of(sentence, words)) if talk else ():
        if not (fragment.state or fragment.verb or fragment.attributes or fragment.has_setting):
            said = heard.clause.targets[-1] if heard.clause.targets else Target()
            targets = [each.with_thing_of(said) for each in fragment.targets]
            other_thing = measures(heard.clause) and any(e.has_thing for e in fragment.targets)
            choosing = talk and talk.choosing
            if not targets or Part.WH in fragment.slots or (other_thing and not choosing):
                continue
            scope = replace(scope, offered=scope.dialogue.devices if choosing else ())
            clause = replace(heard.clause, targets=targets)
            return _read(scope, asked, replace(heard, clause=clause), is_past=is_past)
    return None


def _read(scope: Scope, asked: Asked, heard: Heard, *, is_past: bool) -> Understanding | None:
    clause = replace(heard.clause, mood=Mood.QUESTION, past=False)
    if clause.state == "feel_heat" and not measures(clause):
        clause = replace(clause, attributes={"temperature"})
    if clause.slots.keys() & {Part.AMOUNT, Part.COLOR, Part.DEGREE} or clause.spared:
        return None
    heard, query = replace(heard, clause=clause), asked.query or Query.SUMMARY
    details: dict[str, Any] | None = None
    if not (measures(clause) or clause.attributes - {"mains", "state"}):
        details = _of_changes(asked, heard, is_past=is_past)
        opens = not _OPENING.isdisjoint((clause.state, clause.verb))
        clause = replace(clause, state="ajar" if opens else "lit", verb="") if details else clause
    devices: list[Device] = []
    for target in clause.targets or [Target()]:
        match _resolved(scope, asked, clause, target, is_past=is_past):
            case Read(found, of_room) if all(_is_meter(e, of_room) for e in found):
                if query.is_of_changes or (details and heard.verbs and not measures(clause)):
                    return None
                details = {"query": query.value, "measured": True}
                devices += found
            case Read(found) | ListActive(found) if details:
                devices += _likeliest(scope, found, heard)
            case Choose(found) as choice:
                talk = PastTalk(asked, heard, is_past, choosing=True)
                return Understanding((choice,), Dialogue(found, subject=talk))
            case Missing() as missing:
                return Understanding((missing,), Dialogue())
            case _:
                return None
    if not (details and devices):
        return None
    if "active" in details and all("lock" in scope.names.sorts(each) for each in devices):
        details["active"] &= not _FASTENS.match(heard.verbs)
    latest = details["query"] in (Query.LAST, Query.SINCE, Query.SUMMARY)
    if asked.interval and not (asked.is_vague and latest and "measured" not in details):
        details |= asked.interval.as_arguments()
    elif asked.is_vague and ("measured" in details or not latest):
        return None  # nobody knows when 「留守中」 was
    call = Call("history", {"entity_ids": [each.entity_id for each in devices], **details})
    return answered(
        call, dialogue=Dialogue(tuple(devices), clause, subject=PastTalk(asked, heard, is_past))
    )


def _resolved(
    scope: Scope, asked: Asked, clause: Clause, target: Target, *, is_past: bool
) -> object:
    """Return what the same question about the present would read."""
    if measures(clause) and clause.label(Part.WH) == "which":
        return None
    named = target.has_thing or target.has_place or clause.indoors
    of_weather = bool(_OUTDOORS.search(asked.rest)) and not named
    peak = asked.query in (Query.LOWEST, Query.HIGHEST)
    of_air = measures(clause) == ["temperature"]
    # 「今日の最高気温」 and 「夕方は何度？」 ask for the forecast.
    may_forecast = of_weather or (not named and not clause.attributes) or _is_outside(scope, target)
    if of_air and may_forecast and not (asked.is_over or is_past or asked.query is Query.MEAN):
        return None
    if of_weather and peak:
        clause = replace(clause, attributes={"outdoor_temperature"})
    answer = QuestionResolver(scope, clause, target).resolve()
    if of_air and not named and not isinstance(answer, Read | Choose):
        weather = [e for e in scope.fitting(sort_noun("weather")) if e.kind is Kind.WEATHER]
        return Read((weather[0],)) if weather and "setting" not in clause.attributes else answer
    if of_weather and peak and isinstance(answer, Missing | None):
        return QuestionResolver(
            scope, replace(clause, attributes={"temperature"}), target
        ).resolve()
    if isinstance(answer, Read) and not of_air and answer.devices[0].kind is Kind.WEATHER:
        return None
    return answer


def _is_outside(scope: Scope, target: Target) -> bool:
    return scope.names.is_outside(target.noun)


def _is_meter(device: Device, of_room: bool) -> bool:
    return device.kind in (Kind.SENSOR, Kind.WEATHER) or (of_room and device.kind is Kind.CLIMATE)


def _of_changes(asked: Asked, heard: Heard, *, is_past: bool) -> dict[str, Any] | None:
    """Return the arguments for something that is on or off, if the verb and its tense fit."""
    clause, query = heard.clause, asked.query or Query.SUMMARY
    if not (query.is_of_changes or query is Query.SUMMARY):
        return None
    said = {clause.state, clause.verb} - {"", "tell", "please"}
    if not said <= _SWITCHING | _OPENING or (said == {"be"} and not clause.label(Part.MODE)):
        return None
    mode = {"mode": clause.label(Part.MODE)} if Part.MODE in clause.slots else {}
    if not said:  # 「エアコンの稼働時間」, 「ドアの履歴」
        is_noun = any(each.endswith("_noun") for each in asked.cues)
        fits = (is_noun or query is Query.SINCE) and clause.targets
        return {"query": query.value, **mode} if fits else None
    if not is_past:
        if not _ONGOING.search(heard.verbs) or query in (Query.LAST, Query.FIRST):
            return None  # 「何時につく？」 is the schedule's
        if (asked.starts and query is Query.SUMMARY) or (
            query is Query.DURATION and not asked.has_time
        ):
            query = Query.SINCE
        elif query is Query.SUMMARY and not asked.is_over:
            return None
    elif query is Query.SINCE and not heard.verbs.endswith(("まま", "っぱなし")):
        query = Query.LAST  # 「昨日は何時からついてた？」
    if query is Query.SUMMARY and clause.label(Part.WH) == "amount":
        query = Query.DURATION
    active = bool(_AT_REST.match(heard.verbs)) == ("until" in asked.cues)
    return {"query": query.value, "active": active, **mode}


def _likeliest(scope: Scope, devices: tuple[Device, ...], heard: Heard) -> list[Device]:
    """「玄関開いた？」 is about its door, and 「玄関施錠した？」 about its lock."""
    locks = heard.clause.state in ("lock", "unlock") or any(
        "lock" in each.noun.tags for each in heard.clause.targets
    )
    return prefer(devices, lambda each: ("lock" in scope.names.sorts(each)) == locks)
