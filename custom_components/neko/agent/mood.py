"""The face that goes with a reply."""

from contextlib import suppress

from homeassistant.exceptions import HomeAssistantError

from ..language.feelings import declines, sounds_glad, sounds_sorry
from ..language.reply import Ending, Path, Reply
from ..satellite import Expression
from ..tools import ToolContext
from ..tools.undo import NO_WAY_BACK
from .turn import Turn

_REFUSALS = ("cannot", "not_found", "guard")
_ALARMS = ("cry", "in_case", "alert")


def mood_of(reply: Reply) -> Expression | None:
    """Return sad for a failure and happy for a deed. A question or a reading has no mood."""
    if reply.question or not reply.sentences:
        return None
    result = reply.result
    retried = reply.path is not Path.REFLEX and reply.results  # as a model may
    last = reply.results[-1] if retried else result
    refused = any(fact.key.startswith(_REFUSALS) for fact in reply.facts)
    failed = not last.status.ok or any(not each.status.ok for each in result.outcomes)
    if reply.ending is Ending.FAILED or refused or failed:
        return Expression.SAD
    own_words = "" if result.untrusted else reply.text
    if sounds_sorry(own_words):
        return Expression.SAD
    if _is_alarmed(reply) or declines(own_words):
        return None
    acted = result.outcomes or any(each != NO_WAY_BACK for each in result.undo)
    return Expression.HAPPY if acted or sounds_glad(own_words) else None


def _is_alarmed(reply: Reply) -> bool:
    return any(fact.key.startswith(_ALARMS) for fact in reply.facts)


async def async_show_mood(context: ToolContext, turn: Turn) -> None:
    """Show it on the card, and on the satellite that is speaking, unless a face was put on."""
    mood, utterance = mood_of(turn.reply), turn.utterance
    if _is_alarmed(turn.reply):
        context.face.async_wear(None)
    if turn.reply.sentences:
        context.face.async_feel(mood)
    satellite = context.satellites.by_entity_id().get(utterance.satellite_id or "")
    if mood and satellite and not (utterance.context.user_id or context.face.is_worn):
        with suppress(HomeAssistantError):  # its link is down, which its entities show
            await satellite.async_set_expression(mood)
