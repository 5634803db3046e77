"""What these readers share: the endings of a request, and the test that nothing else is said."""

import re

from .....types.calls import Call
from ...text.patterns import any_of
from ..dialogue import Dialogue, Understanding
from ..meanings import Use
from ..readers import Sentence
from ..routines.greetings import is_covered
from ..routines.values import PLEASE

ASKING = (
    f"(?:みて?)?{PLEASE}(?:くれる|くれんか|ん[かね]|くれへん|ますか|けろ|ごらん|みて"
    f"|て)?[ねよやなえお]{{0,2}}"
)
WONDERING = (
    any_of(
        "の ん のか んか んだ んや んじゃ のじゃ ねん んです のです か かな かい かね かしら"
        " っけ と よ んじゃが んだけど"
    )
    + "{0,3}"
)
_REASON = re.compile(".+(?:[るたいだやむくう]から|ので|るけん|の[間あ](?:いだ)?|の体操に)")
CAT = any_of("自分 あなた あんた きみ 君 お前 おまえ お前さん おまえさん おぬし")


def all_of(
    sentence: Sentence, pattern: re.Pattern[str], *, reasoned: bool = False
) -> re.Match[str] | None:
    """Return the last match, if there are only fillers and the cat's name beside it.

    What is `reasoned` may also follow any reason: 「かくれんぼするから」.
    """
    text = sentence.text
    found = list(pattern.finditer(text.letters))
    spans = [each.span() for each in found]
    if found and reasoned and (reason := _REASON.match(text.letters, 0, found[0].start())):
        spans.append(reason.span())
    covers = found and is_covered(sentence.lexicon, text, spans)
    return found[-1] if covers else None


def telling(call: Call, subject: object = None) -> Understanding:
    """Return a call that changes nothing."""
    return Understanding((Use(call, changes=False),), Dialogue(subject=subject))
