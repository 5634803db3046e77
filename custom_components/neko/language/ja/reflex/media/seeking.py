"""Reads 「30秒戻して」 and 「最初から」, whose times put nothing off."""

import re
from dataclasses import replace

from .....types.commands import Action, Command
from ..clause import LIGHT_VERBS, Clause
from ..dialogue import Understanding
from ..picking import order
from ..readers import Sentence
from ..words import Part
from .players import at_work, is_evident, orders_of, spans_of

_USUAL_S = 10  # for 「ちょっと巻き戻して」
_MAY_SEEK = re.compile(
    "[秒分間].{0,8}(?:戻|もど|送|飛ば|とば|進|すす|すきっぷ|先|ところ|から)|びょう|巻き?戻|まきもど|早送|はやおく"
    "|最初|さいしょ|[初始]めから|はじめから|頭|曲.{0,2}もう[1一]|もう[1一][回度](?:かけ|流し|再生)"
)
_OWN = re.compile(
    "(?P<rewind>(?:巻き?戻|まきもど)(?:し(?=[しを]|お願|$)|す$)?)|(?P<wind>早送り|はやおくり|(?<=[秒分])送って)"
    "|(?P<start>(?:最初|さいしょ|[初始]め|はじめ|頭)(?:から|に|まで|へ)(?:やり(?=直))?|頭出し)"
    "|(?P<again>もう[1一][回度])|(?P<before>(?<=[秒分間半])前)|(?P<after>(?<=[秒分間半])先)"
    "|(?P<point>のところ|のとこ|地点)|(?P<song>(?:この|今の|いまの|同じ)(?:曲|歌))"
)
_PLAYING = (*LIGHT_VERBS, "play", "apply", "enjoy")
_WAYS = {"back": -1, "dock": -1, "next": 1, "forward": 1}


def read_seek(sentence: Sentence) -> Understanding | None:
    """Return the order to move within what is playing."""
    text, scope = sentence.text, sentence.scope
    if not _MAY_SEEK.search(text.letters):
        return None
    for clause in orders_of(sentence, spans_of(_OWN, text)):
        if clause.attributes or Part.WHEN in clause.slots or not (command := _command(clause)):
            continue
        players = at_work(scope, clause, music="song" in clause.own)
        plain = not clause.own.keys().isdisjoint(("rewind", "wind", "song"))
        # A TV that plays a recording may only say that it is on. A timer has minutes too.
        last = scope.dialogue
        of_a_timer = scope.situation.timers.names or (last.subject and not last.devices)
        watched = command.step and any(map(scope.is_known_active, players)) and not of_a_timer
        if players and (plain or watched or is_evident(scope, clause, players)):
            return order(scope, replace(clause, seconds=0), players, command)
    return None


def _command(clause: Clause) -> Command | None:
    own, verb, seconds = clause.own, clause.verb, clause.seconds
    replays = "again" in own and ("song" in own or (len(own) == 1 and verb in ("play", "apply")))
    if "start" in own or replays:
        restarts = verb in (*_PLAYING, "back", "dock", "restart") and not seconds
        return Command(Action.SEEK, 0) if restarts else None
    if "rewind" in own or "wind" in own:
        step = (seconds or _USUAL_S) * (-1 if "rewind" in own else 1)
        return Command(Action.SEEK, step=step) if verb in LIGHT_VERBS else None
    if not seconds:
        return None
    way = -1 if "before" in own else 1 if "after" in own else 0
    if "point" in own or (not way and clause.absolute):
        # 「30分で戻して」 is for later, and 「5分に戻して」 for a timer.
        sure = "point" in own or (verb in ("next", "forward") and "at" not in clause.particles)
        return Command(Action.SEEK, seconds) if sure and verb in (*_PLAYING, *_WAYS) else None
    if way and verb in _PLAYING and verb and "from" in clause.particles:
        return Command(Action.SEEK, step=way * seconds)  # 「10秒前から再生して」
    agrees = verb in _WAYS and way in (0, _WAYS[verb])
    return Command(Action.SEEK, step=_WAYS[verb] * seconds) if agrees else None
