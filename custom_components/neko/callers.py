"""Who is calling an action or an intent, and what they may do."""

from functools import partial

from homeassistant.core import Context, HomeAssistant

from .agent.late_answers import async_notify
from .tools import Caller, Right, ToolContext
from .types.calls import Consent


async def async_denied(hass: HomeAssistant, context: Context) -> frozenset[Right]:
    """Return what the caller may not do. An automation has no user."""
    if context.user_id is None:
        return frozenset()
    user = await hass.auth.async_get_user(context.user_id)
    return frozenset() if user and user.is_admin else frozenset({Right.MEMORY})


async def async_is_person(hass: HomeAssistant, context: Context) -> bool:
    """Return whether somebody has signed in. An add-on or a cloud link has a user too."""
    user = await hass.auth.async_get_user(context.user_id) if context.user_id else None
    return user is not None and not user.system_generated


async def async_caller(
    tools: ToolContext,
    context: Context,
    consent: Consent,
    satellite_id: str | None = None,
    device_id: str | None = None,
) -> Caller:
    """Return the caller for a call that has no conversation to report back to."""
    return Caller(
        context,
        partial(async_notify, tools),
        await tools.home.async_room(satellite_id, device_id),
        await async_denied(tools.hass, context),
        consent,
        device_id=device_id,
    )
