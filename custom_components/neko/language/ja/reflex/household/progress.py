"""Reads 「お風呂沸いた？」 and 「洗濯あと何分？」."""

import re
from dataclasses import replace

from .....types.calls import Call
from .....types.catalog import Device, Kind
from ...names.bath import BATH, JOB_WORDS, BathRole, bath_role
from ...names.machines import machines_of, shows
from ...names.timer_names import best_named
from ...text.folding import Pause, Spelling, spell
from ...text.patterns import any_of
from ..clause import Clause
from ..dialogue import Dialogue, Understanding
from ..meanings import Use
from ..readers import Sentence
from ..targets import Scope
from ..words import Mood, Part
from .bath import with_role
from .common import Awaited, found, of_kinds

_BATH = "bath"
_SUBJECTS = {
    _BATH: re.compile(f"{JOB_WORDS[BathRole.FILL]}|{BATH}(?:の?お湯)?"),
    "washer": re.compile(
        any_of("洗濯 お洗濯 せんたく おせんたく 洗濯機 せんたくき 洗濯物 洗濯乾燥機 脱水")
    ),
    "dryer": re.compile(any_of("乾燥 乾燥機 かんそうき 衣類乾燥機")),
    "dishwasher": re.compile(any_of("食洗 食洗機 食洗器 しょくせんき 食器洗い 食器洗い機 皿洗い")),
    "rice_cooker": re.compile(any_of("ご飯 ごはん 炊飯 炊飯器 すいはんき お米")),
}
_TIME = {"when": re.compile("いつ(?:頃|ごろ)?|何時(?:頃|ごろ)?|あと|後(?=何|ど)|残り|のこり")}
# These all become 終わる, whose endings the grammar knows.
_FINISHING = (
    (
        re.compile(
            "(?:沸|湧|わ)い(?=[たてと])|(?:[溜貯止]|[たと])まっ|(?:炊|た)け(?=[たてと])|炊き上がっ"
        ),
        "終わっ",
    ),
    (
        re.compile(
            "(?:用意|準備)?(?:出来|でき)(?:上がっ|あがっ)?(?=[たてと])|(?:完了|終了)し(?=[たてと])"
        ),
        "終わっ",
    ),
    (
        re.compile(
            "(?:沸|湧|わ)く|(?:[溜貯]|た)まる|(?:炊|た)ける|(?:出来|でき)る|入れる(?=$|か|の)"
        ),
        "終わる",
    ),
    (re.compile("(?:沸|湧|わ)き(?=ま|そ)|(?:炊|た)け(?=ま|そ)|(?:出来|でき)(?=ま|そ)"), "終わり"),
    (re.compile("(?:済|す)んだ"), "終わった"),
)
_NOT_PROGRESS = re.compile("(?:出来|でき)(?:る|ます)")  # 「洗濯できる？」
_ENDS = re.compile("終わ|おわ")
_MEAL = re.compile("(?:ご飯|ごはん)が?(?:出来|でき)(?:まし)?た$")  # is called out, and not asked
_UNTIL = re.compile("(?:終わ|おわ)る(?:まで|の[はに])")
_CUE = re.compile(
    "[沸湧溜貯炊終済残何]|[止と]まっ|わ[いくきか]|おわ|たま|たけ|でき|出来|完了|まだ|ど[れのんう]|なんぷん|のこり|状[態況]|入れる|回っ|動い"
)


def read_progress(sentence: Sentence) -> Understanding | None:
    """Return a question about how far the bath or a machine has got."""
    letters, scope = sentence.text.letters, sentence.scope
    if not _CUE.search(letters):
        return None
    named = any(words.search(letters) for words in _SUBJECTS.values())
    implied = None if named else _implied(scope, letters)
    if not (named or implied):
        return None
    text = _plainly(sentence.text, "" if named else "これ")
    spans = [*found(text.letters, _SUBJECTS | _TIME), *([] if named else [(0, 2, "it")])]
    for clause in replace(sentence, text=text).clauses(spans):
        subjects = [each for each in _SUBJECTS if each in clause.own or each == implied]
        if len(subjects) == 1 and _asks_progress(clause, text.letters, named=named):
            said = _SUBJECTS[subjects[0]].search(letters)
            if said and best_named(said[0], scope.situation.timers.names):
                return None
            return _answer(scope, subjects[0], how_long=_asks_time(clause))
    return None


