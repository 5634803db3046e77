"""Who is asking for a device to be worked, and what they have shown."""

from collections.abc import Callable
from dataclasses import dataclass, field

from homeassistant.core import Context

from ..types.catalog import Area
from ..types.outcomes import Outcome


@dataclass(frozen=True, slots=True)
class Caller:
    """Who is asking, and from where."""

    context: Context
    on_late_failure: Callable[[Outcome], None] = field(repr=False)
    here: Area | None = None
    consents: bool = False  # to what opens, or may open, an entrance
    may_unlock: bool = True
    needs_pin: bool = False  # they speak, or are not signed in, and have not just given the PIN
