"""Reads 「防犯を警戒にして」, 「在宅警戒にして」 and 「警備を解除して」."""

import re
from collections.abc import Sequence
from dataclasses import replace

from .....types.catalog import Device, Kind
from .....types.commands import Action, Command
from ...names.arming import MODE_WORDS
from ...names.names import prefer
from ...text.patterns import any_of
from ..asides import AsideRole, asides
from ..clause import LIGHT_VERBS, Clause
from ..dialogue import Understanding
from ..picking import is_plain_order
from ..readers import Sentence, Span
from ..small_words import part_of
from .common import asks, found, giving, of_kinds, reading, worked_by_grammar

_PANEL = "防犯 ぼうはん セキュリティ セキュリティー ホームセキュリティ 警報 セコム アルソック"
_WORDS = {
    "panel": re.compile(any_of(_PANEL) + any_of("システム アラーム 装置 モード") + "?"),
    "arm": re.compile(any_of("警戒 けいかい 警備 けいび") + any_of("システム 態勢 体制 中") + "?"),
    **{mode: re.compile(any_of(words) + "(?:用|中|時)?") for mode, words in MODE_WORDS.items()},
}
_ARMING = ("on", "start", "apply", "enable", "run")
_DISARMING = ("off", "stop", "quit", "release", "disable", "unlock")


def read_security(sentence: Sentence) -> Understanding | None:
    """Return an order for an alarm panel, or a question about it."""
    scope, letters = sentence.scope, sentence.text.letters
    if not (panels := of_kinds(scope, Kind.ALARM_PANEL)):
        return None
    spelt = {each: [scope.names.device_letters[name] for name in each.names] for each in panels}
    names = [
        (at, at + len(name), "panel")
        for each in panels
        for name in spelt[each]
        if (at := letters.find(name)) >= 0
    ]
    if not (names or _is_spoken_of(letters)):
        return None
    panels = prefer(panels, lambda panel: any(name in letters for name in spelt[panel]))
    if understanding := _read(sentence, panels, names):
        return understanding
    # The clause grammar would read 「留守にするから防犯かけて」 whole, and find the 防犯カメラ.
    reasons = (a for a in asides(sentence.lexicon, sentence.text) if a.role is AsideRole.REASON)
    rests = (part_of(sentence.text, aside.end, len(letters)) for aside in reasons)
    return next(filter(None, (_read(replace(sentence, text=r), panels, ()) for r in rests)), None)


def _read(
    sentence: Sentence, panels: Sequence[Device], names: Sequence[Span]
) -> Understanding | None:
    letters = sentence.text.letters
    for clause in sentence.clauses([*names, *found(letters, _WORDS)]):
        if clause.targets or clause.has_setting or clause.own.keys().isdisjoint({"panel", "arm"}):
            continue
        if clause.attributes - {"mode", "state", "setting"} or _names_another(sentence):
            continue
        if asks(clause):
            return reading(panels)
        if is_plain_order(clause) and (command := _command(clause, letters)):
            return giving(clause, panels, command)
    return None


def _is_spoken_of(letters: str) -> bool:
    return bool(_WORDS["panel"].search(letters) or _WORDS["arm"].search(letters))


def _names_another(sentence: Sentence) -> bool:
    """A switch may be called 防犯モード."""
    spelt = sentence.scope.names.device_letters
    return any(
        spelt[name] in sentence.text.letters and _is_spoken_of(spelt[name])
        for device in worked_by_grammar(sentence)
        if device.kind is not Kind.ALARM_PANEL
        for name in device.names
    )


def _command(clause: Clause, letters: str) -> Command | None:
    if clause.verb in _DISARMING:
        return Command(Action.OFF)
    modes = [mode for mode in MODE_WORDS if mode in clause.own]
    if clause.verb not in (*_ARMING, *LIGHT_VERBS) or len(modes) > 1:
        return None
    if not (clause.verb or clause.particles & {"to", "at"}):
        return None
    if modes:
        return Command(Action.SELECT, option=modes[0])
    # 「防犯を変えて」 does not say to what.
    says_so = "arm" in clause.own or clause.verb != "set" or "せっと" in letters
    return Command(Action.ON) if says_so else None
