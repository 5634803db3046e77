"""A tool's two front doors: its action and its intent."""

from homeassistant.helpers import intent


async def act(hass, tool, context=None, **data):
    """Return the action's response."""
    return await hass.services.async_call(
        "neko", tool, data, blocking=True, context=context, return_response=True
    )


async def ask(hass, intent_type, context=None, device_id=None, **slots):
    """Return the intent's response."""
    slots = {name: {"value": value} for name, value in slots.items()}
    return await intent.async_handle(
        hass, "test", intent_type, slots, context=context, language="ja", device_id=device_id
    )


def spoken(response):
    return response.speech["plain"]["speech"]
