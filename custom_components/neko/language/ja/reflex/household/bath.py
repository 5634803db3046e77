"""Reads 「お風呂沸かして」, 「追い焚き止めて」 and 「お風呂を41度にして」."""

import re
from dataclasses import replace

from .....types.catalog import Device, Kind
from .....types.commands import Action, Command, Setting
from .....types.facts import Fact
from ...names.bath import BATH, JOB_WORDS, WATER_JOBS, BathRole, bath_role, does_job
from ...names.names import prefer
from ...text.folding import Spelling, spell
from ..asides import AsideRole, asides
from ..clause import LIGHT_VERBS, Clause
from ..dialogue import Dialogue, Understanding
from ..meanings import Control
from ..picking import is_plain_order
from ..readers import Sentence
from ..small_words import part_of
from ..targets import Scope
from ..values import value_for
from ..words import Part
from .common import Awaited, asks, declining, found, giving, of_kinds, reading, refusing

_WORDS = {
    label: re.compile(words)
    for label, words in {
        **{job.value: words for job, words in JOB_WORDS.items()},
        BathRole.KEEP_WARM: "保温|ほおん",
        BathRole.DRY: f"(?:浴室|よくしつ|{BATH}場?)の?(?:暖房|換気)*(?:乾燥|かんそう)(?:機|器|き)?",
        "bath": BATH,
        "water": "お湯|おゆ|湯(?!温)",
        "degrees": "湯温|湯加減|ゆかげん",
        "tap": "給湯[器機]?|きゅうとうき?|えこきゅと|しゃわ|蛇口"
        "|(?:台所|きっちん|洗面[所台]?)の?(?:お湯|おゆ)",
        "idle": "自動|じどう|ぼたん|(?:沸かす|わかす|[入い]れる|[た溜]める|張る)の",
        "up": "(?:熱|あつ)(?:く|め|う)",
        "down": "(?:ぬる|温)(?:く|う)|ぬるめ",
    }.items()
}
_ANY = re.compile(
    "風呂|ふろ|湯|ゆ[はばぶか]|おゆ|浴|よくしつ|ばすたぶ|[追お]い?[焚炊抱だた]|保温|ほおん"
    "|し[水ゆ]|しみず|しゃわ|きゅうとう|えこきゅ"
)
_HEATS = re.compile("沸か|わかし|[た溜温]め")
_GOES_ON = re.compile(f"{_HEATS.pattern}|(?:3[5-9]|4[0-9]|四十.?)度")  # no room is set to that
STARTING = ("on", "start", "apply", "run", "fill", "press")
STOPPING = ("off", "stop", "quit", "cancel", "release")
_OF_THE_LIGHT = re.compile("消|けし|けせ|けす")  # 「お風呂消して」
_REHEATS = re.compile("[温暖]め|あっため|あたため|ぬくめ")  # 「暖かくして」 may be for the room
_IN_COOLED = "めた"  # 冷めた holds no メーター
_WORKED = (Kind.SWITCH, Kind.WATER_HEATER, Kind.FAN, Kind.SCRIPT, Kind.SCENE, Kind.BUTTON)
_COLDEST_BATH = 30  # 「お風呂25度にして」 is for a heater
_HOTTEST_TAP = 60


def read_bath(sentence: Sentence) -> Understanding | None:
    """Return an order for the bath or its water, or a question about their settings."""
    text = sentence.text
    if not _ANY.search(text.letters):
        last = sentence.scope.dialogue
        goes_on = _GOES_ON.search(text.letters) and (
            last.subject == Awaited("bath") or any(map(_is_the_tubs, last.devices))
        )
        return _read(_of_the_bath(sentence, text)) if goes_on else None
    if understanding := _answer(sentence) or _read(sentence):
        return understanding
    # The reflex does not look past a reason that names a room: 「お風呂入るから沸かして」.
    for aside in asides(sentence.lexicon, text):
        of_the_bath = _WORDS["bath"].search(text.letters, 0, aside.end)
        things = [each for each in aside.things if each.letters != _IN_COOLED]
        if aside.role is AsideRole.REASON and of_the_bath and not things:
            rest = part_of(text, aside.end, len(text.letters))
            bare = _HEATS.search(rest.letters) and not _ANY.search(rest.letters)
            after = _of_the_bath(sentence, rest) if bare else replace(sentence, text=rest)
            if understanding := _read(after):
                return understanding
    return None


def _is_the_tubs(device: Device) -> bool:
    return bath_role(device) in (BathRole.BATH_TEMPERATURE, *WATER_JOBS)


def _of_the_bath(sentence: Sentence, text: Spelling) -> Sentence:
    """Give a bare 「沸かして」 its object."""
    return replace(sentence, text=spell(f"{text.source}、お風呂"))


