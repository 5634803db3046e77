"""Reads 「もう一回言って」, 「え、なんて？」 and 「聞こえなかった」."""

import re

from ..dialogue import Understanding
from ..meanings import Simple
from ..readers import Sentence
from ..words import Mood
from .pieces import words_of

_CUE = re.compile("も[ういっ]|再度|わんもあ|[何聞]|なん|き[こき]|返|かえ|直|なお|ぱどん")
_ASKING = (Mood.REQUEST, Mood.WISH, Mood.ABILITY)
_WORDS = {"again", "that", "slightly", "speak", "tell", "repeat", "make"}
_NOT_HEARD = {"missed", "unheard", "pardon"}
_ONCE_MORE = re.compile("度(?!して)")
_PUZZLED = re.compile("(?:えっ?|ん|はい?)(?:なに|何)?")


def read_again(sentence: Sentence) -> Understanding | None:
    """Return the request, which comes before any answer in the speaker's own words."""
    letters, last = sentence.text.letters, sentence.scope.dialogue
    if not (_CUE.search(letters) and (said := words_of(sentence))):
        return None
    labels, asked = said.labels, said.verbs(*_ASKING)
    if labels - _WORDS - _NOT_HEARD or said.verbs(Mood.PROHIBITION) or said.reason:
        return None
    if "unheard" in labels and not re.search("[聞き][こき]", letters):  # 「わからない」
        return None
    # After an order to the TV, 「聞こえない」 is about that.
    of_the_cat = sentence.scope.situation.voicing.just_spoke and not last.acted
    unheard = labels & _NOT_HEARD - (set() if of_the_cat else {"unheard"})
    if "make" in labels:  # 「あれ、なんとかして」
        unheard -= {"pardon"}
    again = "repeat" in asked or ("again" in labels and asked & {"speak", "tell"})
    # The clause grammar would read 「もう一度お願い」 as one more degree.
    once_more = labels - {"that"} <= {"again", "make"} and _ONCE_MORE.search(letters)
    if again or unheard or (once_more and "again" in labels and not last.acted):
        return Understanding((Simple.AGAIN,), last)
    return None


def read_once_more(sentence: Sentence) -> Understanding | None:
    """Return it for a bare 「もう一回」 or 「え？」 that nothing else has a use for."""
    text, scope = sentence.text, sentence.scope
    if not scope.situation.voicing.just_spoke:
        return None
    puzzled = _PUZZLED.fullmatch(text.letters) and text.source.rstrip().endswith(("?", "？"))
    said = words_of(sentence) if _CUE.search(text.letters) else None
    more = said and "again" in said.labels and said.labels <= {"again", "that", "make"}
    # 「もう一回して」 wants the deed.
    if puzzled or (more and not text.letters.endswith("して")):
        return Understanding((Simple.AGAIN,), scope.dialogue)
    return None
