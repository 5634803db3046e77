"""Groups words into clauses. Particles may be dropped, and the order within a clause is free."""

import re
from dataclasses import replace

from ..text.folding import Pause, Spelling
from .clause import LIGHT_VERBS, SETTINGS, Clause
from .lexicon import Tokens
from .mild_orders import WISHES, is_mild_order, wished_verb
from .noun_phrases import NounPhrases, UngrammaticalError
from .words import Mood, Part, Token, Word

_STARTING = ("on", "start", "apply")
_ENDING = ("off", "stop", "quit", "pause")
_RETRACTING = ("quit", "cancel", "back")  # 「電気消して、やっぱりやめて」
_OPPOSITES = {"mute": "unmute", "lock": "unlock", "pause": "play"}
_SAME_WAY = {
    *((each, "up") for each in ("brighter", "louder", "stronger")),
    *((each, "down") for each in ("dimmer", "quieter", "weaker")),
    ("dimmer", "drop"),
}
_REPEATABLE = (
    Part.WHEN,
    Part.WH,
    Part.ASK,
    Part.ALL,
    Part.DEGREE,
    Part.PRONOUN,
    Part.TOPIC,
    Part.STILL,
)
_WITHIN_PHRASE = (Part.NOUN, Part.HERE, Part.JOB, Part.MODE, Part.PARTICLE, Part.SUFFIX)
_EXTENTS = (Part.PRONOUN, Part.ALL, Part.HERE)
_NOTICED = ("lit", "ajar", "feel", "feel_heat", "feel_damp", "feel_lack")
_SOFT = ("soft", "sorry")
_ASKED = Word(Part.ASK)
_PLEASE = Word(Part.VERB, "please", mood=Mood.REQUEST)
_FULL = Word(Part.AMOUNT, "level", 100)
_PAST = re.compile("た(?:んだ|の|ん)?(?:か|かな|かね|かしら|かい|かどうか|っけ)?[なあねの]*$")
# Matched in the text, since 家の中 is also 家 and の中. 家中 takes in the porch.
_INDOORS = re.compile(
    "(?:お?家|いえ|お?うち|我が家)(?:[のん](?:中|なか)|の?内)|[屋室]内|おくない"
    "|(?:全|各|どの|(?:全部|すべて|全て)の)(?:部屋|室)"
)
_EVERY = Word(Part.ALL, "every")


def parse(text: Spelling, reading: Tokens) -> list[Clause] | None:
    """Return the clauses, or None unless every word has a place in one."""
    parser = _Parser(text)
    try:
        for token in _pleaded(reading):
            parser.take(token)
        return parser.finish()
    except UngrammaticalError:
        return None


def _pleaded(reading: Tokens) -> Tokens:
    """Make a request of a hint that ends with a please: 「消せる？お願い」."""
    match reading:
        case (*rest, hint, last) if (
            hint.word.mood in (Mood.HINT, Mood.ABILITY) and last.word == _PLEASE
        ):
            return (*rest, replace(hint, word=replace(hint.word, mood=Mood.REQUEST)))
    return reading


def _combine(first: str, second: str) -> str:
    """Return the meaning of two verbs in a row: ミュート解除, 運転停止, オンにして."""
    if first in LIGHT_VERBS or first == second:
        return second if second != "please" else first or second
    if second in LIGHT_VERBS or (second in _STARTING and first not in _ENDING):
        return first
    if first in _OPPOSITES and second in ("release", "off", "quit"):
        return _OPPOSITES[first]
    if (first, second) in _SAME_WAY:
        return first
    if first in ("start", "play") and second in _ENDING:
        return second
    if second in ("back", "dock") and first in ("dock", "previous", "on", "off", "light"):
        return first
    raise UngrammaticalError


