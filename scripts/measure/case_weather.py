"""A home's weather, which starts from the home's own day."""

from datetime import datetime
from typing import override

from demo.devices import outlook

from .case_services import Service
from .case_things import span_of


class Weather(Service, outlook.Weather):
    """Each of its `hours` holds until the next, or the end of the day."""

    @override
    def refill(self, now: datetime) -> None:
        self._today = now.date()
        self.async_write_ha_state()

    @override
    def _outlook(self, at: datetime) -> tuple[str, int] | None:
        found = None
        for since, (condition, chance) in self.fields["hours"].items():
            if (start := span_of(since, at)[0]).date() == at.date() and start <= at:
                found = condition, chance
        return found
