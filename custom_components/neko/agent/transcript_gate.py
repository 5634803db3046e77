"""Stands between one satellite's transcripts and the agent."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from homeassistant.util import dt as dt_util
from wyoming.user_event import UserEvent

from ..devices.sentences import is_trigger
from ..error_log import surviving
from ..language.ja.parser import JapaneseParser
from ..language.ja.reflex.called_by_name import answers_yes_or_no
from ..satellite import Satellite
from ..satellite.capture import Capture
from ..satellite.end_of_speech import OWN_SATELLITE
from ..tools import ToolContext
from ..types.catalog import Area
from ..types.own_voice import hush_call, microphone_call
from ..types.parse import Parse
from .agent import Agent
from .is_addressed import ADMISSION, Addressing, Admission, Moment

_URGENT = ("bell",)  # tools


class Gate:
    """Lets through what was meant for the cat, and was not heard better elsewhere."""

    def __init__(self, context: ToolContext, agent: Agent, satellite: Satellite) -> None:
        self._context = context
        self._agent = agent
        self._satellite = satellite
        self.addressing = Addressing()
        self.admitted: Admission | None = None  # the speech that is being answered

    async def async_prepare(self, capture: Capture, moment: Moment) -> Callable[[str], str | None]:
        """Return what judges a run's transcript. Assist gives that no chance to wait."""
        here = await self._context.home.async_room(capture.satellite_id, None)
        parser = await self._agent.parsing.async_japanese()
        return partial(self._admit, capture, moment, parser, here)

    def _admit(
        self, capture: Capture, moment: Moment, parser: JapaneseParser, here: Area | None, text: str
    ) -> str | None:
        """Return the text as it may be shown, if it is to go on."""
        self._satellite.last_voice = dt_util.utcnow()
        satellite_id, attention = capture.satellite_id, self._agent.attention
        situation = attention.situation(satellite_id, here)
        heard = replace(situation, overheard=moment.needs_name, follows_up=moment.follows_order)
        parse = None
        with surviving("Reading a transcript failed"):  # the turn will apologise
            parse = attention.parse(parser, text, heard)
        known = parse or Parse(text, heard, addressed=parser.is_addressed(text))
        admission = self.addressing.judge(known, text, moment, satellite_id)
        unnamed = admission and not (admission.named or known.cry)
        if admission and unnamed and self._needs_a_call(parser, admission, moment):
            admission = None
        if admission and situation.voicing.hushed and not _breaks_quiet(known, capture, moment):
            admission = None
        if _silences(known) and not (known.addressed or capture.summoned):
            admission = None
        addressed = bool(admission and not admission.plain)
        arbiter = self._context.satellites.arbiter
        gist = attention.gist(parser, text) if admission else None
        theirs = arbiter.is_theirs(capture, text, gist, addressed=addressed)
        if known.stops_bell and not self._satellite.report.ringing:
            theirs |= arbiter.rings_nearby(capture)
        elif self._stops_ringing(parser, known, capture, text):
            self._satellite.link.send(UserEvent("neko.ring", {"ringing": False}).event())
            if not (moment.answers and answers_yes_or_no(text)):
                capture.decide(taken=True)
                return None
        if theirs or not admission:
            capture.decide(taken=False)
            return None
        capture.decide(taken=True)
        self.admitted = admission
        ADMISSION.set(admission)
        if parse and addressed:
            self._agent.parsing.async_hand_on(parser, parse)
        return self._agent.pin.conceal(parser, text, situation).text

    def _stops_ringing(
        self, parser: JapaneseParser, parse: Parse, capture: Capture, text: str
    ) -> bool:
        report, own = self._satellite.report, OWN_SATELLITE.get()
        heard = own.latest.beside(text) if own else (text,)
        if report.ringing and (parser.stops_alarm(text) or any(map(parser.stops_speech, heard))):
            return True
        return parse.stops_bell and (parse.addressed or capture.summoned or not report.alarm)

    def _needs_a_call(self, parser: JapaneseParser, admission: Admission, moment: Moment) -> bool:
        """Return whether speech without the name must be dropped after all.

        Assist would fire a trigger that a plain order matches. And the 「おやすみ」 that follows
        the cat's last reply is as likely to be for somebody else.
        """
        if moment.overheard and parser.calls_another(admission.text):
            return True
        if admission.plain:
            return is_trigger(self._context.hass, admission.text)
        return moment.overheard and parser.is_greeting(admission.text)


def _silences(parse: Parse) -> bool:
    """Return whether it hushes or mutes the cat, as words to a child or on a call also might."""
    return any(
        call == microphone_call(on=False) or (call.tool == "hush" and call != hush_call(until=0))
        for call in parse.calls
    )


def _breaks_quiet(parse: Parse, capture: Capture, moment: Moment) -> bool:
    """Return whether speech is answered though the cat has been told to be quiet."""
    if parse.addressed or parse.cry or capture.summoned:
        return True
    if any(call.tool in _URGENT for call in parse.calls):
        return True
    # A follow-up to a request by name, but no talk. The `open` mode cannot tell one by its time.
    ends_it = any(call.tool in ("hush", "undo") for call in parse.calls)
    return ends_it or (moment.converses and parse.understood)
