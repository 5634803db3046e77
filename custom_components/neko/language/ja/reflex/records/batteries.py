"""Reads 「電池切れそうなのある？」 and 「鍵の電池残量は？」."""

import re

from .....types.calls import Call
from ...text.folding import Spelling
from ...text.patterns import any_of
from ..clause import Clause
from ..dialogue import Dialogue, Understanding
from ..readers import Sentence
from ..targets import Scope
from ..words import Part
from .asking import answered, clauses_of, is_asking, with_sensors
from .cues import rewritten

_BATTERY = f"(?:{any_of('電池 でんち バッテリー')}|充電(?![台器しさすで中]|どっく))"
_CUE = re.compile(_BATTERY)
_FADES = any_of(
    "切れ きれ なくなり 無くなり なくなっ 無くなっ 減っ へっ 弱っ 低下し"
    " 少なくなっ 切れかけ 切れかかっ"
)
_RUNS_OUT = (
    f"{_FADES}"
    "(?:そう|[てと]?(?:い?る|い?ない|い?ます|きてる|きた|た|へん|う))?"
    f"|{any_of('少ない すくない 低い やばい 危ない ない 少なめ 足りない')}"
    f"|{any_of('交換 換え 替え かえ')}"
    "(?:時期|どき|時|[がの]?必要|し?た(?:ほう|方)がいい|し?な(?:きゃ|いと)いけない|なあかん|すべき)|交換$"
)
_LASTS = any_of("もつ 持つ もちそう 持ちそう")
_WORDS = re.compile(
    f"(?P<battery>{_BATTERY}の?{any_of('残量 ざんりょう 残り のこり 状況 状態 レベル')}?)"
    f"(?:[がはのを]|って)?(?:もう|そろそろ|まだ|あと)?"
    f"(?P<low>(?:{_RUNS_OUT}|{_LASTS})(?:な|の)?(?:の|ん|やつ|もの|もん)?(?:[はが]|って)?)?"
)


def battery_words(text: Spelling) -> re.Match[str] | None:
    """Return where a text speaks of a battery."""
    return _WORDS.search(text.letters) if _CUE.search(text.letters) else None


def read_batteries(sentence: Sentence) -> Understanding | None:
    """Return the call that reads one device's battery, or finds the low ones."""
    text, scope = sentence.text, sentence.scope
    if not (found := battery_words(text)):
        return None
    # The grammar knows 電池 as what is measured. 「切れそうなのは」 asks by itself.
    asks = (found["low"] or "").endswith(("は", "って"))
    words = rewritten(text, [(*found.span(), "電池")]) + "?" * asks
    for heard in clauses_of(sentence, words):
        clause = heard.clause
        if not (clause.attributes <= {"battery", "state"} and is_asking(clause)):
            continue
        if clause.has_setting or clause.state not in ("", "be", "level", "tell") or clause.spared:
            continue
        if found["low"] and not clause.is_question:
            return None  # 「電池切れた」 is news
        return _of_targets(scope, clause) if clause.targets else _of_any(scope, clause, found)
    return None


def _of_any(scope: Scope, clause: Clause, found: re.Match[str]) -> Understanding | None:
    """「電池は？」 follows up on a device, and 「電池ある？」 is about the drawer."""
    every = found["low"] or clause.label(Part.WH) == "which" or Part.ALL in clause.slots
    if not every and (last := scope.dialogue.devices):
        return answered(Call("batteries", {"entity_ids": [each.entity_id for each in last]}))
    of_charge = _CUE.sub("", found["battery"]) or Part.WH in clause.slots or clause.verb == "tell"
    is_stock = (found["low"] or "").startswith("ない") or found[0].startswith("充電")
    return answered(Call("batteries")) if (every or of_charge) and not is_stock else None


def _of_targets(scope: Scope, clause: Clause) -> Understanding | None:
    entity_ids = []
    for target in clause.targets:
        if not (devices := with_sensors(scope, target, ("battery",))):
            missing = scope.missing(target)
            return Understanding((missing,), Dialogue()) if missing else None
        entity_ids += [each.entity_id for each in devices]
    return answered(Call("batteries", {"entity_ids": entity_ids}))
