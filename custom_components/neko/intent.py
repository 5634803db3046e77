"""Each of the six tools as an intent."""

from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import intent

from .callers import async_caller
from .runtime import async_get_runtime
from .tools import MAIN_TOOLS, Effect, PublicTool
from .types.calls import Call, Consent
from .types.facts import Fact
from .types.results import Status

# Home Assistant adds these by itself, from the room that Neko finds too.
_HINTS = ("preferred_area_id", "preferred_floor_id")


async def async_setup_intents(hass: HomeAssistant) -> None:
    """Register the intents."""
    for tool in MAIN_TOOLS.values():
        intent.async_register(hass, ToolIntent(tool))


class ToolIntent(intent.IntentHandler):
    """Makes a call. With no next turn to say yes in, it never unlocks, posts or texts."""

    def __init__(self, tool: PublicTool) -> None:
        self._tool = tool
        self.intent_type = tool.intent_type
        self.description = tool.description

    @property
    def slot_schema(self) -> dict[Any, Any]:
        """Return the tool's parameters."""
        return dict(self._tool.schema.schema)

    async def async_handle(self, intent_obj: intent.Intent) -> intent.IntentResponse:
        """Run the tool, and answer with its words."""
        try:
            runtime = async_get_runtime(intent_obj.hass)
        except ServiceValidationError as err:
            raise intent.IntentHandleError(str(err)) from err
        arguments = self._tool.clean(
            {name: slot["value"] for name, slot in intent_obj.slots.items() if name not in _HINTS}
        )
        caller = await async_caller(
            runtime.tools,
            intent_obj.context,
            Consent.ASKED | Consent.TO_ANNOUNCE,
            intent_obj.satellite_id,
            intent_obj.device_id,
        )
        result = await runtime.executor.async_run(Call(self._tool.name, arguments), caller)
        japanese, response = runtime.tools.languages.japanese, intent_obj.create_response()
        unanswerable = result.status.waits or result.status is Status.NO_PIN
        speech = japanese.render(*((Fact("guard.ask_me"),) if unanswerable else result.facts))
        if result.status in (Status.NOT_FOUND, Status.AMBIGUOUS):
            response.async_set_error(intent.IntentResponseErrorCode.NO_VALID_TARGETS, speech)
        elif not result.status.ok:
            response.async_set_error(intent.IntentResponseErrorCode.FAILED_TO_HANDLE, speech)
        else:
            if self._tool.effect(arguments) is Effect.READS:
                response.response_type = intent.IntentResponseType.QUERY_ANSWER
            response.async_set_speech(speech)
            response.async_set_speech_slots(japanese.as_json(result.data))
        return response
