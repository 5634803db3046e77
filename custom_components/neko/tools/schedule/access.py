"""Who may see an item, and who may change it."""

from collections.abc import Iterable

from homeassistant.auth.models import User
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
    return all(item.asker.user_id == user_id or _may_control(user, item) for item in items)


def has_strangers_words(items: Iterable[Item]) -> bool:
    """What nobody said in a room may be an automation's, and so anybody's."""
    return any(each.text and not each.asker.device_id for each in items)


def _may_control(user: User, item: Item) -> bool:
    """An alarm on a phone has no entity to go by."""
    ids = [*item.speakers, *(e for call in item.calls for e in call.arguments["entity_ids"])]
    if not ids:
        return user.permissions.access_all_entities(POLICY_CONTROL)
    return all(user.permissions.check_entity(each, POLICY_CONTROL) for each in ids)
