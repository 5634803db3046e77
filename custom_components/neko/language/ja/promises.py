"""Finds a model's promise to do something later, which only the schedule can keep."""

import re
from collections.abc import Iterable

from . import claim_words as words
from .text.folding import spell
from .time import SaidTime, find_times


def promise_in(text: str) -> re.Match[str] | None:
    """Return the verb of 「7時に起こすぞ」 or 「終わったら知らせよう」, in folded text."""
    if (english := words.ENGLISH_PROMISE.search(text)) and not words.ENGLISH_DENIAL.search(text):
        return english
    for pattern in (words.WAKES, words.TELLS, words.DEED):
        for verb in pattern.finditer(text):
            before = text[: verb.start()]
            if verb["promise"] and _is_the_cats(before, verb) and _is_put_off(before, verb):
                return verb
    return None


def is_kept_by(text: str, items: Iterable[str]) -> bool:
    """Return whether the wording of one item of the schedule has every hour that the text has."""
    promised = _moments(text)
    return any(promised <= _moments(each) for each in items)


def _is_the_cats(before: str, verb: re.Match[str]) -> bool:
    """Not 「母が起こす」, the advice 「11時には消すのだ」, or the offer 「頼めば起こすぞ」."""
    subject = words.SUBJECT.search(words.SELF.sub("", words.CLAUSE_END.split(before)[-1]))
    return not (
        (subject and subject[2] == "が")
        or words.LISTENER.search(before)
        or words.IDIOM.search(before)
        or words.ON_REQUEST.search(before)
        or words.REMARK.search(verb["tail"])
        or verb["tail"].startswith(("の", "ん", "はず", "よう", "みたい"))
    )


def _is_put_off(before: str, verb: re.Match[str]) -> bool:
    if verb.re is words.WAKES and not words.OBJECT.search(before):  # not 火を起こす
        return True
    times = find_times(spell(before))
    # 「今日は猫の話を教えてやろう」 is about to be kept.
    return any(each.has_clock or each.after for each in times) or bool(words.LATER.search(before))


def _moments(text: str) -> set[tuple[int, int]]:
    def moment(said: SaidTime) -> tuple[int, int]:
        return (-1, said.seconds or 0) if said.hour is None else (said.hour % 12, said.minute or 0)

    times = find_times(spell(text))
    return {moment(each) for each in times if each.hour is not None or each.is_length}
