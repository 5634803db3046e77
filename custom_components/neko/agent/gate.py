"""Stands between one satellite's transcripts and the agent."""

from collections.abc import Callable
from functools import partial

from homeassistant.util import dt as dt_util
from wyoming.user_event import UserEvent

from ..language.ja.reflex import Reflex, calling
from ..runtime import NekoData
from ..satellite.capture import Capture
from ..satellite.device import Satellite
from ..types.catalog import Area
from .addressing import ADMISSION, Addressing, Admission, Moment


class Gate:
    """Lets through what was meant for the cat, and was not heard better elsewhere."""

    def __init__(self, runtime: NekoData, body: Satellite) -> None:
        self._runtime = runtime
        self._cat = runtime.agent
        self._body = body
        self.addressing = Addressing(runtime.agent.attention, runtime.agent.name)
        self.admitted: Admission | None = None  # the speech that is being answered

    async def async_prepare(self, capture: Capture, moment: Moment) -> Callable[[str], str | None]:
        """Return what judges a run's transcript. Assist gives that no chance to wait."""
        here = await self._runtime.house.async_room(capture.satellite_id, None)
        reflex = await self._cat.hearing.async_reflex()
        return partial(self._admit, capture, moment, reflex, here)

    def _admit(
        self, capture: Capture, moment: Moment, reflex: Reflex, here: Area | None, text: str
    ) -> str | None:
        """Return the text as it may be shown, if it is to go on."""
        self._body.last_voice = dt_util.utcnow()
        satellite_id, attention = capture.satellite_id, self._cat.attention
        admission = self.addressing.judge(reflex, text, moment, satellite_id, here)
        addressed = bool(admission and not admission.plain)
        rivals, stops = (
            self._runtime.satellites.arbiter,
            calling.stops_the_bell(text, self._cat.name),
        )
        gist = attention.gist(reflex, text) if admission else None
        theirs = rivals.is_theirs(capture, text, gist, addressed=addressed)
        if stops and not self._body.report.ringing:
            theirs |= rivals.rings_nearby(capture)
        elif stops:
            self._body.link.send(UserEvent("neko.ring", {"ringing": False}).event())
            if not (moment.answers and calling.answers_yes_or_no(text)):
                capture.decide(taken=True)
                return None
        if theirs or not admission:
            capture.decide(taken=False)
            return None
        capture.decide(taken=True)
        self.admitted = admission
        ADMISSION.set(admission)
        return attention.conceal(reflex, text, attention.thread(satellite_id).opening).text