def _implied(scope: Scope, letters: str) -> str | None:
    """Return what 「あと何分？」 is about: what was just spoken of, or else the one at work."""
    last = scope.dialogue
    if isinstance(last.subject, Awaited):
        return last.subject.subject
    if any(bath_role(device) is BathRole.FILL for device in last.devices):
        return _BATH
    if "沸い" in letters:
        return _BATH if any(map(scope.is_known_active, _sources(scope, _BATH))) else None
    if scope.situation.timers.names or last.subject or not re.search("残り時間|あと何分", letters):
        return None
    counting = {
        machine
        for each in of_kinds(scope, Kind.SENSOR)
        if each.device_class == "duration" and re.search("^0*\\.?0*[1-9]", scope.state(each) or "")
        for machine in sorted(machines_of(each))[-1:]
        if shows(each)
    }
    return counting.pop() if len(counting) == 1 else None


def _plainly(text: Spelling, opening: str) -> Spelling:
    """Return it with 終わる for its verb, and as a question: a recogniser may omit the mark."""
    plain = "".join(
        letter + "、" * (pause >= Pause.COMMA)
        for letter, pause in zip(text.letters, text.pauses[1:], strict=True)
    ).rstrip("、")
    if _NOT_PROGRESS.search(plain) and not re.search("何|いつ|どれ|どの", plain):
        return text
    for words, verb in _FINISHING:
        plain = words.sub(verb, plain)
    news = re.search("[たる](?:よ|ぞ|で|わ|ね|って|んだ|みたい)$", plain)
    asked = text.pauses[-1] is Pause.QUESTION or not (news or _MEAL.search(text.letters))
    return spell(opening + _UNTIL.sub("あと", plain) + "?" * asked)


def _asks_time(clause: Clause) -> bool:
    how_much = clause.label(Part.WH) == "amount" and clause.state == "lit"  # 「どれくらいかかる」
    left = clause.label(Part.WH) == "left" or clause.label(Part.TOPIC) in ("timer_left", "time")
    return how_much or left or "when" in clause.own


def _asks_progress(clause: Clause, letters: str, *, named: bool) -> bool:
    if clause.targets or clause.has_setting or clause.attributes - {"state"} or clause.is_for_later:
        return False
    if not clause.is_question or clause.mood is Mood.REMARK or Part.DAY in clause.slots:
        return False
    if clause.label(Part.TOPIC) not in ("", "timer_left", "time"):
        return False
    if clause.state == "fill":  # 「お風呂沸かした？」, but 「お風呂沸かす？」 is an offer
        return clause.past or bool(re.search("て[あい]?[るま]", letters))
    if clause.state in ("feel", "quit"):
        return bool(_ENDS.search(letters))
    if clause.state not in ("", "be", "lit") or re.search("入|はい|[つ付点]い|消|きえ", letters):
        return False  # 「お風呂入った？」, 「お風呂ついてる？」
    vague = clause.label(Part.WH) == "amount" or clause.state == "lit" or bool(clause.attributes)
    # 「ご飯まだ？」 is asked of the cook.
    if "rice_cooker" in clause.own and not re.search("炊|すいはん", letters):
        return clause.label(Part.WH) == "left"
    return _asks_time(clause) or clause.label(Part.STILL) == "yet" or (named and vague)


def _sources(scope: Scope, subject: str) -> list[Device]:
    sensors = of_kinds(scope, Kind.SENSOR, Kind.BINARY_SENSOR)
    if subject == _BATH:
        monitors = [each for each in sensors if bath_role(each) is BathRole.PROGRESS]
        return monitors + with_role(scope, BathRole.FILL, Kind.SWITCH, Kind.SCRIPT, Kind.BUTTON)
    return [each for each in sensors if subject in machines_of(each) and shows(each)]


def _answer(scope: Scope, subject: str, *, how_long: bool) -> Understanding | None:
    if not (entity_ids := [device.entity_id for device in _sources(scope, subject)]):
        return None
    call = Call("progress", {"of": subject, "entity_ids": entity_ids, "how_long": how_long})
    return Understanding((Use(call, changes=False),), Dialogue(subject=Awaited(subject)))
