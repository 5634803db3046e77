"""Reads 「何ができるの？」."""

import re
from functools import partial

from .....types.catalog import Device
from ....abilities import abilities
from ....outcomes import with_room
from ..dialogue import Dialogue, Understanding
from ..meanings import Control
from ..readers import Sentence
from .common import ASKING, CAT, WONDERING, all_of, telling

_WHAT = (
    "(?:何|なに|なん|どんな(?:こと|事)|どういう(?:こと|事|お願い)|どのような(?:こと|事)"
    "|(?:どの|どんな)(?:家電|機器|もの))"
)
_CAN = (
    "(?:(?:でき|出来|でけ|しき|やれ|使え|聞いてくれ|頼め|たのめ|(?:操作|お願い"
    "|おねがい)でき|(?:して|やって|手伝って)(?:くれ|もらえ))"
    "(?:る|ます|ん)|おできになる)"
)
_TELL = (
    f"(?:(?:教えて|おしえて|言って|聞かせて|挙げて|説明して){ASKING}|の?説明を?お願い(?:します)?)"
)
_ASKS = re.compile(
    f"(?:(?:{CAT}|ねこ|猫)(?:ちゃん|さん)?(?:って|[はに]){{0,2}}|って|は)?(?:他に|ほかに"
    f"|.{1, 8}以外に|お?仕事)?は?"
    f"(?:{_WHAT}(?:[がをばにか]|なら)?{_CAN}{WONDERING}(?:{_TELL})?"
    f"|(?:(?:(?:でき|出来)る|(?:得意|とくい)な)(?:こと|事)(?:の?一覧)?|(?:使|つか)い(?:方"
    f"|かた)|機能|こまんど|頼み方(?:の例)?)(?:[をは]|って)?"
    f"(?:(?:いくつか)?{_TELL}|(?:何|なに)(?:がある)?{WONDERING}|が(?:さっぱり|よく"
    f"|全然)?[わ分]から(?:ない|ん){WONDERING}|(?<=は)$)"
    f"|どんな機能があ(?:る|ります){WONDERING}"
    f"|どう(?:やって)?使(?:う|えばいい|ったらいい){WONDERING}"
    f"|(?:何|なん)て(?:言|い|話しかけれ|頼め)え?ばいい{WONDERING}|へるぷ)"
)
_ORDERS = ("をつけて", "を開けて", "を動かして")


def read_abilities(sentence: Sentence) -> Understanding | None:
    """Return the call that names some of this home's devices, and what to say to them."""
    if not all_of(sentence, _ASKS):
        return None
    scope = sentence.scope
    return telling(abilities(scope.names, scope.situation.here, partial(_example, sentence)))


def _example(sentence: Sentence, device: Device) -> str | None:
    label = with_room(device)
    elsewhere = label.room and device.area != sentence.scope.situation.here
    words = f"{label.room}の{label.name}" if elsewhere else label.name
    for order in _ORDERS:
        read = sentence.read(words + order, Dialogue())
        match read.requests if read else ():
            case (Control(devices),) if device in devices:
                return words + order
    return None
