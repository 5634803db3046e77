"""Reads 「洗濯終わったら教えて」 and 「28度を超えたら冷房つけて」."""

import re
from collections.abc import Sequence
from datetime import datetime

from .....types.catalog import Device, Kind
from .....types.commands import Mode
from .....types.facts import Fact
from .....types.timing import Change, Condition
from ...names.bath import BATH, JOB_WORDS, BathRole, bath_role
from ...names.names import prefer
from ...text.folding import Spelling, spell
from ...text.patterns import any_of
from ...time import only_time
from ..dialogue import Dialogue, Understanding
from ..meanings import Control, Read, Say
from ..readers import Sentence
from ..targets import Scope, sort_noun
from ..words import Part, Token
from .orders import read_order
from .pieces import Sort, cut
from .postponing import postponed
from .reminders import read_reminder
from .talk import Details, Postponed

_IF = any_of(
    "たら ましたら てしまったら ちゃったら てきたら た時 た時は た時に たとき たときは たときに"
)
_ROOTS = {
    Change.ABOVE: "超え こえ 越え 上回っ 以上になっ 以上いっ より上がっ より高くなっ"
    " まで上がっ に上がっ 以上に上がっ 過ぎ いっ 行っ に達し",
    Change.BELOW: "下回っ したまわっ 切っ きっ 割っ 以下になっ 未満になっ より下がっ"
    " より低くなっ まで下がっ に下がっ 以下に下がっ より下になっ",
    Change.FINISHES: "終わっ おわっ 終っ 終わり 止まっ とまっ でき 出来 できあがっ 炊け"
    " 沸い わい たまっ 溜まっ 終了し 完了し 仕上がっ 回り終わっ 切れ 消え",
    Change.STARTS: "動き出し 始まっ はじまっ つい 点い",
    Change.OPENS: "開い あい ひらい 空い 開けられ",
    Change.CLOSES: "閉まっ しまっ",
    Change.ARRIVES: "帰っ かえっ 帰り 帰宅し 戻っ もどっ 家に着い 家につい"
    " うちに着い 家に帰っ うちに帰っ 家に戻っ 帰って来",
    Change.LEAVES: "出かけ でかけ 出掛け 外出し 家を出 家出 うちを出",
}
_CHANGES = re.compile(
    f"(?:{'|'.join(f'(?P<{change}>{any_of(roots)})' for change, roots in _ROOTS.items())}"
    f"|(?P<reaches>になっ)){_IF}(?![間刻])"
    f"|(?P<at_least>以上){any_of('なら だったら で')}|(?P<at_most>以下){any_of('なら だったら で')}"
)
_LIMITS = {"at_least": Change.ABOVE, "at_most": Change.BELOW, "reaches": None}
_LIMITS |= {change.value: change for change in (Change.ABOVE, Change.BELOW)}
_MEASURES = {"degree": "温度", "percent": "湿度"}
_WORK = {
    "washer": "洗濯 せんたく 洗濯物 お洗濯",
    "dryer": "乾燥",
    "dishwasher": "食洗 食器洗い 皿洗い",
    "vacuum": "掃除 そうじ お掃除",
    "rice_cooker": "ご飯 ごはん 炊飯 お米",
}
_NOBODY = re.compile(any_of("私 わたし 僕 ぼく 俺 おれ わし 誰か だれか 家族 今度 次 今日") + "?")
_TRAILING = re.compile(f"{any_of('が は を の も')}?$")
_MILD = 22  # degrees
MAX_NAME_LETTERS = 12


def read_conditional(sentence: Sentence, now: datetime) -> Understanding | None:
    """Return a reminder or an order that is to wait for something in the home."""
    text, scope = sentence.text, sentence.scope
    found = _CHANGES.search(text.letters)
    if not (found and found.lastgroup) or found.end() == len(text.letters):
        return None
    subject = _subject(sentence, found.start())
    rest = text.source[text.spans[found.end()][0] :]
    said = cut(sentence.lexicon, spell(rest), scope.effort)
    reminds = read_reminder(sentence, said, now, {"change": ""})
    order = None if reminds else read_order(sentence, rest, scope.dialogue)
    if not (reminds or (order and not said.of(Sort.TIME))):
        return None
    when: Details | Fact | None
    if found.lastgroup in _LIMITS:
        when = _threshold(sentence, subject, _LIMITS[found.lastgroup], order)
    elif (change := Change(found.lastgroup)) in (Change.ARRIVES, Change.LEAVES):
        when = _person(sentence, subject, change)
    else:
        when = _appliance(scope, subject, change)
    if not isinstance(when, dict):
        return Understanding((Say(when),), Dialogue()) if isinstance(when, Fact) else None
    if order:
        return postponed(scope, order, Postponed(when), now)
    return read_reminder(sentence, said, now, when)


def _subject(sentence: Sentence, end: int) -> Spelling:
    """Return the words before the verb, less a call to the cat and their particle."""
    text, start = sentence.text, 0
    for token in sentence.lexicon.skim(text, 0, end):
        opens = token.word.part in (Part.FILLER, Part.ALSO, Part.THEN, Part.CORRECTION)
        apart = token.pause or text.letters[token.end] > "ゖ" or token.end == end
        if token.start == start and opens and apart:
            start = token.end
    start += 2 * text.letters.startswith("もし", start)
    particle = _TRAILING.search(text.letters[:end], start)
    return spell(text.written(start, particle.start() if particle else end))


