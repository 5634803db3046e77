"""Everyday speech to requests, with no model."""

import re
from dataclasses import replace

from ....types.calls import Call
from ....types.catalog import Kind
from ....types.commands import Action
from ..names.names import Names
from ..text.folding import Spelling, is_japanese, is_longer, spell, tail
from ..text.places import find_place
from .asides import Aside, AsideRole, asides, reason_first
from .calendar import read_if_in_calendar
from .clause import Clause
from .dialogue import Dialogue, ReadingContext, Understanding
from .effort import LETTER, WORD, Effort, TooMuchWorkError
from .interpreter import interpret
from .lexicon import Lexicon
from .may_act import allows_action
from .meanings import Control, Forecast, Missing, Read, Request, Simple, changes_something
from .own_voice import read_again, read_once_more, read_stop
from .parser import parse
from .reader_order import (
    DEVICE_READERS,
    FIRST_READERS,
    LAST_READERS,
    UNTRIED_DEVICE_READERS,
    load_words,
)
from .readers import Reader, Sentence, read_by_first
from .routines import asking_for_fields
from .schedule import repeats_later_order, still_postponed
from .set_phrases import set_phrase
from .several_orders import read_in_turn
from .small_words import part_of
from .targets import Scope
from .teaching import read_taught
from .timers import mark_timers
from .unanswerable_questions import at_another_time
from .words import Part

MAX_LENGTH = 120  # characters. Ten seconds of speech is about 80.
MAX_GUARDED_LENGTH = 1000
_LEAVING = re.compile(
    "(?:出かけ|でかけ|出掛け|外出す)る(?:から|ので|んで|ね|よ|わ)|[行い]ってきます"
)


