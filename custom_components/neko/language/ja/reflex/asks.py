"""Things said to the cat about the conversation itself. All of it matches spelt text."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from ..recall.utterances import asks as asks_something
from ..text.folding import Pause, Spelling, fold, spell
from . import ask_words as words
from .ask_words import JUST_NOW, OPENER, PLEASE, any_of

MAX_LENGTH = 80
MAX_REQUEST_LENGTH = 40

_THINK_HARD = re.compile(
    f"{any_of('よく 良く よーく じっくり しっかり 深く ちゃんと')}と?{any_of('考えて かんがえて')}"
    f"(?!{any_of('みた みると みれば ない なか い た る も おく おり ます くれて くれた って')})"
)
# 「よく考えて決めたんだ」 and 「よく考えてから買うよ」 tell of the speaker's own thinking.
_NARRATED = re.compile("(?:[うくぐすつぶむるた](?:んだ|ぞ|よ|わ)|たの?|つもりだ?|ます)[よね]*$")
_BY_ALEXA = re.compile(f"{OPENER}(?:ねこ|猫)?{any_of('アレクサ alexa')}[のでに]")
_ENOUGH = (
    "(?:もう)?"
    f"{any_of('いい 良い いらない 要らない 大丈夫 結構 やめて やめといて やめた 止めて なし')}"
    f"|{any_of('キャンセル 中止 取り消し 取り消して')}{any_of('して で')}?"
)
_THAT = f"(?:{JUST_NOW}{any_of('質問 調べ物')}?[はを]?)?"
_NEVER_MIND = re.compile(f"{OPENER}{_THAT}{OPENER}(?:{_ENOUGH}){PLEASE}")
_CALL_OFF = re.compile(
    f"{OPENER}{_THAT}{OPENER}(?:{any_of('調べ しらべ 考え')}{any_of('なくて なくても ないで')}"
    f"|(?:{any_of('調べるの 調べてるの 考えるの 考えてるの 調べ物 調べもの 質問')}[はを]?"
    f"|{any_of('さっきの 先ほどの')}{any_of('件 話')}[はを]?){OPENER}(?:{_ENOUGH})){PLEASE}"
)
_POLITE_END = re.compile(f"{PLEASE}$")
# 「伝えて」, 「投稿お願い」, but not 「伝えないで」 or 「伝えた？」.
_REQUEST = re.compile(
    f"(?:(?<!ない)[てで]|{any_of('といて お願い お願いします 頼む よろしく')}){PLEASE}$"
)
_REPORTED = re.compile(f"{any_of('てって でって てと')}{PLEASE}$")
_QUESTION_WORD = re.compile(
    any_of("何 なに どれ どの どちら どっち どこ いつ 誰 だれ なぜ どう どんな")
)
_NOT_ASKING = re.compile(
    any_of(
        "何より 何も 何でも 何事も いつも いつでも いつか "
        "誰も 誰でも どこでも どうやら どうせ どうも どうでも どれも"
    )
)
_MUSING = re.compile("(?:^|[ふうほ][むう]|なるほど)そう(?:なの|であった)?か$|(?:ではない|もの)か$")
_ASKS_FOR_WORDS = re.compile(
    f"{any_of('言って 教えて 聞かせて 答えて 選んで')}{any_of('くれ ほしい みよ')}$"
    f"|{any_of('教えよ 聞かせよ 答えよ 選べ 申せ')}$"
)


class Which(Enum):
    """The words that a request to forget is about."""

    LAST = auto()
    THESE = auto()  # said in the same breath
    THESE_OR_LAST = auto()
    PERHAPS_LAST = auto()
    COMING = auto()
    COUNTED = auto()  # by their place: 「その前の話」, 「今の2つとも」


@dataclass(frozen=True, slots=True)
class Forgetting:
    """「忘れて」 or 「内緒にして」. With no fields set, it is about the last exchange."""

    topic: str = ""
    everything: bool = False
    which: Which = Which.LAST
    places: range = range(0)  # if they are counted: back from the last, or -1 for the first
    # 「さっきの話」 or 「内緒」, which a command in between is not.
    of_talk: bool = field(default=False, compare=False)
    hush: bool = field(default=False, compare=False)  # not to keep, rather than to delete
    wants_answer: bool = field(default=False, compare=False)  # to the rest of it


def forgetting(text: str, name: str) -> Forgetting | None:
    """Return what the cat is asked to forget, unless the text also wants an answer."""
    request = _forgetting(text, name)
    return None if request and request.wants_answer else request


def confides(text: str) -> bool:
    """Return whether the text asks not to be kept, whatever else it asks."""
    return _forgetting(text, "") is not None


def takes_back(text: str, name: str, *, confirming: bool = False) -> Forgetting | None:
    """Read 「今の消して」 or 「今のなし」, which are about talk only if talk came last."""
    if len(text) > MAX_LENGTH:
        return None
    if words.ENGLISH_TAKE_BACK.fullmatch(fold(text)):
        return Forgetting()
    letters = spell(text).letters
    match = words.TAKE_BACK.fullmatch(letters, _after_call(letters, name))
    # To a question, 「今のなし」 is a no.
    if not match or (confirming and match["cancel"]):
        return None
    return Forgetting(hush=bool(match["quiet"]))


def points_back(topic: str) -> bool:
    """Return whether a topic is 「さっきの数字」, which may never have been called that."""
    return bool(words.POINTS_BACK.match(spell(topic).letters))


def to_remember(text: str) -> str | None:
    """Return what 「覚えておいて」 comes with. Nothing means what was said before."""
    if match := words.ENGLISH_REMEMBER.search(folded := fold(text)):
        return re.sub(r"\b(?:that|this|it|please)\b|\W", "", folded.replace(match[0], "", 1))
    letters = spell(text).letters
    if not (match := words.REMEMBER.search(letters)):
        return None
    rest = letters[: match.start()] + letters[match.end() :]
    return "" if len(rest) <= MAX_LENGTH and words.LAST.fullmatch(rest) else rest


def _forgetting(text: str, name: str) -> Forgetting | None:
    if request := _english_forgetting(fold(text)):
        return request
    spelt = spell(text)
    letters, size = spelt.letters, len(spelt.letters)
    start = _after_call(letters, name)
    for end in range(size, start, -1):
        if end == size or (spelt.pauses[end] and min(end, size - end) <= MAX_LENGTH):
            verb = words.REQUEST.search(letters, max(start, end - MAX_REQUEST_LENGTH), end)
            if verb and (request := _request(spelt, start, verb)):
                return request
    if words.PREFACE.search(letters[start:]):
        return _confided(Which.THESE, text)
    if words.ABOUT_FORGETTING.search(letters[-MAX_LENGTH:]):
        return Forgetting(which=Which.PERHAPS_LAST)
    return None


def _after_call(letters: str, name: str) -> int:
    names = "|".join(filter(None, (re.escape(spell(name).letters), "ねこ", "猫")))
    called = re.match(f"(?:{names})(?:ちゃん|さん|くん)?(?!の)", letters)
    return called.end() if called else 0


def _counted(match: re.Match[str]) -> Forgetting:
    if match["first"]:
        places = range(-1, 0)
    elif match["before"]:
        # 「前の話」 and 「この前の話」 only say that it was a while ago.
        relative = re.search("その|それ|さっき|今|いま|もう", match[0])
        back = words.NUMBERS.get(match["back"], 1 if relative else 0)
        places = range(0 if match["also"] else back, back + 1)
    else:
        places = range(words.NUMBERS.get(match["count"], 2))
    return Forgetting(which=Which.COUNTED, places=places)


def _request(spelt: Spelling, start: int, verb: re.Match[str]) -> Forgetting | None:
    """Read what stands before and after the words that ask."""
    head, rest = spelt.letters[start : verb.start()], spelt.letters[verb.end() :]
    last = words.LAST.fullmatch(head) if len(head) <= MAX_LENGTH else None
    if not _is_meant(spelt, verb, head, last):
        return None
    hush = bool(verb["hush"] or verb["noun"])
    wholly = not hush and re.search(words.EVERYTHING, head[-MAX_LENGTH:] + verb[0])
    if wholly and len(head) <= MAX_LENGTH and words.EVER.fullmatch(head):
        return Forgetting(everything=True)
    if hush and words.AHEAD.search(head[:8]) and len(head) < MAX_REQUEST_LENGTH // 2:
        return Forgetting(which=Which.COMING)
    if len(head) <= MAX_LENGTH and (counted := words.COUNTED.fullmatch(head)):
        return _counted(counted)
    if last and rest and not (words.LATELY.search(head) or words.REASON.fullmatch(rest)):
        return _confided(Which.THESE_OR_LAST, spelt.source[spelt.spans[verb.end()][0] :])
    if last:
        of_talk = hush or bool(words.EARLIER.search(head + verb[0]))
        return Forgetting("さっき") if wholly else Forgetting(of_talk=of_talk, hush=hush)
    said = spelt.source[: spelt.spans[verb.start()][0]]
    if pointer := words.POINTER_AT_END.search(head[-MAX_REQUEST_LENGTH:]):
        if pointer[0].startswith(("さっき", "先")):
            return Forgetting(of_talk=True)
        alone = pointer[0].startswith("こ") and not words.LATELY.search(head)
        said = spelt.source[: spelt.spans[verb.start() - len(pointer[0])][0]]
        return _confided(Which.THESE if alone else Which.THESE_OR_LAST, said)
    match = (
        words.TOPIC.fullmatch(spelt.letters, start, verb.start())
        if len(head) <= MAX_LENGTH
        else None
    )
    set_apart = hush or spelt.pauses[verb.start()] or head.endswith(("けど", "から"))
    ended = spelt.pauses[verb.start()] >= (Pause.COMMA if hush else Pause.STOP)
    ended = ended or bool(words.STATEMENT.search(head))
    if not match or (set_apart and ended and not match["particle"]):
        return _confided(Which.THESE_OR_LAST, said)
    # 「傘忘れて」 is the start of a story. 「娘の名前忘れて」 and 「傘のこと忘れて」 are not.
    bare = "の" not in match["topic"] and match.end("topic") == verb.start()
    if (bare and verb[0] == "忘れて") or (verb["noun"] and not match["particle"].endswith("は")):
        return None
    return Forgetting(_topic(spelt, *match.span("topic")), hush=hush)


def _is_meant(spelt: Spelling, verb: re.Match[str], head: str, last: re.Match[str] | None) -> bool:
    """Tell a request from a story, a question or an order that has the same words."""
    pointer, rest = last and last["pointer"], spelt.letters[verb.end() :]
    recent = bool(pointer and words.LATELY.match(head, last.start("pointer") if last else 0))
    if verb["vague"] and not (last and (pointer or not verb[0].startswith(("消", "抹")))):
        return False
    # 「それは言わないで」 is a groan, and 「黙ってて」 may only want silence.
    if verb["quiet"]:
        return bool(pointer and (recent or re.search("こと|事|話", pointer)) and not rest)
    if verb["unsaved"] and not (pointer or (last and not verb[0].startswith(("残", "のこ")))):
        return bool(words.POINTER_AT_END.search(head[-MAX_REQUEST_LENGTH:]))
    if verb["noun"]:
        pointed = words.POINTER_AT_END.search(head[-MAX_REQUEST_LENGTH:])
        declines = words.DECLINES.fullmatch(f"それは{verb[0]}" if pointer == "それ" else verb[0])
        if spelt.pauses[verb.end()] is Pause.QUESTION or (
            declines and (pointer == "それ" or not pointed)
        ):
            return False
    if not rest:
        return True
    if words.REPORT.match(rest):
        return False
    if recent or words.FIRM.search(verb[0]) or (last and words.REASON.fullmatch(rest)):
        return True
    return not (verb["forget"] or words.GOES_ON.search(verb[0]))


def _confided(which: Which, said: str) -> Forgetting:
    said = said[-MAX_LENGTH:].rstrip("、, \u3000")
    return Forgetting(which=which, wants_answer=asks_something(said) or is_request(said))


def _topic(spelt: Spelling, first: int, last: int) -> str:
    if lately := words.LATELY.match(spelt.letters, first, last - 1):
        return f"さっきの{spelt.written(lately.end(), last)}"
    # The start of 「あいり」 or 「猫アレルギー」 is not a way to address the cat.
    word = max(place for place in range(first + 1) if place == 0 or spelt.pauses[place])
    return spelt.written(word if re.fullmatch("猫?あ*", spelt.letters[word:first]) else first, last)


def _english_forgetting(text: str) -> Forgetting | None:
    if not (match := words.ENGLISH_REQUEST.search(text)):
        return None
    rest = f"{text[: match.start()]} {text[match.end() :]}".strip()
    if match["everything"]:
        return Forgetting(everything=True)
    if len(rest.split()) <= 2:
        if match["both"] or match["before"]:
            return Forgetting(which=Which.COUNTED, places=range(0 if match["both"] else 1, 2))
        return Forgetting(match["topic"] or "", of_talk=True, hush=bool(match["hush"]))
    if match["topic"]:  # "Forget the rain, what about tomorrow?"
        return None
    wants_answer = bool(match["hush"]) and "?" in rest
    return Forgetting(which=Which.THESE_OR_LAST, wants_answer=wants_answer)


def wants_thought(text: str) -> bool:
    """Return whether the text tells the cat 「よく考えて」."""
    spelt = spell(text)
    if not (match := _THINK_HARD.search(spelt.letters)):
        return False
    set_apart = spelt.pauses[match.end()] or spelt.pauses[-1] is Pause.QUESTION
    return bool(set_apart) or not _NARRATED.search(spelt.letters, match.end())


def bare_order(text: str) -> str:
    """Return the text less an opening 「よく考えて」 or 「アレクサで」, which only say how."""
    spelt = spell(text)
    match = _THINK_HARD.match(spelt.letters) or _BY_ALEXA.match(spelt.letters)
    return text[spelt.spans[match.end() - 1][1] :] if match else text


def calls_off(text: str, *, just_asked: bool) -> bool:
    """Return whether it ends a hand-over. 「もういい」 does only straight after one."""
    letters = spell(text[: MAX_LENGTH + 1]).letters
    return bool(_CALL_OFF.fullmatch(letters) or (just_asked and _NEVER_MIND.fullmatch(letters)))


def is_request(text: str) -> bool:
    """Return whether the text ends by asking for something to be done."""
    letters = spell(text[-MAX_LENGTH:]).letters
    return bool(_REQUEST.search(letters)) and not _REPORTED.search(letters)


def echo_as_yes(answer: str, question: str) -> str:
    """Turn 「うん、投稿して」 into 「うん、はい」, after 「…と投稿してよいのだな？」."""
    spelt, asked = spell(answer[: MAX_LENGTH + 1]), spell(question[-2 * MAX_LENGTH :]).letters
    stem = _POLITE_END.sub("", spelt.letters)
    if len(answer) <= MAX_LENGTH and Pause.QUESTION not in spelt.pauses:
        for start in range(len(stem) - 2):
            if asked.endswith(f"{stem[start:]}よいのだな"):
                return f"{spelt.written(0, start)}はい"
    return answer


def is_question(sentence: str) -> bool:
    """Return whether the cat's sentence wants an answer, with a question mark or without."""
    spelt = spell(sentence[-MAX_LENGTH:])
    if spelt.pauses[-1] is Pause.QUESTION:
        return True
    letters = re.sub("にゃん?$", "", spelt.letters)
    if _ASKS_FOR_WORDS.search(letters):
        return True
    # 「そうか」 and 「ではないか」 ask nothing.
    if re.search("(?<![暖温柔短深高近若])か[ないねの]?う?$", letters):
        return not _MUSING.search(letters)
    asked = _QUESTION_WORD.search(_NOT_ASKING.sub("", letters))
    return bool(asked) and letters.endswith(("だ", "する", "した", "よい", "いい"))
