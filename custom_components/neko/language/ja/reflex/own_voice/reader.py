"""Decides which of the cat's settings a sentence is about, or whether a player is meant."""

import re
from dataclasses import dataclass, replace

from .....types.calls import Call
from .....types.catalog import Device, Kind
from .....types.own_voice import SMALL_STEP, volume_call
from ..dialogue import Dialogue, Understanding
from ..meanings import Simple, Use
from ..media.players import PLAYING, is_player, is_tv
from ..readers import Sentence
from ..small_words import retracts
from ..targets import Scope
from . import manner, quiet
from .pieces import VoiceWords, words_of
from .stopping import STOPPED, STOPS, only_stops

_CUE = re.compile(
    "[声音話喋言黙静煩騒呟独速早遅]|こえ|ごえ|おと|おんりょう|ぼりゅむ|はな[しすさせ]"
    "|しゃべ|だま[っれりら]"
    "|しずか|うる[させ]|うっ[させ]|やかま|せからし|ひとり|つぶや|ものろぐ|まいく|ゆっくり"
    "|はや|すぴど"
    "|ひそひそ|しっ$|しゃらっぷ|ちゃっく|大人しく|返事|聞[かきく]|きか|きく|耳|みみ"
)
_UNDO = Understanding((Simple.UNDO,), Dialogue())
_PUTS_BACK = {"back", "usual", "own", "voice", "volume"}
_ONLY_THE_CAT = {"own", "speak", "address", "silence", "monologue", "microphone"}


@dataclass(frozen=True, slots=True)
class _Adjusted:
    """The last turn was about one of the cat's settings."""

    call: Call


def read_own_voice(sentence: Sentence) -> Understanding | None:
    """Return its call."""
    scope, letters = sentence.scope, sentence.text.letters
    voicing, last = scope.situation.voicing, scope.dialogue.subject
    stops = voicing.announcing and STOPS.search(letters)
    follows = last.call if isinstance(last, _Adjusted) else None
    # A bell takes 「うるさい」 and 「静かにして」.
    if scope.situation.ringing or not (stops or follows or _CUE.search(letters)):
        return None
    if follows and follows != volume_call() and retracts(sentence.lexicon, sentence.text):
        return _UNDO
    if not (said := words_of(sentence)) or _is_dictated(scope, said):
        return None
    if stops and only_stops(said):
        return STOPPED
    if follows and said.verbs(*quiet.ASKING) == {"back"} and said.labels <= _PUTS_BACK:
        return _UNDO
    if _blames_a_device(sentence, said):
        return None
    if not (call := _call(scope, said, follows)):
        return None
    request = Use(call, changes=call != volume_call())
    return Understanding((request,), Dialogue(subject=_Adjusted(call)))


def _call(scope: Scope, said: VoiceWords, follows: Call | None) -> Call | None:
    labels, situation, last = said.labels, scope.situation, scope.dialogue
    if labels & quiet.UNPROMPTED:
        return quiet.monologue(said, situation.now)
    if labels & quiet.HEARING:
        return quiet.microphone(said)
    if follows and "more" in labels and labels <= {"more", "make", "slightly"}:
        step = follows.arguments.get("step")
        size = SMALL_STEP if "slightly" in labels else abs(step or 0)
        return Call(follows.tool, {"step": size if step > 0 else -size}) if step else None
    voicing, tool = situation.voicing, follows.tool if follows else ""
    # 「静かにして」 may follow an order to a fan, and 「音量3」 one to the TV.
    free = not (last.waiting or (last.acted and not all(map(_is_mute, last.devices))))
    spoken = free and voicing.has_speaker
    silent = spoken and not _plays_here(scope)
    just_spoke = free and voicing.just_spoke
    paced = tool == "own_speed" or (just_spoke and not last.devices and "slower" in labels)
    return (
        (tool == "own_speed" and manner.speed(said, follows=True))
        or manner.volume(said, of_the_cat=silent, follows=tool == "own_volume")
        or manner.speed(said, follows=paced)
        or quiet.hush(said, situation.now, replace(voicing, just_spoke=just_spoke), free=spoken)
    )


def _is_dictated(scope: Scope, said: VoiceWords) -> bool:
    """Tell whether it may be the words of a message or a reminder that the cat has asked for."""
    last = scope.dialogue.subject
    return bool(scope.situation.asked and last and not said.named and "own" not in said.labels)


def _blames_a_device(sentence: Sentence, said: VoiceWords) -> bool:
    """Tell whether it is 「エアコンうるさいから静かにして」."""
    if not said.reason or said.labels & _ONLY_THE_CAT:
        return False
    known = sentence.lexicon.skim(sentence.text, 0, len(said.reason))
    return any(e.word.noun and sentence.scope.names.is_thing(e.word.noun) for e in known)


def _is_mute(device: Device) -> bool:
    return device.kind in (Kind.LIGHT, Kind.COVER, Kind.LOCK)


def _plays_here(scope: Scope) -> bool:
    """Tell whether a player may be making a sound in the room, or in no known room."""
    for device in scope.names.catalog.devices:
        if is_player(device) or (device.kind is Kind.SWITCH and is_tv(scope, device)):
            state, places = scope.state(device), scope.names.places(device)
            sounds = state in PLAYING or (scope.is_active(device) and state != "paused")
            if (sounds or (state == "idle" and is_tv(scope, device))) and (
                not (places and scope.here) or scope.within([device], scope.here)
            ):
                return True
    return False