def with_role(scope: Scope, role: BathRole, *kinds: str) -> list[Device]:
    """Return the devices that have it, of the first kind that has any."""
    each_kind = ([d for d in of_kinds(scope, kind) if bath_role(d) is role] for kind in kinds)
    return prefer(next(filter(None, each_kind), []), lambda device: not device.assumed)


def _answer(sentence: Sentence) -> Understanding | None:
    """Read 「お風呂のほう」, after Neko asked which water was meant."""
    last = sentence.scope.dialogue
    if not (last.waiting and (command := last.waiting[0].command) and command.action is Action.SET):
        return None
    for clause in sentence.clauses(found(sentence.text.letters, _WORDS)):
        role = BathRole.BATH_TEMPERATURE if "bath" in clause.own else BathRole.TAP_TEMPERATURE
        meant = [
            each for each in last.devices if (bath_role(each) or BathRole.TAP_TEMPERATURE) is role
        ]
        picks = clause.own.keys() & {"bath", "tap"} and not clause.own.keys() & set(BathRole)
        if meant and picks and not (clause.has_predicate or clause.targets or clause.is_question):
            return giving(clause, meant, command)
    return None


def _read(sentence: Sentence) -> Understanding | None:
    for clause in sentence.clauses(found(sentence.text.letters, _WORDS)):
        if clause.targets or clause.slots.keys() & {Part.COLOR, Part.MODE, Part.JOB}:
            continue
        if understanding := _of_temperature(sentence, clause) or _of_job(sentence, clause):
            return understanding
    return None


def _of_temperature(sentence: Sentence, clause: Clause) -> Understanding | None:
    own, scope = clause.own.keys(), sentence.scope
    way = next((each for each in ("up", "down") if each in own), "")
    measured = "temperature" in clause.attributes or "degrees" in own
    amount = clause.slots.get(Part.AMOUNT)
    if own & set(BathRole) or not (
        way or measured or amount or clause.label(Part.WH) == "temperature"
    ):
        return None
    of_bath = "bath" in own
    if of_bath and "tap" in own and "給湯" not in sentence.text.letters:
        of_bath = False  # 「お風呂のシャワー」
    if not (own & {"bath", "tap", "degrees"} or ("water" in own and (measured or amount))):
        return None
    role = BathRole.BATH_TEMPERATURE if of_bath else BathRole.TAP_TEMPERATURE
    devices = with_role(scope, role, Kind.NUMBER) or _heaters(scope, of_bath=of_bath)
    if own.isdisjoint({"bath", "tap"}):  # お湯 may be either, or a kettle's
        devices += with_role(scope, BathRole.BATH_TEMPERATURE, Kind.NUMBER)
        devices = prefer(devices, scope.dialogue.devices.__contains__)
        if not devices or clause.verb in STARTING or (amount and amount.value > _HOTTEST_TAP):
            return None
    if asks(clause):
        return reading(devices) if devices else None
    if way and clause.verb in LIGHT_VERBS:
        clause = replace(clause, verb=way)
    command = value_for(clause, "°")
    if not (command and is_plain_order(clause) and (clause.mood or clause.absolute or amount)):
        return None
    if command.value is not None and command.value < _COLDEST_BATH and not measured:
        return None
    if not devices:
        return declining(sentence, Fact("bath.no_temperature" if of_bath else "bath.no_tap"))
    return giving(clause, devices, command)


def _heaters(scope: Scope, *, of_bath: bool) -> list[Device]:
    """A water heater's temperature is the tap's, unless it is named for the bath."""
    heaters = of_kinds(scope, Kind.WATER_HEATER)
    return [each for each in heaters if (bath_role(each) is BathRole.FILL) == of_bath]


def _of_job(sentence: Sentence, clause: Clause) -> Understanding | None:
    job = _job(sentence, clause)
    if job is None or clause.attributes - {"mains", "mode", "state"}:
        return None
    scope = sentence.scope
    if asks(clause):
        named = job in clause.own and (devices := with_role(scope, job, Kind.SWITCH, Kind.FAN))
        return reading(devices) if named else None
    if not is_plain_order(clause):
        return None
    if clause.verb in STOPPING:
        return None if clause.has_setting else _stop(sentence, clause, job)
    if clause.verb not in (*STARTING, *LIGHT_VERBS, "add", "reheat", "warmer"):
        return None
    started = _start(sentence, clause, job)
    return _at_degrees(sentence, clause, started) if started and clause.has_setting else started


