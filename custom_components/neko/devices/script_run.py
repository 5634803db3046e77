"""One run of a script, and how it ends."""

from typing import Any

from homeassistant.components import script
from homeassistant.core import Context, HomeAssistant
from homeassistant.helpers.script import script_stack_cv
from homeassistant.helpers.trace import script_execution_get, trace_clear, trace_cv

from .entrances.scripts import entity_of

LONG_PAUSE_S = 1  # what follows a longer one could not make the reply anyway
_RAN = ("finished", "cancelled")


class ScriptRun:
    """Calls a script as an action of its own, since `script.turn_on` hides its errors."""

    def __init__(
        self, hass: HomeAssistant, entity_id: str, variables: dict[str, Any], context: Context
    ) -> None:
        action = entity_of(hass, entity_id).unique_id
        # Not the entry's task, as cancelling it at a reload would stop the script.
        self.task = hass.async_create_task(self._async_run(hass, action, variables, context))

    @property
    def has_failed(self) -> bool:
        """Whether it has ended in an error. One that somebody stopped has not."""
        return self.task.done() and not self.task.cancelled() and not self.task.result()

    @property
    def is_pausing(self) -> bool:
        """Whether it has come to a long delay, or waits for something to happen."""
        results = (step.get("result") or {} for step in self._steps())
        return any(map(_is_long_pause, results))

    async def _async_run(
        self, hass: HomeAssistant, action: str, variables: dict[str, Any], context: Context
    ) -> bool:
        # The script that called Neko, if one did, is no part of this run.
        script_stack_cv.set([])
        trace_clear()
        try:
            await hass.services.async_call(
                script.DOMAIN, action, variables, blocking=True, context=context
            )
        except Exception:  # noqa: BLE001  # a step may raise anything, and the script has logged it
            return False
        if (ending := script_execution_get()) != "aborted":
            return ending in _RAN
        # `stop` with `error` raises nothing. A false condition aborts too, but leaves no error.
        trace = trace_cv.get() or {}
        outermost = [steps[-1] for path, steps in trace.items() if path.count("/") == 1]
        return "error" not in outermost[-1].as_dict()

    def _steps(self) -> list[dict[str, Any]]:
        trace = self.task.get_context().get(trace_cv) or {}
        return [steps[-1].as_dict() for steps in trace.values() if steps]


def _is_long_pause(result: dict[str, Any]) -> bool:
    if (wait := result.get("wait")) and not (wait.get("completed") or wait.get("trigger")):
        return wait.get("remaining") is None or bool(wait["remaining"] > LONG_PAUSE_S)
    return bool(result.get("delay", 0) > LONG_PAUSE_S)
