"""Reads a greeting, or the name of a scene or a script with whatever is said for its fields."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from .....types.calls import Call
from .....types.catalog import Device, FieldKind, ScriptField
from .....types.commands import Action, Command
from .....types.facts import Fact
from ...text.folding import Pause, Spelling, spell
from ...text.patterns import any_of
from ...time import find_times
from ..dialogue import Dialogue, Understanding
from ..meanings import Choose, Control, Missing, Say, Use
from ..readers import Sentence
from .filling import Filling, quoted, read_answer, run_or_ask
from .finding import HOLDER, Mention, for_greeting, mentions
from .greetings import Greeting, greetings_in, only_greeting, past_the_call, says_nothing
from .left_on import Offer, look_around, read_reply
from .values import PLEASE, ValueReader

_SAY = f"{any_of('言って いって 伝えて つたえて 送って 流して して お願い')}{PLEASE}"
_QUOTE_MARK = "(?:って|(?<=..[ぁ-ゖ])と)"
_WORDS_BEFORE = re.compile(f"(.+){_QUOTE_MARK}")
_WORDS_AFTER = re.compile(f"[でをに](.+?){_QUOTE_MARK}{_SAY}[ねよ]?")
_END = re.compile(
    f"[はを]?(?:もう)?(?:{any_of('終わり おわり おしまい 終了 解除 オフ')}(?:に?して{PLEASE})?"
    f"|{any_of('やめて 止めて とめて 終わって 終わらせて')}{PLEASE})[ねよ]?"
)
# What only a person can do, so that 「勉強して」 is as likely said to a child.
_OF_PEOPLE = re.compile(
    "[おご]?"
    + any_of(
        "昼寝 ひるね 仮眠 ねんね 就寝 起床 休憩 勉強 宿題 読書 仕事 食事 ごはん ご飯 飯 料理 運動"
        " 体操 筋トレ ヨガ ストレッチ 瞑想 散歩 歯磨き 入浴 外出 出かけ 帰宅 片付け 集中 リラックス"
    )
)
_DO_IT = re.compile(f"[をに]?(?:して{PLEASE}|しろ|しよう|しましょう)[ねよ]?")
_OWN_DOING = re.compile("[をがに]?(?:したい(?:な|なあ|の|んだ|です)?|しなさい)[ねよ]?")
_AFTER_MARKS = re.compile("^(?:って|と)(?:言って|伝えて|送って)?")


def read_routine(sentence: Sentence) -> Understanding | None:
    """Return the order for a routine, the question for a field, or Neko's own greeting."""
    scope, text = sentence.scope, sentence.text
    subject = scope.dialogue.subject if scope.situation.asked else None
    if isinstance(subject, Filling):
        answer = read_answer(sentence, subject)
    elif isinstance(subject, Offer):
        answer = read_reply(sentence, subject)
    elif subject:  # 「水やり」 may be what another question was after
        return None
    else:
        answer = None
    if answer:
        return answer
    if text.letters.endswith("っけ"):  # したっけ is also a filler
        return None
    if greeting := only_greeting(sentence.lexicon, text):
        if devices := for_greeting(scope.names, text, greeting):
            return _run(sentence, devices, {})
        return _greet(sentence, greeting, again=isinstance(subject, Offer))
    return next(filter(None, (_read(sentence, e) for e in mentions(scope.names, text))), None)


def read_routine_as_device(sentence: Sentence) -> Understanding | None:
    """Keep 「NHKつけて」 for a script of that name, though a TV has such a station."""
    named = {
        each for said in mentions(sentence.scope.names, sentence.text) for each in said.devices
    }
    if not (named and (read := sentence.read(sentence.text.source))):
        return None
    runs = all(isinstance(each, Control) and set(each.devices) <= named for each in read.requests)
    return read if runs else None


def _greet(sentence: Sentence, greeting: Greeting, *, again: bool) -> Understanding:
    if greeting in (Greeting.LEAVING, Greeting.NIGHT) and not again:
        return look_around(sentence.scope, greeting)
    call = Call("greet", {"greeting": greeting.value, **({"only": "hello"} if again else {})})
    return Understanding((Use(call, changes=False),), Dialogue())


def _read(sentence: Sentence, mention: Mention) -> Understanding | None:
    devices = _nearest(sentence, mention.devices)
    fields = devices[0].fields if len(devices) == 1 else ()
    # The question for a field can be called off as well.
    if not any(each.needed for each in fields) and _may_be_for_a_person(sentence, mention):
        return _ask_first(devices)
    values = ValueReader(sentence, sentence.text, fields).read(range(mention.start, mention.end))
    if values is None and fields:
        values = _with_words(sentence, mention, devices[0])
    if values is None and _ends_it(sentence, mention):
        refusal = Fact("cannot.end_routine", name=devices[0].names[0])
        return Understanding((Say(refusal),), Dialogue())
    mixed = len({each for each, _, _ in greetings_in(sentence.text)}) > 1  # a slip of the tongue
    if values is None or (not values and (mixed or _means_another(sentence, mention))):
        return None
    return _run(sentence, devices, values)


