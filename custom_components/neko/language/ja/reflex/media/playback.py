"""Reads shuffle and repeat, and what needs no device's name while something plays."""

import re
from dataclasses import replace

from .....types.catalog import Device
from .....types.commands import Action, Command, Setting
from ...names.media import WORDS
from ...text.numbers import numbers_at
from ...text.patterns import any_of
from ..clause import LIGHT_VERBS, Clause
from ..dialogue import Understanding
from ..meanings import Control
from ..picking import order
from ..readers import Sentence
from ..targets import Scope
from ..words import Mood, Part
from .players import (
    PLAYING,
    at_work,
    clauses_of,
    is_evident,
    is_player,
    is_tv,
    means_any_radio,
    named_players,
    names_a_device,
    orders_of,
    spans_of,
    target_of,
)

MODE_WORDS = ("シャッフル", "ランダム", "リピート", "ループ")
_NOTCH = 5
_MODES = re.compile(
    "(?P<shuffle>(?:しゃっふる|らんだむ)(?:再生)?(?:もど)?)"
    "|(?P<repeat>(?:りぴと|るぷ|(?:繰り?返|くりかえ)し(?![てと]))(?:再生)?(?:もど)?)"
    "|(?P<again>(?:繰り?返|くりかえ)(?:す$)?)"
    "|(?P<one>(?:この|今の|いまの|同じ|[1一]|今?(?:かかって|流れて)い?る)(?:曲|歌))"
    "|(?P<all>全曲|全部|ぜんぶ|あるばむ|ぷれいりすと)"
)
_HAS_MODE = re.compile(f"{any_of(' '.join(MODE_WORDS))}|繰り?返|くりかえ")
_ENDING = ("off", "stop", "quit", "release", "disable", "cancel")
_STARTING = (*LIGHT_VERBS, "on", "start", "enable", "play", "apply")

_SKIPS = re.compile(
    "(?P<other>(?:別|べつ|他|ほか)の(?:曲|歌)|(?:違う|ちがう)(?:曲|歌)|次の(?:歌|うた|曲[にへ]?[い行]って|曲(?=を?(?:流|再生|[聞聴]))))"
    "|(?P<back>[1一]曲(?:戻|もど)(?=し)|(?:[1一]つ|ひとつ)?前の(?:歌|曲(?=を?(?:流|再生|[聞聴]))))"
    "|(?P<song>(?:曲|歌|音楽)(?=を?[変か替]え))|(?P<next>(?:次|つぎ)(?!の曲|は)(?:の(?=[にをかお流]|$)|[にへ]?[い行]って)?)"
)
_COUNTED = re.compile("[0-9一二三四五六七八九十]+(?:曲|つ|個)")
_HOW_FAR = re.compile(
    f"(?P<count>{_COUNTED.pattern})|(?P<ahead>(?:先|次|後(?=の))(?:の(?:曲|歌))?)|(?P<back>前(?:の(?:曲|歌))?)"
    "|(?P<song>曲|歌)"
)
_WAYS = {"next": Action.NEXT, "forward": Action.NEXT, "back": Action.PREVIOUS}
_STOPS = re.compile("すとっぷ|[止と]め|停止")
_MAY_STOP = re.compile(f"{_STOPS.pattern}|消|けし|切|おふ")
_LOUD = re.compile(
    "うるさ|うっさ|うるせ|煩|やかまし|騒がし|(?:音量?|ぼりゅむ)が?(?:大き|おお?っ?き|でっ?か)(?!く)"
)
_FAINT = re.compile(
    "聞こえ(?:な|ん|へん|にく|ずら)|(?:音量?|ぼりゅむ)が?(?:小さ|ちいさ|ちっさ|ちっちゃ)(?!く)"
)
_WATCHES = re.compile("[見観]たい|見せ")
_ONLY_A_REASON = re.compile("(?:から|ので|んで|[くう]て|し|かも|そう)[さね]?$")


def read_playback(sentence: Sentence) -> Understanding | None:
    """Return an order for a player that the clause grammar has no words for."""
    letters = sentence.text.letters
    if _HAS_MODE.search(letters):
        return _mode(sentence)
    if _LOUD.search(letters) or _FAINT.search(letters):
        return _complaint(sentence)
    if _WATCHES.search(letters):
        return _watching(sentence)
    if "曲" in letters and (counted := _skip_several(sentence)):
        return counted
    if _SKIPS.search(letters):
        return _skip(sentence)
    return _stop(sentence) if _MAY_STOP.search(letters) else None


def shuffling(*, on: bool = True) -> Command:
    """Return the command that turns shuffle on or off."""
    option = "shuffle_on" if on else "shuffle_off"
    return Command(Action.SELECT, option=option, setting=Setting.SHUFFLE)


