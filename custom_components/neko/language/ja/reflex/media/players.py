"""Which player a sentence is about, and the clauses that may ask something of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from .....types.catalog import Device, Kind
from ...names.names import prefer
from ...names.vocabulary import Noun
from ...text.folding import Spelling
from ..clause import Clause, Target
from ..effort import WORD
from ..parser import parse
from ..picking import is_plain_order, likeliest
from ..readers import Sentence, Span
from ..targets import Scope, sort_noun
from ..words import Mood, Part

PLAYING = ("playing", "buffering")
LOADED = (*PLAYING, "paused")

# 「見たいから」 only gives a reason.
_WISH = re.compile("[見観聞聴]き?たい(?!から|ので|んで(?!す)|し|さかい|けん)")
_SHARES = re.compile("[見み]せ|[聞聴き](?:かせ|きたい)")  # to the grammar, these ask to be told
_SMALL = frozenset({Part.ALSO, Part.THEN, Part.PRONOUN, Part.JOB, Part.WHEN, Part.DAY})


def spans_of(pattern: re.Pattern[str], text: Spelling) -> list[Span]:
    """Return where a pattern matches, labelled with the name of its group."""
    return [(*each.span(), str(each.lastgroup)) for each in pattern.finditer(text.letters)]


def clauses_of(sentence: Sentence, spans: Sequence[Span] = ()) -> Iterator[Clause]:
    """Yield each way to read it as one clause: with some of the spans, if there are any."""
    if spans:
        yield from sentence.clauses(spans)
        return
    effort = sentence.scope.effort
    for reading in sentence.lexicon.readings(sentence.text, 0, effort):
        effort.spend(WORD * len(reading))
        if len(clauses := parse(sentence.text, reading) or []) == 1:
            yield clauses[0]


def orders_of(sentence: Sentence, spans: Sequence[Span] = ()) -> Iterator[Clause]:
    """Yield the clauses that ask for something and set nothing. 見たい has the verb `enjoy`."""
    wishes, shares = (each.search(sentence.text.letters) for each in (_WISH, _SHARES))
    for said in clauses_of(sentence, spans):
        enjoys = (wishes and (said.verb, said.mood) == ("feel_lack", Mood.REMARK)) or (
            shares and (said.verb, said.mood) == ("tell", Mood.REQUEST)
        )
        clause = replace(said, verb="enjoy", mood=Mood.REQUEST) if enjoys else said
        more = clause.label(Part.DEGREE) in ("", "soft", "small", "more")
        if is_plain_order(clause) and more and clause.slots.keys() <= {*_SMALL, Part.DEGREE}:
            yield clause


def target_of(clause: Clause) -> Target:
    """Return its one target, which may be empty."""
    return clause.targets[0] if clause.targets else Target()


def names_a_device(clause: Clause) -> bool:
    """Tell whether it says which, as 音楽 and 曲 do not."""
    target = target_of(clause)
    return target.has_thing and not (target.implied and clause.label(Part.JOB) == Kind.MEDIA_PLAYER)


def means_any_radio(scope: Scope, clause: Clause) -> bool:
    """Tell whether it says ラジオ where only a speaker plays one."""
    noun = scope.noun(target_of(clause))
    return noun.tags == {"radio"} and not scope.fitting(noun)


def is_player(device: Device) -> bool:
    """Tell whether it plays anything."""
    return device.kind is Kind.MEDIA_PLAYER


def is_tv(scope: Scope, device: Device) -> bool:
    """Tell whether it is a TV, though it may be only an infrared hub's switch."""
    return "tv" in scope.names.sorts(device)


def players_in(scope: Scope, clause: Clause) -> list[Device]:
    """Return the players of the place that a clause names, or else all."""
    place = Noun(places=scope.noun(target_of(clause)).places)
    return list(filter(is_player, scope.named(sort_noun(Kind.MEDIA_PLAYER) + place)))


def named_players(scope: Scope, clause: Clause) -> list[Device]:
    """Return the players that a clause names, or none if it names anything else."""
    return [e for e in likeliest(scope, clause, is_player) if is_player(e) or is_tv(scope, e)]


def at_work(scope: Scope, clause: Clause, *, music: bool = True) -> list[Device]:
    """Return the players that are named, or else those that are playing, nearest first."""
    if names_a_device(clause) and not means_any_radio(scope, clause):
        return named_players(scope, clause)
    players = players_in(scope, clause)
    loaded = [each for each in players if scope.state(each) in LOADED]
    players = scope.nearest(clause, target_of(clause), loaded or prefer(players, scope.is_active))
    players = prefer(players, lambda each: scope.state(each) in PLAYING)
    return prefer(players, lambda each: not is_tv(scope, each)) if music else players


def is_evident(scope: Scope, clause: Clause, players: Sequence[Device]) -> bool:
    """Tell whether words that could be about anything are about these players."""
    if target_of(clause).has_thing:
        return bool(players)
    last = scope.dialogue
    other_topic = (last.subject or last.clause or last.devices) and set(players).isdisjoint(
        last.devices
    )
    return not other_topic and any(scope.state(each) in LOADED for each in players)
