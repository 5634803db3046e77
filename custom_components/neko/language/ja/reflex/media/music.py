"""Reads 「ジャズかけて」, 「米津玄師の曲流して」 and 「ラジオつけて」."""

import re

from .....types.calls import Call
from .....types.catalog import Device, Kind
from .....types.commands import Action, Command, Setting
from ...names.media import matching_source
from ...names.names import prefer
from ...names.titles import MusicWish, wish_of
from ...text.folding import spell
from ..clause import Clause
from ..dialogue import Understanding
from ..meanings import Choose, Control, Missing, Simple
from ..picking import order
from ..readers import Sentence
from ..routines.filling import run_or_ask
from ..targets import Scope
from .playback import followed_by, shuffling
from .players import (
    is_tv,
    means_any_radio,
    named_players,
    names_a_device,
    orders_of,
    players_in,
    target_of,
)
from .titles import ON_A_SERVICE, Title, find_title, is_no_music, is_other_speech, says_when

_MAY_TELL_TIME = re.compile("[朝昼夜晩夕日月年週]")
_TELL_ME = re.compile("[聞き]かせ")  # 「趣味を聞かせて」
_ONLY_OF_SOUND = re.compile(f"再生|さいせい|聴|すぴか|{ON_A_SERVICE}")
_ANY = re.compile("好きな|お気に入りの?|おすすめの?|適当な|ランダムな|いい|何かの?|")
_POINTS = re.compile(
    "(?:[0-9一二三四五]+[つ曲個])?(?:次|つぎ|前|まえ|先)|(?:ずっと)?[こそあ]の?|さっき|いつも|今|続き|同じ|最[初後近]|別|他|違う"
    "|[0-9一二三四五数何]"
)
_PLAYING = ("apply", "play", "enjoy")
# Its own library plays anything on the speaker that another integration has too.
_BEST_AT_SEARCHING = "music_assistant"


def read_title_with_time(sentence: Sentence) -> Understanding | None:
    """Keep 「夜に駆ける」 from being put off until the night."""
    return read_music(sentence) if _MAY_TELL_TIME.search(sentence.text.letters) else None


def read_music(sentence: Sentence) -> Understanding | None:
    """Return the order to play what some words name."""
    text, scope, lexicon = sentence.text, sentence.scope, sentence.lexicon
    if not (title := find_title(lexicon, text)):
        return None
    wish = wish_of(text.written(title.start, title.end))
    known = bool(wish.sort or wish.aliases)
    if not known and (is_no_music(lexicon, text, title) or not _may_be_a_title(sentence)):
        return None
    if _POINTS.fullmatch(wish.core) or (title.follows and not known):
        return None
    if says_when(text, title) or (not wish.aliases and is_other_speech(lexicon, text, title)):
        return None
    spans = [(title.start, title.end, "title"), *((*each, "small") for each in title.trimmed)]
    for clause in orders_of(sentence, spans):
        if "title" in clause.own and not clause.attributes and _plays(scope, clause, wish):
            return _order(sentence, clause, title, wish)
    return None


def search_before(text: str, understanding: Understanding) -> Call | None:
    """Return the call that tells whether 「パプリカかけて」 names music, if its words do not."""
    match understanding.requests:
        case [Control(players, command)]:
            pass
        case [Choose(players)] if (waiting := understanding.dialogue.waiting) and waiting[
            0
        ].command:
            command = waiting[0].command
        case _:
            return None
    if command.action is not Action.SEARCH or not (words := command.option):
        return None
    wish, letters = wish_of(words), spell(text).letters
    answers_which = spell(words).letters not in letters
    if wish.sort or wish.aliases or answers_which or _ONLY_OF_SOUND.search(letters):
        return None
    player = prefer(list(players), lambda each: Action.SEARCH in each.actions)[0]
    return Call("find_music", {"entity_id": player.entity_id, "words": words})


def _may_be_a_title(sentence: Sentence) -> bool:
    """Where nothing can search, a bare name is likelier to be something misheard."""
    if _TELL_ME.search(sentence.text.letters):
        return False
    players = players_in(sentence.scope, Clause())
    searches = any(Action.SEARCH in each.actions for each in players)
    return searches or bool(players and _ONLY_OF_SOUND.search(sentence.text.letters))


def _plays(scope: Scope, clause: Clause, wish: MusicWish) -> bool:
    if clause.verb in ("on", "start", "press", "please"):  # つけて, 開始, 鳴らして, お願い
        return bool(wish.sort or wish.aliases)
    if clause.verb == "set":  # 「J-WAVEにして」, where 「リラックスにして」 may be a scene
        players = players_in(scope, clause)
        changes = wish.sort or (wish.is_genre and any(scope.state(e) == "playing" for e in players))
        return bool(changes)
    return clause.verb in _PLAYING


def _order(
    sentence: Sentence, clause: Clause, title: Title, wish: MusicWish
) -> Understanding | None:
    scope = sentence.scope
    anything = wish.sort == "music" and _ANY.fullmatch(wish.core)
    # 「次の曲かけて」, 「ロックかけて」, and 「ラジオつけて」 where there is a radio.
    read = sentence.read(sentence.text.source)
    if (
        read
        and read.clauses
        and not any(isinstance(each, Missing | Simple) for each in read.requests)
    ):
        return None
    scripts = scope.names.find(wish.whole, among=(Kind.SCRIPT,)) if wish.core else ()
    is_called = len(scripts) == 1 and wish.whole in scripts[0].names
    if is_called and not (clause.targets or clause.is_for_later):
        return run_or_ask(scripts[0], {}) if wish.sort or wish.aliases else None
    command = Command(Action.PLAY) if anything else Command(Action.SEARCH, option=wish.whole)
    if not (players := _players(scope, clause, command)):
        return None
    ordered = order(scope, clause, players, command)
    return followed_by(ordered, shuffling()) if title.shuffled else ordered


def _players(scope: Scope, clause: Clause, command: Command) -> list[Device]:
    """A room's speaker comes before its TV, and before a better one in another room."""

    def has_it(device: Device) -> bool:
        sources = scope.situation.options(device.entity_id).get(Setting.SOURCE, ())
        return Action.SEARCH in device.actions or bool(
            matching_source(command.option or "", sources)
        )

    if names_a_device(clause) and not means_any_radio(scope, clause):
        players = named_players(scope, clause)
    else:
        players = players_in(scope, clause)
        players = prefer(players, lambda each: has_it(each) or not is_tv(scope, each))
        players = scope.nearest(clause, target_of(clause), players)
    players = prefer(prefer(players, has_it), lambda each: not is_tv(scope, each))
    players = prefer(players, lambda each: each.integration == _BEST_AT_SEARCHING)
    return prefer(players, lambda each: scope.state(each) == "playing")