def _threshold(
    sentence: Sentence, subject: Spelling, change: Change | None, order: Understanding | None
) -> Details | None:
    size = len(subject.letters) - 3 * subject.letters.endswith("ppm")
    amounts: list[Token] = [
        token
        for start in range(size)
        for token in sentence.lexicon.at(subject, start)
        if token.word.part is Part.AMOUNT and token.end == size
    ]
    if not amounts or (amount := amounts[0]).word.label not in ("", *_MEASURES):
        return None
    controls = [each for each in (order.requests if order else ()) if isinstance(each, Control)]
    named = subject.written(0, amount.start).rstrip("がはの、 ")
    room = controls[0].devices[0].area if controls else None
    measure = _MEASURES.get(amount.word.label, "二酸化炭素" if size < len(subject.letters) else "")
    meters = _meters(sentence, named, measure, room.names[0] if room else "")
    if len(meters) != 1:
        return None
    limit = amount.word.value
    change = change or _direction(sentence.scope, meters[0], limit, controls)
    return Condition((meters[0].entity_id,), change, limit).as_arguments()


def _meters(sentence: Sentence, named: str, measure: str, room: str) -> Sequence[Device]:
    """With no room named, it is that of the device to be worked, or else the speaker's."""
    wordings = [named, f"{named}の{measure}"] if named else [measure]
    for words in [f"{room}の{each}" for each in wordings if room] + wordings:
        asked = sentence.read(f"{words}は？", Dialogue()) if words else None
        for request in asked.requests if asked else ():
            if isinstance(request, Read) and (
                request.room_temperature or all(e.kind is Kind.SENSOR for e in request.devices)
            ):
                return request.devices[:1] if len({e.area for e in request.devices}) == 1 else ()
    return ()


def _direction(scope: Scope, meter: Device, limit: float, controls: Sequence[Control]) -> Change:
    """Tell from which side 「28度になったら」 is reached."""
    modes = {each.command.mode for each in controls}
    if modes & {Mode.COOL, Mode.HEAT}:
        return Change.ABOVE if Mode.COOL in modes else Change.BELOW
    state = scope.state(meter) or ""
    present = float(state) if re.fullmatch(r"-?[0-9]+(?:\.[0-9]+)?", state) else _MILD
    return Change.ABOVE if limit > present else Change.BELOW


def _person(sentence: Sentence, subject: Spelling, change: Change) -> Details | Fact | None:
    if sentence.scope.names.is_device(subject.source) and change is Change.ARRIVES:
        return _appliance(sentence.scope, subject, Change.FINISHES)  # 「ルンバが戻ったら」
    name = re.sub("が?(?:学校|会社|仕事|塾|買い物)から$", "", subject.source).rstrip("が、")
    if _NOBODY.fullmatch(spell(name).letters):
        return {"person": "", "change": change.value}
    if only_time(name):  # 「明日帰ったら」 is not for today's homecoming
        return None
    is_name = len(name) <= MAX_NAME_LETTERS and not re.search("[にへ]$|を|みんな|全員", name)
    return {"person": name, "change": change.value} if is_name else None


def _appliance(scope: Scope, subject: Spelling, change: Change) -> Details | Fact | None:
    names = scope.names
    if change is Change.FINISHES and re.fullmatch(
        f"{BATH}|{JOB_WORDS[BathRole.FILL]}", subject.letters
    ):
        # Its switch stays on while the full bath is kept warm.
        monitors = (d for d in names.catalog.devices if bath_role(d) is BathRole.PROGRESS)
        if monitor := max(monitors, key=lambda each: _how_telling(scope, each), default=None):
            return Condition((monitor.entity_id,), change).as_arguments()
        return Fact("schedule.cannot_watch", name=subject.source)
    work = (sort for sort, words in _WORK.items() if re.fullmatch(any_of(words), subject.letters))
    if sort := next(work, None):
        devices = [each for each in names.catalog.devices if names.is_about(each, {sort})]
        devices = devices or scope.named(sort_noun(sort))
    else:
        devices = list(names.find(subject.source, scope.situation.here)) if subject.letters else []
    if not devices:
        return Fact("schedule.cannot_watch", name=subject.source) if sort else None
    if change in (Change.OPENS, Change.CLOSES):
        kinds = (Kind.BINARY_SENSOR, Kind.COVER, Kind.LOCK)
        watched = prefer([e for e in devices if e.kind in kinds], lambda e: e.kind is not Kind.LOCK)
    else:
        parts = {each.hardware for each in devices} - {None}
        devices += [each for each in names.catalog.devices if each.hardware in parts]
        telling = [each for each in devices if _how_telling(scope, each)]
        watched = [max(telling, key=lambda each: _how_telling(scope, each))] if telling else []
    if not watched or any(each.assumed for each in watched):
        return Fact("schedule.cannot_watch", name=subject.source)
    return Condition(tuple(each.entity_id for each in watched), change).as_arguments()


def _how_telling(scope: Scope, device: Device) -> int:
    """Rank the entities of an appliance by how well they show that it is at work."""
    if device.kind is Kind.BINARY_SENSOR:
        return 4 * (device.device_class in (None, "running", "power", "vibration"))
    if device.kind is Kind.SENSOR:
        worded = not re.fullmatch("[-0-9.]*", scope.state(device) or "")
        return {"enum": 4, "power": 3, "duration": 2, None: 4 * worded}.get(device.device_class, 0)
    # A plug stays on when the washer in it has finished.
    plug = device.device_class == "outlet" or scope.names.is_about(device, {"outlet", "bot"})
    shows_work = device.kind in Kind and device.kind not in (
        Kind.NUMBER,
        Kind.SELECT,
        Kind.AUTOMATION,
    )
    return int(bool(device.actions) and not plug and shows_work)