def _mode(sentence: Sentence) -> Understanding | None:
    scope, letters = sentence.scope, sentence.text.letters
    for clause in orders_of(sentence, spans_of(_MODES, sentence.text)):
        own, ends = clause.own.keys(), clause.verb in _ENDING
        said = own & {"shuffle", "repeat", "again"}
        if len(said) != 1 or clause.attributes or not (ends or clause.verb in _STARTING):
            continue
        players, of_music = at_work(scope, clause), len(own) > 1 or target_of(clause).has_thing
        if not (players and (of_music or "again" not in own)):
            continue  # 「繰り返して」 asks the cat to say it again
        if not (of_music or "しゃっふる" in letters or is_evident(scope, clause, players)):
            continue
        if "shuffle" in own:
            command = shuffling(on=not ends)
        else:
            whole = "all" in own or ("one" not in own and "音楽" in letters)
            option = "repeat_off" if ends else "repeat_all" if whole else "repeat_one"
            command = Command(Action.SELECT, option=option, setting=Setting.REPEAT)
        ordered = order(scope, clause, players, command)
        plays = not ends and (clause.verb in ("play", "apply") or "再生" in letters)
        if plays and scope.state(players[0]) not in PLAYING:
            return followed_by(ordered, Command(Action.PLAY))
        return ordered
    return None


def followed_by(ordered: Understanding | None, command: Command) -> Understanding | None:
    """Add a command for the same player, if that is known."""
    if not (ordered and isinstance(first := ordered.requests[0], Control)):
        return ordered
    return replace(ordered, requests=(first, replace(first, command=command)))


def _skip(sentence: Sentence) -> Understanding | None:
    scope = sentence.scope
    for clause in orders_of(sentence, spans_of(_SKIPS, sentence.text)):
        if clause.attributes or clause.verb not in (*LIGHT_VERBS, "apply", "play", "next", "enjoy"):
            continue
        players, vague = at_work(scope, clause), clause.own.keys() == {"next"}
        if vague and (names_a_device(clause) or ("object" in clause.particles and not clause.verb)):
            continue
        if players and (not vague or is_evident(scope, clause, players)):
            action = Action.PREVIOUS if "back" in clause.own else Action.NEXT
            return order(scope, clause, players, Command(action))
    return None


def _skip_several(sentence: Sentence) -> Understanding | None:
    """Read 「2曲飛ばして」, 「3つ前の曲」 and 「曲戻して」."""
    scope, text = sentence.scope, sentence.text
    counted = _COUNTED.search(text.letters)
    count = max((n for _, n in numbers_at(text, counted.start())), default=0) if counted else 1
    if not (counted or "戻" in text.letters) or count < 1:
        return None
    for clause in orders_of(sentence, spans_of(_HOW_FAR, text)):
        own, verb = clause.own, clause.verb
        said = Action.NEXT if "ahead" in own else Action.PREVIOUS if "back" in own else None
        action = _WAYS.get(verb, said if verb in (*_STARTING, "enjoy") else None)
        agrees = action and said in (None, action) and bool(counted) == ("count" in own)
        if action and agrees and not clause.attributes and (players := at_work(scope, clause)):
            presses = int(count) if count > 1 else None
            return order(scope, clause, players, Command(action, presses=presses))
    return None


def _stop(sentence: Sentence) -> Understanding | None:
    """Read 「ラジオ消して」, and a bare 「ストップ」 unless that is for a bell."""
    scope, text = sentence.scope, sentence.text
    sounds = [
        (start, end, "sound")
        for start in range(len(text.letters))
        for end, line in WORDS.at(text, start)
        if line.kind == "radio" or (line.kind == "genre" and line.labels != ("rock",))
    ]
    situation, last = scope.situation, scope.dialogue
    is_bare = not (
        situation.ringing or situation.asked or last.devices or last.clause or last.subject
    )
    if not (sounds or "らじお" in text.letters or (is_bare and _STOPS.search(text.letters))):
        return None
    for clause in orders_of(sentence, sounds):
        named = means_any_radio(scope, clause) or (sounds and not names_a_device(clause))
        bare = is_bare and clause.verb == "stop" and not clause.targets
        bare = bare and not clause.is_for_later  # 一時停止 also reads as a time
        if clause.attributes or not (bare or (named and clause.verb in ("stop", "off", "pause"))):
            continue
        if players := [each for each in at_work(scope, clause) if scope.state(each) in PLAYING]:
            pauses = Action.PAUSE in players[0].actions
            return order(scope, clause, players, Command(Action.PAUSE if pauses else Action.STOP))
    return None


def _complaint(sentence: Sentence) -> Understanding | None:
    """Said to the cat, 「テレビうるさい」 asks for less."""
    scope, letters = sentence.scope, sentence.text.letters
    for clause in () if _ONLY_A_REASON.search(letters) else clauses_of(sentence):
        if (
            clause.mood is Mood.REMARK
            and clause.verb in ("feel", "feel_lack")
            and len(clause.targets) == 1
            and clause.targets[0].has_thing
            and clause.attributes <= {"sound", "volume"}
            and clause.slots.keys() <= {Part.DEGREE, Part.JOB}
            and not (clause.state or clause.is_for_later)
            and (players := _sounding(scope, clause))
        ):
            step = -_NOTCH if _LOUD.search(letters) else _NOTCH
            return order(scope, clause, players, Command(Action.VOLUME, step=step))
    return None


def _sounding(scope: Scope, clause: Clause) -> list[Device]:
    players = at_work(scope, clause)
    return [each for each in players if scope.is_active(each) or not is_player(each)]


def _watching(sentence: Sentence) -> Understanding | None:
    scope = sentence.scope
    for clause in orders_of(sentence):
        if clause.verb == "enjoy" and names_a_device(clause) and not clause.attributes:
            tvs = [each for each in named_players(scope, clause) if is_tv(scope, each)]
            return order(scope, clause, tvs, Command(Action.ON)) if tvs else None
    return None
