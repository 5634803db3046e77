"""Decides what may be made of a respelt text: an act, a question back, or nothing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from ....types.commands import Action, Command
from ..names.media import line_of
from ..reflex.dialogue import ReadingContext, Understanding
from ..reflex.effort import TooMuchWorkError
from ..reflex.meanings import (
    Choose,
    Control,
    EditList,
    Missing,
    Request,
    Simple,
    Use,
    changes_something,
)
from ..reflex.reflex import Reflex
from .candidates import CAT, SAYING, Role, sense
from .evidence import (
    FAR_WORD,
    SURE,
    SURE_WORD,
    WORTH_ASKING,
    evidence,
    is_homophone,
    rests_on_a_real_word,
    worst_word,
)
from .guards import is_mild, keeps_firm_words, keeps_hedges, mends_words, overrules
from .matching import Match
from .respelling import Hypothesis, Respelling
from .shapes import has_plain_shape
from .sounds import HOMOPHONE

# A reading that would do something else makes Neko ask, if it is no further behind than this.
CLOSE, CLOSE_VERB = 0.2, 0.4
MAX_TRIES = 8
_OF_A_NAME = (Role.NAME, Role.PARTICLE)
_SURE_UNIT = 0.5  # one consonant. 分 for 秒 would be sixty times out
_CALLING = 0.5  # how far from the cat's name a call may be

type OpensDoor = Callable[[Control], bool]


@dataclass(frozen=True, slots=True)
class Guess:
    """What was probably said."""

    text: str
    understanding: Understanding
    doubt: str = ""  # the words to ask about before acting
    words: tuple[Match, ...] = ()

    @property
    def question(self) -> str:
        """Return what to ask: 「居間の暖房か？」."""
        return f"{self.doubt}か？"


def guess(
    reflex: Reflex, heard: Hypothesis, situation: ReadingContext, opens_door: OpensDoor
) -> Guess | None:
    """Return the likeliest reading that makes sense here, unless it would go too far."""
    try:
        return _guess(_understood(reflex, heard, situation), heard, situation, opens_door)
    except TooMuchWorkError:  # a reading that was left out might have raised a doubt
        return None


def _guess(
    understood: Iterator[tuple[Respelling, Understanding]],
    heard: Hypothesis,
    situation: ReadingContext,
    opens_door: OpensDoor,
) -> Guess | None:
    best, understanding = next(understood, (None, None))
    if not (best and understanding):
        return None
    requests = understanding.requests
    if not is_homophone(best) and _needs_certainty(requests, opens_door):
        return None
    doubtful = (
        evidence(heard, best, situation) < SURE
        or worst_word(best) > SURE_WORD
        or any(each.role is Role.UNIT and each.distance > _SURE_UNIT for each in best.words)
        or (_acts(requests) and rests_on_a_real_word(heard, best))
        or (overrules(heard, best.words) and not is_homophone(best))
    )
    differing = [change.match for change in best.changes]
    for other, meaning in understood:
        if other.cost - best.cost > CLOSE_VERB:
            break
        if meaning.requests != requests and not _does_nothing(meaning.requests):
            apart = [match for match in best.words if match not in other.words]
            guessed = [m for m in apart if m.distance > HOMOPHONE and m.role in SAYING]
            verb = any(match.role in (Role.VERB, Role.WORD) for match in guessed)
            if verb or (other.cost - best.cost <= CLOSE and (guessed or is_homophone(other))):
                doubtful, differing = True, differing + apart
    doubt = _doubted(best.words, differing) if doubtful else ""
    return Guess(best.text, understanding, doubt, best.words)


def second_opinion(
    reflex: Reflex,
    heard: Hypothesis,
    first: Guess | None,
    other: Hypothesis,
    situation: ReadingContext,
    opens_door: OpensDoor,
) -> Guess | None:
    """Return the guess again, in the light of another of the recogniser's hypotheses."""
    if not (heard.respellings and other.respellings):
        return first
    second: Guess | None
    if understanding := reflex.understand(other.text, situation, whole=True):
        written = other.respellings[0]
        sure = evidence(other, written, situation) >= SURE
        second = Guess(other.text, understanding, words=written.words) if sure else None
    else:
        second = guess(reflex, other, situation, opens_door)
    if not second or second.doubt or _needs_certainty(second.understanding.requests, opens_door):
        return first
    if not first and is_mild(second.understanding):
        return None
    if first and first.understanding.requests != second.understanding.requests:
        return first if first.doubt else replace(first, doubt=_doubted(first.words, ()))
    if first:
        # A lower hypothesis does not outweigh a real word in the best: 「プロジェクト止めて」.
        real = _acts(first.understanding.requests) and any(
            each.words == first.words and rests_on_a_real_word(heard, each)
            for each in heard.respellings
        )
        return first if real or overrules(heard, second.words) else second
    if not _acts(second.understanding.requests):
        return second
    # A guess at what was itself the recogniser's second guess is too far from the speaker.
    if any(match.distance > HOMOPHONE and match.role in SAYING for match in second.words):
        return None
    if not (keeps_firm_words(heard, second.words) and keeps_hedges(reflex, heard, second.text)):
        return None
    if overrules(heard, second.words):
        return replace(second, doubt=_doubted(second.words, ()))
    return second


