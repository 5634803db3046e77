"""Reads 「娘に電話して」, which the cat cannot do."""

import re

from .....types.calls import Call
from ...text.folding import spell
from ...time import find_times
from ..called_by_name import without_call
from ..dialogue import Understanding
from ..messages.addressees import Audience, Recipient
from ..messages.drafts import Draft
from ..messages.frames import Deed, Frame
from ..readers import Sentence
from ..small_words import core_of
from .common import ASKING, WONDERING, telling

_PHONE = "(?:お?(?:電話|でんわ)|(?:びでお|らいん|line)?通話|発信)"
_CALL = re.compile(
    f"(?:(?P<who>.{{1,12}}?)(?:のところ|んとこ|のとこ|の(?:携帯|けいたい"
    f"|すまほ))?(?:[にへさ]|と(?={_PHONE})))?"
    f"(?:ちょっと|すぐ|今すぐ)?{_PHONE}[をば]?"
    f"(?:(?:して|[か掛]けて|(?:つな|繋)[いげ][でて]|入れて){ASKING}"
    f"|(?:し|[か掛]け)たい(?:んだけど|[のん]ですが|んじゃが|んやけど)?|お願い(?:します)?"
    f"|しろ|[か掛]けろ"
    f"|(?:でき|[か掛]けられ)(?:る|ます)|(?<=[にへ](?:電話|発信))$){WONDERING}"
)
_TO_A_MOBILE = re.compile("の(?:携帯|けいたい|すまほ)に(?=[か掛]け)")
_NO_NAME = re.compile("[しけっ]て|[たな]ら|よう$|^(?:後|あと)で")


def read_phone_call(sentence: Sentence) -> Understanding | None:
    """Return the refusal. If it offers a message, the next turn may dictate that."""
    if not (re.search(_PHONE, sentence.text.letters) or _TO_A_MOBILE.search(sentence.text.letters)):
        return None
    lexicon = sentence.lexicon
    text = core_of(lexicon, spell(without_call(sentence.text.source, lexicon.own_name))).text
    if not (found := _CALL.fullmatch(_TO_A_MOBILE.sub("に電話", text.letters))):
        return None
    if not found["who"]:
        return telling(Call("phone_call"))
    if _NO_NAME.search(found["who"]) or find_times(spell(found["who"])):
        return None
    name = text.written(*found.span("who"))
    draft = Draft(Frame((Recipient(Audience.PERSON, name),), Deed.SEND, written=True), offered=True)
    return telling(Call("phone_call", {"target": name}), draft)