class _Parser:
    def __init__(self, text: Spelling) -> None:
        self._text = text
        self._done: list[Clause] = []
        self._wrong: Clause | None = None  # what a correction is about to replace
        self._firmly_wrong = False
        self._previous = Word(Part.FILLER)
        # A request ran straight on, so it is only a request if the next verb is one too:
        # 「電気消してカーテン閉めた？」, 「エアコンつけて寒い」.
        self._runs_on = False
        self._needs_sequel = False
        self._begin()

    def _begin(self) -> None:
        self._clause = Clause()
        self._relative = False  # 「テレビがついてる部屋の電気」
        self._phrases = NounPhrases(self._text)

    def take(self, token: Token) -> None:
        """Give the next word its place."""
        word = token.word
        if self._is_described(token):
            raise UngrammaticalError
        if word.part in (Part.VERB, Part.PARTICLE):
            self._clause.past |= bool(_PAST.search(self._text.letters, token.start, token.end))
        indoors = word.part in _EXTENTS and _INDOORS.match(self._text.letters, token.start)
        match word.part:
            case Part.NOUN | Part.HERE | Part.JOB | Part.MODE:
                self._noun(token)
            case Part.VERB:
                self._verb(token)
            case Part.ACT:
                self._act(word.label)
            case Part.PARTICLE:
                self._particle(word.label)
            case Part.CORRECTION:
                self._correction(word.label)
            case Part.FILLER | Part.SUFFIX:
                pass
            case _:
                self._modifier(word)
        self._note_time(token)
        self._clause.indoors |= bool(indoors)
        if token.pause >= Pause.COMMA or word.part not in _WITHIN_PHRASE:
            self._phrases.link = self._phrases.link or "apart"
        if token.pause is Pause.QUESTION and word.part is not Part.VERB and not self._is_empty():
            self._clause.slots[Part.ASK] = _ASKED
        if word.part is not Part.SUFFIX:
            self._previous = word

    def _note_time(self, token: Token) -> None:
        if token.word.part in (Part.WHEN, Part.DAY) or token.word.label in ("clock", "morning"):
            self._clause.times += (self._text.letters[token.start : token.end],)

    def finish(self) -> list[Clause]:
        """Close the last clause, which may have no verb."""
        if self._needs_sequel:
            raise UngrammaticalError
        if not self._is_empty():
            self._close()
        elif self._wrong:
            if self._firmly_wrong:
                raise UngrammaticalError  # 「電気消して、いや」
            self._done.append(self._wrong)
        if len(self._done) > 1 and (whole := self._done[-2].completed(self._done[-1])):
            self._done[-2:] = [whole]
        for index in reversed(range(len(self._done) - 1)):
            self._share_verb(self._done[index], self._done[index + 1])
        return self._done

    @staticmethod
    def _share_verb(clause: Clause, following: Clause) -> None:
        """Fill the gap in 「リビングは2度、寝室は1度下げて」."""
        if clause.mood is not None or clause.is_question:
            return
        clause.mood = Mood.QUESTION if following.is_question else following.mood
        if not clause.verb and Part.AMOUNT in clause.slots and Part.AMOUNT in following.slots:
            clause.verb = following.verb

    def _is_described(self, token: Token) -> bool:
        """Tell whether a word is picked out by an adjective: 「誰もいない部屋の電気」."""
        vague = (token.word.part, token.word.label) in ((Part.HERE, "room"), (Part.PRONOUN, "any"))
        joined = not self._text.pauses[token.start] and self._text.letters[token.start - 1] == "い"
        return vague and joined and self._previous.mood is Mood.REMARK

    def _is_empty(self) -> bool:
        return self._clause.is_empty and self._phrases.last is None

    def _act(self, meaning: str) -> None:
        clause = self._clause
        if meaning == "full":
            meaning = "light"
            self._fill(_FULL)
        elif meaning == "secure":
            meaning, clause.secures = "lock", True
        clause.verb = _combine(clause.verb, meaning)
        clause.particles.discard("dangling")  # 「ミュートを解除」
        if clause.state_first and clause.mood is Mood.QUESTION:
            clause.mood = None  # 「ついてる電気全部オフ」

    def _noun(self, token: Token) -> None:
        clause, last = self._clause, self._phrases.last
        if last and last.here and self._text.letters[token.start : token.end] in ("外", "そと"):
            raise UngrammaticalError  # 「部屋の外」 is still indoors
        if (
            token.word.label == "room"
            and Part.ALL in clause.slots
            and self._previous.label == "link"
        ):
            return  # 「両方の部屋」 is not the speaker's
        said = bool(clause.verb or clause.slots.keys() & {Part.AMOUNT, Part.COLOR, Part.WH})
        if self._phrases.link != "and" and Part.MODE in clause.slots:
            said |= token.word.part is not Part.MODE
        self._relative |= bool(clause.state and last and last.has_thing)
        if last and said and self._phrases.is_new(token) and Part.ASK not in clause.slots:
            self._close()  # 「電気オフ、テレビオン」
        elif last is None and clause.label(Part.DEGREE) == "soft":
            del clause.slots[Part.DEGREE]
        if token.word.part in (Part.MODE, Part.JOB):
            self._fill(token.word)
        self._clause.state_first |= bool(self._clause.state)
        self._phrases.add(token)

    def _mood(self, token: Token) -> Mood | None:
        """Return what a verb does here, which its ending alone does not always settle."""
        word, asked = token.word, token.pause is Pause.QUESTION
        if word.mood in (Mood.WISH, Mood.INTENTION, Mood.SEQUEL):
            last = self._phrases.last
            chore = word.mood is not Mood.WISH and last and last.noun.tags == {"vacuum"}
            return Mood.STATEMENT if chore or (asked and word.label != "tell") else Mood.REQUEST
        if word.mood in (Mood.HINT, Mood.ABILITY) and word.label == "tell":
            return Mood.QUESTION
        if self._is_mild_order(token):
            self._clause.mild = True
            return Mood.REQUEST
        if word.mood is Mood.ABILITY:
            # Nobody asks whether 「もう少し暗く」 is possible out of curiosity.
            modest = self._clause.label(Part.DEGREE) in ("soft", "small", "more")
            return Mood.REQUEST if modest and "topic" not in self._clause.particles else Mood.HINT
        questioning = asked or Part.WH in self._clause.slots
        if (word.label, word.mood, token.pause) == ("feel", Mood.QUESTION, Pause.COMMA):
            return Mood.REMARK  # 「ルンバ邪魔、戻して」
        if word.mood is Mood.STATEMENT and word.label in _NOTICED and not questioning:
            # 「カーテン開いてるよ、閉めて」
            return Mood.REMARK if token.pause >= Pause.COMMA else word.mood
        if word.mood is Mood.STATEMENT and (
            questioning or word.label in ("tell", "fall", "need", "be")
        ):
            return Mood.QUESTION
        return Mood.QUESTION if word.mood is Mood.REMARK and questioning else word.mood

    def _is_mild_order(self, token: Token) -> bool:
        ends = token.end == len(self._text.letters) or token.pause is not Pause.NONE
        return ends and is_mild_order(self._clause, self._phrases.last, token)

    def _verb(self, token: Token) -> None:
        if token.word.label in WISHES:
            verb = wished_verb(self._clause, self._phrases.last, token)
            token = replace(token, word=replace(token.word, label=verb))
        clause, word, mood = self._clause, token.word, self._mood(token)
        if mood in (Mood.STATEMENT, Mood.CONDITION, Mood.HINT):
            raise UngrammaticalError
        if self._runs_on and mood is not Mood.REQUEST:
            raise UngrammaticalError
        if mood is Mood.QUESTION:
            # Not the end of the clause: 「ついてる電気を消して」, 「ついてるか教えて」.
            clause.mood = mood
            clause.state = clause.state or clause.verb or word.label  # 「オンになってる」 is `on`
            clause.verb = ""
            if token.pause is Pause.QUESTION and self._phrases.last:
                self._close()
            return
        if word.label == "please" and self._is_empty() and not self._wrong:
            return  # 「お願い、電気消して」
        if word.label in ("tell", "read") or mood is not Mood.REQUEST:
            clause.state = clause.state or clause.verb
            clause.verb = word.label
        elif self._relative:
            raise UngrammaticalError
        else:
            clause.switching_on = word.label in _STARTING
            clause.verb = _combine(clause.verb, word.label)
            self._runs_on = token.pause < Pause.COMMA
            self._needs_sequel = word.mood is Mood.SEQUEL
        clause.mood = mood
        self._close()

    def _particle(self, role: str) -> None:
        clause, before = self._clause, self._previous
        if role == "mistake":  # 「23度の間違い」
            clause.corrects, role = "strong", "copula"
        if role == "choice":
            if before.part is Part.WH:
                raise UngrammaticalError  # 「何度がいい？」 asks for advice
            role = "at"
        if role == "from" and before.part in SETTINGS:  # 「暖房から冷房に」
            clause.slots.pop(before.part, None)
        elif before.part is Part.AMOUNT and role in ("to", "at"):
            clause.absolute = True
        elif role == "to" and before.noun and before.noun.tags:
            role = "onto"  # 「ドアにかけて」 is not about its lock
        elif role == "object" and before.part is Part.ACT:
            clause.particles.add("dangling")  # 「次の曲は」 still needs a verb
        elif role == "also" and clause.label(Part.WH) == "which" and self._phrases.last:
            del clause.slots[Part.WH]  # 「どの部屋のクーラーも」
            clause.slots[Part.ALL], role = _EVERY, "object"
        if before.part is Part.OWN:
            clause.own[before.label] = role
        clause.particles.add(role)
        if role in ("and", "also"):
            self._phrases.link = "and" if before.part is not Part.ATTRIBUTE else "apart"
        elif role != "link":
            self._phrases.link = self._phrases.link or "apart"

    def _modifier(self, word: Word) -> None:
        clause = self._clause
        if word.part is Part.ATTRIBUTE:
            clause.attributes.update(word.label.split())
        elif word.part is Part.OWN:
            clause.own[word.label] = ""
        elif word.part is Part.EXCEPT:
            clause.spared += self._phrases.spare()
            clause.slots.pop(Part.MODE, None)
        elif word.part is Part.AMOUNT and word.label == "duration":
            clause.seconds += word.value
        elif word.part is Part.AMOUNT and word.label == "clock":
            clause.slots[Part.WHEN] = word
        elif word.label == "that" and self._phrases.last is None:
            raise UngrammaticalError  # あれ may only repeat a name: 「除湿機さ、あれ回して」
        elif word.part is Part.PLAIN or (word.part is Part.THEN and not self._is_empty()):
            # In mid-clause だったら is a condition: 「28度だったら冷房つけて」.
            raise UngrammaticalError
        else:
            if word.part is Part.ALSO:
                self._phrases.link = "and"
            elif word.part is Part.AMOUNT and self._previous.label == "further":
                self._clause.particles.add("further")
            self._fill(word)

    def _fill(self, word: Word) -> None:
        held = self._clause.slots.setdefault(word.part, word)
        if (
            word.part is Part.TOPIC
            and "agenda" in {held.label} ^ {word.label}
            and self._previous.label == "and"
        ):
            raise UngrammaticalError  # 「天気と予定」 would lose one
        if word.label in ("morning", "summary"):
            self._clause.slots[Part.STILL] = word
        elif held != word and word.part not in _REPEATABLE:
            raise UngrammaticalError

    def _correction(self, strength: str) -> None:
        if not self._is_empty():
            self._close()
        if self._wrong is None and self._done and self._done[-1].mood is not Mood.REMARK:
            self._wrong = self._done.pop()
            self._firmly_wrong = False
        if self._wrong:
            self._firmly_wrong |= strength not in _SOFT
        elif self._clause.corrects != "strong":
            self._clause.corrects = strength

    def _close(self) -> None:
        clause, wrong = self._clause, self._wrong
        clause.targets = self._phrases.targets(counted=Part.ALL in clause.slots)
        if wrong and wrong.mood is None and clause.mood is Mood.REMARK and not clause.targets:
            self._firmly_wrong = True
            self._begin()  # 「音量40、ごめん大きすぎ、30にして」
            return
        if (
            clause.corrects in _SOFT
        ):  # 「ごめん、玄関だった」 corrects, and 「ごめん、消して」 does not
            clause.corrects = "strong" if "copula" in clause.particles else ""
        if wrong and clause.is_additive and (wrong.mood or wrong.has_predicate):
            self._done.append(wrong)  # 「テレビ消して、あ、電気も」
        elif wrong:
            # With several orders or targets before it, which one is taken back is a guess.
            earlier = wrong.mood and any(done.mood is Mood.REQUEST for done in self._done)
            if earlier or (len(wrong.targets) > 1 and clause.targets):
                raise UngrammaticalError
            moods = {wrong.mood, clause.mood}
            if moods & {Mood.REMARK, Mood.PROHIBITION} or clause.verb in _RETRACTING:
                raise UngrammaticalError
            clause = wrong.corrected(clause)
            if self._firmly_wrong and wrong.mood is None and not clause.has_predicate:
                clause = replace(clause, corrects="strong")  # 「リビングじゃなくて寝室」
        self._done.append(clause)
        self._wrong = None
        self._begin()