def _with_words(sentence: Sentence, mention: Mention, device: Device) -> dict[str, Any] | None:
    """Read 「ごはんだよってアナウンスして」, if the script has one field for text."""
    texts = [each for each in device.fields if each.kind is FieldKind.TEXT]
    texts = [each for each in texts if each.needed] or texts
    if len(texts) != 1 or not (parted := _part(sentence, mention, texts[0])):
        return None
    words, rest = parted
    if _opens_with_a_time(spell(words)) and not quoted(sentence.text):
        return None  # 「10分後にご飯だよってアナウンスして」 is not for now
    name = sentence.text.letters[mention.start : mention.end]
    if (start := rest.letters.find(name)) < 0:
        return None
    others = [each for each in device.fields if each is not texts[0]]
    values = ValueReader(sentence, rest, others).read(range(start, start + len(name)))
    return None if values is None else {**values, texts[0].key: words}


def _opens_with_a_time(words: Spelling) -> bool:
    opening = [each for each in find_times(words) if not each.start]
    return any(each.after or words.letters.startswith("に", each.end) for each in opening)


def _part(sentence: Sentence, mention: Mention, field: ScriptField) -> tuple[str, Spelling] | None:
    """Return the words that are quoted, and the sentence without them."""
    text = sentence.text
    source, letters = text.source, text.letters
    if marks := quoted(text):
        after = _AFTER_MARKS.sub("", source[marks.end() :])
        return marks[1], spell(f"{source[: marks.start()]} {after}")
    labelled = re.compile(f"(?:して)?{re.escape(spell(field.name).letters)}は(.+?)(?:です|で)?")
    if said := labelled.fullmatch(letters, mention.end) or _WORDS_AFTER.fullmatch(
        letters, mention.end
    ):
        return text.written(*said.span(1)), spell(text.written(0, mention.end))
    if said := _WORDS_BEFORE.fullmatch(
        letters, past_the_call(sentence.lexicon, text), mention.start
    ):
        return text.written(*said.span(1)), spell(source[text.spans[mention.start][0] :])
    return None


def _may_be_for_a_person(sentence: Sentence, mention: Mention) -> bool:
    """Tell whether 「お昼寝したい」 or 「勉強しなさい」 may hold a routine's name by chance."""
    text = sentence.text
    name = text.letters[mention.start : mention.end]
    if HOLDER.search(name) or text.pauses[-1] is Pause.QUESTION:
        return False
    said = _OF_PEOPLE.fullmatch(name) and _DO_IT.fullmatch(text.letters, mention.end)
    wished = _OWN_DOING.fullmatch(text.letters, mention.end)
    return bool(said or wished) and says_nothing(
        sentence.lexicon, spell(text.written(0, mention.start))
    )


def _ends_it(sentence: Sentence, mention: Mention) -> bool:
    """Read 「映画モード終わり」, for which a model would be apt to run the scene again."""
    text = sentence.text
    return (
        mention.start == past_the_call(sentence.lexicon, text)
        and bool(_END.fullmatch(text.letters, mention.end))
        and text.pauses[-1] is not Pause.QUESTION
        and not sentence.read(text.source)
    )


def _means_another(sentence: Sentence, mention: Mention) -> bool:
    """Tell whether 「テレビお願い」 is for the television, though a scene has that name too."""
    scope, text = sentence.scope, sentence.text
    if mention.end - mention.start == len(text.letters) and not scope.dialogue.waiting:
        return False
    read = sentence.read(text.source)
    if not (read and read.clauses):  # what only a built-in reader takes is the owner's
        return False
    return not all(
        isinstance(each, Missing)
        or (isinstance(each, Control) and set(each.devices) <= set(mention.devices))
        for each in read.requests
    )


def _nearest(sentence: Sentence, devices: Sequence[Device]) -> Sequence[Device]:
    here = sentence.scope.situation.here
    return [each for each in devices if here and each.area == here] or devices


def _run(sentence: Sentence, devices: Sequence[Device], values: Mapping[str, Any]) -> Understanding:
    if len(devices := _nearest(sentence, devices)) == 1:
        return run_or_ask(devices[0], values)
    return _ask_first(devices)


def _ask_first(devices: Sequence[Device]) -> Understanding:
    offer = Say(Fact("ask.run_routine", name=devices[0].names[0]))
    question = Choose(tuple(devices)) if devices[1:] else offer
    return Understanding((question,), Dialogue.choosing(devices, Command(Action.ON)))
