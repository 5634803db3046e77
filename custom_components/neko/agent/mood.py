"""The face that goes with a reply."""

from contextlib import suppress

from homeassistant.exceptions import HomeAssistantError

from ..language.feelings import sounds_glad, sounds_sorry
from ..language.reply import Ending, Reply
from ..satellite import Expression
from ..tools import ToolContext
from ..tools.undo import NO_WAY_BACK
from ..types.results import Status
from .turn import Turn

_REFUSALS = ("cannot", "not_found")


def mood_of(reply: Reply) -> Expression | None:
    """Return sad for a failure and happy for a deed. A question or a reading has no mood."""
    if reply.question or not reply.sentences:
        return None
    result = reply.result
    last = reply.results[-1].status if reply.results else Status.DONE  # a model may try again
    refused = any(fact.key.startswith(_REFUSALS) for fact in reply.facts)
    failed = not last.ok or any(not each.status.ok for each in result.outcomes)
    if reply.ending is Ending.FAILED or refused or failed:
        return Expression.SAD
    if result.outcomes or any(each != NO_WAY_BACK for each in result.undo):
        return Expression.HAPPY
    if result.untrusted:  # the words are somebody else's
        return None
    if sounds_sorry(reply.text):
        return Expression.SAD
    return Expression.HAPPY if sounds_glad(reply.text) else None


async def async_show_mood(context: ToolContext, turn: Turn) -> None:
    """Show it on the card, and on the satellite that is speaking, unless a face was put on."""
    mood, utterance = mood_of(turn.reply), turn.utterance
    if turn.reply.sentences:
        context.face.async_feel(mood)
    satellite = context.satellites.by_entity_id().get(utterance.satellite_id or "")
    if mood and satellite and not (utterance.context.user_id or context.face.is_worn):
        with suppress(HomeAssistantError):  # its link is down, which its entities show
            await satellite.async_set_expression(mood)
