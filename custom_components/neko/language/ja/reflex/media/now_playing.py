"""Reads 「この曲なに？」, 「誰の曲？」 and 「今何チャンネル？」."""

import re

from .....types.calls import Call
from ...names.names import prefer
from ..clause import Clause
from ..dialogue import Dialogue, Understanding
from ..meanings import Use
from ..picking import likeliest
from ..readers import Sentence
from ..words import Mood, Part
from .players import at_work, clauses_of, is_player, is_tv, spans_of

_MAY_ASK = re.compile(
    "曲|歌|きょく|うた|音楽|ちゃん|流れ|ながれ|かかって|再生|やって|映って|あていすと|ばんど"
)
_SONG = "(?:曲|きょく|歌(?![手っ])|うた|音楽)"
_WHAT, _WHO = "(?:何|なに|なん)", "(?:誰|だれ)"
_HEARD = (
    "(?:かかっ|掛かっ|流れ|ながれ|鳴っ|再生し|再生され|[聴聞]い)(?:てい?る|と[るう]|てん|てい?ます)"
)
_CALLED = "(?:って|て|と)(?:いう|言う|ゆう)?"
# The first three make a question by themselves.
_OWN = re.compile(
    f"(?P<which_channel>(?:{_WHAT}|どこの|どの)ちゃん(?:ねる)?)"
    f"|(?P<who>{_WHO}の{_SONG}|{_WHO}が?歌っ(?:てい?る|と[るう]|てん|てい?ます)の?"
    f"|歌ってい?る(?:の|人)は?{_WHO})"
    f"|(?P<what>{_WHAT}(?:の|{_CALLED}){_SONG}|{_WHAT}(?:の{_SONG})?が?{_HEARD}の?|曲名|^曲の名前)"
    f"|(?P<song>(?:この|その|今の|いまの|現在の|{_HEARD}|再生中の)+{_SONG}(?!名)|{_HEARD}の)"
    f"|(?P<artist>歌手|あていすと|ばんど|{_WHO}の?)|(?P<album>あるばむ)"
    f"|(?P<name>(?:名前|なまえ|たいとる|題名|名)|{_WHAT}{_CALLED}(?:名前|の|ん)?|なん(?=だ|で|や|$))"
    f"|(?P<showing>{_WHAT}[がを]?(?:やって|映って)い?るの?)|(?P<channel>(?:今の|この)?ちゃんねる)"
)
_QUESTIONS = frozenset({"which_channel", "who", "what"})
_SMALL = frozenset({Part.WH, Part.ASK, Part.PRONOUN, Part.THEN, Part.ALSO, Part.STILL})


def read_now_playing(sentence: Sentence) -> Understanding | None:
    """Return the call that tells what is on."""
    text, scope = sentence.text, sentence.scope
    if not (_MAY_ASK.search(text.letters) and (spans := spans_of(_OWN, text))):
        return None
    for clause in clauses_of(sentence, spans):
        if not _asks(clause):
            continue
        own = clause.own.keys()
        if own & {"which_channel", "channel", "showing"}:
            tell = "" if "showing" in own else "channel"
            players = likeliest(scope, clause, lambda each: is_tv(scope, each))
            players = prefer([each for each in players if is_tv(scope, each)], is_player)
        else:
            tell = "album" if "album" in own else "artist" if own & {"who", "artist"} else ""
            players = at_work(scope, clause)
        if players:
            call = Call("now_playing", {"entity_id": players[0].entity_id, "tell": tell})
            return Understanding((Use(call, changes=False),), Dialogue.about(players[:1]))
    return None


def _asks(clause: Clause) -> bool:
    own, which = clause.own, clause.label(Part.WH)
    if (
        clause.mood not in (None, Mood.QUESTION, Mood.REQUEST)
        or clause.verb not in ("", "tell")
        or clause.state not in ("", "tell", "be", "lit", "level")
        or not clause.slots.keys() <= _SMALL
        or which not in ("", "which")
        or clause.attributes
        or clause.seconds
        or len(clause.targets) > 1
    ):
        return False
    if "showing" in own:  # 「何やってるの？」 is asked of the cat
        return any(each.has_thing for each in clause.targets)
    if not _QUESTIONS.isdisjoint(own):
        return True
    # 「この曲の歌手は」, but not 「この曲か」.
    detail = len(own) > 1 or list(own.values())[-1] == "object"
    about_it = "song" in own or own.keys() == {"channel"}
    return about_it and bool(which or detail or clause.verb or clause.state == "tell")
