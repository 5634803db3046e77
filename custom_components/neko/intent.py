"""Each tool as an intent."""

from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import intent

from .access import async_asker
from .runtime import async_get_runtime
from .tools import TOOLS, Effect, Tool
from .types.outcomes import Status

# Home Assistant adds these by itself, from the room that Neko finds too.
_HINTS = ("preferred_area_id", "preferred_floor_id")


async def async_setup_intents(hass: HomeAssistant) -> None:
    """Register the intents."""
    for tool in TOOLS.values():
        intent.async_register(hass, ToolIntent(tool))


class ToolIntent(intent.IntentHandler):
    """Runs a tool. An intent has no next turn to say yes in, so it never unlocks or posts."""

    def __init__(self, tool: Tool) -> None:
        self._tool = tool
        self.intent_type = tool.intent_type
        self.description = tool.description

    @property
    def slot_schema(self) -> dict[Any, Any]:
        """Return the tool's parameters."""
        return dict(self._tool.schema.schema)

    async def async_handle(self, intent_obj: intent.Intent) -> intent.IntentResponse:
        """Run the tool, and answer with its words."""
        hass = intent_obj.hass
        try:
            kit = async_get_runtime(hass).kit
        except ServiceValidationError as err:
            raise intent.IntentHandleError(str(err)) from err
        here = await kit.house.async_room(intent_obj.satellite_id, intent_obj.device_id)
        arguments = self._tool.clean(
            {name: slot["value"] for name, slot in intent_obj.slots.items() if name not in _HINTS}
        )
        result = await self._tool.async_call(
            kit,
            await async_asker(hass, intent_obj.context, here),
            arguments,
        )
        response = intent_obj.create_response()
        if result.error == Status.NEEDS_CONSENT:
            response.async_set_error(
                intent.IntentResponseErrorCode.FAILED_TO_HANDLE,
                "それには確認が要る。吾輩に直接言ってくれ。",
            )
        elif result.error in ("not_found", "ambiguous"):
            response.async_set_error(intent.IntentResponseErrorCode.NO_VALID_TARGETS, result.speech)
        elif result.error:
            response.async_set_error(intent.IntentResponseErrorCode.FAILED_TO_HANDLE, result.speech)
        else:
            if self._tool.effect(arguments) is Effect.READS:
                response.response_type = intent.IntentResponseType.QUERY_ANSWER
            response.async_set_speech(result.speech)
            response.async_set_speech_slots(result.data)
        return response
