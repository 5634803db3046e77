"""What a user's permissions let them read."""

from collections.abc import Callable

from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.core import HomeAssistant

from .context import Caller


async def async_may_read(hass: HomeAssistant, caller: Caller) -> Callable[[str], bool]:
    """Return a test of entity ids. A room's voice and an automation have no user."""
    if (user_id := caller.context.user_id) is None:
        return lambda _: True
    user = await hass.auth.async_get_user(user_id)
    return lambda entity_id: bool(user and user.permissions.check_entity(entity_id, POLICY_READ))
