"""Reads 「しばらく静かにして」, 「独り言やめて」 and 「マイクをオフにして」, and their ends."""

import re
from datetime import datetime

from .....types.calls import Call
from .....types.own_voice import Voicing, hush_call, microphone_call, monologue_call
from ...time import Purpose, SaidTime, timing_of
from ..words import Mood
from .pieces import VoiceWords

ASKING = (Mood.REQUEST, Mood.WISH, Mood.ABILITY, Mood.INTENTION)
TALKS = re.compile("[話喋]|はな|しゃべ")
HEARING = {"microphone", "ears", "eavesdrop", "our_talk", "listen"}
UNPROMPTED = {"monologue", "unasked", "sometimes", "if_called"}
_ANYWHERE = {"fine", "own", "make", "slightly", "more", "greatly", "that", "noisy"}
_SPEAKS = {"speak", "address", "utter"}
_ENDS = {"stop", "off", "unwanted"}
_HOW_LONG = {"awhile", "time", "till"}
_OF_TALK = {*_ANYWHERE, *_SPEAKS, *_ENDS, *_HOW_LONG, "talking", "silence", "quiet", "voice"}


def microphone(said: VoiceWords) -> Call | None:
    """Return the call, for a sentence about its microphone or its listening."""
    labels, asked = said.labels, said.verbs(*ASKING) - {"make"}
    forbidden = said.verbs(Mood.PROHIBITION)
    if labels - HEARING - {"mute", "awhile", "talking"} - _ANYWHERE - asked:
        return None
    if "microphone" not in labels:
        # 「もう聞かないで」 only says not to ask again.
        overhears = labels & {"our_talk", "eavesdrop"} or "話" in said.reason
        deaf = (forbidden and overhears and not asked) or ("ears" in labels and asked == {"cover"})
        return microphone_call(on=False) if deaf else None
    if forbidden and "eavesdrop" not in labels:
        return None
    if asked and asked <= {"off", "stop", "mute"}:
        lifts = "mute" in said.labels and len(asked) > 1  # 「ミュートをオフにして」
        return microphone_call(on=lifts)
    lifts = asked - {"mute"} in ({"on"}, {"back"}, {"release"})
    return microphone_call(on="mute" not in asked or "release" in asked) if lifts else None


def monologue(said: VoiceWords, now: datetime | None) -> Call | None:
    """Return the call, for a sentence with 独り言 or 勝手に in it. For a time, it is a hush."""
    if said.labels - _OF_TALK - UNPROMPTED - {"on", "back", "listen"}:
        return None
    asked, forbidden = said.verbs(*ASKING) - {"make"}, said.verbs(Mood.PROHIBITION)
    if not said.labels & {"monologue", "talking", *_SPEAKS}:
        return None
    if "if_called" in said.labels:
        return monologue_call(on=False) if asked and asked <= _SPEAKS else None
    complains = said.verbs(Mood.REMARK) & {"noisy", "unwanted"}
    if forbidden & {*_SPEAKS, "make"} or asked & {*_ENDS, "silence"} or (complains and not asked):
        return _for_a_time(said, now) if said.labels & _HOW_LONG else monologue_call(on=False)
    # 「独り言言って」 asks for one now, and 「独り言言っていいよ」 allows them.
    allows = said.verbs(Mood.WISH) & {*_SPEAKS, "make"} or asked & {"on", "back", "listen"}
    allows = allows or (asked & _SPEAKS if said.labels & {"unasked", "sometimes"} else set())
    return monologue_call(on=True) if allows and not said.labels & {"time", "till"} else None


def hush(said: VoiceWords, now: datetime | None, voicing: Voicing, *, free: bool) -> Call | None:
    """Return the call that begins or ends the quiet.

    A bare 「静かにして」 is for the cat if it has just spoken, or is `free` of any last order.
    """
    labels, asked, hushed = said.labels, said.verbs(*ASKING), voicing.hushed
    forbidden = said.verbs(Mood.PROHIBITION)
    if labels - _OF_TALK - {"release", "on"}:
        return None
    quietly = labels & {"quiet", "silence"}
    lifted = (quietly and (forbidden & {"make", "silence"} or "release" in asked)) or (
        hushed and "quiet" in labels and asked & {"stop", "off"}
    )
    resumed = "talking" in labels and "on" in asked
    allowed = said.verbs(*ASKING, Mood.QUESTION) if hushed else said.verbs(Mood.WISH)
    if lifted or resumed or (allowed & _SPEAKS and not quietly and (hushed or _permits(said))):
        return None if labels & _HOW_LONG else hush_call(until=0)
    if asked & {*_SPEAKS, "release", "on"} or forbidden - _SPEAKS:
        return None
    # With no time, 「しゃべるのやめて」 is a ストップ.
    pauses = "talking" in labels and asked & _ENDS and labels & _HOW_LONG
    # 「もう言わないで」 is about something that it said.
    gags = forbidden and (labels & {*_HOW_LONG, "voice"} or TALKS.search(said.letters))
    surely = "silence" in asked or gags or pauses
    unsaid = not any(each.mood for each in said.pieces if "noisy" not in each.labels)
    bare = unsaid and "かに" in said.letters  # and not 「静かだね」
    calms = "quiet" in labels and "voice" not in labels and (asked == {"make"} or bare)
    scolds = said.verbs(Mood.REMARK) == {"noisy"} and unsaid and "voice" not in labels
    meant = voicing.just_spoke or labels & _HOW_LONG or "own" in labels
    if surely or (calms and (meant or free)) or (scolds and (meant or said.named)):
        return _for_a_time(said, now)
    return None


def _permits(said: VoiceWords) -> bool:
    """「話してほしい」 wants a story."""
    return said.letters.endswith(("いい", "いいよ", "いいぞ", "ええよ", "ええで", "いいですよ"))


def _for_a_time(said: VoiceWords, now: datetime | None) -> Call | None:
    times = [each.time for each in said.pieces if each.time]
    if not times:
        return hush_call()
    if len(times) > 1 or now is None or times[0].every or times[0].sun:
        return None
    when, till = times[0], "till" in said.labels
    if when.is_length and when.seconds:
        later = when.seconds < 0 or (when.after and not till)  # 「10分後に黙って」
        return None if later else hush_call(seconds=when.seconds)
    if (
        not till and when.days == 0 and not when.has_clock
    ):  # 「今日は」 and 「今夜は」 last the night
        when, till = SaidTime(hour=7, exact=True), True
    if not (till and (timing := timing_of(when, now, Purpose.WAKING))):
        return None
    return hush_call(until=timing.at.replace(tzinfo=timing.at.tzinfo or now.tzinfo).timestamp())
