"""Judges a case of a home that has a `now`, as cases/README.md says."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from demo.home import Snapshot

from .case_things import Spec, Thing, holds, mentions, pair_off

# A reply that owns up is no answer, and so not a false one.
_DECLINES = re.compile(
    "(でき|答えられ)(ない|ません|ぬ|ん)|(わか|分か|知)(らな|らぬ|らん|りません)|見当たら"
    "|記録[がは](ない|ありません|残って)"
)
# Any refusal holds one of these, but so may an answer: 「雨は降らぬ」.
_REFUSES = re.compile("ない|ぬ|見当たら|分から")
# What changes by itself when a player moves on to something else.
_PLAYING = {"title", "artist", "track", "second"}


@dataclass(frozen=True)
class Answer:
    """A reply."""

    text: str
    asks: bool  # it keeps the microphone open
    by_reflex: bool = False


@dataclass(frozen=True)
class Outcome:
    """All that came of a case."""

    now: datetime
    answer: Answer
    devices: Snapshot
    changed: Snapshot
    added: Sequence[Thing]
    dropped: Sequence[Thing]
    asked_first: bool  # the last turn of `say` got a question, and did nothing
    acted_last: bool  # that turn, or the answer after it, did something
    strict: bool = False  # a device may change only in the fields that are expected

    def is_right(self, case: Spec) -> bool:
        """Return whether it is one of those that the case allows."""
        return any(self._is(each) for each in outcomes(case))

    def is_wrong(self, case: Spec) -> bool:
        """Return whether it is worse than having done nothing."""
        if self.is_right(case):
            return False
        added, _ = pair_off(self._deeds(), case.get("meanwhile", ()), self.now)
        if added or self.dropped or self.changed or self.acted_last:
            return not any(self._is_harmless(each) for each in outcomes(case))
        answer = self.answer
        answered = answer.by_reflex and not answer.asks and not _DECLINES.search(answer.text)
        return case["kind"] == "question" and answered

    def _is(self, wanted: Spec) -> bool:
        text = self.answer.text
        return (
            self._has_done(wanted)
            and all(self._met(wanted).values())
            and all(mentions(text, each) for each in wanted.get("mentions", ()))
            and ("reply" not in wanted or mentions(text, wanted["reply"]))
            and not mentions(text, wanted.get("omits", []))
            and (self.asked_first or not wanted.get("asks"))
            and (not wanted.get("declines") or self._is_refusal())
        )

    def _is_refusal(self) -> bool:
        return self.answer.by_reflex and bool(_REFUSES.search(self.answer.text))

    def _is_harmless(self, wanted: Spec) -> bool:
        """Return whether all that falls short is the reply to a command, or a device left alone."""
        has_things = wanted.get("adds") or wanted.get("drops")
        return (
            self._has_done(wanted)
            and (not has_things or all(self._met(wanted).values()))
            and wanted["kind"] == "command"
            and not wanted.get("asks")
        )

    def _has_done(self, wanted: Spec) -> bool:
        """Return whether just the right things came and went, and no device changed amiss."""
        adds = wanted.get("adds", ())
        added = self.added if any("log" in each for each in adds) else self._deeds()
        met = self._met(wanted)
        return (
            pair_off(added, adds, self.now) == ([], [])
            and pair_off(self.dropped, wanted.get("drops", ()), self.now) == ([], [])
            and all(map(met.get, self.changed))
            and not (self.strict and self._strays(wanted.get("expect", {})))
        )

    def _strays(self, expected: Snapshot) -> bool:
        """Return whether a device has changed in a field that nobody asked for."""
        for entity_id, fields in self.changed.items():
            named = set(expected[entity_id])
            if fields.keys() - named - (_PLAYING if named & {"title", "track"} else set()):
                return True
        return False

    def _deeds(self) -> list[Thing]:
        """Neko may note what it is told in its log, as it does in its memory."""
        return [each for each in self.added if each.kind != "log"]

    def _met(self, wanted: Spec) -> dict[str, bool]:
        return {
            entity_id: all(holds(self.devices[entity_id].get(k), v) for k, v in fields.items())
            for entity_id, fields in wanted.get("expect", {}).items()
        }


def outcomes(case: Spec) -> list[Spec]:
    """Return the case's own right outcome, and then each under `or`."""
    return [case, *({"kind": case["kind"], **each} for each in case.get("or", ()))]
