"""Reads 「なんで今つけたの？」 and 「エアコン消したの誰？」."""

import re

from .....types.calls import Call
from ...text.folding import spell
from ...text.patterns import any_of
from ..called_by_name import without_call
from ..dialogue import Understanding
from ..readers import Sentence
from ..routines.greetings import says_nothing
from ..small_words import core_of
from .common import CAT, WONDERING, telling

_WHY = re.compile(
    "(?:なんで|何で|どうして|なぜ|何故|なして|なんでや|どして|なにゆえ|どういう(?:わけ"
    "|訳)で|何を思って)(?:また)?|(?:誰|だれ)(?:が|$|(?=[だやでな]))"
    f"|(?:理由|根拠|わけ)(?:[はを]?(?:教えて|おしえて|何|なに)?)"
    f"|(?<=の)は?(?:{CAT}|ねこ|猫)(?=$|[かだやでな])"
)
_ASIDE = re.compile(
    any_of("今 いま さっき 先ほど 勝手に かってに 急に きゅうに いきなり 突然 ひとりでに わざわざ")
    + f"(?:の(?=.))?|{CAT}[がは]?|頼んで(?:も)?(?:ない|へん|いない)のに"
)
_ENDED = "(?:た|ちゃった|てしまった|てしもた|てもうた|てる|ている|とる|ました|てしまいました|てん)"
_VERB = re.compile(
    "[がをはば]?(?:(?P<on>[つ点付][けい]|[開あ][けい]|ひらい|動い|動かし|うごい|うごかし"
    "|動き[出だ]し|(?:始|はじ)(?:め|まっ)|入れ|入っ|おんに(?:し|なっ))"
    "|(?P<off>[消][しえ]|けし|きえ|[止と](?:め|まっ)|[切][っれ]|きっ|きれ|[閉し](?:め"
    "|まっ)|おふに(?:し|なっ))"
    "|[変か](?:え|わっ)|[上下あさ](?:げ|がっ)|(?:暗|くら|明る|あかる)く(?:し|なっ)"
    "|[鳴な]らし|[沸わ]かし|そんなことし)"
    f"(?:{_ENDED}|(?:ろ|れ|て)(?:って|と)(?:言っ|いっ|頼ん|たのん)[ただ]){WONDERING}(?:は"
    f"|って)?(?:だ|や|です|でしょう|だろう|やろ|な)?{WONDERING}(?:教えて)?$"
)
# With nothing else, 「今のなんで？」 is about a deed only if one has just been done.
_THAT = re.compile(
    f"の?は?(?:[操動]作の?|そうした|(?:それ)?(?:やっ|し)た|それ選んだ)?は?{WONDERING}"
)


def read_why(sentence: Sentence) -> Understanding | None:
    """Return the call that tells what last changed a device, named or not."""
    if not _WHY.search(sentence.text.letters):
        return None
    scope, lexicon = sentence.scope, sentence.lexicon
    letters = spell(without_call(sentence.text.source, lexicon.own_name)).letters
    letters = _ASIDE.sub("", _WHY.sub("", letters, count=1))
    if _THAT.fullmatch(letters):
        return telling(Call("explain")) if scope.dialogue.acted else None
    if not (verb := _VERB.search(letters)):
        return None
    arguments: dict[str, object] = {}
    if verb["on"] or verb["off"]:
        arguments["active"] = bool(verb["on"])
    if not says_nothing(lexicon, name := spell(letters[: verb.start()])):
        found = (
            scope.names.find(e.source, scope.situation.here)
            for e in (name, core_of(lexicon, name).text)
        )
        if not (devices := [each for each in next(filter(None, found), ()) if each.actions]):
            return None
        arguments["entity_ids"] = [each.entity_id for each in devices]
    return telling(Call("explain", arguments))
