"""The turn after the cat has asked for the PIN. Nothing said in it reaches a model."""

from dataclasses import replace

from homeassistant.core import HomeAssistant

from ..language.ja.reflex import Dialogue, Understanding
from ..language.ja.reflex.meanings import Simple
from ..notifications import async_leave_notice
from .lines import Line
from .pin import GUESSES, Pin, Verdict
from .session import Opening, Thread
from .turn import Turn

GO_AHEAD = Understanding((Simple.YES,), Dialogue())


def async_take_pin(
    hass: HomeAssistant, pin: Pin, turn: Turn, thread: Thread, opening: Opening
) -> bool:
    """Return whether it was given. If not, say why, and ask again while there is any use."""
    japanese, digits = turn.utterance.japanese, turn.utterance.digits
    was_locked = bool(pin.locked_minutes)
    verdict = pin.check(digits) if digits or was_locked else None
    if verdict is Verdict.RIGHT:
        turn.asker = replace(turn.asker, needs_pin=False)
        return True
    if verdict is Verdict.LOCKED:
        speech = Line.PIN_LOCKED.text(japanese).format(minutes=pin.locked_minutes)
        turn.say(speech)
        if not was_locked:
            async_leave_notice(hass, speech, "pin_locked")
    elif opening.asked + 1 >= GUESSES:  # or talk in the room would keep the question open
        turn.say(Line.PIN_NOT_GIVEN.text(japanese))
    else:
        turn.say((Line.PIN_WRONG if verdict else Line.PIN_AGAIN).text(japanese))
        thread.ask_again(turn, opening)
        pin.expect()
    return False