def with_name(heard: Hypothesis) -> str | None:
    """Return the text with an opening call spelt as the cat's name: 「多摩、」 is 「タマ、」."""
    for best in heard.respellings[:1]:
        for change in best.changes[:1]:
            match, index = change.match, best.words.index(change.match)
            opens = all(each.role in (Role.SMALL, Role.PAUSE) for each in best.words[:index])
            # 玉ねぎ and 根こそぎ call nobody.
            after = best.words[index + 1 : index + 2]
            set_apart = all(
                each.role is Role.PAUSE or (each.role is Role.NAME and not each.distance)
                for each in after
            )
            if match.word == CAT and match.distance <= _CALLING and opens and set_apart:
                return heard.text[: change.start] + match.text + heard.text[change.end :]
    return None


def _understood(
    reflex: Reflex, heard: Hypothesis, situation: ReadingContext
) -> Iterator[tuple[Respelling, Understanding]]:
    """Yield the respellings that make sense, but not two that differ only in small words."""
    tries, settled, effort = 0, set(), reflex.effort()
    for each in heard.respellings:
        gist = tuple(sense(match.word) for match in each.words if match.role in SAYING)
        if gist in settled or not mends_words(heard, each) or worst_word(each) > FAR_WORD:
            continue
        if not (keeps_firm_words(heard, each.words) and _is_likely(reflex, heard, each, situation)):
            continue
        if (tries := tries + 1) > MAX_TRIES:
            return
        understanding = reflex.understand_within(effort, each.text, situation, whole=True)
        if not (understanding and keeps_hedges(reflex, heard, each.text)):
            continue
        if is_mild(understanding) and not all(_is_a_name_respelt(e.match) for e in each.changes):
            continue
        settled.add(gist)
        if not any(_is_made_up(request, heard, each) for request in understanding.requests):
            yield each, understanding


def _is_likely(
    reflex: Reflex, heard: Hypothesis, each: Respelling, situation: ReadingContext
) -> bool:
    if evidence(heard, each, situation) < WORTH_ASKING:
        return False
    # A name in other kanji is as good as written, in whatever sentence.
    if is_homophone(each) and all(_is_long_name(change.match) for change in each.changes):
        return True
    follows_up = bool(situation.dialogue and situation.dialogue.devices)
    return has_plain_shape(each.words, reflex.names, follows_up=follows_up)


def _is_a_name_respelt(match: Match) -> bool:
    return match.role is Role.NAME and match.distance <= HOMOPHONE


def _is_long_name(match: Match) -> bool:
    return (
        match.role is Role.NAME and match.morae > 3 and (bool(match.word.noun) or not match.rarity)
    )


def _is_made_up(request: Request, heard: Hypothesis, respelling: Respelling) -> bool:
    """Tell whether a guess has invented a list's item, a title, a deed, or an absent device."""
    if isinstance(request, Control) and request.command.action is Action.SEARCH:
        title = request.command.option or ""
        return not line_of(title)  # any scrap of a misheard sentence could be one
    if isinstance(request, Use) and request.call.tool == "daily_deed":
        return request.changes  # a guess must not go into the log as a dose
    if isinstance(request, EditList):
        return not (request.items and all(item in heard.text for item in request.items))
    return isinstance(request, Missing) and not is_homophone(respelling)


def _needs_certainty(requests: Sequence[Request], opens_door: OpensDoor) -> bool:
    """Tell whether it opens a door, or would only be a refusal or a yes if the guess is right."""
    return any(_is_grave(request, opens_door) for request in requests)


def _is_grave(request: Request, opens_door: OpensDoor) -> bool:
    if isinstance(request, Choose):  # what is to be done with the one chosen is not known here
        ways = (Command(Action.UNLOCK), Command(Action.OPEN), Command(Action.ON))
        return any(
            opens_door(Control((device,), way))
            for device in request.candidates
            for way in ways
            if way.action in device.actions
        )
    if isinstance(request, Control):
        return opens_door(request)
    refuses = isinstance(request, Simple) and request not in (Simple.TIME, Simple.DATE)
    return refuses or isinstance(request, Missing)


def _acts(requests: Sequence[Request]) -> bool:
    return any(map(changes_something, requests))


def _does_nothing(requests: Sequence[Request]) -> bool:
    return all(isinstance(request, Missing | Choose) for request in requests)


def _doubted(words: Sequence[Match], differing: Sequence[Match]) -> str:
    """Return the name that is in doubt, or the whole sentence if more than a name is."""
    doubted = [i for i, m in enumerate(words) if m in differing and m.morae != 1]
    between = words[doubted[0] : doubted[-1] + 1] if doubted else ()
    if (
        not between
        or any(
            match.role not in _OF_A_NAME or (match.role is Role.PARTICLE and match.morae > 1)
            for match in between
        )
        or all(match.role is Role.PARTICLE for match in between)
    ):
        return f"「{''.join(match.text for match in words).rstrip('、。?!,. ')}」"
    first, last = doubted[0], doubted[-1]
    while first and words[first - 1].role in _OF_A_NAME:
        first -= 1
    while last + 1 < len(words) and words[last + 1].role in _OF_A_NAME:
        last += 1
    named = [index for index in range(first, last + 1) if words[index].role is Role.NAME]
    return "".join(match.text for match in words[named[0] : named[-1] + 1])
