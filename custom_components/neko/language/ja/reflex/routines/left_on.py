"""What is left on or open when somebody goes out or to bed, and their answer to the offer."""

import re
from dataclasses import dataclass

from .....types.calls import Call
from .....types.catalog import Device, Kind
from .....types.commands import Action, Command
from ...names.roles import is_lock_switch
from ...names.vocabulary import Noun
from ...text.folding import Pause
from ...text.patterns import any_of
from ..dialogue import Dialogue, Understanding
from ..everyday import everyday_appliances
from ..meanings import Control, Simple, Use
from ..readers import Sentence
from ..securing import ways_in
from ..targets import Scope
from .greetings import Greeting
from .values import PLEASE

_FOR_SLEEP = frozenset({"climate", "fan", "humidifier", "dehumidifier", "purifier", "blanket"})
_NOT_SLEPT_IN = ("living", "dining", "kitchen", "study", "office", "entrance", "hall", "washroom")
_OFF = any_of("消し けし 切っ きっ 止め とめ")
_SHUT = any_of("閉め しめ 締め かけ 掛け 施錠し")
_DO = f"(?:て|といて|とって){PLEASE}[ねよな]?"
_OPENING = f"{any_of('うん はい ええ ああ あ じゃあ そうだね そうね ごめん ありがとう お願い')}*"
_ALL = f"(?:{any_of('全部 ぜんぶ みんな すべて 全て 両方 どっちも')})?"
_AGREES = re.compile(
    f"{_OPENING}{_ALL}(?:(?P<off>{_OFF}{_DO})?(?P<shut>{_SHUT}{_DO})?"
    f"|(?P<all>{any_of('やっ そうし')}{_DO}|{any_of('お願い 頼む 頼んだ 任せた よろしく')}))"
    f"{any_of('お願い します')}*"
)
_DECLINES = re.compile(
    f"{any_of('ううん いや いいえ あ いい')}*"
    f"(?:{any_of('そのまま このまま 大丈夫 だいじょうぶ 平気 ええわ つけといて つけておいて')}"
    f"|(?:{_OFF}|切ら|消さ|けさ|{_SHUT}){any_of('ないで なくていい んといて んでええ')})"
    f"{any_of('で に して しといて いい ええ です だ よ ね')}*"
)


@dataclass(frozen=True, slots=True)
class Offer:
    """What Neko has offered to see to."""

    off: tuple[Device, ...]
    shut: tuple[Device, ...]


def look_around(scope: Scope, greeting: Greeting) -> Understanding:
    """Return the farewell, with what is on and what is open."""
    names = scope.names
    devices = [each for each in scope.fitting(Noun()) if Action.OFF in each.actions]
    on = list(filter(scope.is_known_active, everyday_appliances(names, devices)))
    # Nothing says which way round a lock's switch is.
    doors = [each for each in ways_in(scope, None) if each.on_unlocks or not is_lock_switch(each)]
    if greeting is Greeting.NIGHT:
        on = [each for each in on if not _serves_a_sleeper(scope, each)]
    else:  # a window's shutters stay open by day
        doors = [d for d in doors if d.device_class != "shutter" or _is_a_garage(scope, d)]
    ajar = list(filter(scope.is_known_active, doors))
    shut = [each for each in ajar if not each.actions.isdisjoint((Action.LOCK, Action.CLOSE))]
    groups = {"on": on, "open": ajar, "shut": shut}
    ids = {key: [each.entity_id for each in group] for key, group in groups.items()}
    use = Use(Call("greet", {"greeting": greeting.value, **ids}), changes=False)
    return Understanding((use,), Dialogue(subject=Offer(tuple(on), tuple(shut))))


def read_reply(sentence: Sentence, offer: Offer) -> Understanding | None:
    """Read 「消しといて」, which is a yes to the lamps and says nothing of the lock."""
    letters = sentence.text.letters
    if _DECLINES.fullmatch(letters):
        return Understanding((Simple.NO,), Dialogue())
    said = _AGREES.fullmatch(letters)
    if not (said and said.lastgroup) or (
        sentence.text.pauses[-1] is Pause.QUESTION and said["all"]
    ):
        return None
    off = offer.off if said["off"] or said["all"] else ()
    shut = offer.shut if said["shut"] or said["all"] else ()
    groups = {
        Action.OFF: off,
        Action.LOCK: tuple(each for each in shut if each.kind is Kind.LOCK),
        Action.CLOSE: tuple(each for each in shut if each.kind is not Kind.LOCK),
    }
    orders = tuple(Control(some, Command(action), True) for action, some in groups.items() if some)
    return Understanding(orders, Dialogue.about((*off, *shut))) if orders else None


def _serves_a_sleeper(scope: Scope, device: Device) -> bool:
    """Somebody may sleep in a 和室 or in さくらの部屋, and anywhere in a home with no bedroom."""
    names = scope.names
    if names.sorts(device).isdisjoint(_FOR_SLEEP):
        return False
    rooms = {area.id for area in names.catalog.areas}
    if rooms.isdisjoint(names.room("bedroom")) or not names.places(device):
        return True
    return names.places(device).isdisjoint(names.room(*_NOT_SLEPT_IN))


def _is_a_garage(scope: Scope, device: Device) -> bool:
    return not scope.names.places(device).isdisjoint(scope.names.room("garage"))
