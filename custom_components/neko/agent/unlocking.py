"""The turn after the cat has asked for the PIN. Nothing said in it reaches a model."""

from dataclasses import replace

from homeassistant.core import HomeAssistant

from ..language.ja.pin import MASK
from ..notifications import async_leave_notice
from ..types.calls import Consent
from ..types.facts import Fact
from ..types.parse import Parse, Situation, SpeechAct, Topic
from .pin import GUESSES, Pin, Verdict
from .session import Session
from .turn import Turn


def async_take_pin(
    hass: HomeAssistant, pin: Pin, turn: Turn, session: Session, situation: Situation
) -> bool:
    """Return whether it was given. If not, say why, and ask again while there is any use."""
    reply, digits, was_locked = turn.reply, turn.utterance.digits, bool(pin.locked_minutes)
    verdict = pin.check(digits) if digits or was_locked else None
    if verdict is Verdict.RIGHT:
        turn.caller = replace(turn.caller, consent=turn.caller.consent | Consent.IDENTITY)
        return True
    if verdict is Verdict.LOCKED:
        reply.tell(Fact("pin.locked", minutes=pin.locked_minutes))
        if not was_locked:
            async_leave_notice(hass, reply.told[-1], "pin_locked")
    elif situation.pending.times_asked >= GUESSES:  # or talk in the room would keep it open
        reply.tell(Fact("pin.not_given"))
    else:
        reply.tell(Fact("ask.pin_after_wrong" if verdict else "ask.pin_in_digits"))
        session.ask_again(turn, situation)
    return False


def as_yes(situation: Situation) -> Parse:
    """Return what the right PIN says: yes to the door, and to nothing that was asked beside it."""
    doors = tuple(each for each in situation.pending.calls if Consent.TO_OPEN in each.consent)
    situation = replace(situation, pending=replace(situation.pending, calls=doors))
    return Parse(MASK, situation, SpeechAct.YES, topic=Topic())
