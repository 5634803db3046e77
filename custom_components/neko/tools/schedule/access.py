"""Who may see an item, and who may change it."""

from collections.abc import Iterable

from homeassistant.auth.permissions.const import POLICY_CONTROL

from ...schedule import Item
from ..context import Caller, Right, ToolContext


def may_see(caller: Caller, item: Item) -> bool:
    """What a user wrote is theirs and the admins'. What was said in a room is the household's."""
    owner = item.asker.user_id
    if not item.text or (owner and owner == caller.context.user_id):
        return True
    return (Right.MEMORY if owner else Right.REMINDERS) not in caller.denied


async def async_may_change(context: ToolContext, caller: Caller, items: Iterable[Item]) -> bool:
    """Return whether the caller set each, or may control its speakers and devices."""
    user_id = caller.context.user_id
    if not (user := await context.hass.auth.async_get_user(user_id) if user_id else None):
        return True
    return all(
        user.permissions.check_entity(entity_id, POLICY_CONTROL)
        for item in items
        if item.asker.user_id != user_id
        for entity_id in (
            *item.speakers,
            *(e for c in item.calls for e in c.arguments["entity_ids"]),
        )
    )
