"""Reads the order that is to wait, which may name no device or be worded as a setting."""

import re
from collections.abc import Collection

from .....types.catalog import Device
from .....types.commands import Action, Command
from ...names.names import prefer
from ...text.folding import spell
from ...text.patterns import any_of
from ..dialogue import Dialogue, Understanding
from ..everyday import EVERYDAY
from ..meanings import Choose, Control
from ..readers import Sentence
from ..targets import Scope
from ..words import Mood, Part

# 「切れるようにして」 and 「つける予約して」 as plain orders.
_AS_ORDERS = {
    "つけて": "つく 付く 点く 入る 動く かかる つける 付ける 点ける 入れる かける 動かす"
    " オンになる オン",
    "消して": "消える 切れる きれる きえる 消す 切る オフになる オフ",
    "止めて": "止まる とまる 止める とめる",
    "開けて": "開く あく ひらく 開ける あける",
    "閉めて": "閉まる しまる 閉める しめる 閉じる",
    "して": "なる する",
}
_ARRANGE = any_of("して しといて セット 設定 予約 よやく タイマー お願い 頼む")
_ARRANGED = re.compile(
    f"(?:{'|'.join(f'({any_of(words)})' for words in _AS_ORDERS.values())})"
    f"(?:{any_of('ように よう')}{_ARRANGE}|{any_of('予約 タイマー')})"
)
_BOOKED = re.compile(f"[のを]?{any_of('予約 よやく')}")
_ASKS = any_of(
    "を して しといて しておいて おいて いて かけて 入れて ください くれる くれ ほしい もらえる"
    " ね よ な セット 設定 予約 タイマー お願い 頼む します"
)
_ANY_ASKING = re.compile(f"{_ASKS}*")
_BY_ITSELF = re.compile("が?[ 　、]*(?:自動で|勝手に)?$")


def read_order(sentence: Sentence, words: str, dialogue: Dialogue) -> Understanding | None:
    """Return what some words ask of devices, after a dialogue."""
    if not dialogue.waiting:
        dialogue = Dialogue(dialogue.devices, dialogue.clause)
    words = _as_order(words)
    if order := sentence.read(words, dialogue):
        return order
    spelt = spell(words)
    tokens = next(iter(sentence.lexicon.readings(spelt, 0, sentence.scope.effort)), ())
    meant = [each.word for each in tokens if each.word.part is not Part.FILLER]
    labels = [each.label for each in meant if each.label not in ("set", "please")]
    if labels in (["off"], ["stop"]) and meant[-1].mood in (None, Mood.REQUEST):
        return switching(running_here(sentence.scope, EVERYDAY), Action.OFF)
    return None


def _as_order(words: str) -> str:
    text = spell(words)
    if (found := _ARRANGED.search(text.letters)) and found.lastindex:
        verb = list(_AS_ORDERS)[found.lastindex - 1]
    elif found := _BOOKED.search(text.letters):
        verb = "つけて"
    if not (found and _ANY_ASKING.fullmatch(text.letters, found.end())):
        return words
    return _BY_ITSELF.sub("", text.written(0, found.start())) + verb


def running_here(scope: Scope, sorts: Collection[str]) -> list[Device]:
    """Return the devices of some sorts that are on in the speaker's room, or anywhere if none."""
    devices = [
        each
        for each in scope.names.catalog.devices
        if Action.OFF in each.actions or Action.STOP in each.actions or Action.PAUSE in each.actions
        if not scope.names.sorts(each).isdisjoint(sorts) and not each.members
    ]
    here = scope.within(devices, scope.here) if scope.here else devices
    return prefer([each for each in here if scope.is_active(each)], scope.is_known_active)


def switching(devices: list[Device], action: Action) -> Understanding | None:
    """Return the order for the one device, or the question which of several."""
    command = Command(action)
    if len(devices) > 1:
        return Understanding((Choose(tuple(devices)),), Dialogue.choosing(devices, command))
    if not devices:
        return None
    if action not in devices[0].actions:  # a speaker that cannot be turned off
        command = Command(Action.PAUSE if Action.PAUSE in devices[0].actions else Action.STOP)
    return Understanding((Control(tuple(devices), command),), Dialogue.about(devices))
