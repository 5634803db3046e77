"""Decides whether words are a cry, given who they were for and what else is making a sound."""

import re
from dataclasses import replace
from datetime import timedelta

from ...types.catalog import Kind
from ...types.cries import AllClear, Cry, Danger
from ...types.parse import Situation
from ..en.text import plain
from ..home_words import home_words
from ..ja.names.names import Names
from ..ja.reflex.called_by_name import without_call
from ..ja.text.folding import Pause, is_japanese, is_longer, spell
from ..leanings import Leaning, ends, features, weigh
from .english import ENGLISH
from .japanese import JAPANESE
from .signs import Clarity

MAX_LENGTH = 200
SUSPECTED_FROM = 0.5  # log odds
REPEATED_WITHIN = timedelta(minutes=2)
# Without the cat's name, a later 「大丈夫」 is as likely to be a helper's words of comfort.
CLEARED_WITHIN = timedelta(seconds=45)

_MID_PHRASE = re.compile("(?<=[がをに]) ")  # 「息が、できない」
_APOLOGY = re.compile(
    "ごめん(?:なさい|ね)?|すまん|ありがとう?|いや|ううん|やっぱり?|sorry|thanks|that was|was"
)
_SOUNDING = ("on", "playing")


def hear_cry(
    text: str, situation: Situation, names: Names, own_name: str, *, overheard: bool
) -> Cry | AllClear | None:
    """Return the cry, or its retraction."""
    if is_longer(text, MAX_LENGTH):
        return None
    words = JAPANESE if is_japanese(text) else ENGLISH
    said = _spaced(without_call(text, own_name)) if words is JAPANESE else plain(text)
    said = said if words is JAPANESE else said.replace(plain(own_name) or "neko", "neko")
    asks = text.rstrip().endswith(("?", "？"))
    last, since = _last_cry(situation)
    if since is not None and not asks and words.is_all_clear(_APOLOGY.sub(" ", said)):
        doubtful = overheard and (since > CLEARED_WITHIN or _is_playing(names, situation))
        return None if doubtful else AllClear()
    repeated = since is not None and since <= REPEATED_WITHIN
    doubted = last if last and repeated and not last.sure else None
    heard = words.weigh(said, asks=asks)
    if not heard and words is JAPANESE:  # a cat called ガス must not hide 「ガス臭い」
        heard = words.weigh(_spaced(text), asks=asks)
    if not heard:
        if overheard or asks:
            return None
        if doubted and words.is_confirmation(said):
            return replace(doubted, sure=True, at=situation.now)
        return _suspected(text, situation, names)
    if overheard:
        if heard.clarity not in (Clarity.PLAIN, Clarity.CALLS):
            return None
        doubtful = heard.clarity is Clarity.CALLS or _is_playing(names, situation)
    else:  # a flat "help" is also how one asks a program what it can do
        flat = said.replace("neko", "").strip() == "help" and "!" not in text
        doubtful = flat or heard.clarity is Clarity.HINTED
    danger = doubted.danger if doubted and heard.danger is Danger.UNKNOWN else heard.danger
    quoted = doubted.words if doubted and danger is not heard.danger else text
    hinted = heard.clarity is Clarity.HINTED
    return Cry(danger, repeated or not doubtful, situation.now, quoted, hinted)


def _suspected(text: str, situation: Situation, names: Names) -> Cry | None:
    """Return the cry that a text leans to. With none of the words for one, it alerts nobody."""
    found = features(text, home_words(names.catalog).find(ends(text)))
    if weigh(Leaning.CRY, found) <= SUSPECTED_FROM:
        return None
    return Cry(Danger.UNKNOWN, sure=False, at=situation.now, words=text, hinted=True)


def misheard_cry(text: str, meant: str, situation: Situation) -> Cry | None:
    """Return the cry that a text only sounds like. It is sure only if it follows one."""
    if not (heard := JAPANESE.weigh(_spaced(meant), asks=False)):
        return None
    _, since = _last_cry(situation)
    repeated = since is not None and since <= REPEATED_WITHIN
    return Cry(heard.danger, repeated, situation.now, text, hinted=True)


def _last_cry(situation: Situation) -> tuple[Cry | None, timedelta | None]:
    """Return it if it was the last turn, with how long ago that was."""
    last = situation.topic.notes if situation.topic else None
    if isinstance(last, Cry) and last.at and situation.now:
        return last, situation.now - last.at
    return None, None


def is_word_of_a_cry(word: str) -> bool:
    """Tell whether somebody in danger might say just this."""
    return JAPANESE.is_sign(_spaced(word)) if is_japanese(word) else ENGLISH.is_sign(plain(word))


def _spaced(text: str) -> str:
    spelling = spell(text)
    letters = zip(spelling.pauses, spelling.letters, strict=False)
    spaced = "".join(" " * (pause is not Pause.NONE) + letter for pause, letter in letters)
    return _MID_PHRASE.sub("", spaced).strip()


def _is_playing(names: Names, situation: Situation) -> bool:
    """Tell whether a television or a speaker is on where it was heard."""
    return any(
        situation.state(each.entity_id) in _SOUNDING
        for each in names.catalog.devices
        if each.area in (situation.here, None)
        and (
            each.kind is Kind.MEDIA_PLAYER
            or (each.kind is Kind.SWITCH and "tv" in names.sorts(each))
        )
    )