class Reflex:
    """The grammar, for one home. Building it reads files, so do that in an executor."""

    def __init__(self, names: Names, own_name: str) -> None:
        self.names = names
        self.lexicon = Lexicon(names, own_name)
        load_words()

    def understand(
        self, text: str, situation: ReadingContext, *, whole: bool = False
    ) -> Understanding | None:
        """Return what an utterance asks for, or None unless all of it is accounted for.

        If the `whole` text must be read, no opening is passed over as mere chatter.
        """
        try:
            return self.understand_within(self.effort(), text, situation, whole=whole)
        except TooMuchWorkError:
            return None

    def effort(self) -> Effort:
        """Return the work that one utterance may take."""
        return Effort.in_home_of(len(self.names.catalog.devices))

    def understand_within(
        self, effort: Effort, text: str, situation: ReadingContext, *, whole: bool = False
    ) -> Understanding | None:
        """Do as `understand` does, but raise `TooMuchWorkError` once the effort is spent."""
        if is_longer(text, MAX_LENGTH):
            return None
        scope = Scope(self.names, situation, situation.dialogue or Dialogue(), effort)
        return still_postponed(scope, self._understand(scope, text, whole=whole))

    def if_in_calendar(
        self, text: str, situation: ReadingContext
    ) -> tuple[Call, Understanding] | None:
        """Return what it means if it names an event, after the call that tells whether it does."""
        if is_longer(text, MAX_LENGTH):
            return None
        scope = Scope(self.names, situation, situation.dialogue or Dialogue(), self.effort())
        return read_if_in_calendar(Sentence(spell(text), self.lexicon, scope, self._read))

    def _understand(self, scope: Scope, text: str, *, whole: bool) -> Understanding | None:
        spelling = spell(text)
        if _LEAVING.search(spelling.letters):
            scope = replace(scope, leaving=True)
        situation, dialogue, effort = scope.situation, scope.dialogue, scope.effort
        if simple := set_phrase(self.lexicon, spelling, situation):
            if simple is Simple.YES and situation.guessed:
                settled = replace(situation, guessed="")
                return self.understand_within(effort, situation.guessed, settled)
            if simple is Simple.YES and not situation.confirming:
                offer = replace(scope, dialogue=Dialogue(), offered=dialogue.devices)
                return interpret(offer, list(dialogue.waiting))
            return Understanding((simple,), dialogue if simple is Simple.NOISE else Dialogue())
        if situation.guessed:
            return self._answer(effort, text, situation, whole=whole)

        def read_loosely(sentence: Sentence) -> Understanding | None:
            return (
                read_again(sentence)
                or self._read_exactly(scope, sentence.text)
                or read_by_first((read_once_more, read_stop), sentence)
                or self._read_past_asides(scope, sentence.text, whole=whole)
            )

        return read_taught(
            Sentence(spelling, self.lexicon, scope, self._read_exactly), read_loosely
        )

    def _read_exactly(self, scope: Scope, text: Spelling) -> Understanding | None:
        return self._by_any(scope, text) or read_in_turn(self.lexicon, scope, text, self._by_any)

    def _by_any(self, scope: Scope, text: Spelling) -> Understanding | None:
        sentence = Sentence(text, self.lexicon, scope, self._read)
        return read_by_first((*FIRST_READERS, self._read_whole, *LAST_READERS), sentence)

    def _read_past_asides(
        self, scope: Scope, spelling: Spelling, *, whole: bool
    ) -> Understanding | None:
        for ordered in filter(None, (spelling, reason_first(self.lexicon, spelling))):
            for aside in asides(self.lexicon, ordered):
                if whole and aside.role is AsideRole.CHATTER:
                    continue
                scope.effort.spend(LETTER * (len(ordered.letters) - aside.end))
                if understanding := self._read_after(scope, ordered, aside):
                    return understanding
        return None

    def _answer(
        self, effort: Effort, text: str, situation: ReadingContext, *, whole: bool
    ) -> Understanding | None:
        """Read 「うん、つけて」 as about what Neko asked, and not about the turn before that."""
        situation, guessed = replace(situation, guessed=""), situation.guessed
        asked = self.understand_within(effort, guessed, situation)
        about = Dialogue.about(asked.dialogue.devices if asked else ())
        situation = replace(situation, dialogue=about)
        answer = self.understand_within(effort, text, situation, whole=whole)
        # 「暖房か？」, 「うん、つけて」 is for heating, which the bare verb would not say.
        verbs = [each.dialogue.clause for each in (asked, answer) if each]
        repeats = len(verbs) == 2 and all(verbs) and len({each.verb for each in verbs if each}) == 1
        bare = (
            answer and (clause := answer.dialogue.clause) and not (clause.targets or clause.slots)
        )
        return asked if (repeats and bare) or repeats_later_order(asked, answer) else answer

    def may_act(self, text: str, *, read: bool = True) -> bool:
        """Tell whether a model may work a device in answer. Unless it is `read`, its words tell."""
        text = tail(text, MAX_GUARDED_LENGTH)  # Japanese puts the verb last
        if not is_japanese(text):
            return True
        understanding = read and self.understand(text, ReadingContext(None, lambda _: None))
        if understanding and not any(isinstance(r, Missing) for r in understanding.requests):
            return acts(understanding)
        return allows_action(self.lexicon, spell(text))

    def mentions_the_home(self, text: str) -> bool:
        """Tell whether a text that may be unreadable has a word for a device or a setting."""
        spelling = spell(tail(text, MAX_LENGTH))
        return any(
            token.word.part is Part.MODE
            or (token.word.noun and self.names.is_thing(token.word.noun))
            for token in self.lexicon.skim(spelling, 0, len(spelling.letters))
        )

    def _read_whole(self, sentence: Sentence) -> Understanding | None:
        scope, text = sentence.scope, sentence.text
        understanding = self._by_readers(scope, text, UNTRIED_DEVICE_READERS)
        understanding = understanding or self._read_clauses(scope, text)
        requests = understanding.requests if understanding else ()
        if any(map(_is_local, requests)) and find_place(text.source):
            understanding = None  # イランの is also a verb
        elif requests not in ((), (Simple.LATER,)):  # 「夜中、温度は」 is also 夜 and 中
            return asking_for_fields(understanding)
        request = at_another_time(text, sentence.read)
        return Understanding((request,), Dialogue()) if request else understanding

    def _read(
        self, scope: Scope, text: Spelling, aside: Aside | None = None
    ) -> Understanding | None:
        """Return what a text, or the part after an aside, asks of the home."""
        rest = part_of(text, aside.end, len(text.letters)) if aside else text
        plain = not (aside and (aside.things or aside.names_place))
        return (plain and self._by_readers(scope, rest)) or self._read_clauses(scope, text, aside)

    def _by_readers(
        self, scope: Scope, text: Spelling, readers: list[Reader] = DEVICE_READERS
    ) -> Understanding | None:
        """Read it if a device reader takes all of it, or one of its orders."""
        if both := read_in_turn(self.lexicon, scope, text, self._read):
            return both
        return read_by_first(readers, Sentence(text, self.lexicon, scope, self._read_clauses))

    def _read_clauses(
        self, scope: Scope, text: Spelling, aside: Aside | None = None
    ) -> Understanding | None:
        """Return the likeliest reading that makes sense in this home."""
        lacking: Understanding | None = None
        readings = self.lexicon.readings(text, aside.end if aside else 0, scope.effort)
        size = 0
        for reading in readings:
            # A lacking 床暖房 is not to be cut into pieces until some device fits.
            if lacking and len(reading) > size:
                break
            scope.effort.spend(WORD * len(reading))
            clauses = parse(text, mark_timers(text, reading, scope.dialogue.clause))
            if not clauses or (understanding := interpret(scope, clauses)) is None:
                continue
            if aside and not self._stands_alone(clauses, understanding, aside):
                continue
            if not any(isinstance(request, Missing) for request in understanding.requests):
                return replace(understanding, clauses=tuple(clauses))
            # Nor is a 電気毛布 that cannot be warmed to become a lacking 電気 and 毛布.
            if lacking is None and len(reading) <= len(readings[0]):
                lacking, size = understanding, len(reading)
        return lacking

    def _read_after(self, scope: Scope, text: Spelling, aside: Aside) -> Understanding | None:
        if aside.role is AsideRole.CONDITION:
            return self._read_later(scope, text, aside)
        scope = replace(scope, dialogue=Dialogue(), explained=True)
        understanding = (
            (aside.subject_end and self._read(scope, aside.left_out(text)))
            or self._read_ahead(scope, text, aside)
            or self._read(replace(scope, elsewhere=aside.names_place), text, aside)
        )
        if understanding and aside.shifts and not acts(understanding):
            return None
        if understanding and aside.travels and any(map(_is_local, understanding.requests)):
            return None
        if understanding and aside.role is AsideRole.CHATTER:
            clause = understanding.dialogue.clause
            asks = clause and clause.is_question and not acts(understanding)
            return replace(understanding, clauses=()) if asks else None
        return understanding and replace(understanding, clauses=())

    def _read_ahead(self, scope: Scope, text: Spelling, aside: Aside) -> Understanding | None:
        """Read 「寝室に行くから暖房つけて」. What is turned off, though, is in the room left."""
        if not aside.destination or not (area := self.names.area_of(aside.destination)):
            return None
        there = replace(scope, situation=replace(scope.situation, here=area))
        understanding = self._read(there, text, aside)
        starts = understanding and all(
            isinstance(request, Control)
            and (request.command.action is Action.ON or request.command.mode)
            and len(there.within(request.devices, there.here)) == len(request.devices)
            for request in understanding.requests
        )
        return understanding if starts or aside.arrived else None

    def _read_later(self, scope: Scope, text: Spelling, aside: Aside) -> Understanding | None:
        for reading in self.lexicon.readings(text, aside.end, scope.effort):
            scope.effort.spend(WORD * len(reading))
            clauses = parse(text, reading) or []
            if any(
                clause.is_order and (clause.targets or clause.has_setting) for clause in clauses
            ):
                return Understanding((Simple.LATER,), Dialogue())
        return None

    def _stands_alone(self, clauses: list[Clause], read: Understanding, aside: Aside) -> bool:
        """Tell whether clauses are clear without the unread reason before them."""
        if aside.things and not any(target.has_thing for target in clauses[0].targets):
            # 「テレビ聞こえんから音上げて」 is, if the sound is the TV's anyway.
            named = {device for noun in aside.things for device in self.names.fitting(noun)}
            worked = set(read.dialogue.devices)
            more = clauses[0].attributes and clauses[0].verb in ("up", "louder")
            if not (more or clauses[0].has_setting) or not set() < worked <= named:
                return False
        # 「寝室はまだ使うから全部消して」 may spare the bedroom.
        sweeps = any(Part.ALL in clause.slots for clause in clauses)
        return not (sweeps and (aside.names_place or aside.things))


def _is_local(request: Request) -> bool:
    """Tell whether the answer would differ in another town."""
    if isinstance(request, Read):
        return any(device.kind is Kind.WEATHER for device in request.devices)
    return isinstance(request, Forecast) or request in (Simple.TIME, Simple.DATE)


def acts(understanding: Understanding) -> bool:
    """Tell whether it changes anything, now or once a device has been chosen."""
    waiting = understanding.dialogue.waiting
    return any(not clause.is_question for clause in waiting) or any(
        changes_something(request) or request is Simple.UNDO for request in understanding.requests
    )
