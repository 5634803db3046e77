"""The guard's question, for tools that work something without going through the house."""

from dataclasses import replace

from ..devices.entrances.ways_in import Reach
from ..devices.guard_wording import of_routine
from .base import Held, Result
from .kit import Asker, Kit


def stopped(kit: Kit, asker: Asker, reach: Reach, name: str, again: Held) -> Result | None:
    """Return the question or the refusal, if there is one. The right answer calls `again`."""
    if not (status := kit.house.guard.refusal(reach, asker)):
        return None

    async def go_ahead(asker: Asker) -> Result:
        return await again(replace(asker, consents=True))

    speech = name + of_routine(status, unseen=reach is Reach.UNKNOWN)
    return Result(speech, error=status, held=go_ahead if status.waits else None)
