"""Reads requests to forget, to keep a secret, and to remember."""

import re
from itertools import pairwise

from ....types.parse import Forget, Forgetting
from ..recall.utterances import asks as asks_something
from ..text.folding import Pause, Spelling, spell
from . import forgetting_words as words
from .speech_acts import MAX_LENGTH, is_request

MAX_REQUEST_LENGTH = 40

# Enough to know it by. The secret is mostly what follows the topic, or a number.
_OPENING = re.compile(r"[ -~]{1,24}?(?= is | \S*\d)|[ -/:-~]{1,24}(?!\S)|\D{2,11}?は|\D{1,12}|.")


def takes_back(text: str, name: str, *, confirming: bool = False) -> Forgetting | None:
    """Read 「今の消して」 or 「今のなし」, which are about talk only if talk came last."""
    if len(text) > MAX_LENGTH:
        return None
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
    spelt = spell(text)
    if not (span := request_to_remember(spelt)):
        return None
    rest = spelt.letters[: span.start] + spelt.letters[span.stop :]
    return "" if len(rest) <= MAX_LENGTH and words.LAST.fullmatch(rest) else rest


def request_to_remember(spelt: Spelling) -> range | None:
    """Return the letters of the first 「覚えておいて」, and of no word after a pause."""
    edges = [
        0,
        *(at for at in range(1, len(spelt.letters)) if spelt.pauses[at]),
        len(spelt.letters),
    ]
    for start, end in pairwise(edges):
        if match := words.REMEMBER.search(spelt.letters[start:end]):
            return range(start + match.start(), start + match.end())
    return None


def forgetting(text: str, name: str) -> Forgetting | None:
    """Return what the cat is asked to forget or not to keep, whatever else the text asks."""
    spelt = spell(text)
    letters, size = spelt.letters, len(spelt.letters)
    start = _after_call(letters, name)
    for end in range(size, start, -1):
        if end == size or (spelt.pauses[end] and min(end, size - end) <= MAX_LENGTH):
            verb = words.REQUEST.search(letters, max(start, end - MAX_REQUEST_LENGTH), end)
            if verb and (request := _request(spelt, start, verb)):
                return request
    if words.PREFACE.search(letters[start:]):
        return _confided(Forget.THESE, text)
    if words.ABOUT_FORGETTING.search(letters[-MAX_LENGTH:]):
        return Forgetting(which=Forget.PERHAPS_LAST)
    return None


def _after_call(letters: str, name: str) -> int:
    spelt = (spell(each).letters for each in (*name.splitlines(), "ねこ", "猫"))
    names = "|".join(map(re.escape, filter(None, spelt)))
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
    return Forgetting(which=Forget.COUNTED, places=places)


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
        return Forgetting(which=Forget.COMING)
    if len(head) <= MAX_LENGTH and (counted := words.COUNTED.fullmatch(head)):
        return _counted(counted)
    if last and rest and not (words.LATELY.search(head) or words.REASON.fullmatch(rest)):
        return _confided(Forget.THESE_OR_LAST, spelt.source[spelt.spans[verb.end()][0] :])
    if last:
        of_talk = hush or bool(words.EARLIER.search(head + verb[0]))
        return Forgetting("さっき") if wholly else Forgetting(of_talk=of_talk, hush=hush)
    said = spelt.source[: spelt.spans[verb.start()][0]]
    if pointer := words.POINTER_AT_END.search(head[-MAX_REQUEST_LENGTH:]):
        if pointer[0].startswith(("さっき", "先")):
            return Forgetting(of_talk=True)
        alone = pointer[0].startswith("こ") and not words.LATELY.search(head)
        said = spelt.source[: spelt.spans[verb.start() - len(pointer[0])][0]]
        return _confided(Forget.THESE if alone else Forget.THESE_OR_LAST, said)
    match = (
        words.TOPIC.fullmatch(spelt.letters, start, verb.start())
        if len(head) <= MAX_LENGTH
        else None
    )
    set_apart = hush or spelt.pauses[verb.start()] or head.endswith(("けど", "から"))
    ended = spelt.pauses[verb.start()] >= (Pause.COMMA if hush else Pause.STOP)
    ended = ended or bool(words.STATEMENT.search(head))
    if not match or (set_apart and ended and not match["particle"]):
        return _confided(Forget.THESE_OR_LAST, said)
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


def _confided(which: Forget, said: str) -> Forgetting:
    said = said[-MAX_LENGTH:].rstrip("、, \u3000")
    return Forgetting(which=which, wants_answer=asks_something(said) or is_request(said))


def _topic(spelt: Spelling, first: int, last: int) -> str:
    if lately := words.LATELY.match(spelt.letters, first, last - 1):
        return f"さっきの{spelt.written(lately.end(), last)}"
    # The start of 「あいり」 or 「猫アレルギー」 is not a way to address the cat.
    word = max(place for place in range(first + 1) if place == 0 or spelt.pauses[place])
    return spelt.written(word if re.fullmatch("猫?あ*", spelt.letters[word:first]) else first, last)


def opening_of(said: str) -> str:
    """Return the start of what somebody said, by which to ask about it."""
    match = _OPENING.match(said := said.strip())
    start = match[0] if match else ""
    return start if start == said else f"{start}…"


def promises_to_remember(reply: str) -> bool:
    """Return whether a model has said that it will remember."""
    return bool(words.REMEMBERED.search(spell(reply).letters))
