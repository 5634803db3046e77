"""One run of a script, and how it ends."""

import contextvars
from typing import Any

from homeassistant.core import Context, HomeAssistant

from ..ha_internals.script_trace import script_has_failed, script_step_results
from .script_fields import script_action

LONG_PAUSE_S = 1  # what follows a longer one could not make the reply anyway


class ScriptRun:
    """Calls a script as an action of its own, since `script.turn_on` hides its errors."""

    def __init__(
        self, hass: HomeAssistant, entity_id: str, variables: dict[str, Any], context: Context
    ) -> None:
        run = self._async_run(hass, script_action(hass, entity_id), variables, context)
        # In a context of its own, since a script that called Neko is no part of this run.
        # Not the entry's task, as cancelling it at a reload would stop the script.
        self.task = contextvars.Context().run(hass.async_create_task, run)

    @property
    def has_failed(self) -> bool:
        """Whether it has ended in an error. One that somebody stopped has not."""
        return self.task.done() and not self.task.cancelled() and not self.task.result()

    @property
    def is_pausing(self) -> bool:
        """Whether it has come to a long delay, or waits for something to happen."""
        return any(map(_is_long_pause, script_step_results(self.task.get_context())))

    async def _async_run(
        self, hass: HomeAssistant, action: str, variables: dict[str, Any], context: Context
    ) -> bool:
        try:
            await hass.services.async_call(
                "script", action, variables, blocking=True, context=context
            )
        except Exception:  # noqa: BLE001  # a step may raise anything, and the script has logged it
            return False
        return not script_has_failed()


def _is_long_pause(result: dict[str, Any]) -> bool:
    if (wait := result.get("wait")) and not (wait.get("completed") or wait.get("trigger")):
        return wait.get("remaining") is None or bool(wait["remaining"] > LONG_PAUSE_S)
    return bool(result.get("delay", 0) > LONG_PAUSE_S)
