"""Turns a tool's failure into an action's error."""

from homeassistant.exceptions import HomeAssistantError, ServiceValidationError

from .const import DOMAIN
from .tools import ToolContext
from .types.results import Result, Status

_NOT_THE_CALLERS_FAULT = (
    *(Status.FAILED, Status.UNAVAILABLE, Status.TIMEOUT, Status.NO_MEMORY, Status.UNDELIVERED),
    *(Status.CAMERA_FAILED, Status.CAMERA_UNREAD, Status.NOT_POSTED, Status.SEARCH_FAILED),
    Status.NO_SCREEN,
)


def action_error(tools: ToolContext, result: Result) -> HomeAssistantError:
    """Return the cat's own account of it, in Home Assistant's language.

    The translations add no words to that, since theirs follow each user's language, and are
    English in logs and traces.
    """
    speech = tools.languages.of(tools.hass.config.language).render(*result.facts).strip()
    kind = HomeAssistantError if result.status in _NOT_THE_CALLERS_FAULT else ServiceValidationError
    return kind(
        translation_domain=DOMAIN,
        translation_key=f"tool_{result.status}",
        translation_placeholders={"speech": speech},
    )
