"""Tells somebody something after their turn has ended."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Self

from homeassistant.components import assist_satellite
from homeassistant.core import callback
from homeassistant.helpers import entity_registry as er

from ..const import EVENT_LATE_ANSWER, LOGGER
from ..notifications import async_leave_notice
from ..tools import ToolContext
from ..types.facts import Fact
from ..types.results import Outcome
from .turn import Utterance

# Slack writes a mention as <!channel>, and Discord as @everyone or <@&role>.
_NO_MENTIONS = str.maketrans("@<", "＠＜")


def for_chat(text: str) -> str:
    """Return text that mentions nobody."""
    return text.translate(_NO_MENTIONS)


def late_failure(outcome: Outcome) -> Fact:
    """Return the news of a command that failed after the reply had gone out."""
    return Fact("late.failure", device=outcome.label)


@callback
def async_notify(context: ToolContext, outcome: Outcome) -> None:
    """Leave a notification of such a failure."""
    news = context.languages.japanese.render(late_failure(outcome))
    async_leave_notice(context.hass, news, outcome.device.entity_id)


@dataclass(frozen=True, slots=True)
class ReplyAddress:
    """Where a request came from. It is stored, so its fields keep their names."""

    satellite_id: str | None
    channel: str | None
    japanese: bool

    @classmethod
    def of(cls, context: ToolContext, utterance: Utterance) -> Self:
        """Return an utterance's. A user's answer is not for the room that they named."""
        japanese = context.languages.of(utterance.language) is context.languages.japanese
        if utterance.context.user_id:
            return cls(None, utterance.channel, japanese)
        entities = er.async_entries_for_device(
            er.async_get(context.hass), utterance.device_id or ""
        )
        own = (each.entity_id for each in entities if each.domain == assist_satellite.DOMAIN)
        return cls(utterance.satellite_id or next(own, None), utterance.channel, japanese)

    def words(self, context: ToolContext, fact: Fact) -> str:
        """Return something in the asker's language."""
        languages = context.languages
        return (languages.japanese if self.japanese else languages.english).render(fact)

    async def async_tell(
        self,
        context: ToolContext,
        speech: str,
        whole: str,
        *,
        asks: bool = False,
        before: Callable[[], Awaitable[None]] | None = None,
    ) -> bool:
        """Speak there, or write the whole text to the chat. Return whether either could be done."""
        if self.satellite_id:
            try:
                return await context.announcer.async_say(
                    self.satellite_id, speech, asks=asks, before=before
                )
            except Exception as err:  # noqa: BLE001  # integrations let their vendors' errors through
                LOGGER.warning("Could not speak on %s: %s", self.satellite_id, type(err).__name__)
                return False
        if not (self.channel and context.hass.bus.async_listeners().get(EVENT_LATE_ANSWER)):
            return False
        if before:
            await before()
        context.hass.bus.async_fire(
            EVENT_LATE_ANSWER, {"channel": self.channel, "text": for_chat(whole)}
        )
        return True