def _job(sentence: Sentence, clause: Clause) -> BathRole | None:
    own, verb, letters = clause.own, clause.verb, sentence.text.letters
    if own.keys() & {"up", "down", "degrees"}:
        return None
    if named := [each for each in BathRole if each in own]:
        if named == [BathRole.KEEP_WARM] and "bath" not in own:  # a rice cooker's, or a pot's
            return named[0] if with_role(sentence.scope, named[0], *_WORKED) else None
        return named[0] if len(named) == 1 else None
    if "idle" in own and not (verb == "fill" or verb in (*STARTING, *STOPPING)):
        return None
    if "tap" in own or (own.get("bath") not in (None, "", "object", "link") and "water" not in own):
        return None  # 「お風呂に入れて」 is to bathe somebody
    if verb == "add":
        return BathRole.TOP_UP if "water" in own and re.search("足|たし", letters) else None
    if "bath" not in own:
        pours = verb == "fill" and re.search("ため|[溜貯張]|はっ", letters)
        stops = verb == "stop" and "water" in own and _is_pouring(sentence.scope)
        return BathRole.FILL if pours or stops else None
    if verb == "reheat" or (verb == "warmer" and _REHEATS.search(letters)):
        return BathRole.REHEAT
    if verb == "start" and clause.mild:
        return None  # 「お風呂入れる」 also asks whether one can get in
    if verb in STOPPING:
        return None if _OF_THE_LIGHT.search(letters) and "water" not in own else BathRole.FILL
    return BathRole.FILL if verb in (*STARTING, "please") else None


def _is_pouring(scope: Scope) -> bool:
    switches = (d for job in WATER_JOBS for d in with_role(scope, job, Kind.SWITCH))
    return any(map(scope.is_known_active, switches))


def _start(sentence: Sentence, clause: Clause, job: BathRole) -> Understanding | None:
    scope = sentence.scope
    if chosen := _with_option(scope, job):
        return giving(clause, *chosen)
    if not (devices := with_role(scope, job, *_WORKED)):
        return declining(sentence, Fact("bath.cannot", job=Fact(f"bath.{job}")))
    presses = clause.verb == "press" and Action.PRESS in devices[0].actions
    return giving(clause, devices, Command(Action.PRESS if presses else Action.ON))


def _with_option(scope: Scope, job: BathRole) -> tuple[list[Device], Command] | None:
    """A dryer's power is not its drying, and a water heater may have the job as a mode."""
    dries = job is BathRole.DRY
    hosts = with_role(scope, job, Kind.SELECT) if dries else of_kinds(scope, Kind.WATER_HEATER)
    setting = Setting.OPTION if dries else Setting.PRESET
    for device in hosts:
        for option in scope.situation.options(device.entity_id).get(setting, ()):
            if does_job(option, job):
                return [device], Command(Action.SELECT, option=option, setting=setting)
    return None


def _at_degrees(sentence: Sentence, clause: Clause, started: Understanding) -> Understanding | None:
    """Read 「お風呂41度で沸かして」."""
    amount = clause.slots[Part.AMOUNT]
    if amount.label != "degree" or BathRole.DRY in clause.own:
        return None
    if not isinstance(started.requests[0], Control):
        return None
    devices = with_role(sentence.scope, BathRole.BATH_TEMPERATURE, Kind.NUMBER)
    if len(devices) != 1:
        return declining(sentence, Fact("bath.no_temperature"))
    first = Control((*devices,), Command(Action.SET, amount.value))
    return Understanding((first, *started.requests), replace(started.dialogue, single=False))


def _stop(sentence: Sentence, clause: Clause, job: BathRole) -> Understanding | None:
    scope = sentence.scope

    def switches(role: BathRole) -> list[Device]:
        # To turn off a Bot that presses is to press it again, which may start the bath.
        kinds = (Kind.SWITCH, Kind.WATER_HEATER, Kind.FAN)
        devices = with_role(scope, role, *kinds)
        return [each for each in devices if role is BathRole.DRY or not each.assumed]

    if job is BathRole.DRY and (chosen := _with_option(scope, job)):
        return giving(clause, chosen[0], replace(chosen[1], option="stop"))
    jobs = (job,) if job in clause.own else WATER_JOBS
    running = tuple(d for each in jobs for d in switches(each) if scope.is_known_active(d))
    if len(running) > 1 and not clause.is_for_later:
        return Understanding((Control(running, Command(Action.OFF)),), Dialogue(running))
    if devices := running or switches(job):
        return giving(clause, devices, Command(Action.OFF))
    if job is BathRole.FILL and (devices := with_role(scope, BathRole.STOP, *_WORKED)):
        return giving(clause, devices, Command(Action.ON))
    if with_role(scope, job, *_WORKED):
        return refusing(Fact("bath.cannot_stop", job=Fact(f"bath.{job}")))
    return declining(sentence, Fact("bath.cannot", job=Fact(f"bath.{job}")))
