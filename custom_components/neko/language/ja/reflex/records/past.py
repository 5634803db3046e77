"""Reads 「ドア最後に開いたのいつ？」 and 「昨日の夜の最低温度は？」."""

import re
from dataclasses import dataclass, replace
from typing import Any

from .....types.calls import Call
from .....types.catalog import Device, Kind
from .....types.history import Inquiry
from ...text.folding import spell
from ...text.patterns import any_of
from ..clause import Clause, Target
from ..daily_deeds import read_daily_deed
from ..dialogue import Dialogue, Understanding
from ..meanings import Choose, ListActive, Missing, Read
from ..readers import Sentence
from ..sensors import measures
from ..targets import Scope
from ..words import Mood, Part
from .asking import Heard, answered, asked_in, clauses_of, is_asking
from .choosing import is_meter, likeliest, resolved
from .cues import MAY_LOOK_BACK, ONLY_LINKS, Asked, rewritten

# Words that only a question about the past has, and what the grammar knows in their place.
_REWORDED = {
    re.compile(
        "(?:使|つか)っ(?=[たてと])|(?:反応|検知|感知)し|(?:見|観)(?=た|てた|ていた|とった)"
    ): "つけ",
    re.compile("(?:使|つか)い(?=まし)"): "つけ",
    re.compile("(?<=て)い(?=ました)"): "",
    re.compile("走っ(?=[たて])"): "動い",
    re.compile("(?:終わ|おわ)っ(?=た)"): "切れ",
    re.compile("(?:開閉|開け閉め)(?:され|し)"): "開け",
    re.compile("(?<=[寒暑高低])かった|(?<=暖か|涼し)かった|(?<=あったか)かった"): "い",
    re.compile("(?<=た)の(?:は|って)$"): "?",
    re.compile("ずっと|合計で?|全部で|合わせて|今のところ|今までに?|連続で"): "",
}
_PAST_TENSE = re.compile("[っしいけめきえれてり見]た(?![いら])|っけ")
# The tense of 「消えるんやったっけ」 is that of remembering it.
_RECALLED = re.compile(
    "(?<=[るくすつうむ])(?:[んの](?:(?:だっ|やっ|じゃっ|でし)た|だ|や)?)?(?:っけ|$)"
)
_ONGOING = re.compile("[てで]い?(?:る|ます|ん|な|へん|お|あ)|と[るうんら]|ちょる|っぱ|っ放|まま|中")
_AT_REST = re.compile(
    any_of("消 けし きえ 切 きっ きれ 止 とま とめ 停 閉 締 しま しめ とじ 終 戻 もど 帰")
    + f"|{any_of('施錠 ロック オフ off')}"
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
_OF_THE_LATEST = (Inquiry.LAST, Inquiry.SINCE, Inquiry.SUMMARY)
_NOW = re.compile("今|いま|現在")
_NOW_AGAIN = re.compile("(?:じゃあ?|で)?(?:今|いま|現在)は(?:どう)?")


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
    rest = spell(asked.rest)
    is_past = bool(_PAST_TENSE.search(_RECALLED.sub("", rest.letters)))
    if (asked.is_due and not is_past) or _has_its_own_sensor(sentence, asked):
        return None
    gaps = [(*e.span(), new) for old, new in _REWORDED.items() for e in old.finditer(rest.letters)]
    words = rewritten(rest, gaps) + "?" * asked.asks
    if follow_up := _follow_up(sentence, asked, words, talk):
        return follow_up
    if not (asked.query or asked.is_over or (asked.has_time and (is_past or not asked.is_current))):
        return None
    for heard in clauses_of(sentence, words):
        asks = is_asking(heard.clause) or asked.asks
        if (
            asks
            and _has_a_subject(sentence.scope, heard.clause)
            and (found := _read(sentence.scope, asked, heard, is_past=is_past))
        ):
            return None if read_daily_deed(sentence) else found
    return None


def _has_a_subject(scope: Scope, clause: Clause) -> bool:
    """Tell 「昨日何がついてた？」 from 「最近やってるの？」 and from a question about a list."""
    things = (each for target in clause.targets for each in scope.fitting(target.noun))
    if any(each.kind is Kind.TODO for each in things):
        return any(not each.has_thing for each in clause.targets)
    if clause.label(Part.WH) == "which" and clause.state == "set" and not clause.targets:
        return False  # 「今日は何してた？」 is asked of the cat
    named = clause.targets or clause.attributes or Part.WH in clause.slots or scope.dialogue.devices
    return bool(named) or clause.state == "feel_heat" or clause.secures


def _has_its_own_sensor(sentence: Sentence, asked: Asked) -> bool:
    """A sensor called 最高温度 knows today's better than the record of another."""
    if asked.is_over or asked.query not in (Inquiry.LOWEST, Inquiry.HIGHEST, Inquiry.MEAN):
        return False
    read = sentence.read(sentence.text.source, Dialogue())
    return bool(read and all(isinstance(each, Read) for each in read.requests))


def _follow_up(
    sentence: Sentence, asked: Asked, words: str, talk: PastTalk | None
) -> Understanding | None:
    """Read 「昨日は？」, 「いつから？」 and 「寝室は？」, and the answer to "which?"."""
    scope, before, letters = sentence.scope, sentence.scope.dialogue.clause, spell(words).letters
    is_new = bool(asked.query or asked.has_time)
    if talk:
        is_past = asked.query is not Inquiry.SINCE if is_new else talk.is_past
        asked, heard = _continued(talk.asked, asked), talk.heard
    elif before and before.is_question and scope.dialogue.devices:
        if not (asked.is_over or asked.query):
            return None
        is_past, heard = asked.query is not Inquiry.SINCE, Heard(before, "ている")
    else:
        return None
    if ONLY_LINKS.fullmatch(letters):
        return _read(scope, asked, heard, is_past=is_past) if is_new else None
    if not talk:
        return None
    if _NOW_AGAIN.fullmatch(letters) and not talk.choosing:
        now = Read(scope.dialogue.devices, room_temperature=bool(measures(heard.clause)))
        return Understanding((now,), replace(scope.dialogue, subject=None))
    for each in () if _NOW.search(letters) else clauses_of(sentence, words):
        if clause := _with_fragment(heard.clause, each.clause, choosing=talk.choosing):
            scope = replace(scope, offered=scope.dialogue.devices if talk.choosing else ())
            return _read(scope, asked, replace(heard, clause=clause), is_past=is_past)
    return None


def _continued(before: Asked, asked: Asked) -> Asked:
    """Keep the time and the query that a follow-up does not give again."""
    of_now = before.query in (Inquiry.COMPARE, Inquiry.SINCE)
    query = asked.query or (None if of_now and asked.has_time else before.query)
    timed = asked if asked.has_time or (of_now and asked.query) else before
    return replace(
        timed, rest=before.rest, query=query, cues=asked.cues or before.cues, is_over=True
    )


def _with_fragment(last: Clause, fragment: Clause, *, choosing: bool) -> Clause | None:
    """Return the last question about another room, device or measure."""
    if fragment.state or fragment.verb or fragment.has_setting or Part.WH in fragment.slots:
        return None
    if fragment.attributes:  # 「湿度は？」. The same measure again is asked of the present
        is_other = measures(last) and measures(fragment) not in ([], measures(last))
        return (
            replace(fragment, targets=last.targets) if is_other and not fragment.targets else None
        )
    if measures(last) and not choosing and any(each.has_thing for each in fragment.targets):
        return None
    said = last.targets[-1] if last.targets else Target()
    targets = [each.with_thing_of(said) for each in fragment.targets]
    return replace(last, targets=targets) if targets else None


def _read(scope: Scope, asked: Asked, heard: Heard, *, is_past: bool) -> Understanding | None:
    clause = replace(heard.clause, mood=Mood.QUESTION, past=False)
    if clause.state == "feel_heat" and not measures(clause):
        clause = replace(clause, attributes={"temperature"})
    if clause.slots.keys() & {Part.AMOUNT, Part.COLOR, Part.DEGREE} or clause.spared:
        return None
    talk = PastTalk(asked, replace(heard, clause=clause), is_past)
    of_state = not (measures(clause) or clause.attributes - {"mains", "state"})
    if details := _of_changes(asked, talk.heard, is_past=is_past) if of_state else None:
        opens = not _OPENING.isdisjoint((clause.state, clause.verb))
        clause = replace(clause, state="ajar" if opens else "lit", verb="")
    query = asked.query or Inquiry.SUMMARY
    may_measure = not (query.is_of_changes or (details and heard.verbs))
    devices: list[Device] = []
    for target in clause.targets or [Target()]:
        match resolved(scope, asked, clause, target, is_past=is_past):
            case Read(found, of_room) if may_measure and all(is_meter(e, of_room) for e in found):
                details = {"query": query.value, "measured": True}
                devices += found
            case Read(found) | ListActive(found) if details:
                devices += likeliest(scope, found, heard)
            case Choose(found) as choice:
                return Understanding(
                    (choice,), Dialogue(found, subject=replace(talk, choosing=True))
                )
            # 「昨日アイロンかけた？」 may be in the activity log.
            case Missing() as missing if not details:
                return Understanding((missing,), Dialogue())
            case _:
                return None
    if not (details and devices and (call := _call(scope, talk, devices, details))):
        return None
    return answered(call, dialogue=Dialogue(tuple(devices), clause, subject=talk))


def _call(
    scope: Scope, talk: PastTalk, devices: list[Device], details: dict[str, Any]
) -> Call | None:
    asked, arguments = talk.asked, {"entity_ids": [each.entity_id for each in devices], **details}
    if details.get("active") and all("lock" in scope.names.sorts(each) for each in devices):
        arguments["active"] = not _FASTENS.match(talk.heard.verbs)
    # The last change answers 「さっき開いた？」, but nobody knows when 「留守中」 was.
    latest = "measured" not in details and details["query"] in _OF_THE_LATEST
    if asked.interval and not (asked.is_vague and latest):
        return Call("history", arguments | asked.interval.as_arguments())
    return None if asked.is_vague and not latest else Call("history", arguments)


def _of_changes(asked: Asked, heard: Heard, *, is_past: bool) -> dict[str, Any] | None:
    """Return the arguments for something that is on or off, if the verb and its tense fit."""
    clause, query = heard.clause, asked.query or Inquiry.SUMMARY
    if not (query.is_of_changes or query is Inquiry.SUMMARY):
        return None
    said = {clause.state, clause.verb} - {"", "tell", "please"}
    if not said <= _SWITCHING | _OPENING or (said == {"be"} and not clause.label(Part.MODE)):
        return None
    mode = {"mode": clause.label(Part.MODE)} if Part.MODE in clause.slots else {}
    if not said:  # 「エアコンの稼働時間」, 「ドアの履歴」
        is_noun = any(each.endswith("_noun") for each in asked.cues)
        fits = (is_noun or query is Inquiry.SINCE) and clause.targets
        return {"query": query.value, **mode} if fits else None
    if not is_past:
        if not _ONGOING.search(heard.verbs) or query in (Inquiry.LAST, Inquiry.FIRST):
            return None  # 「何時につく？」 is the schedule's
        if (asked.starts and query is Inquiry.SUMMARY) or (
            query is Inquiry.DURATION and not asked.has_time
        ):
            query = Inquiry.SINCE
        elif query is Inquiry.SUMMARY and not asked.is_over:
            return None
    elif query is Inquiry.SINCE and not heard.verbs.endswith(("まま", "っぱなし")):
        query = Inquiry.LAST  # 「昨日は何時からついてた？」
    if query is Inquiry.SUMMARY and clause.label(Part.WH) == "amount":
        query = Inquiry.DURATION
    active = bool(_AT_REST.match(heard.verbs)) == ("until" in asked.cues)
    return {"query": query.value, "active": active, **mode}
