"""A script's trace, which lives in the context of the task that called it.

Nothing else says that it ended at a `stop` with `error`, was refused as already running, or is in a
long wait.
"""

from contextvars import Context
from typing import Any

from homeassistant.core import HomeAssistant

from .reading import attempt, has, private_module

_trace = private_module("helpers.trace")


def script_has_failed() -> bool:
    """Return whether the script that this task has just called failed without raising.

    Without the trace, only a failure that raises is known of.
    """

    def read() -> bool:
        if (ending := _trace().script_execution_get()) != "aborted":
            return ending not in ("finished", "cancelled")
        # A false condition aborts too, but leaves no error.
        trace = _trace().trace_cv.get() or {}
        outermost = [steps[-1] for path, steps in trace.items() if path.count("/") == 1]
        return "error" in outermost[-1].as_dict()

    return bool(attempt(read))


def script_step_results(context: Context) -> list[dict[str, Any]]:
    """Return the latest result of each step that a task's script has come to, or none."""

    def read() -> list[dict[str, Any]]:
        trace = context.get(_trace().trace_cv) or {}
        return [steps[-1].as_dict().get("result") or {} for steps in trace.values() if steps]

    return attempt(read) or []


def script_trace_works(_hass: HomeAssistant) -> bool:
    """Return whether the parts above are as Neko expects them."""
    return has(_trace(), "script_execution_get", "trace_cv") and has(
        _trace().TraceElement, "as_dict"
    )
